"""Reading a board that is drawn in lines of text, or pasted as a table.

    diagram = {title} [letters] line {line} [letters] {caption}     borders may stand anywhere
    line    = [bullet] [words] [number] mark {mark} [number] [words]
    mark    = R | Y | B | G | their emoji | "." | "-" | "_" | a table's blank field
    letters = a b c ...

Spaces and bars between marks mean nothing. A line that fits in two ways, such as dashes that could
be a border or empty cells, is in doubt. The lines' numbers settle a doubt, or else the reading that
gives a square board. Failing both, the line is refused. So is a title that is nearly cells.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from string import digits
from typing import NamedTuple

from ...base.errors import NotationError
from ...base.words import counted, quoted
from ..cells import FILES, MAX_SIDE, MIN_SIDE
from ..colours import COLOUR_NAMES, COLOURS
from .lines import BARS, SEPARATORS, TextLine, fields_of

_SQUARES = "\U0001f7e5\U0001f7e8\U0001f7e6\U0001f7e9"
_CIRCLES = "\U0001f534\U0001f7e1\U0001f535\U0001f7e2"
EMOJI = dict(zip(_SQUARES + _CIRCLES, COLOURS * 2, strict=True))
_EMPTY = ".-_\u00b7\u2b1c\u2b1b\u25fb\u25fc\u25fd\u25fe\u25ab\u25aa"
_BLANK = "\u25a1"
"""The mark that stands for a table's blank field."""
MEANING = {
    **dict.fromkeys(_EMPTY + _BLANK, "."),
    **{mark: mark.upper() for mark in COLOURS + COLOURS.lower()},
    **EMOJI,
}
_BY_NAME = {name: colour for colour, name in COLOUR_NAMES.items()}

_MARK = f"[{re.escape(''.join(MEANING))}]"
_GAP = rf"[\s{BARS}]"
_CELLS = re.compile(
    rf"(?:{_BLANK}{{0,2}}(?P<left>\d+))?(?P<cells>{_MARK}+)(?:(?P<right>\d+){_BLANK}*)?"
)
_CELLS_AMONG_WORDS = re.compile(
    rf"""(?<![^\s{BARS}])
    (?: (?P<left>\d\d?) {_GAP}{{1,5}} )?
    (?P<cells> {_MARK}{{2,}} | {_MARK} (?P<gap>{_GAP}{{1,4}}) {_MARK} (?:(?P=gap){_MARK})* )
    (?: {_GAP}{{1,3}} (?P<right>\d\d?) (?=\s\s|\s\W) )?
    (?= {_GAP} | [(<#\u2190] | $ )""",
    re.VERBOSE,
)
_LETTERS = re.compile(rf"{_BLANK}*(?:ab[c-l]*|AB[C-L]*){_BLANK}*")
_POINTER = r"<-|->|[\u2190-\u21ff]"
_WORDS = re.compile(rf"[^\W\d_]{{2}}|[<#(]|{_POINTER}")
_PLAIN_TITLE = re.compile(r"\d+([./-]\d+){1,2}|--+ \w{3}[^-]* --+")
"""A date, or words between dashes."""
_BORDER = re.compile(
    r"(?=.*[+=~:#*\u0305\u2500\u2501\u2504\u2505\u2508\u2509\u250c-\u2550\u2552-\u257f])"
    rf"[-_+=~:#*\u0305\s{BARS}\u2500-\u257f]+"  # It has a corner, or a stroke that is no mark.
    r"|[.,/\\]-{3,}[.,/\\]"
    rf"|{_GAP}*-{{2,}}(?: ?[{BARS}] ?-+)+{_GAP}*"  # It has several dashes for each cell.
)


class Diagram(NamedTuple):
    """A board, and the words that stood around it."""

    lines: list[str]
    """The board from the top down, as colours' letters and dots."""
    remarks: list[TextLine]
    """The titles, and the words beside the board's lines."""
    captions: list[TextLine]
    """The lines below the board."""


class _BoardLine(NamedTuple):
    """A line taken apart. `cells` has a character for each cell, as that was typed."""

    source: TextLine
    cells: str
    left: str = ""
    right: str = ""
    words: str = ""
    doubt: str = ""
    """The two things that the line could be, if it may not be cells."""

    def is_only(self, marks: str) -> bool:
        """Say whether the line has nothing but these marks."""
        return not (self.cells.strip(marks) or self.left or self.right or self.words)

    @property
    def is_letters(self) -> bool:
        return _LETTERS.fullmatch(self.cells) is not None

    @property
    def style(self) -> tuple[bool, bool]:
        """Whether the line has bars, and whether its cells stand apart."""
        return any(bar in self.source.text for bar in BARS), self.cells not in self.source.text


def read_diagram(source: Sequence[TextLine]) -> Diagram:
    """Find the board in the lines of a text."""
    source = _without_bullets(source)
    borders = [line for line in source if _BORDER.fullmatch(line.text.strip())]
    source = sorted(set(source).difference(borders))
    separator = _separator(source)
    texts = _as_drawn(source, separator, borders) if separator else [line.text for line in source]
    drawn = [(line, text) for line, text in zip(source, texts, strict=True) if not _is_blank(text)]

    titles, lines, captions = _between_words(drawn)
    remarks = titles + [line.source._replace(text=line.words) for line in lines if line.words]
    is_markdown = separator == "|" and not any(border.text.strip("=") for border in borders)
    lines = _without_dashed_borders(lines, titles, is_markdown)
    letters = [line for line in lines if line.is_letters]
    lines = _between_letters(lines)
    if separator and lines:
        lines = _without_margins(lines, letters, separator)
        _check_table_edges(lines, letters, titles + captions, separator)
    if separator == "|" and _has_blank_heading(lines):
        lines[0] = lines[0]._replace(doubt="empty cells or a table's blank heading")
    lines = _settled(lines)
    board = _board(lines)
    _check_coordinates(lines, letters)
    _check_first_dashes(lines, letters)
    return Diagram(board, remarks, captions)


def read_slashed(line: TextLine, board: str) -> list[str]:
    """Read the board of the one-line form, whose lines are divided by slashes."""
    return _board([_BoardLine(line._replace(text=part), part) for part in board.split("/")])


def is_board_line(text: str) -> bool:
    """Say whether the text is a line of a diagram, or starts like the one-line form."""
    first = "".join(text.split()[:1])
    marks = first.replace("/", "") if "/" in first else re.sub(_GAP, "", text).strip(digits)
    is_name = marks.isalpha() and marks.istitle()
    return len(marks) > 1 and _are_marks(marks) and not is_name and bool(marks.strip("-_"))


def _is_blank(text: str) -> bool:
    """Say whether the text has nothing but spaces and bars."""
    return not re.sub(_GAP, "", text)


def _are_marks(text: str) -> bool:
    return all(mark in MEANING for mark in text)


def _without_bullets(lines: Sequence[TextLine]) -> list[TextLine]:
    """Remove bullets. A dash is one only if each line of cells has it, and it is unlike a cell."""
    drawn = [line.text for line in lines if is_board_line(line.text)]
    rest = [text[2:] for text in drawn]
    is_compact = any(re.match(_MARK * 2, text) for text in rest)
    is_dotted = set("".join(rest)) & set(_EMPTY) in ({"."}, {"_"})
    has_dashes = (is_compact or is_dotted) and all(text.startswith("- ") for text in drawn)
    bullet = r"^[->*\u2022] " if has_dashes else r"^[>*\u2022] "
    return [line._replace(text=re.sub(bullet, "", line.text)) for line in lines]


def _separator(lines: Sequence[TextLine]) -> str:
    """Return what divides the cells if the board is a table, or else nothing."""

    def count_rows(separator: str) -> int:
        rows = [_fields(line, separator) for line in lines]
        drawn = sum(any(map(is_board_line, row)) for row in rows)
        divided = [row for row in rows if len(row) > 1 and not any(map(is_board_line, row))]
        marked = sum(any(field in MEANING for field in row) for row in divided)
        return len(divided) if marked >= max(drawn, 1) else 0

    best = max(SEPARATORS, key=count_rows)
    return best if count_rows(best) >= MIN_SIDE else ""


def _fields(line: TextLine, separator: str) -> list[str]:
    """Split a row, without Markdown's emphasis and with each colour's name as its letter."""
    fields = (field.strip("*`'\"") for field in fields_of(line.text, separator))
    return [_BY_NAME.get(field.lower(), field) for field in fields]


def _as_drawn(lines: Sequence[TextLine], separator: str, borders: Sequence[TextLine]) -> list[str]:
    """Write a table's rows as drawn lines, with a mark for each blank field."""
    rows = [_fields(line, separator) for line in lines]
    # Bars either frame each row or only divide it, as in noughts and crosses.
    is_open = any(row[0] in MEANING or row[-1] in MEANING for row in rows if len(row) > 1)
    is_open |= any(re.match(r"[-\u2500]+[+|\u253c][-\u2500]", line.text) for line in borders)
    if separator == "|" and not is_open:
        rows = [row[0 if row[0] else 1 : None if row[-1] else -1] for row in rows]
    for line, row in zip(lines, rows, strict=True):
        if len(row) > 1 and any(map(is_board_line, row)):
            raise line.error("one of its fields is not a cell: give each cell a field.")
        if "".join(row[1:3]).lower() == "ab" and len(row[0]) <= 3:
            row[0] = ""  # It is the corner above the numbers.
        if len(next(filter(None, reversed(row)), "")) > 2:
            while not row[-1]:  # Blank fields after words are not cells.
                row.pop()
    return ["  ".join(field or _BLANK for field in row) for row in rows]


def _without_wrapping(text: str) -> str:
    """Remove the quotes, commas or walls round a line, unless they are all that it has."""
    inside = text.strip().strip(",;").strip("\"'`")
    if inside[:1] == inside[-1:]:
        inside = inside.strip("#*")
    return text.strip() if _is_blank(inside) else inside


def _parsed(source: TextLine, text: str) -> _BoardLine:
    """Take a line apart. If it does not fit the grammar, all of its text is left in `cells`."""
    text = _without_wrapping(text)
    if _PLAIN_TITLE.fullmatch(text) and not _CELLS.fullmatch(re.sub(_GAP, "", text)):
        return _BoardLine(source, text)
    text = re.sub(r"^(\d\d?)[.:)] ", r"\1 ", text)
    marks = re.sub(_GAP, "", text)
    if whole := _CELLS.fullmatch(marks):
        return _BoardLine(source, whole["cells"], whole["left"] or "", whole["right"] or "")
    found = max(_CELLS_AMONG_WORDS.finditer(text), key=lambda run: len(run["cells"]), default=None)
    words = text.replace(found[0], " ", 1) if found else ""
    if not found or not _WORDS.search(words) or _LETTERS.fullmatch(marks):
        return _BoardLine(source, marks.strip(digits) or marks)
    cells = re.sub(_GAP, "", found["cells"])
    if found["gap"] and "." in cells and "-" not in cells[:-1]:
        cells = cells.removesuffix("-")  # The dash leads to the words.
    return _BoardLine(source, cells, found["left"] or "", found["right"] or "", words)


def _usual_width(lines: Sequence[_BoardLine]) -> int:
    readable = [line for line in lines if line.cells and _are_marks(line.cells)]
    bare = [line for line in readable if not line.words and not line.is_only("-_")]
    widths = Counter(len(line.cells) for line in reversed(bare or readable))
    return max(widths, key=widths.__getitem__, default=0)


def _between_words(
    drawn: Sequence[tuple[TextLine, str]],
) -> tuple[list[TextLine], list[_BoardLine], list[TextLine]]:
    """Divide the lines, each with its drawn text, into the titles, the board and the captions."""
    lines = [_parsed(source, text) for source, text in drawn]
    width = _usual_width(lines)
    if lines and not width:
        for line, (_, text) in zip(lines, drawn, strict=True):
            if _is_nearly_cells(text, len(line.cells)):
                _check_marks(line)
        raise NotationError(
            f"{quoted(lines[0].source.text)} is not a position: "
            "give a diagram of R, Y, B, G and dots, or the one-line form."
        )
    is_prose = [
        not (_is_cells(line, width) or _is_nearly_cells(text, width))
        for line, (_, text) in zip(lines, drawn, strict=True)
    ]
    start = 0
    for at, line in enumerate(lines):
        if is_prose[at]:
            start = at + 1
        elif _may_be_title(line):
            lines[at] = line._replace(doubt="a title or cells with words beside")
        elif not line.is_only(f"-_{_BLANK}"):
            if line.is_letters and any(above.doubt for above in lines[start:at]):
                start = at
            break
    end = len(lines)
    while end > start and is_prose[end - 1]:
        end -= 1
    sources = [line.source for line in lines]
    return sources[:start], lines[start:end], sources[end:]


def _is_cells(line: _BoardLine, width: int) -> bool:
    if line.words and not (line.left or line.right):
        return len(line.cells) == width and not line.source.text.strip("\t,;").endswith(" ...")
    return line.is_letters or _are_marks(line.cells)


def _is_nearly_cells(text: str, width: int) -> bool:
    """Say whether some of a line is within a slip or two of a line of cells."""
    words = re.sub(r"^ *\d+ | \d+ *$", " ", re.sub(_GAP, " ", text)).split()
    if len(words) == width and all(len(word) == 1 for word in words):
        return True
    if len(words) == 1 and _has_one_wrong_mark(words[0], width):
        return True
    runs = "".join(word if len(word) == 1 else " " for word in words).split()
    for word in words:
        is_name = word.isalpha() and not word.isupper() and not word.islower()
        is_in_phrase = words[1:] and re.search(r"[a-z]{2}|^\.\.\.$|^-+$|^[A-Z]{3}$", word)
        if not is_name and not is_in_phrase:
            runs.append(word)
    return any(
        len(run) >= (3 if width > 3 else 2)
        and abs(len(run) - width) <= 2
        and 2 * sum(mark in MEANING for mark in run) >= len(run)
        for run in runs
    )


def _has_one_wrong_mark(word: str, width: int) -> bool:
    """Say whether a word is cells but for one sign, such as "o" for every empty cell."""
    fits = len(word) > 2 and abs(len(word) - width) <= 1
    return fits and not word.istitle() and len(set(word).difference(MEANING)) == 1


def _may_be_title(line: _BoardLine) -> bool:
    """Say whether the marks among a line's words could be words too, as in "RYBG puzzle"."""
    if not line.words or line.left or line.right or re.search(_POINTER, line.words):
        return False
    return line.cells.isalpha()


def _without_dashed_borders(
    lines: list[_BoardLine], titles: Sequence[TextLine], is_markdown: bool
) -> list[_BoardLine]:
    """Drop the lines of dashes that are borders, and put in doubt those that could be."""
    drawn = [line for line in lines if not line.is_only("-_") and not line.is_letters]
    if not drawn:
        return lines
    width = _usual_width(lines)
    empties = {mark for line in drawn for mark in line.cells if mark in _EMPTY + _BLANK}
    is_alone = sum(line.is_only("-_") for line in lines) == 1
    kept = []
    for at, line in enumerate(lines):
        if not line.is_only("-_"):
            kept.append(line)
            continue
        if drawn[-1].left or drawn[-1].right or line.style not in (drawn[0].style, drawn[-1].style):
            continue
        is_underline = at == 0 and bool(titles)
        is_frame = at in (0, len(lines) - 1) and lines[0].cells == lines[-1].cells
        is_under_heading = at == 1 and is_markdown
        misfit = abs(len(line.cells) - width)
        in_doubt = line._replace(doubt="a border or empty cells")
        if empties and line.cells[0] not in empties:
            is_by_letters = any(other.is_letters for other in lines[max(at - 1, 0) : at + 2])
            if is_alone and not (misfit or is_underline or is_under_heading or is_by_letters):
                kept.append(in_doubt)
        elif misfit > 1 or (misfit and (is_underline or is_frame)):
            continue
        elif is_under_heading and (lines[0].is_letters or not empties):
            kept.append(in_doubt)
        elif is_under_heading and len(lines) == width + 1:
            raise line.source.error("this could be a border or empty cells. Draw those as dots.")
        elif is_underline and len(titles[-1].text) == len(line.source.text):
            kept.append(in_doubt)
        else:
            kept.append(line)
    return kept


def _between_letters(lines: list[_BoardLine]) -> list[_BoardLine]:
    """Return the lines below any letters at the top, and above any at the bottom."""
    used = [at for at, line in enumerate(lines) if not line.is_only(_BLANK)]
    start = used[0] + 1 if used and lines[used[0]].is_letters else 0
    end = used[-1] if used[1:] and lines[used[-1]].is_letters else None
    return lines[start:end]


def _without_margins(
    lines: list[_BoardLine], letters: Sequence[_BoardLine], separator: str
) -> list[_BoardLine]:
    """Drop those of a table's blank fields that are not cells."""
    filled = [line for line in lines if not line.is_only(_BLANK)]
    if any(line.left or line.right for line in lines):
        lines = filled
    has_empty_marks = any(mark in _EMPTY for line in filled for mark in line.cells)
    shapes = {re.sub(f"[^{_BLANK}]", "x", line.cells.rstrip(_BLANK)) for line in filled}
    if has_empty_marks and len(shapes) == 1 and (separator != "|" or lines == filled):
        return [line._replace(cells=line.cells.replace(_BLANK, "")) for line in filled]

    margin = ""
    if letters:
        margin, names, _ = letters[0].cells.partition(letters[0].cells.strip(_BLANK))
        width = len(names)
    elif any(line.words and len(line.cells) == len(lines) for line in lines):
        width = len(lines)  # The other rows have a blank field where these have words.
    else:
        return lines

    def fitted(line: _BoardLine) -> _BoardLine:
        cells = line.cells if line.left else line.cells.removeprefix(margin)
        # A row with no words may have lost its last blank fields, and any may have spare ones.
        length = min(width, len(cells)) if line.words else width
        return line._replace(cells=cells.rstrip(_BLANK).ljust(length, _BLANK))

    return list(map(fitted, lines))


def _check_table_edges(
    lines: Sequence[_BoardLine],
    letters: Sequence[_BoardLine],
    prose: Sequence[TextLine],
    separator: str,
) -> None:
    """Refuse a table that is not square, if blank rows or columns at its edge may be spare."""
    width = len(lines[0].cells)
    height = len(lines)
    is_csv = separator in ",;"  # A spreadsheet also saves the rows and columns that were once used.
    spare = []
    if is_csv and all(line.is_only(_BLANK) for line in lines[width:]):
        spare = [*lines[width:]]
    if width != height and any(separator in line.text for line in prose):
        spare += [line for line in (lines[0], lines[-1]) if line.is_only(_BLANK)]
    if spare:
        raise spare[0].source.error(
            "this could be empty cells or a spare row. Number the board's lines, or take it out."
        )
    is_wider = width > height and not any(line.cells[height:].strip(_BLANK) for line in lines)
    if is_csv and is_wider and not letters:
        raise lines[0].source.error(
            "its last fields could be empty cells or spare. Letter the columns, or take them out."
        )


def _has_blank_heading(lines: Sequence[_BoardLine]) -> bool:
    """Say whether the first row is blank and is the only one with a border below it."""
    steps = [below.source.number - line.source.number for line, below in pairwise(lines)]
    return steps[:1] == [2] and 2 not in steps[1:] and lines[0].is_only(_BLANK)


def _settled(lines: list[_BoardLine]) -> list[_BoardLine]:
    """Keep or drop the lines in doubt, as the numbers say or so that the board is square."""
    sure = [line for line in lines if not line.doubt]
    if len(sure) == len(lines) or not sure:
        return lines
    if all(line.left or line.right for line in sure):
        return sure
    for choice in (lines, sure):
        if len(choice) == len(sure[-1].cells):
            return choice
    unsure = next(line for line in lines if line.doubt)
    raise unsure.source.error(
        f"this could be {unsure.doubt}. Number the board's lines, or take out what is not cells."
    )


def _board(lines: Sequence[_BoardLine]) -> list[str]:
    """Turn each line's marks into letters and dots, if together they make a board."""
    if not lines:
        raise NotationError("There is no board in this text.")
    for line in lines:
        _check_marks(line)
    widths = Counter(len(line.cells) for line in lines)
    width = max(widths, key=widths.__getitem__)
    for line in lines:
        if len(line.cells) != width:
            cells = counted(len(line.cells), "cell")
            raise line.source.error(f"it has {cells}, but another has {width}.")
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= len(lines) <= MAX_SIDE):
        raise NotationError(
            f"A board has {MIN_SIDE} to {MAX_SIDE} cells a side, "
            f"and this is {width} by {len(lines)}."
        )
    return ["".join(MEANING[mark] for mark in line.cells) for line in lines]


def _check_marks(line: _BoardLine) -> None:
    for mark in line.cells:
        if mark not in MEANING:
            raise line.source.error(
                f"{mark!r} is not a cell: use R, Y, B, G, or a dot for an empty one."
            )


def _check_first_dashes(lines: Sequence[_BoardLine], letters: Sequence[_BoardLine]) -> None:
    """Refuse a dash that opens every line, unless letters or a square board make it a cell."""
    is_settled = letters or len(lines[0].cells) == len(lines)
    if not is_settled and all(line.source.text.startswith("- ") for line in lines):
        raise lines[0].source.error(
            "its first dash could be a bullet or an empty cell. Draw empty cells as dots."
        )


def _check_coordinates(lines: Sequence[_BoardLine], letters: Sequence[_BoardLine]) -> None:
    """Raise unless any numbers count all the way down to 1, and any letters name every column."""
    for side in ([line.left for line in lines], [line.right for line in lines]):
        for line, found, due in zip(lines, side, range(len(lines), 0, -1), strict=True):
            if any(side) and found != str(due):
                raise line.source.error(
                    f"expected the number {due}, as the lines count down from {len(lines)} to 1."
                )
    names = FILES[: len(lines[0].cells)]
    for line in letters:
        if line.cells.strip(_BLANK).lower() != names:
            raise line.source.error(f"the letters of this board run from a to {names[-1]}.")

"""Finding the moves in a list or a table, in the order of play.

    text  = {title} (list | table)                          borders may stand anywhere
    list  = {[bullet] {number | word}}                      divided by spaces or punctuation
    table = [headings] {row}                                with no headings, a number starts a row
    move  = (colour ["@" | "on"] cell | cell ["-" | "to"] cell | "pass") [glyph]

A line is a title only if nothing in it could be a move, even a mistyped one. Below the titles,
every word is handed to the caller to read or refuse, unless its column is known to hold no moves.
In a record's lines, `{0}`, `{1}` and so on stand for the comments.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ...base.errors import NotationError
from ...base.text import simplified
from ...base.words import quoted
from .diagrams import EMOJI, is_board_line
from .lines import BARS, SEPARATORS, TextLine, fields_of

_COLOUR = "(?:red|yellow|blue|green|[rybg])"
_CELL = "[a-z][0-9]+"
_PLACEMENT = rf"(?P<colour>{_COLOUR})(?:\s+(?:on|at|to)\s+|\s*(?:[-@:]\s*)?)(?P<cell>{_CELL})"
_SLIDE = rf"(?P<origin>{_CELL})(?:\s+to\s+|\s*(?:--?>?|\u2192)\s*)?(?P<target>{_CELL})"
MOVE = re.compile(
    rf"(?:{_PLACEMENT}|{_SLIDE}|pass)(?: ?(?P<glyph>[!?]{{1,2}}))?", re.IGNORECASE | re.ASCII
)

_GAP = rf"\s,;\"'`\[\]*\u2022\u00b7{BARS}"
_NUMBER = r"\d+[.:)]+|\(\d+\)|\[\d+\]|#\d+[.:]?"
_WORD = re.compile(
    rf"{_NUMBER}|[{_GAP}]|(?P<word>[()]|\{{\d+\}}"
    rf"|(?:\$arrow:)?(?a:{MOVE.pattern})(?=\.?(?:[{_GAP}(){{]|$))"
    rf"|[^{_GAP}()][^{_GAP}(){{]*)\.?",
    re.IGNORECASE,
)
_SYMBOL = r"[^\w\s(){}\[$@!?#/%\x00-\x1f]"
_BULLETS = re.compile(rf"(?:\s|{_SYMBOL}|\[[ x]\]|(?:[a-z]|[ivx]+)[.)]\s|o\s)*", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"(?<!\S)\d+(?:\s*-)?\s+(?=[a-z])", re.IGNORECASE)
_ITEM_NUMBER = re.compile(r"\W*([0-9]{1,6})(?![.:/-]?\d)")
_BORDER = re.compile(r"[-=_*~+:#|\s\u2500-\u257f]*")
_RECORD_SYNTAX = re.compile(r"^\[|\{|^[()][()\s]*$")
_COMMENTS = re.compile(r"(?:\s*\{\d+\})+\s*")
_NO_MOVE = re.compile(r"[-.]*")

_PART_OF_A_MOVE = re.compile(
    rf"""[@$] | \b(?:pas+|agreed|resign)\b | \b[a-z]\d+\W{{0,4}}[a-z]\d
    # A slide that has lost its numbers: a-b, ae-be
    | ^\W* (?-i:[a-l][a-z]?\ ?-\ ?[a-l][a-z]?) \W*$
    # A cell, even with something between its letter and its number: c3, Rc-3, C 3, c three
    | (?<![a-z0-9']) {_COLOUR}? [a-l] (?:
        (?:\ ?[^a-z0-9\s,;|]\ ?)? \d\d? (?![a-z0-9]|[./-]\d)
        | \ (?:\d\d?|one|two|three|four|five|six) \b (?![./-]\d|\ [a-z]{{3}}) )
    # A colour that opens the line, and no more than the remains of a cell: R, Rc, red 3c, R on c
    | ^[\W\d]{{0,9}} (?:{_COLOUR}|[{"".join(EMOJI)}]) (?:
        [a-l]?\W*$ | [a-l]\d
        | [^a-z0-9,]{{1,4}} (?:(?:on|at|to)\ )?
          (?: (?:[a-z]|(?-i:[a-z]){{2}})\W*$ | [a-z]{{0,3}}\d\d?[a-z]?\b(?![./-]\d|\ -) ) )""",
    re.IGNORECASE | re.VERBOSE,
)
_RUN_TOGETHER = re.compile(rf"\s*[rybg]{_CELL}\b", re.IGNORECASE)
_RUN_TOGETHER_WITH_A_LETTER = re.compile(r"\s*[rybg][a-l][a-z]\W*", re.IGNORECASE)
"""A name such as "Ben" or, above moves that are written like Yc4, one with a letter mistyped."""
_NUMBERS_IN_TITLES = re.compile(
    r"\b(?:\d{1,4}(?:[./-]\d{1,4}){2}T?|\d{4}\b|\d\d? ?[ap]m\b|(?:group|class|pool) [a-z] \d)", re.I
)
"""A date, a time of day or a group, whose letters and numbers are not a cell's."""
_REAL_WORD = re.compile(
    rf"\b(?!{_COLOUR}\b)(?:[a-z]{{3,}}|(?-i:[A-Z][a-z])|vs?|no|nr)\b|[^\W\x00-\x7f]|&", re.I
)

_ColumnRole = Literal["moves", "comment", "number", "other"]
_HEADINGS: dict[_ColumnRole, str] = {
    "moves": r"moves?|move text|played|notation|cell|square|to|target",
    "comment": r"comments?|commentary|notes?|remarks?|annotations?",
    "number": r"(move )?(#|n|no|nr|num|number)|ply",
    "other": r"player|seat|name|side|time|clock|date|score|eval(uation)?|result|position"
    r"|isolated|taken|(best|better|engine|suggested|alternative)( move)?|hint",
}


class Passage(NamedTuple):
    """Plain text that should be all moves, or else a table's comment as it was written."""

    line: int
    text: str
    is_comment: bool = False


class _TableRow(NamedTuple):
    line: int
    fields: list[str]


def passages(lines: Sequence[TextLine], *, may_have_title: bool = True) -> Iterator[Passage]:
    """Yield all that the lines say of moves, in the order of play."""
    lines = [line for line in lines if not _BORDER.fullmatch(simplified(line.text))]
    start = _first_move(lines)
    heading, separator = _table_layout(lines, start)
    for number, text in lines[: start if heading is None else heading]:
        if not may_have_title or _COMMENTS.fullmatch(text):
            yield Passage(number, simplified(text))
    body = lines[start if heading is None else heading + 1 :]
    if separator:
        headings = [] if heading is None else fields_of(lines[heading].text, separator)
        yield from _table(headings, list(_rows(body, separator)))
    else:
        yield from (_list_item(number, text) for number, text in body)


def titles(lines: Sequence[TextLine]) -> Sequence[TextLine]:
    """Return the lines above the first move."""
    return lines[: _first_move(lines)]


def words(text: str) -> Iterator[str]:
    """Yield each move, round bracket or other word of a plain line, without the moves' numbers."""
    return (found["word"] for found in _WORD.finditer(text) if found["word"])


def resembles_moves(text: str) -> bool:
    """Say whether plain text could hold a move, even a mistyped one.

    >>> [resembles_moves(text) for text in ("Xc3", "R c-3", "c3 then", "Round 3", "A v B")]
    [True, True, True, False, False]
    """
    text = _NUMBERS_IN_TITLES.sub(" number ", text)
    if _PART_OF_A_MOVE.search(text):
        return True
    # Letters and numbers with no real word among them are the pieces of a move.
    has_both = re.search("[0-9]", text) and re.search("[A-Za-z]", text)
    return bool(has_both) and not _REAL_WORD.search(text)


def is_title(text: str) -> bool:
    """Say whether a line above the moves could be passed over with no loss to the game."""
    text = simplified(text).strip()
    return not (resembles_moves(text) or is_board_line(text) or _RECORD_SYNTAX.search(text))


def count_unplayed_columns(headings: str) -> int:
    """Count the headings in a line whose columns may mention moves that were not played."""
    roles = map(_role_of, re.split(f"[{SEPARATORS}{BARS}]", headings))
    return sum(role in ("comment", "other") for role in roles)


def _first_move(lines: Sequence[TextLine]) -> int:
    """Find where the moves start. An earlier item of their list is no title, whatever it says."""
    are_titles = (is_title(text) or _COMMENTS.fullmatch(text) for _, text in lines)
    start = next((at for at, title in enumerate(are_titles) if not title), len(lines))
    while 0 < start < len(lines) and _is_item_before(lines[start - 1].text, lines[start].text):
        start -= 1
    return start


def _is_item_before(text: str, item: str) -> bool:
    numbers = [int(found[1]) for found in map(_ITEM_NUMBER.match, (text, item)) if found]
    if len(numbers) == 2 and not _COMMENTS.fullmatch(text):
        return numbers[0] < numbers[1]
    if _RUN_TOGETHER.match(item) and _RUN_TOGETHER_WITH_A_LETTER.fullmatch(text):
        return True
    bullet = re.match(rf"\s*(?![{BARS}\"'>]){_SYMBOL}\s", item)
    return bullet is not None and text.startswith(bullet[0])


def _list_item(line: int, text: str) -> Passage:
    """Remove a line's bullet, and its bare numbers if that is how its moves are counted."""
    text = _BULLETS.sub("", simplified(text), count=1)
    return Passage(line, _BARE_NUMBER.sub("", text) if _BARE_NUMBER.match(text) else text)


# Tables


def _table_layout(lines: Sequence[TextLine], start: int) -> tuple[int | None, str]:
    """Return which line has the headings, and what divides the columns. A list has neither."""
    if start == len(lines):
        return None, ""
    first = lines[start].text
    for separator in SEPARATORS:
        if len(fields_of(first, separator)) < 2:
            continue
        above = [fields_of(line.text, separator) for line in lines[:start]]
        divided = [at for at, fields in enumerate(above) if len(fields) > 1]
        for at in divided:
            if "moves" in map(_role_of, above[at]):
                return at, separator
        if start - 1 in divided:
            # Rows with bars are all of one table, so the first of them has the headings.
            return divided[0 if separator == "|" else -1], separator
    if numbered := re.match(rf"\s*(?:[{BARS}]\s*)?\"?\d+\"? *([\t;,{BARS}])", first):
        return None, "|" if numbered[1] in BARS else numbered[1]
    return next((at for at in range(start) if lines[at].text.strip().lower() == "move"), None), ""


def _rows(lines: Sequence[TextLine], separator: str) -> Iterator[_TableRow]:
    """Split the lines into rows. A field in quotation marks may run over several lines."""
    if separator == "|":
        yield from (_TableRow(number, fields_of(text, separator)) for number, text in lines)
        return
    texts = (f"{line.text.rstrip(' ')}\n" for line in lines)
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    while reader.line_num < len(lines):
        number = lines[reader.line_num].number
        try:
            yield _TableRow(number, [field.strip() for field in next(reader)])
        except csv.Error as error:
            raise NotationError(
                f"Line {number}: this row cannot be split ({error}). Check its quotation marks."
            ) from None


def _table(headings: Sequence[str], rows: Sequence[_TableRow]) -> Iterator[Passage]:
    """Read row by row, each row's moves before its comments. A row of one field is a list."""
    rows = [_TableRow(row.line, _rejoined(row.fields, headings)) for row in rows]
    roles = _roles(headings, [row for row in rows if len(row.fields) > 1])
    first = min((column for column, role in roles.items() if role == "moves"), default=0)
    count = 0
    for line, fields in rows:
        if len(fields) == 1:
            yield _list_item(line, fields[0])
            continue
        for column in sorted(range(len(fields)), key=lambda column: column < first):
            text = fields[column]
            role = None if _NO_MOVE.fullmatch(simplified(text)) else roles.get(column)
            if role == "moves":
                yield _list_item(line, text)
            elif role == "comment":
                yield Passage(line, text, is_comment=True)
            elif role == "number" and re.fullmatch("[0-9]{1,9}", text):
                if int(text) < count:
                    raise NotationError(
                        f"Line {line}: move {text} comes after move {count}. "
                        "List one game, in the order of play."
                    )
                count = int(text)


def _rejoined(fields: list[str], headings: Sequence[str]) -> list[str]:
    """Join a move that is spread over two columns, and a last comment that its commas have cut."""
    fields = list(fields)
    last = len(headings) - 1
    if headings and _role_of(headings[last]) == "comment" and fields[last:]:
        fields[last:] = [", ".join(filter(None, fields[last:]))]
    for column in range(1, len(fields)):
        pair = slice(column - 1, column + 1)
        before, after = fields[pair]
        names = [name.lower() for name in headings[pair]]
        if re.fullmatch(_COLOUR, before, re.I) and re.fullmatch(_CELL, after, re.I):
            fields[pair] = "", f"{before}@{after}"
        elif names in (["from", "to"], ["origin", "target"]) and before and after:
            fields[pair] = "", f"{before}-{after}"
        elif names[1:] == ["glyph"]:
            fields[pair] = before + after, ""
    return fields


def _role_of(heading: str) -> _ColumnRole | None:
    """Return what a column with this heading holds, if the heading is a known one."""
    name = " ".join(re.findall(r"#|[^\W_]+", heading.lower()))
    return next((role for role, names in _HEADINGS.items() if re.fullmatch(names, name)), None)


def _roles(headings: Sequence[str], rows: Sequence[_TableRow]) -> dict[int, _ColumnRole]:
    """Decide what each column holds. Moves are passed over only if another is headed "move"."""
    columns: defaultdict[int, list[str]] = defaultdict(list)
    for row in rows:
        for column, text in enumerate(map(simplified, row.fields)):
            if not _NO_MOVE.fullmatch(text):
                columns[column].append(text)
    headed = dict(enumerate(map(_role_of, headings)))
    has_move_column = any(
        headed.get(column) == "moves" and not _are_numbers(texts)
        for column, texts in columns.items()
    )

    def role(column: int, texts: list[str]) -> _ColumnRole:
        heading = headed.get(column)
        if heading == "comment" and (has_move_column or not all(map(_is_only_moves, texts))):
            return "comment"
        if _are_numbers(texts):
            is_count = heading in ("number", "moves") if headings else column == min(columns)
            return "number" if is_count else "other"
        if heading == "other" and has_move_column:
            return "other"
        if heading == "moves" or any(resembles_moves(t) or t.startswith("{") for t in texts):
            return "moves"
        if heading or (has_move_column and column in headed):
            return "other"
        if headings or len(rows) == 1:
            return "moves"
        return "comment" if column == max(columns) else "other"

    roles = {column: role(column, texts) for column, texts in sorted(columns.items())}
    moves = [column for column in roles if roles[column] == "moves"]
    for column, (text, *_) in columns.items():
        is_name = roles[column] == "other" and any(map(str.isalpha, text))
        if is_name and len(moves) > 1 and column < moves[0]:  # Each player may have a row.
            raise NotationError(
                f"Line {rows[0].line}: {quoted(text)} stands before several columns "
                "of moves, so their order is unclear. Give each move, or each round, a row."
            )
    return roles


def _are_numbers(texts: list[str]) -> bool:
    return all(re.fullmatch(r"[-+#]?\d[\d\s.,:/%-]*", text) for text in texts)


def _is_only_moves(text: str) -> bool:
    return resembles_moves(text) and all(MOVE.match(w) or w[0] in "(){$" for w in words(text))

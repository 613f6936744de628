"""A diagram that is a table, with a field for each cell. A blank field may be an empty cell."""

import re
from collections.abc import Sequence
from string import digits

from ..cells import MIN_SIDE
from ..colours import COLOUR_NAMES
from .boardline import BLANK, EMPTY, MEANING, TOO_LONG, BoardLine, Line, are_words, drawn_line
from .tables import BARS, SEPARATORS, fields_of

_BY_NAME = {name: colour for colour, name in COLOUR_NAMES.items()}


def separator_of(lines: Sequence[Line]) -> str:
    """What divides the cells if most lines give each a field of its own, or else nothing."""
    counts = {separator: _count_rows(lines, separator) for separator in SEPARATORS}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] >= MIN_SIDE else ""


def _count_rows(lines: Sequence[Line], separator: str) -> int:
    """How many lines this divides into cells. None, if more have several cells in one field."""
    drawn = marked = blank = 0
    for fields in (_fields(line, separator) for line in lines):
        if any(map(_is_several_cells, fields)):
            drawn += 1
        elif len(fields) > 1:
            has_marks = any(field in MEANING for field in fields)
            marked += has_marks
            blank += not has_marks and not any(field.strip(digits) for field in fields[:2])
    return marked + blank if marked >= drawn else 0


def _is_several_cells(field: str) -> bool:
    marks = field.strip(f"{digits} {BARS}")
    return len(marks) > 1 and marks.strip("-") != "" and all(mark in MEANING for mark in marks)


def _fields(line: Line, separator: str) -> list[str]:
    """Without Markdown's emphasis, and with each colour's name as its letter."""
    fields = (field.strip("*`'\"") for field in fields_of(line.text, separator))
    return [_BY_NAME.get(field.lower(), field) for field in fields]


def table_lines(lines: Sequence[Line], separator: str, source: Sequence[Line]) -> list[BoardLine]:
    """The lines taken apart. The `source` has the rules between them as well."""
    rows = [_fields(line, separator) for line in lines]
    divided = [fields for fields in rows if len(fields) > 1]
    rules = [
        line.text
        for line in source
        if re.fullmatch(r"[-\u2500 ]+([+|\u253c][-\u2500 ]+)+", line.text)
    ]
    is_open = any(fields[0] in MEANING or fields[-1] in MEANING for fields in divided) or any(
        len(re.split("[+|\u253c]", rule)) in map(len, divided[-1:]) for rule in rules
    )
    return [
        _table_line(line, fields, separator == "|" and not is_open)
        if len(fields) > 1
        else drawn_line(line)
        for line, fields in zip(lines, rows, strict=True)
    ]


def _table_line(line: Line, fields: list[str], has_outer_bars: bool) -> BoardLine:
    if has_outer_bars:
        fields = fields[0 if fields[0] else 1 : None if fields[-1] else -1]
    used = [index for index, field in enumerate(fields) if field]
    left = right = ""
    if has_words := bool(used) and are_words(fields[used[-1]]):
        fields = fields[: used.pop()]
    if used and fields[used[-1]].isdecimal() and (len(used) > 1 or 2 * used[0] > len(fields)):
        right, fields = fields[used[-1]], fields[: used.pop()]
    if used and fields[used[0]].isdecimal():
        left, fields = fields[used[0]], fields[used[0] + 1 :]
    marks = (TOO_LONG if len(field) > 1 else field or BLANK for field in fields)
    part = BoardLine(line, "".join(marks), left, right, has_words, is_divided=True)
    # The corner above the numbers may have anything in it.
    cornered = part._replace(cells=BLANK + part.cells[1:])
    return cornered if cornered.is_letters else part


def without_margins(
    parts: list[BoardLine], letters: list[BoardLine], separator: str, title: BoardLine | None
) -> list[BoardLine]:
    """The lines with only those blanks that are cells."""
    if any(part.is_numbered for part in parts):
        parts = [part for part in parts if not part.is_blank]
    if _are_blanks_spacing(parts, separator):
        return [p._replace(cells=p.cells.replace(BLANK, "")) for p in parts if not p.is_blank]
    if letters:
        parts = [_under(letters[0], part) for part in parts]
    elif noted := [part for part in parts if part.has_words and part.cells]:
        parts = _before_words(parts, min(noted, key=lambda part: len(part.cells)))
    if separator in ",;":
        _check_ends(parts, is_lettered=bool(letters))
    if title and title.is_divided and parts and not _is_certain(parts):
        raise title.error(
            "with this in the table, it is unclear where the board starts. "
            "Number the board's lines, or take this one out."
        )
    return parts


def _are_blanks_spacing(parts: Sequence[BoardLine], separator: str) -> bool:
    """Whether empty cells have a mark of their own, and each line has all its marks."""
    filled = [part.cells for part in parts if not part.is_blank]
    if not any(mark in EMPTY for cells in filled for mark in cells):
        return False
    if separator == "|" and any(part.is_blank and not part.doubt for part in parts):
        return False
    patterns = {tuple(mark == BLANK for mark in cells.rstrip(BLANK)) for cells in filled}
    is_ragged = len(set(map(len, filled))) > 1
    return len(patterns) == 1 or (is_ragged and len({p.count(False) for p in patterns}) == 1)


def _under(letters: BoardLine, part: BoardLine) -> BoardLine:
    """With the cells that are under the letters, though its last blanks have been trimmed."""
    names = letters.cells.strip(BLANK)
    margin = 0 if part.left else letters.cells.index(names)
    cells = part.cells.removeprefix(BLANK * margin).rstrip(BLANK)
    is_cells = part.is_divided and (part.cells or not part.has_words)
    return part._replace(cells=cells.ljust(len(names))) if is_cells else part


def _before_words(parts: list[BoardLine], noted: BoardLine) -> list[BoardLine]:
    """Without the column that has words in it."""
    width = len(noted.cells)
    cut = [p._replace(cells=p.cells[:width] + p.cells[width:].rstrip(BLANK)) for p in parts]
    is_padded = any(len(part.cells) > width for part in parts)
    if is_padded and len(parts) != width:
        raise noted.error(
            "with words in the table, it is unclear where the board ends. "
            "Letter the board's columns, or take the words out."
        )
    return cut


def _check_ends(parts: Sequence[BoardLine], is_lettered: bool) -> None:
    """A spreadsheet may save rows and columns that were once used, beyond those of the board."""
    width, height = max((len(part.cells) for part in parts), default=0), len(parts)
    if height > width and all(part.is_blank for part in parts[width:]):
        raise parts[width].error(
            "this could be empty cells or a spare row. Number the board's lines, or take it out."
        )
    if width > height and not is_lettered and not any(p.cells[height:].strip() for p in parts):
        raise parts[0].error(
            "its last fields could be empty cells or spare. Letter the columns, or take them out."
        )


def _is_certain(parts: Sequence[BoardLine]) -> bool:
    has_blanks = any(BLANK in part.cells for part in parts)
    return not has_blanks or parts[0].is_numbered or len(parts) == len(parts[0].cells)

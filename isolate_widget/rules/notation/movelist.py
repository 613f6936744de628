"""The layout of a text of moves: any titles, and then a list or a table."""

import re
from collections.abc import Iterator, Sequence

from ...base.errors import NotationError
from ...base.text import simplified
from .boardline import is_drawn_board
from .movetable import Entry, role_of, table_entries
from .movewords import resembles_moves
from .tables import BARS, SEPARATORS, fields_of, rows_of

Lines = Sequence[tuple[int, str]]
"""Each line's number and text. In a record, `{0}`, `{1}` and so on stand for the comments."""

_SYMBOL = r"[^\w\s(){}\[$@!?#/%\x00-\x1f]"
_BULLETS = re.compile(rf"(?:\s|{_SYMBOL}|\[[ x]\]|(?:[a-z]|[ivx]+)[.)]\s|o\s)*", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"(?<!\S)\d+(?:\s*-)?\s+(?=[a-z])", re.IGNORECASE)
_ITEM_NUMBER = re.compile(r"\W*([0-9]{1,6})(?![.:/-]?\d)")
_RULE = re.compile(r"[-=_*~+:#|\s\u2500-\u257f]*")
_STRUCTURE = re.compile(r"^\[|\{|^[()][()\s]*$")
_COMMENTS = re.compile(r"(?:\s*\{\d+\})+\s*")


def entries(lines: Lines, *, may_have_title: bool = True) -> Iterator[Entry]:
    """All that the lines say of moves, in the order of play."""
    lines = [line for line in lines if not _RULE.fullmatch(simplified(line[1]))]
    start = _first_move(lines)
    heading, separator = _table(lines, start)
    for number, text in lines[: start if heading is None else heading]:
        if not may_have_title or _COMMENTS.fullmatch(text):
            yield Entry(number, simplified(text))
    body = lines[start if heading is None else heading + 1 :]
    if separator:
        headings = [] if heading is None else fields_of(lines[heading][1], separator)
        try:
            rows = list(rows_of(body, separator))
        except NotationError:
            if heading is None or any(map(role_of, headings)):
                raise
        else:
            for entry in table_entries(headings, rows):
                yield entry if entry.is_comment else _unmarked(entry.line, entry.text)
            return
    yield from (_unmarked(number, simplified(text)) for number, text in body)


def is_title(text: str) -> bool:
    """Whether a line above the moves could be passed over with no loss to the game."""
    text = simplified(text).strip()
    return not (resembles_moves(text) or is_drawn_board(text) or _STRUCTURE.search(text))


def _first_move(lines: Lines) -> int:
    """Where the moves start. An earlier item of their own list is no title, whatever it says."""
    titles = (is_title(text) or _COMMENTS.fullmatch(text) for _, text in lines)
    start = next((index for index, title in enumerate(titles) if not title), len(lines))
    while 0 < start < len(lines) and _is_item_before(lines[start - 1][1], lines[start][1]):
        start -= 1
    return start


def _is_item_before(text: str, item: str) -> bool:
    ours, theirs = _ITEM_NUMBER.match(text), _ITEM_NUMBER.match(item)
    if ours and theirs and not _COMMENTS.fullmatch(text):
        return int(ours[1]) < int(theirs[1])
    bullet = re.match(rf"\s*(?![{BARS}\"'>]){_SYMBOL}\s", item)
    return bullet is not None and text.startswith(bullet[0])


def _table(lines: Lines, start: int) -> tuple[int | None, str]:
    """Which line has the headings, and what divides the columns. A list has neither."""
    if start == len(lines):
        return None, ""
    first = lines[start][1]
    for separator in SEPARATORS:
        if len(fields_of(first, separator)) > 1:
            above = {index: fields_of(lines[index][1], separator) for index in range(start)}
            split = [index for index, fields in above.items() if len(fields) > 1]
            named = [index for index in split if "moves" in map(role_of, above[index])]
            if named or start - 1 in split:
                # Rows with bars are all of one table, so that the first has the headings.
                return (named or (split if separator == "|" else split[-1:]))[0], separator
    if numbered := re.match(rf"\s*(?:[{BARS}]\s*)?\"?\d+\"? *([\t;,{BARS}])", first):
        return None, "|" if numbered[1] in BARS else numbered[1]
    return next((at for at in range(start) if lines[at][1].strip().lower() == "move"), None), ""


def _unmarked(line: int, text: str) -> Entry:
    """Without its bullet, and without bare numbers if that is how its moves are counted."""
    text = _BULLETS.sub("", text, count=1)
    return Entry(line, _BARE_NUMBER.sub("", text) if _BARE_NUMBER.match(text) else text)

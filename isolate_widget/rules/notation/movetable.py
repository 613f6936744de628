"""A table of moves: what each column holds, and then its entries in the order of play."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ...base.errors import NotationError
from ...base.text import simplified
from ...base.words import quoted
from .movewords import CELL, COLOUR, MOVE, resembles_moves, words
from .tables import Row

Role = Literal["moves", "comment", "number", "other"]

_HEADINGS: dict[Role, str] = {
    "moves": r"moves?|move text|played|notation|cell|square|to|target",
    "comment": r"comments?|commentary|notes?|remarks?|annotations?",
    "number": r"(move )?(#|n|no|nr|num|number)|ply",
    "other": r"player|seat|name|side|time|clock|date|score|eval(uation)?|result|position"
    r"|isolated|taken|(best|better|engine|suggested|alternative)( move)?|hint",
}
_NO_MOVE = re.compile(r"[-.]*")


class Entry(NamedTuple):
    """Plain text that should be all moves, or else a comment as it was written."""

    line: int
    text: str
    is_comment: bool = False


def role_of(heading: str) -> Role | None:
    """What a column with this heading holds, if the heading is a known one."""
    name = " ".join(re.findall(r"#|[^\W_]+", heading.lower()))
    return next((role for role, names in _HEADINGS.items() if re.fullmatch(names, name)), None)


def table_entries(headings: Sequence[str], rows: Sequence[Row]) -> Iterator[Entry]:
    """Row by row, and from left to right. A row of one field is not part of the table."""
    rows = [Row(row.line, _rejoined(row.fields, headings)) for row in rows]
    roles = _roles(headings, [row for row in rows if len(row.fields) > 1])
    first = min((column for column, role in roles.items() if role == "moves"), default=0)
    count = 0
    for line, fields in rows:
        if len(fields) == 1:
            yield Entry(line, simplified(fields[0]))
            continue
        for column in sorted(range(len(fields)), key=lambda column: column < first):
            role, text = roles.get(column), simplified(fields[column])
            if _NO_MOVE.fullmatch(text):
                continue
            if role == "moves":
                yield Entry(line, text)
            elif role == "comment":
                yield Entry(line, fields[column], is_comment=True)
        for column, text in enumerate(fields):
            if roles.get(column) == "number" and re.fullmatch("[0-9]{1,9}", text):
                if int(text) < count:
                    raise NotationError(
                        f"Line {line}: move {text} comes after move {count}. "
                        "List one game, in the order of play."
                    )
                count = int(text)


def _rejoined(fields: list[str], headings: Sequence[str]) -> list[str]:
    """With a move that is spread over columns, or a comment cut at its commas, made whole."""
    fields, last = list(fields), len(headings) - 1
    if headings and role_of(headings[last]) == "comment" and fields[last:]:
        fields[last:] = [", ".join(filter(None, fields[last:]))]
    for column in range(1, len(fields)):
        before, after = fields[column - 1 : column + 1]
        names = [name.lower() for name in headings[column - 1 : column + 1]]
        if re.fullmatch(COLOUR, before, re.I) and re.fullmatch(CELL, after, re.I):
            fields[column - 1 : column + 1] = "", f"{before}@{after}"
        elif names in (["from", "to"], ["origin", "target"]) and before and after:
            fields[column - 1 : column + 1] = "", f"{before}-{after}"
        elif names[1:] == ["glyph"]:
            fields[column - 1 : column + 1] = before + after, ""
    return fields


def _roles(headings: Sequence[str], rows: Sequence[Row]) -> dict[int, Role]:
    """Words are passed over only if a heading says that the moves are in another column."""
    columns: defaultdict[int, list[str]] = defaultdict(list)
    for row in rows:
        for column, field in enumerate(row.fields):
            if not _NO_MOVE.fullmatch(text := simplified(field)):
                columns[column].append(text)
    named = dict(enumerate(map(role_of, headings)))
    is_told = any(
        named.get(column) == "moves" and not _are_numbers(texts)
        for column, texts in columns.items()
    )
    first, last = min(columns, default=0), max(columns, default=0)

    def role(column: int, texts: list[str]) -> Role:
        heading = named.get(column)
        if heading == "comment" and (is_told or not all(map(_is_only_moves, texts))):
            return heading
        if _are_numbers(texts):
            is_count = heading in ("number", "moves") or (not headings and column == first)
            return "number" if is_count else "other"
        if heading == "other" and is_told:
            return heading
        if heading == "moves" or any(map(_is_like_moves, texts)):
            return "moves"
        if not headings:
            return "moves" if len(rows) == 1 else "comment" if column == last else "other"
        return "other" if heading or (is_told and column in named) else "moves"

    roles = {column: role(column, texts) for column, texts in sorted(columns.items())}
    _check_order(roles, columns, rows)
    return roles


def _are_numbers(texts: list[str]) -> bool:
    return all(re.fullmatch(r"[-+#]?\d[\d\s.,:/%-]*", text) for text in texts)


def _is_only_moves(text: str) -> bool:
    return resembles_moves(text) and all(MOVE.match(w) or w[0] in "(){$" for w in words(text))


def _is_like_moves(text: str) -> bool:
    return resembles_moves(text) or text.startswith("{")


def _check_order(roles: dict[int, Role], texts: dict[int, list[str]], rows: Sequence[Row]) -> None:
    """A name before several moves may mean that each player has a row."""
    moves = [column for column, role in roles.items() if role == "moves"]
    for column, role in roles.items():
        is_name = role == "other" and any(map(str.isalpha, texts[column][0]))
        if is_name and len(moves) > 1 and column < moves[0]:
            raise NotationError(
                f"Line {rows[0].line}: {quoted(texts[column][0])} stands before several columns "
                "of moves, so their order is unclear. Give each move, or each round, a row."
            )

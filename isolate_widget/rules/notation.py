"""Positions as text: the one-line form, and diagrams with or without its fields."""

import re
from itertools import dropwhile

from . import editing
from .cells import STEPS, read_cell
from .diagram import Line, read_board, resembles_board
from .errors import NotationError
from .house import Rules, read_rules
from .numbers import read_number
from .plaintext import is_fence, plain
from .seats import SeatsLike, read_seats
from .state import Ban, State
from .words import quoted

_MAX_TEXT = 20_000
_PYTHON_CALL = re.compile(r"\A\s*Position\.parse\((.*)\)\s*\Z", re.DOTALL)
_BRACKETED_FIELDS = re.compile(r"(?:(?=.*[a-z]{2}).*\s)?\[([^\[\]]*)\]", re.IGNORECASE)
_HAS_FIELDS = re.compile(r"\s[RYBG]+(, ?[RYBG]+)+\s+\d", re.IGNORECASE)
_FIELDS = ("the seats", "the seat to move", "the hand", "the ban", "the quiet count")


def write(state: State) -> str:
    board = "/".join(
        "".join(state.tiles.get(cell, ".") for cell in line) for line in state.grid.lines
    )
    return f"{board} {write_fields(state)}"


def write_fields(state: State) -> str:
    """All of the one-line form after the board."""
    seats = ",".join(state.seats) or "-"
    fields = f"{seats} {state.turn} {state.hand or '-'} {state.ban or '-'} {state.quiet}"
    return f"{fields} {state.rules}".rstrip()


def read(
    text: str | bytes,
    turn: int | None,
    seats: SeatsLike | None,
    hand: str | None,
    rules: Rules | None,
) -> State:
    """Read either form. An argument that is given replaces what the text says."""
    board, fields = _split(_lines(text))
    grid, tiles = read_board(board)
    state = editing.bare(grid)._replace(tiles=tiles)
    if not fields:
        return editing.as_diagram(state, turn, seats, hand, rules)
    try:
        state = _with_fields(state, fields.text)
    except NotationError as error:
        raise fields.error(str(error)) from None
    return editing.with_fields(state, turn, seats, hand, rules)


def _lines(text: str | bytes) -> list[Line]:
    """The lines that matter, without fences, quotation marks and any title above the board."""
    text = _PYTHON_CALL.sub(r"\1", plain(text, "a position", _MAX_TEXT))
    lines = [
        Line(f"Line {number}", content)
        for number, line in enumerate(text.splitlines(), 1)
        if not is_fence(line) and (content := line.strip().strip("\"'`").strip())
    ]
    body = list(dropwhile(lambda line: _is_title(line.text), lines))
    is_underlined = 0 < len(body) < len(lines) and set(body[0].text) == {"-"}
    if is_underlined and any("." in line.text for line in body):
        del body[0]  # A Markdown heading's rule: this board's empty cells are dots.
    if not body:
        found = f"{quoted(lines[0].text)} is not a position" if lines else "The text is empty"
        raise NotationError(
            f"{found}: give a diagram of R, Y, B, G and dots, or the one-line form."
        )
    return body


def _is_title(text: str) -> bool:
    first = text.split()[0]
    one_line_form = "/" in first and (resembles_board(first) or _HAS_FIELDS.search(text))
    return not one_line_form and not resembles_board(text)


def _split(lines: list[Line]) -> tuple[list[Line], Line | None]:
    """The lines of the board, and the fields that follow it if there are any."""
    first, last = lines[0], lines[-1]
    if "/" in first.text:
        if len(lines) > 1:
            raise lines[1].error("nothing may follow a position's line.")
        board, *fields = re.sub(r" ?/ ?", "/", " ".join(first.text.split())).split(" ", 1)
        parts = [
            Line(f"{first.label}, part {number}", part)
            for number, part in enumerate(board.split("/"), 1)
        ]
        return parts, Line(first.label, fields[0]) if fields else None
    if bracketed := _BRACKETED_FIELDS.fullmatch(last.text):
        return lines[:-1], Line(last.label, bracketed[1])
    return lines, None


def _with_fields(state: State, text: str) -> State:
    words = re.sub(r" ?([,:=]) ?", r"\1", " ".join(text.split())).split()
    if len(words) < len(_FIELDS):
        raise NotationError(
            f"A field is missing: the board is followed by {', '.join(_FIELDS)}, "
            "as in 'RY,BG 1 - - 0'."
        )
    seats, turn, hand, ban, quiet, *rules = words
    return state._replace(
        seats=read_seats(seats),
        turn=read_number(turn, "The seat to move"),
        hand=editing.read_hand(hand, state),
        ban=_read_ban(ban),
        quiet=read_number(quiet, "The quiet count"),
        rules=read_rules(rules),
    )


def _read_ban(text: str) -> Ban | None:
    if text == "-":
        return None
    cell, _, way = text.lower().partition(":")
    for direction in STEPS:
        if way == direction:
            return Ban(read_cell(cell), direction)
    raise NotationError(f"The ban must be '-' or like 'd3:left', not {quoted(text)}.")

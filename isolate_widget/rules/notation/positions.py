"""Positions as text: the one-line form, and diagrams with or without its fields."""

import re

from ...base.arguments import read_number
from ...base.errors import NotationError
from ...base.text import is_fence, plain
from ...base.words import quoted
from .. import editing
from ..cells import STEPS, read_cell
from ..grid import Grid
from ..house import Rules, read_rules
from ..seats import SeatsLike, read_seats
from ..state import Ban, State, Tiles
from .boardline import MEANING, BoardLine, Line, is_drawn_board
from .diagram import read_board, read_diagram

_MAX_TEXT = 20_000
_PYTHON_CALL = re.compile(r"\A\s*Position\.parse\((.*)\)\s*\Z", re.DOTALL)
_BRACKETED_FIELDS = re.compile(r"(?:(?=.*[a-z]{2}).*\s)?\[([^\[\]]*)\]", re.IGNORECASE)
_HAS_FIELDS = re.compile(r"\s[RYBG]+(, ?[RYBG]+)+\s+\d", re.IGNORECASE)
_WHO_MOVES = re.compile(
    r"[\s#*>]*(red|yellow|blue|green|(?:seat|player) [1-4]) "
    r"(?:is )?to (?:move|play|slide|place)\b[^\[/]*",
    re.IGNORECASE,
)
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
    lines = _lines(text)
    movers = [found[1] for line in lines if (found := _WHO_MOVES.fullmatch(line.text))]
    lines = [line for line in lines if not _WHO_MOVES.fullmatch(line.text)] or lines
    (grid, tiles), fields = _one_line(lines) or _diagram(lines)
    state = editing.bare(grid)._replace(tiles=tiles)
    if not fields:
        state = editing.as_diagram(state, turn, seats, hand, rules)
        return _with_mover(state, movers[0]) if movers and turn is None else state
    try:
        state = _with_fields(state, fields.text)
    except NotationError as error:
        raise fields.error(str(error)) from None
    return editing.with_fields(state, turn, seats, hand, rules)


def _with_mover(state: State, who: str) -> State:
    """With the turn given to a seat's number or to the owner of a colour, if there is one."""
    owners = (
        n for n, own in enumerate(state.seats, 1) if who[0].upper() in own or who[-1] == str(n)
    )
    return state._replace(turn=next(owners, state.turn))


def _lines(text: str | bytes) -> list[Line]:
    """Without fences and quotation marks. Tabs stay, since they may divide blank cells."""
    text = _PYTHON_CALL.sub(r"\1", plain(text, "a position", _MAX_TEXT))
    lines = [
        Line(f"Line {number}", content)
        for number, line in enumerate(text.splitlines(), 1)
        if not is_fence(line) and (content := line.strip(" \"'`"))
    ]
    if not any(line.text.count("\t") > 1 or line.text.strip() for line in lines):
        raise NotationError(
            "The text is empty: give a diagram of R, Y, B, G and dots, or the one-line form."
        )
    return lines


def _one_line(lines: list[Line]) -> tuple[tuple[Grid, Tiles], Line | None] | None:
    """The board and any fields, if the text is the one-line form under any titles."""
    used = [Line(label, bare) for label, text in lines if (bare := text.strip("\t \"'`"))]
    for index, line in enumerate(used):
        board, *fields = re.sub(r" ?/ ?", "/", " ".join(line.text.split())).split(" ", 1)
        is_marks = 2 * sum(mark in MEANING for mark in board) >= len(board)
        if "/" in board and "//" not in board and (is_marks or _HAS_FIELDS.search(line.text)):
            if used[index + 1 :]:
                raise used[index + 1].error("nothing may follow a position's line.")
            parts = [
                BoardLine(Line(f"{line.label}, part {number}", part), part)
                for number, part in enumerate(board.split("/"), 1)
            ]
            return read_board(parts), Line(line.label, fields[0]) if fields else None
        if is_drawn_board(line.text):
            break
    return None


def _diagram(lines: list[Line]) -> tuple[tuple[Grid, Tiles], Line | None]:
    """The board, and the fields if they are in square brackets below it."""
    last = max((index for index, line in enumerate(lines) if line.text.strip()), default=0)
    if bracketed := _BRACKETED_FIELDS.fullmatch(lines[last].text.strip("\t \"'`")):
        return read_diagram(lines[:last]), Line(lines[last].label, bracketed[1])
    return read_diagram(lines), None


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

"""Writing a position as one line, and reading it from that or from a diagram.

    position = {title} (one line | diagram) {who is to move}
    one line = line {"/" line} [fields]
    diagram  = a board as `diagrams` reads it, then [[words] "[" fields "]"]
    fields   = seats turn hand ban quiet {house rule}

The titles, and the words beside a diagram, may also say who is to move, as `movers` reads it.
"""

import re

from ...base.arguments import read_number
from ...base.errors import NotationError
from ...base.text import plain
from ...base.words import quoted
from .. import editing
from ..cells import STEPS, read_cell
from ..grid import grid_of
from ..house import Rules, read_rules
from ..seats import SeatsLike, read_seats
from ..state import Ban, State
from .diagrams import MEANING, Diagram, is_board_line, read_diagram, read_slashed
from .lines import TextLine, lines_of
from .movers import states_mover, with_mover

_MAX_TEXT = 20_000
_QUOTES = "\"'`"
_PYTHON_CALL = re.compile(r"\A\s*Position\.parse\((.*)\)\s*\Z", re.DOTALL)
_SEAT_LINE = re.compile(r".* plays [a-z ]+; pile: \w+")
"""The line that a game's text has for each seat."""
_STATUS_LINE = re.compile(r"(?P<words>(?=.*[a-z]{2}).*\s)?\[(?P<fields>[^\[\]]*)\]", re.IGNORECASE)
_HAS_FIELDS = re.compile(r"\s[RYBG]+(, ?[RYBG]+)+\s+\d", re.IGNORECASE)
_FIELDS = ("the seats", "the seat to move", "the hand", "the ban", "the quiet count")


def write(state: State) -> str:
    """Return the one-line form."""
    board = "/".join(
        "".join(state.tiles.get(cell, ".") for cell in line) for line in state.grid.lines
    )
    return f"{board} {write_fields(state)}"


def write_fields(state: State) -> str:
    """Return all of the one-line form after the board."""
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
    diagram, fields = _one_line(lines) or _diagram(lines)
    for caption in diagram.captions:
        if not states_mover(caption):
            raise caption.error("only a line such as 'Blue to move' may follow the board.")
    state = _with_board(diagram.lines)
    if fields:
        try:
            state = _with_fields(state, fields.text)
        except NotationError as error:
            raise fields.error(error) from None
        state = editing.with_fields(state, turn, seats, hand, rules)
    else:
        state = editing.as_diagram(state, turn, seats, hand, rules)
    if turn is not None:
        return state
    return with_mover(state, diagram.remarks + diagram.captions, is_turn_known=bool(fields))


def _lines(text: str | bytes) -> list[TextLine]:
    """Return the lines without quotation marks. Tabs stay, since they may divide blank cells."""
    text = _PYTHON_CALL.sub(r"\1", plain(text, "a position", _MAX_TEXT))
    lines = [TextLine(number, line.strip(f" {_QUOTES}")) for number, line in lines_of(text)]
    if not any(line.text.count("\t") > 1 or line.text.strip() for line in lines):
        raise NotationError(
            "The text is empty: give a diagram of R, Y, B, G and dots, or the one-line form."
        )
    return [line for line in lines if line.text]


def _trimmed(lines: list[TextLine]) -> list[TextLine]:
    trimmed = (TextLine(number, text.strip(f"\t {_QUOTES}")) for number, text in lines)
    return [line for line in trimmed if line.text]


def _one_line(lines: list[TextLine]) -> tuple[Diagram, TextLine | None] | None:
    """Return the board and any fields, if the text has the one-line form."""
    lines = _trimmed(lines)
    for at, line in enumerate(lines):
        board, _, fields = re.sub(r" ?/ ?", "/", " ".join(line.text.split())).partition(" ")
        is_marks = 2 * sum(mark in MEANING for mark in board) >= len(board)
        is_slashed = "/" in board and "//" not in board
        if is_slashed and (is_marks or _HAS_FIELDS.search(line.text)):
            diagram = Diagram(read_slashed(line, board), lines[:at], lines[at + 1 :])
            return diagram, line._replace(text=fields) if fields else None
        if is_board_line(line.text):
            break
    return None


def _diagram(lines: list[TextLine]) -> tuple[Diagram, TextLine | None]:
    """Return the board, and the fields if they are in square brackets below it."""
    has_names = any(_SEAT_LINE.fullmatch(line.text.strip()) for line in lines)
    lines = [line for line in lines if not _SEAT_LINE.fullmatch(line.text.strip())]
    for last in _trimmed(lines)[-1:]:
        if status := _STATUS_LINE.fullmatch(last.text):
            diagram = read_diagram([line for line in lines if line.number < last.number])
            words = last._replace(text=status["words"] or "")
            if states_mover(words) and not has_names:  # A player may be called "Blue".
                diagram.remarks.append(words)
            return diagram, last._replace(text=status["fields"])
    return read_diagram(lines), None


def _with_board(lines: list[str]) -> State:
    grid = grid_of(len(lines[0]), len(lines))
    tiles = {
        cell: mark
        for cells, marks in zip(grid.lines, lines, strict=True)
        for cell, mark in zip(cells, marks, strict=True)
        if mark != "."
    }
    return editing.bare(grid)._replace(tiles=tiles)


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

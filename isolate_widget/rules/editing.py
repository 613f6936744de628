"""Building and changing a position tile by tile."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ..base.arguments import whole_number
from ..base.errors import InvalidPositionError, NotationError
from ..base.words import quoted
from . import sliding
from .cells import MAX_SIDE, MIN_SIDE, read_cell
from .colours import ALL_TILES, COLOURS, in_order, read_colours
from .grid import Grid, grid_of
from .house import Rules, as_rules
from .refusals import off_the_board
from .seats import SeatsLike, Size, read_seats, seats_for, sides_of
from .state import State


def read_grid(size: Size) -> Grid:
    return grid_of(
        *(
            whole_number(side, "A side of the board", least=MIN_SIDE, most=MAX_SIDE)
            for side in sides_of(size)
        )
    )


def bare(grid: Grid) -> State:
    """Return a board with no tiles and no seats."""
    return State(grid, {}, (), 1, "", None, 0, Rules())


def with_tiles(state: State, changes: Mapping[Any, str | None]) -> State:
    """Add, change or remove tiles. A ban that no longer names the end of a row is lifted."""
    if not isinstance(changes, Mapping):
        raise NotationError(f"Tiles are given like {{'a1': 'R'}}, not {quoted(changes)}.")
    tiles = dict(state.tiles)
    for name, colour in changes.items():
        cell = read_cell(name)
        if reason := off_the_board(state, cell):
            raise InvalidPositionError(reason)
        letters = "" if colour is None else read_colours(colour, f"The tile on {cell}")
        if len(letters) > 1:
            raise NotationError(f"{cell} can hold one tile, not {quoted(colour)}.")
        if letters:
            tiles[cell] = letters
        else:
            tiles.pop(cell, None)
    state = state._replace(tiles=tiles)
    ends = [(lane.start, lane.direction) for lane in sliding.row_ends(state)]
    return state if state.ban in ends else state._replace(ban=None)


def resized(state: State, size: Size) -> State:
    """Change the size of the board, which keeps its corner at a1."""
    return with_tiles(state._replace(grid=read_grid(size), tiles={}), state.tiles)


def with_fields(
    state: State, turn: int | None, seats: SeatsLike | None, hand: str | None, rules: Rules | None
) -> State:
    """Replace the fields that are given. A new hand lifts the ban and ends the quiet count."""
    if hand is not None and read_hand(hand, state):
        state = state._replace(ban=None, quiet=0)
    return state._replace(
        turn=state.turn if turn is None else whole_number(turn, "turn"),
        seats=state.seats if seats is None else read_seats(seats),
        hand=state.hand if hand is None else read_hand(hand, state),
        rules=state.rules if rules is None else as_rules(rules),
    )


def as_diagram(
    state: State, turn: int | None, seats: SeatsLike | None, hand: str | None, rules: Rules | None
) -> State:
    """Replace the fields that are given. With no seats given, they follow the colours shown."""
    state = with_fields(state, turn, seats, hand, rules)
    shown = {*state.tiles.values(), *state.hand}
    return state._replace(seats=seats_for(shown)) if seats is None else state


def read_hand(text: str, state: State) -> str:
    """Read colours, "-" for none, or "rest" for every tile that is not on the board."""
    word = text.strip().lower() if isinstance(text, str) else None
    if word == "rest":
        return in_order((Counter(ALL_TILES) - Counter(state.tiles.values())).elements())
    return "" if word == "-" else read_colours(text, "The hand")


def to_numbers(state: State) -> list[list[int]]:
    """Return the board from the top down, with 0 for empty and 1 to 4 for RYBG."""
    return [
        [COLOURS.find(state.tiles.get(cell, ".")) + 1 for cell in line] for line in state.grid.lines
    ]


def from_numbers(array: Any) -> State:
    """Read a board from what `to_numbers` gives, or from an array of the same."""
    lines = array.tolist() if hasattr(array, "tolist") else array
    is_table = isinstance(lines, Sequence) and all(isinstance(line, list | tuple) for line in lines)
    if not is_table or len(set(map(len, lines))) != 1:
        raise NotationError("The array must have two dimensions, with lines of equal length.")
    state = bare(read_grid((len(lines[0]), len(lines))))
    tiles = {}
    for cells, numbers in zip(state.grid.lines, lines, strict=True):
        for cell, number in zip(cells, numbers, strict=True):
            if number not in range(len(COLOURS) + 1):
                raise NotationError(
                    f"{cell} holds {quoted(number)}: use 0 for empty, and 1 to 4 for RYBG."
                )
            if number:
                tiles[cell] = COLOURS[int(number) - 1]
    return state._replace(tiles=tiles)


def read_swaps(swaps: Mapping[str, str]) -> dict[str, str]:
    """Complete the swaps to a permutation. A colour that is displaced takes one that was freed."""
    given = {
        read_colours(old, "A colour"): read_colours(new, "A colour") for old, new in swaps.items()
    }
    if not {*given, *given.values()} <= set(COLOURS) or len(set(given.values())) < len(given):
        raise NotationError(
            f"Each colour must become a different single one, unlike {quoted(swaps)}."
        )
    freed = [colour for colour in given if colour not in given.values()]
    displaced = [colour for colour in COLOURS if colour in given.values() and colour not in given]
    unchanged = {colour: colour for colour in COLOURS}
    return unchanged | given | dict(zip(displaced, freed, strict=True))

"""The first phase: putting the tiles on the board."""

from collections.abc import Set

from .cells import Cell
from .colours import COLOURS
from .move import Move
from .state import State


def placeable_colours(state: State, seat: int) -> str:
    """Return the colours that a seat may place: its own, and neutral ones once it has none."""
    if own := [colour for colour in state.seats[seat - 1] if colour in state.hand]:
        return "".join(own)
    owned = "".join(state.seats)
    return "".join(colour for colour in COLOURS if colour in state.hand and colour not in owned)


def open_cells(state: State) -> Set[Cell]:
    """Return where a tile may go: the first anywhere, and every later one beside another."""
    if not state.tiles:
        return state.grid.cells
    beside = {neighbour for cell in state.tiles for neighbour in cell.neighbours}
    return (beside & state.grid.cells).difference(state.tiles)


def placements(state: State) -> list[Move]:
    cells = sorted(open_cells(state))
    return [
        state.grid.placements[colour][cell]
        for colour in placeable_colours(state, state.turn)
        for cell in cells
    ]


def place(state: State, colour: str, cell: Cell) -> State:
    """Put a tile down. A seat with nothing to place is skipped until sliding begins."""
    tiles = {**state.tiles, cell: colour}
    hand = state.hand.replace(colour, "", 1)
    after = State(state.grid, tiles, state.seats, state.next_seat, hand, None, 0, state.rules)
    while after.hand and not placeable_colours(after, after.turn):
        after = after._replace(turn=after.next_seat)
    return after

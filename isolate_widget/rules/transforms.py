"""Turning, mirroring, shifting and recolouring a position."""

import itertools
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from ..base.errors import InvalidPositionError
from .cells import STEPS, Cell, cell_at
from .colours import COLOURS, in_order
from .grid import grid_of
from .move import Move
from .notation import positions
from .state import Ban, State

_Motion = Callable[[int, int], tuple[int, int]]


def _moved(state: State, size: tuple[int, int], place: _Motion) -> State:
    """Move the tiles and the ban to a board of this size, each to where `place` sends it."""

    def image(cell: Cell) -> Cell:
        x, y = place(cell.x, cell.y)
        if not (0 <= x < size[0] and 0 <= y < size[1]):
            raise InvalidPositionError(f"That would take {cell} off the board.")
        return cell_at(x, y)

    ban = state.ban
    if ban:
        x, y = place(*STEPS[ban.direction])
        zero_x, zero_y = place(0, 0)
        way = next(way for way, step in STEPS.items() if step == (x - zero_x, y - zero_y))
        ban = Ban(image(ban.cell), way)
    tiles = {image(cell): colour for cell, colour in state.tiles.items()}
    return state._replace(grid=grid_of(*size), tiles=tiles, ban=ban)


def rotated(state: State) -> State:
    """Turn the board a quarter turn clockwise."""
    width, height = state.grid.width, state.grid.height
    return _moved(state, (height, width), lambda x, y: (y, width - 1 - x))


def mirrored(state: State) -> State:
    """Exchange left and right."""
    width, height = state.grid.width, state.grid.height
    return _moved(state, (width, height), lambda x, y: (width - 1 - x, y))


def shifted(state: State, right: int, up: int) -> State:
    return _moved(state, (state.grid.width, state.grid.height), lambda x, y: (x + right, y + up))


def recoloured(state: State, colours: Mapping[str, str]) -> State:
    """Change the colours of the tiles, the seats and the hand, so that the game is the same."""

    def each(letters: str) -> str:
        return in_order(colours[letter] for letter in letters)

    tiles = {cell: colours[colour] for cell, colour in state.tiles.items()}
    return state._replace(tiles=tiles, seats=tuple(map(each, state.seats)), hand=each(state.hand))


def symmetries(state: State) -> Iterator[State]:
    for _ in range(4):
        yield state
        yield mirrored(state)
        state = rotated(state)


def own_symmetries(state: State) -> list[Callable[[Move], Move]]:
    """List the ways to turn, mirror and recolour a state into itself, as maps of its moves."""
    labelled = state._replace(tiles={cell: cell for line in state.grid.lines for cell in line})
    swaps = [dict(zip(COLOURS, order, strict=True)) for order in itertools.permutations(COLOURS)]
    found: list[Callable[[Move], Move]] = []
    for image, labels in zip(symmetries(state), symmetries(labelled), strict=True):
        if image.tiles.keys() == state.tiles.keys():
            cells = {old: new for new, old in labels.tiles.items()}
            fitting = (swap for swap in swaps if recoloured(image, swap) == state)
            found += [partial(_image_of, cells, swap) for swap in fitting]
    return found


def _image_of(cells: Mapping[str, Cell], colours: Mapping[str, str], move: Move) -> Move:
    return Move(
        colour=colours[move.colour] if move.colour else None,
        origin=cells[move.origin] if move.origin else None,
        target=cells[move.target] if move.target else None,
    )


def canonical(state: State, *, recolour: bool) -> State:
    """Pick one state for all that differ only by a symmetry, and by colours too if `recolour`."""
    orders = itertools.permutations(COLOURS) if recolour else [tuple(COLOURS)]
    swaps = [dict(zip(COLOURS, order, strict=True)) for order in orders]
    return min(
        (recoloured(image, swap) for image in symmetries(state) for swap in swaps),
        key=positions.write,
    )

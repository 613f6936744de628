"""Scattering a given number of tiles at random, as they might lie late in a game."""

import random

from ..base.arguments import whole_number
from ..base.errors import InvalidPositionError, IsolateError
from .cells import Cell
from .endings import outcome
from .grid import Grid
from .state import State

_ANYWHERE = 0.25
"""The chance that a tile goes on any empty cell, and not on one beside the tiles so far."""


def scattered(start: State, tiles: int, rng: random.Random) -> State:
    """Put so many of a new game's tiles on its board, so that seat 1 has a row to slide."""
    colours = _colours(start, tiles, rng)
    while True:  # Few layouts are blocked, on a board of any size that a game can start on.
        cells = _cells(start.grid, len(colours), rng)
        state = start._replace(tiles=dict(zip(cells, colours, strict=True)), hand="")
        if not outcome(state):
            return state


def _colours(start: State, tiles: int, rng: random.Random) -> list[str]:
    """Choose the tiles, in a random order, with at least one of each colour that has an owner."""
    owned = "".join(start.seats)
    spare = list(start.hand)
    try:
        count = whole_number(tiles, "tiles", least=len(owned), most=len(spare))
    except IsolateError as error:
        raise InvalidPositionError(
            f"{error} A game has {len(spare)} tiles, and is over once a seat's colour has none."
        ) from None
    for colour in owned:
        spare.remove(colour)
    colours = [*owned, *rng.sample(spare, count - len(owned))]
    rng.shuffle(colours)
    return colours


def _cells(grid: Grid, count: int, rng: random.Random) -> list[Cell]:
    """Choose so many cells, in groups, so that none stands alone."""
    cells: list[Cell] = []
    while len(cells) < count:
        empty = [cell for cell in grid.ordered_cells if cell not in cells]
        beside = [cell for cell in empty if not set(cells).isdisjoint(grid.neighbours[cell])]
        has_room_for_a_pair = len(cells) + 2 <= count
        is_anywhere = not cells or (has_room_for_a_pair and rng.random() < _ANYWHERE)
        cell = rng.choice(empty if is_anywhere else beside)
        cells.append(cell)
        if cell not in beside:
            cells.append(rng.choice(grid.neighbours[cell]))
    return cells

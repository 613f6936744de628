"""The geometry of a board of a given size."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from .cells import OPPOSITE, STEPS, Cell, Direction, cell_at, in_board_order
from .colours import COLOURS
from .move import Move


@dataclass(frozen=True, slots=True)
class Lane:
    """The way from a cell to the edge of the board, along which a row could be pushed."""

    start: Cell
    direction: Direction
    next: Cell
    behind: Cell | None
    ahead: tuple[Cell, ...]
    slides: tuple[Move, ...]
    """The slide to each cell ahead."""


class Grid:
    """The cells, lanes and moves of a board of one size. `grid_of` makes each size only once."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.lines = tuple(
            tuple(cell_at(x, y) for x in range(width)) for y in reversed(range(height))
        )
        """The cells as they are drawn, from the top line down."""
        self.cells = frozenset(cell for line in self.lines for cell in line)
        self.ordered_cells = in_board_order(self.cells)
        self.neighbours = {
            cell: in_board_order(self.cells.intersection(cell.neighbours)) for cell in self.cells
        }
        self.lanes = {cell: self._lanes_from(cell) for cell in self.cells}
        self.routes = {cell: self._routes_from(cell) for cell in self.cells}
        """The lane and the distance from each cell to each other one on its lines."""
        self.placements = {
            colour: {cell: Move(colour=colour, target=cell) for cell in self.cells}
            for colour in COLOURS
        }

    def ray(self, cell: Cell, direction: Direction) -> tuple[Cell, ...]:
        """Return the cells beyond this one, up to the edge."""
        dx, dy = STEPS[direction]
        x, y = cell.x + dx, cell.y + dy
        cells = []
        while 0 <= x < self.width and 0 <= y < self.height:
            cells.append(cell_at(x, y))
            x, y = x + dx, y + dy
        return tuple(cells)

    def _lanes_from(self, cell: Cell) -> dict[Direction, Lane]:
        return {
            direction: Lane(
                cell,
                direction,
                ahead[0],
                next(iter(self.ray(cell, OPPOSITE[direction])), None),
                ahead,
                tuple(Move(origin=cell, target=target) for target in ahead),
            )
            for direction in STEPS
            if (ahead := self.ray(cell, direction))
        }

    def _routes_from(self, cell: Cell) -> dict[Cell, tuple[Lane, int]]:
        return {
            target: (lane, distance)
            for lane in self.lanes[cell].values()
            for distance, target in enumerate(lane.ahead, 1)
        }

    def __reduce__(self) -> tuple[object, ...]:
        return grid_of, (self.width, self.height)


@cache
def grid_of(width: int, height: int) -> Grid:
    return Grid(width, height)

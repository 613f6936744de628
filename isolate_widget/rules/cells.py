"""Cells and the four directions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal

from ..base.errors import NotationError
from ..base.words import quoted

Direction = Literal["left", "right", "up", "down"]

STEPS: dict[Direction, tuple[int, int]] = {
    "left": (-1, 0),
    "right": (1, 0),
    "up": (0, 1),
    "down": (0, -1),
}
OPPOSITE: dict[Direction, Direction] = {
    "left": "right",
    "right": "left",
    "up": "down",
    "down": "up",
}
FILES = "abcdefghijkl"
MIN_SIDE = 2
MAX_SIDE = len(FILES)


class Cell(str):
    """A cell's name, such as "c3", which also knows where it lies. a1 is at (0, 0)."""

    x: int
    y: int
    neighbours: tuple[Cell, ...]

    def __reduce__(self) -> tuple[object, ...]:
        return cell_at, (self.x, self.y)


def _all_cells() -> dict[tuple[int, int], Cell]:
    cells = {(x, y): Cell(f"{FILES[x]}{y + 1}") for x in range(MAX_SIDE) for y in range(MAX_SIDE)}
    for (x, y), cell in cells.items():
        around = [(x + dx, y + dy) for dx, dy in STEPS.values()]
        cell.x = x
        cell.y = y
        cell.neighbours = tuple(cells[place] for place in around if place in cells)
    return cells


_BY_PLACE = _all_cells()
_BY_NAME: dict[str, Cell] = {cell: cell for cell in _BY_PLACE.values()}


def cell_at(x: int, y: int) -> Cell:
    return _BY_PLACE[x, y]


def in_board_order(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    """Sort cells by letter and then by number, with a10 after a9."""
    return tuple(sorted(cells, key=lambda cell: (cell.x, cell.y)))


def read_cell(name: object) -> Cell:
    """Return the cell with this name, in either case."""
    cell = _BY_NAME.get(name.strip().lower()) if isinstance(name, str) else None
    if cell is None:
        raise NotationError(
            f"{quoted(name)} is off the board: cells are named from a1 to l12 at the most."
        )
    return cell


def read_cells(names: Iterable[object]) -> Iterator[Cell]:
    """Yield the cells in any mix of names, texts of several names, and lists."""
    for item in names:
        if isinstance(item, str):
            yield from map(read_cell, item.replace(",", " ").split())
        elif isinstance(item, Iterable):
            yield from read_cells(item)
        else:
            yield read_cell(item)


def direction_between(origin: Cell, target: Cell) -> Direction | None:
    """Return the way from one cell to another on the same line, if there is one."""
    if origin.y == target.y and origin.x != target.x:
        return "right" if target.x > origin.x else "left"
    if origin.x == target.x and origin.y != target.y:
        return "up" if target.y > origin.y else "down"
    return None


def distance_between(origin: Cell, target: Cell) -> int:
    return abs(target.x - origin.x) + abs(target.y - origin.y)

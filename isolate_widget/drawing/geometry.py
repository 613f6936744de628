"""Where the cells of a board lie in a picture."""

from dataclasses import dataclass

from ..rules.cells import STEPS, Cell, Direction
from .shapes import Box, Point

CELL = 40


@dataclass(frozen=True)
class Geometry:
    """Where a board's cells lie once it is turned clockwise. (0, 0) is the top left as shown."""

    size: tuple[int, int]
    orientation: int

    @property
    def extent(self) -> Point:
        """The width and the height as shown."""
        across, down = self._turned(*self.size)
        return abs(across) * CELL, abs(down) * CELL

    def centre(self, cell: Cell) -> Point:
        files, ranks = self.size
        width, height = self.extent
        x, y = self._turned(cell.x - (files - 1) / 2, cell.y - (ranks - 1) / 2)
        return (width / 2) + (x * CELL), (height / 2) + (y * CELL)

    def corner(self, cell: Cell) -> Point:
        x, y = self.centre(cell)
        return x - CELL / 2, y - CELL / 2

    def step(self, direction: Direction) -> Point:
        """Return how one step in a direction of the board looks in the picture."""
        return self._turned(*STEPS[direction])

    def square(
        self,
        cell: Cell,
        fill: str | None,
        stroke: str | None = None,
        stroke_width: float = 0,
        *,
        inset: float = 1,
    ) -> Box:
        x, y = self.corner(cell)
        side = CELL - (2 * inset)
        return Box(x + inset, y + inset, side, side, 5, fill, stroke, stroke_width)

    def _turned(self, right: float, up: float) -> Point:
        x, y = right, -up
        for _ in range(self.orientation // 90):
            x, y = -y, x
        return x, y

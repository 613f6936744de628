"""The shapes of a board alone: its squares, tiles and coordinates, and what is drawn on them."""

from collections.abc import Iterator, Mapping

from ..rules.cells import FILES, Cell
from ..rules.history import History
from ..rules.position import state_of
from .geometry import CELL, Geometry
from .layers import arrow, layers
from .overlay import Overlay
from .palette import FAINT_INK, FRAME, PAPER, POINTER
from .shapes import Box, Point, Shape, Text, Tile

_SQUARE = "#efe6d6"
_LAST_MOVE = "#f3d58c"
_BAN = "#b3261e"
_SHRUNK = 0.76
"""The size of a tile that leaves room round it. `board.css` has the same."""


def ban_sign(x: float, y: float) -> Iterator[Shape]:
    yield Box(x - 6, y - 6, 12, 12, 6, _BAN, PAPER, 1.5)
    yield Box(x - 3.5, y - 1.2, 7, 2.4, 0, PAPER)


class BoardShapes:
    """One moment's board, with (0, 0) at the top left corner of its grid."""

    def __init__(self, history: History, overlay: Overlay) -> None:
        self.history = history
        self.overlay = overlay
        self.state = state_of(history.position)
        self.geometry = Geometry(history.position.size, overlay.orientation)
        self.layers = layers(overlay, history.position.size)

    def shapes(
        self, legal: bool = False, carried: Mapping[Cell, Point] | None = None
    ) -> Iterator[Shape]:
        """Draw the board. Tiles that are `carried` have their middles off their own cells."""
        geometry = self.geometry
        last = self.history.effect
        touched = {last.move.target, *last.moved, *last.moved.values()} if last else set()
        across, down = geometry.extent
        yield Box(-3, -3, across + 6, down + 6, 8, FRAME)
        if self.overlay.coordinates:
            yield from self._coordinates()
        for line in self.state.grid.lines:
            for cell in line:
                yield geometry.square(cell, _LAST_MOVE if cell in touched else _SQUARE)
        yield from self.layers.under
        for cell, colour in sorted(self.state.tiles.items()):
            x, y = (carried or {}).get(cell) or geometry.centre(cell)
            side = CELL * _SHRUNK if cell in self.layers.shrunk else CELL
            yield Tile(x - side / 2, y - side / 2, side, colour)
        yield from self._ban()
        if legal and not self.history.outcome:
            yield from self._legal_moves()
        yield from self.layers.over

    def _coordinates(self) -> Iterator[Shape]:
        """Write the coordinates along the left and the bottom, however the board is turned."""
        lines = self.state.grid.lines
        centre = self.geometry.centre
        ranks = {str(line[0].y + 1): centre(line[0]) for line in lines}
        files = {FILES[cell.x]: centre(cell) for cell in lines[0]}
        side, foot = (files, ranks) if self.overlay.orientation % 180 else (ranks, files)
        for name, (_, y) in side.items():
            yield Text(-12, y + 4, name, 11, FAINT_INK, "middle")
        for name, (x, _) in foot.items():
            yield Text(x, self.geometry.extent[1] + 15, name, 11, FAINT_INK, "middle")

    def _ban(self) -> Iterator[Shape]:
        """Draw a no-entry sign on the side from which the tile may not be pushed."""
        ban = self.state.ban
        if ban and ban.cell in self.state.grid.cells:
            x, y = self.geometry.centre(ban.cell)
            dx, dy = self.geometry.step(ban.direction)
            yield from ban_sign(x - (dx * CELL * 0.4), y - (dy * CELL * 0.4))

    def _legal_moves(self) -> Iterator[Shape]:
        """Draw a dot where a tile may go or stop, and a thin arrow along each push."""
        moves = self.history.position.legal_moves()
        centre = self.geometry.centre
        pushes = {(m.origin, m.direction): m.target for m in moves if m.origin and m.target}
        for (origin, _), furthest in pushes.items():
            yield arrow(centre(origin), centre(furthest), POINTER, 0.45)
        for cell in dict.fromkeys(move.target for move in moves if move.target):
            x, y = centre(cell)
            yield Box(x - 3, y - 3, 6, 6, 3, POINTER, PAPER, 1)

"""Laying out the picture of a position or a game."""

import textwrap
from collections.abc import Iterator

from ..game.game import Game, snapshot_of
from ..game.snapshot import Snapshot
from ..rules.cells import FILES
from ..rules.history import History
from ..rules.position import Position, state_of
from . import captions
from .layers import CELL, Geometry, arrow, layers
from .overlay import Overlay
from .palette import INK, PAPER, POINTER
from .shapes import Box, Picture, Shape, Text, Tile, shifted, shortened

_MARGIN = 22
_LINE = 19
_MOST_LINES = 24
"""Longer text is cut short, or a picture's pixels and memory would grow with a comment."""
_SMALL_TILE = 16
_LEAST_WIDTH = 240
_LETTER_WIDTH = 6.6
GRID_CORNER = (_MARGIN, 4)

_FRAME = "#d9cdb8"
_SQUARE = "#efe6d6"
_LAST_MOVE = "#f3d58c"
_FAINT_INK = "#6f665a"
_BAN = "#b3261e"


def picture_of(
    shown: Position | Game | Snapshot,
    overlay: Overlay | None = None,
    *,
    caption: str | None = None,
    size: int | None = None,
    legal: bool = False,
) -> Picture:
    """Lay out the board at the cursor, with its saved notes and by default its comment."""
    if isinstance(shown, Position):
        game = Snapshot.starting_at(shown)
        names = captions.seat_names(shown)
    else:
        game = snapshot_of(shown) if isinstance(shown, Game) else shown
        names = game.names
    notes = game.node.annotation
    overlay = (overlay or Overlay()).with_notes(notes)
    overlay.check(game.history.position.size)
    words = notes.comment if caption is None else str(caption)
    return _Layout(game.history, names, overlay).picture(words, legal).scaled(size)


def line_pictures(game: Snapshot) -> list[Picture]:
    """Lay out the start and each step to the cursor, all at one height."""
    layouts = [
        _Layout(node.history, game.names, Overlay().with_notes(node.annotation))
        for node in game.path()
    ]
    height = max(layout.picture().height for layout in layouts)
    return [layout.picture(least_height=height) for layout in layouts]


def steady_picture(position: Position) -> Picture:
    """Lay out a position at a size that stays the same all through a game, as a video needs."""
    height = (position.size[1] * CELL) + (2 * _MARGIN) + (11 * _LINE)
    layout = _Layout(History.starting_at(position), captions.seat_names(position), Overlay())
    return layout.picture(least_height=height)


def grid_picture(position: Position, overlay: Overlay) -> Picture:
    """Lay out the grid and its coordinates with no legend, with its corner at `GRID_CORNER`."""
    overlay.check(position.size)
    layout = _Layout(History.starting_at(position), {}, overlay)
    across, down = layout.geometry.extent
    left, top = GRID_CORNER
    shapes = [shifted(shape, left, top) for shape in layout.board(legal=False)]
    return Picture(left + across + top, top + down + _MARGIN, shapes, f"Isolate: {position}")


def ban_sign(x: float, y: float) -> Iterator[Shape]:
    yield Box(x - 6, y - 6, 12, 12, 6, _BAN, PAPER, 1.5)
    yield Box(x - 3.5, y - 1.2, 7, 2.4, 0, PAPER)


class _Layout:
    """The shapes of one position: its board, and then lines of text down from `baseline`."""

    def __init__(self, history: History, names: captions.Names, overlay: Overlay) -> None:
        self.history = history
        self.names = names
        self.overlay = overlay
        self.state = state_of(history.position)
        self.geometry = Geometry(history.position.size, overlay.orientation)
        self.width = max(_LEAST_WIDTH, self.geometry.extent[0] + (2 * _MARGIN))

    def picture(self, caption: str = "", legal: bool = False, least_height: float = 0) -> Picture:
        across, down = self.geometry.extent
        left, top = (self.width - across) / 2, (_MARGIN / 2) + 3
        shapes = [shifted(shape, left, top) for shape in self.board(legal)]
        self.baseline = top + down + (_MARGIN if self.overlay.coordinates else _MARGIN / 3)
        shapes += [*self._write(caption), *self._legend()]
        height = max(self.baseline + _MARGIN / 2, least_height)
        paper = Box(0.5, 0.5, self.width - 1, height - 1, 10, PAPER, _FRAME, 1)
        return Picture(self.width, height, [paper, *shapes], f"Isolate: {self.history.position}")

    def board(self, legal: bool) -> Iterator[Shape]:
        geometry = self.geometry
        last = self.history.effect
        touched = {last.move.target, *last.moved, *last.moved.values()} if last else set()
        under, over = layers(self.overlay, geometry.size)
        across, down = geometry.extent
        yield Box(-3, -3, across + 6, down + 6, 8, _FRAME)
        if self.overlay.coordinates:
            yield from self._coordinates()
        for line in self.state.grid.lines:
            for cell in line:
                yield geometry.square(cell, _LAST_MOVE if cell in touched else _SQUARE)
        yield from under
        for cell, colour in sorted(self.state.tiles.items()):
            yield Tile(*geometry.corner(cell), CELL, colour)
        yield from self._ban()
        if legal and not self.history.outcome:
            yield from self._legal_moves()
        yield from over

    def _coordinates(self) -> Iterator[Shape]:
        """Write the coordinates along the left and the bottom, however the board is turned."""
        lines = self.state.grid.lines
        centre = self.geometry.centre
        ranks = {str(line[0].y + 1): centre(line[0]) for line in lines}
        files = {FILES[cell.x]: centre(cell) for cell in lines[0]}
        side, foot = (files, ranks) if self.overlay.orientation % 180 else (ranks, files)
        for name, (_, y) in side.items():
            yield Text(-12, y + 4, name, 11, _FAINT_INK, "middle")
        for name, (x, _) in foot.items():
            yield Text(x, self.geometry.extent[1] + 15, name, 11, _FAINT_INK, "middle")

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

    def _legend(self) -> Iterator[Shape]:
        history = self.history
        position = history.position
        names = self.names
        headline = captions.headline(position, history.outcome, names, history.effect)
        yield from self._write(headline, bold=True)
        remarks = position.problems()
        if history.outcome:
            remarks.append(captions.reason(position, history.outcome, names))
        if rules := str(position.rules):
            remarks.append(f"House rules: {rules}")
        for remark in remarks:
            yield from self._write(remark)
        for seat, colours in position.seats.items():
            yield from self._seat(names[seat], colours, history.piles[seat - 1])
        if neutral := [tile for tile in position.hand if tile not in "".join(self.state.seats)]:
            yield from self._seat("Neutral", "".join(dict.fromkeys(neutral)), "")

    def _write(self, words: str, bold: bool = False) -> Iterator[Shape]:
        letters = int((self.width - _MARGIN) / _LETTER_WIDTH / (1.15 if bold else 1))
        for line in textwrap.wrap(words, letters, max_lines=_MOST_LINES, placeholder="\u2026"):
            self.baseline += _LINE - 2
            yield Text(_MARGIN / 2 + 2, self.baseline, line, 13 if bold else 12, INK, bold=bold)

    def _seat(self, name: str, colours: str, pile: str) -> Iterator[Shape]:
        self.baseline += _LINE
        x = _MARGIN / 2
        top = self.baseline - _SMALL_TILE + 3
        for colour in colours:
            yield Tile(x, top, _SMALL_TILE, colour)
            x += _SMALL_TILE
        held = "".join(tile for tile in self.state.hand if tile in colours)
        tiles = held or pile
        right = self.width - _MARGIN / 2
        for colour in reversed(tiles):
            right -= _SMALL_TILE - 4
            yield Tile(right, top + 2, _SMALL_TILE - 4, colour)
        if tiles:
            yield Text(right - 4, self.baseline, "hand" if held else "pile", 11, _FAINT_INK, "end")
            right -= 32
        letters = max(2, int((right - x) / _LETTER_WIDTH))
        yield Text(x + 4, self.baseline, shortened(name, letters), 12, INK)

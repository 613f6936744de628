"""Laying out the picture of a position or a game: its board, a caption and the legend."""

import textwrap
from collections.abc import Iterator, Mapping

from ..game.game import Game, snapshot_of
from ..game.snapshot import Snapshot
from ..game.tree import Node
from ..rules.cells import Cell
from ..rules.history import History
from ..rules.position import Effect, Position
from . import captions
from .board import BoardShapes
from .geometry import CELL
from .heatmap import SCALE_HEIGHT
from .overlay import Overlay
from .palette import FAINT_INK, FRAME, INK, PAPER
from .shapes import Box, Picture, Point, Shape, Text, Tile, shifted, shortened

_MARGIN = 22
_LINE = 19
_MOST_LINES = 24
"""Longer text is cut short, or a picture's pixels and memory would grow with a comment."""
_SMALL_TILE = 16
_LEAST_WIDTH = 240
_LETTER_WIDTH = 6.6
_SLIDING = (0.2, 0.55, 0.85, 1)
"""How far a row has come in each frame of its slide."""
_SLIDING_SECONDS = 0.05
GRID_CORNER = (_MARGIN, 4)


def picture_of(
    shown: Position | Game | Snapshot,
    overlay: Overlay | None = None,
    *,
    caption: str | None = None,
    size: int | None = None,
    legal: bool = False,
    legend: bool = True,
) -> Picture:
    """Lay out the board at the cursor, with its saved notes. With a legend goes its comment."""
    if isinstance(shown, Position):
        game = Snapshot.starting_at(shown)
    else:
        game = snapshot_of(shown) if isinstance(shown, Game) else shown
    notes = game.node.annotation
    overlay = (overlay or Overlay()).with_notes(notes)
    overlay.check(game.history.position.size)
    if caption is None:
        caption = notes.comment if legend else ""
    layout = _Layout(game.history, game.names if legend else None, overlay)
    return layout.picture(str(caption), legal).scaled(size)


def node_pictures(nodes: list[Node], names: captions.Names | None) -> list[Picture]:
    """Lay out some moments of a game, all at one height. With no names they have no legend."""
    layouts = [_Layout.of(node, names) for node in nodes]
    height = max(layout.picture().height for layout in layouts)
    return [layout.picture(least_height=height) for layout in layouts]


def frames(game: Snapshot, seconds: float) -> Iterator[tuple[Picture, float]]:
    """Give the frames of the moves up to the cursor, each with the seconds for which it shows.

    A move takes `seconds`, which includes its slide if there is time for one.
    """
    nodes = game.path()
    stills = node_pictures(nodes, game.names)
    sliding_time = len(_SLIDING) * _SLIDING_SECONDS
    for node, still, following in zip(nodes, stills, nodes[1:], strict=False):
        effect = following.history.effect
        if effect and effect.moved and seconds > sliding_time:
            yield still, seconds - sliding_time
            layout = _Layout(node.history, game.names, Overlay())
            for share in _SLIDING:
                carried = layout.carried(effect, share)
                yield layout.picture(least_height=still.height, carried=carried), _SLIDING_SECONDS
        else:
            yield still, seconds
    yield stills[-1], 3 * seconds


def steady_picture(position: Position) -> Picture:
    """Lay out a position at a size that stays the same all through a game, as a video needs."""
    height = (position.size[1] * CELL) + (2 * _MARGIN) + (11 * _LINE)
    layout = _Layout(History.starting_at(position), captions.seat_names(position), Overlay())
    return layout.picture(least_height=height)


def grid_picture(position: Position, overlay: Overlay) -> Picture:
    """Lay out the grid and its coordinates on no paper, with its corner at `GRID_CORNER`."""
    overlay.check(position.size)
    board = BoardShapes(History.starting_at(position), overlay)
    across, down = board.geometry.extent
    left, top = GRID_CORNER
    shapes = [shifted(shape, left, top) for shape in board.shapes()]
    return Picture(left + across + top, top + down + _MARGIN, shapes, f"Isolate: {position}")


class _Layout:
    """One position's board, and then lines of text down from `baseline`.

    It has a legend only if it has the players' names.
    """

    def __init__(self, history: History, names: captions.Names | None, overlay: Overlay) -> None:
        self.board = BoardShapes(history, overlay)
        self.names = names
        across = self.board.geometry.extent[0]
        self.width = max(0 if names is None else _LEAST_WIDTH, across + (2 * _MARGIN))

    @staticmethod
    def of(node: Node, names: captions.Names | None) -> "_Layout":
        return _Layout(node.history, names, Overlay().with_notes(node.annotation))

    def picture(
        self,
        caption: str = "",
        legal: bool = False,
        least_height: float = 0,
        carried: Mapping[Cell, Point] | None = None,
    ) -> Picture:
        board = self.board
        across, down = board.geometry.extent
        left, top = (self.width - across) / 2, (_MARGIN / 2) + 3
        shapes = [shifted(shape, left, top) for shape in board.shapes(legal, carried)]
        self.baseline = top + down + (_MARGIN if board.overlay.coordinates else _MARGIN / 3)
        if board.layers.scale:
            shapes += (shifted(shape, left, self.baseline) for shape in board.layers.scale)
            self.baseline += SCALE_HEIGHT
        shapes += self._write(caption)
        if self.names is not None:
            shapes += self._legend(self.names)
        height = max(self.baseline + _MARGIN / 2, least_height)
        paper = Box(0.5, 0.5, self.width - 1, height - 1, 10, PAPER, FRAME, 1)
        return Picture(self.width, height, [paper, *shapes], f"Isolate: {board.history.position}")

    def carried(self, effect: Effect, share: float) -> dict[Cell, Point]:
        """Map each tile of a sliding row to where its middle is, this far along its way."""
        centre = self.board.geometry.centre
        places = {}
        for cell, stop in effect.moved.items():
            (x, y), (to_x, to_y) = centre(cell), centre(stop)
            places[cell] = x + (to_x - x) * share, y + (to_y - y) * share
        return places

    def _legend(self, names: captions.Names) -> Iterator[Shape]:
        history = self.board.history
        position = history.position
        headline = captions.headline(position, history.outcome, names, history.effect)
        yield from self._write(headline, bold=True)
        remarks = position.problems()
        if history.outcome:
            remarks.append(captions.reason(position, history.outcome, names))
        remarks += captions.house_rules(position.rules)
        for remark in remarks:
            yield from self._write(remark)
        for seat, colours in position.seats.items():
            yield from self._seat(names[seat], colours, history.piles[seat - 1])
        owned = "".join(position.seats.values())
        if neutral := [tile for tile in position.hand if tile not in owned]:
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
        held = "".join(tile for tile in self.board.state.hand if tile in colours)
        tiles = held or pile
        right = self.width - _MARGIN / 2
        for colour in reversed(tiles):
            right -= _SMALL_TILE - 4
            yield Tile(right, top + 2, _SMALL_TILE - 4, colour)
        if tiles:
            yield Text(right - 4, self.baseline, "hand" if held else "pile", 11, FAINT_INK, "end")
            right -= 32
        letters = max(2, int((right - x) / _LETTER_WIDTH))
        yield Text(x + 4, self.baseline, shortened(name, letters), 12, INK)

"""An overlay as shapes, which pictures and the live board both draw."""

import math
from collections.abc import Iterator, Mapping

from ..rules.move import Move
from .geometry import CELL, Geometry
from .heatmap import HeatMap
from .overlay import Overlay, Size
from .palette import INK, PAPER, contrasting
from .shapes import Box, Point, Polygon, Shape, Text, Tile, shortened, text_width

__all__ = ["CELL", "arrow", "layers"]

_LABEL_SIZE = 11
_LABEL_HEIGHT = 16
_LABEL_LETTERS = 80
"""About as many as cross the widest board."""


def layers(overlay: Overlay, size: Size) -> tuple[list[Shape], list[Shape]]:
    """The shapes under the tiles and those over them.

    A cell is `CELL` wide, and (0, 0) is the top left corner of the grid as it is shown.
    """
    geometry = Geometry(size, overlay.orientation)
    heat = HeatMap(overlay.scores, geometry)
    tints = {**heat.tints(), **overlay.fill}
    under: list[Shape] = [geometry.square(cell, colour) for cell, colour in tints.items()]
    over: list[Shape] = [*heat.tracks()]
    for cell, colour in overlay.marks.items():
        over.append(geometry.square(cell, None, contrasting(colour), 2.5, inset=4))
        over.append(geometry.square(cell, None, colour, 3, inset=1.5))
    over += _arrows(overlay.arrows, geometry)
    for cell in heat.moves:
        over += heat.badges(cell, headroom=_LABEL_HEIGHT - 3 if overlay.labels.get(cell) else 0)
    for cell, label in overlay.labels.items():
        x, y = geometry.centre(cell)
        over += _label(shortened(label, _LABEL_LETTERS), x, y - 13 if cell in heat.moves else y)
    return under, over


def arrow(start: Point, end: Point, colour: str, weight: float = 1) -> Polygon:
    length = math.dist(start, end)
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    half = [(4, 3 * weight), (length - 12, 3 * weight), (length - 12, 9 * weight)]
    outline = [*half, (length + 3, 0), *((along, -across) for along, across in reversed(half))]
    points = [
        (start[0] + (along * dx) - (across * dy), start[1] + (along * dy) + (across * dx))
        for along, across in outline
    ]
    return Polygon(points, colour, contrasting(colour))


def _arrows(arrows: Mapping[Move, str], geometry: Geometry) -> Iterator[Shape]:
    """A placement is its tile in a frame, and those on one cell stand side by side."""
    for move, colour in arrows.items():
        if move.origin and move.target and move.origin != move.target:
            yield arrow(geometry.centre(move.origin), geometry.centre(move.target), colour)
        elif move.colour and move.target:
            rivals = [other for other in arrows if other.colour and other.target == move.target]
            x, y = geometry.centre(move.target)
            side = 30 if len(rivals) == 1 else 16
            if len(rivals) > 1:
                line, column = divmod(rivals.index(move), 2)
                x, y = x - 9 + (18 * column), y - 9 + (18 * line) if len(rivals) > 2 else y
            yield Box(x - side / 2, y - side / 2, side, side, side / 4, None, colour, 2)
            yield Tile(x - (side * 0.375), y - (side * 0.375), side * 0.75, move.colour)


def _label(label: str, x: float, y: float) -> Iterator[Shape]:
    if label:
        width, height = 10 + text_width(label, _LABEL_SIZE), _LABEL_HEIGHT
        yield Box(x - width / 2, y - height / 2, width, height, height / 2, INK, PAPER, 1)
        yield Text(x, y + 4, label, _LABEL_SIZE, PAPER, "middle")

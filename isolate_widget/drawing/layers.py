"""Turning an overlay into shapes, which pictures and the live board both draw."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ..rules.cells import Cell
from ..rules.move import Move
from .geometry import CELL, Geometry
from .heatmap import HeatMap
from .overlay import Overlay, Sides
from .palette import INK, PAPER, contrasting
from .shapes import Box, Point, Polygon, Shape, Text, Tile, shortened, text_width

_LABEL_SIZE = 11
_LABEL_HEIGHT = 16
_LABEL_LETTERS = 80
"""About as many as cross the widest board."""
_WIDEST_LANE = 18
"""The width of an arrow's head, unless it has to share its cells."""


class Layers(NamedTuple):
    """An overlay's shapes. A cell is `CELL` wide, and (0, 0) is the top left corner as shown."""

    under: list[Shape]
    """What lies under the tiles."""
    over: list[Shape]
    scale: list[Shape]
    """A heat map's scale, which is as wide as the grid and goes beneath it."""
    shrunk: list[Cell]
    """The cells whose tiles are drawn smaller, so that what lies round them shows."""


def layers(overlay: Overlay, size: Sides) -> Layers:
    geometry = Geometry(size, overlay.orientation)
    heat = HeatMap(overlay.scores, geometry)
    scored = heat.tints()
    tints = {**scored, **overlay.fill}
    under: list[Shape] = [geometry.square(cell, colour) for cell, colour in tints.items()]
    over: list[Shape] = []
    for cell, colour in overlay.marks.items():
        over.append(geometry.square(cell, None, contrasting(colour), 2.5, inset=4))
        over.append(geometry.square(cell, None, colour, 3, inset=1.5))
    over += _arrows(overlay.arrows, geometry)
    over += heat.tags()
    for cell, label in overlay.labels.items():
        x, y = geometry.centre(cell)
        over += _label(shortened(label, _LABEL_LETTERS), x, y - 11 if cell in scored else y)
    return Layers(under, over, list(heat.scale()), sorted({*tints, *heat.crowded_cells()}))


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
    """Draw each slide as an arrow, and each placement as its tile in a frame."""
    lanes = _lanes(arrows)
    for move, colour in arrows.items():
        if move.origin and move.target and move.origin != move.target:
            lane, count = lanes.get(move, (0, 1))
            yield _in_lane(move.origin, move.target, lane, count, colour, geometry)
        elif move.colour and move.target:
            rivals = [other for other in arrows if other.colour and other.target == move.target]
            x, y = geometry.centre(move.target)
            side = 30 if len(rivals) == 1 else 16
            if len(rivals) > 1:
                line, column = divmod(rivals.index(move), 2)
                x = x - 9 + (18 * column)
                if len(rivals) > 2:
                    y = y - 9 + (18 * line)
            yield Box(x - side / 2, y - side / 2, side, side, side / 4, None, colour, 2)
            yield Tile(x - (side * 0.375), y - (side * 0.375), side * 0.75, move.colour)


def _lanes(moves: Iterable[Move]) -> dict[Move, tuple[int, int]]:
    """Give each slide a lane and the number of lanes, so that those that overlap lie apart."""
    lines: defaultdict[tuple[str, int], list[tuple[list[int], Move]]] = defaultdict(list)
    for move in moves:
        if move.origin and move.target and move.direction:
            if move.origin.y == move.target.y:
                lines["y", move.origin.y].append((sorted([move.origin.x, move.target.x]), move))
            else:
                lines["x", move.origin.x].append((sorted([move.origin.y, move.target.y]), move))
    groups: list[list[Move]] = []
    for spans in lines.values():
        reach = -1
        for (start, end), move in sorted(spans):
            if start >= reach:
                groups.append([])
            groups[-1].append(move)
            reach = max(reach, end)
    return {move: (lane, len(group)) for group in groups for lane, move in enumerate(group)}


def _in_lane(
    origin: Cell, target: Cell, lane: int, count: int, colour: str, geometry: Geometry
) -> Polygon:
    x, y = geometry.centre(origin)
    to_x, to_y = geometry.centre(target)
    width = min(CELL / count, _WIDEST_LANE)
    shift = (lane - (count - 1) / 2) * width
    dx, dy = (0, shift) if y == to_y else (shift, 0)
    return arrow((x + dx, y + dy), (to_x + dx, to_y + dy), colour, width / _WIDEST_LANE)


def _label(label: str, x: float, y: float) -> Iterator[Shape]:
    if label:
        width, height = 10 + text_width(label, _LABEL_SIZE), _LABEL_HEIGHT
        yield Box(x - width / 2, y - height / 2, width, height, height / 2, INK, PAPER, 1)
        yield Text(x, y + 4, label, _LABEL_SIZE, PAPER, "middle")

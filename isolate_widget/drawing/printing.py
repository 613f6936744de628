"""Pictures for paper, which read in black and white and say nothing about the position."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..rules.cells import read_cells
from ..rules.move import Move
from ..rules.position import Position
from .board import ban_sign
from .geometry import CELL, Geometry
from .layers import arrow
from .overlay import Overlay
from .picture import GRID_CORNER, grid_picture
from .shapes import Box, Picture, Point, Polygon, Shape, Tile, shifted

SHAPE_NAMES = {"R": "circle", "Y": "triangle", "B": "diamond", "G": "cross"}

_BLACK = "#000000"
_WHITE = "#ffffff"
_TICK = ((-4.5, 0.5), (-3, -1), (-1.3, 0.8), (3, -3.8), (4.6, -2.3), (-1.3, 3.8))


def printed_position(
    position: Position,
    arrows: Iterable[Move],
    marks: Iterable[str],
    answer_arrows: Iterable[Move] = (),
    answer_marks: Iterable[str] = (),
) -> Picture:
    """Lay out a worksheet's board: a question's arrows white, an answer's black with ticks."""
    ticked = list(read_cells(answer_marks))
    colours = dict.fromkeys(arrows, _WHITE) | dict.fromkeys(answer_arrows, _BLACK)
    overlay = Overlay.read(
        arrows={move: _BLACK for move in colours if move.colour},
        marks=dict.fromkeys([*marks, *ticked], _BLACK),
    )
    Overlay(colours).check(position.size)
    grid = grid_picture(position, overlay)
    geometry = Geometry(position.size, 0)
    over: list[Shape] = [
        _short_arrow(geometry.centre(move.origin), geometry.centre(move.target), colour)
        for move, colour in colours.items()
        if move.origin and move.target and move.origin != move.target
    ]
    over += (shape for cell in ticked for shape in _tick(*geometry.corner(cell)))
    return replace(grid, shapes=[*grid.shapes, *(shifted(shape, *GRID_CORNER) for shape in over)])


def _short_arrow(start: Point, end: Point, colour: str) -> Shape:
    """Draw an arrow that keeps off the tiles' shapes, by which colours are told on paper."""
    length = math.dist(start, end)

    def along(distance: float) -> Point:
        x, y = (a + ((b - a) * distance / length) for a, b in zip(start, end, strict=True))
        return x, y

    return arrow(along(6), along(length - 12), colour, 0.7)


def _tick(left: float, top: float) -> Iterator[Shape]:
    x, y = left + CELL - 7, top + 7
    yield Box(x - 7, y - 7, 14, 14, 7, _BLACK, _WHITE, 1)
    yield Polygon([(x + right, y + down) for right, down in _TICK], _WHITE, _WHITE)


def tile_icon(colour: str) -> Picture:
    return Picture(CELL, CELL, [Tile(0, 0, CELL, colour)], SHAPE_NAMES[colour])


def ban_icon() -> Picture:
    return Picture(18, 18, list(ban_sign(9, 9)), "no-entry sign")

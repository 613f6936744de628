"""Turning an overlay into shapes, which pictures and the live board both draw."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from ..rules.cells import STEPS, Cell, Direction
from ..rules.move import Move
from .overlay import Overlay, Sides
from .palette import INK, PAPER, contrasting, hex_of
from .shapes import Box, Point, Polygon, Shape, Text, Tile, shortened, text_width

CELL = 40

_LABEL_SIZE = 11
_LABEL_HEIGHT = 16
_LABEL_LETTERS = 80
"""About as many as cross the widest board."""
_SCALE = [(68, 1, 84), (59, 82, 139), (33, 145, 140), (94, 201, 98), (253, 231, 37)]
"""Viridis, which grows lighter all the way, so that it reads without its hues."""
_WIDEST_LANE = 18
"""The width of an arrow's head, unless it has to share its cells."""
_TINT_ALPHA = 100
_BADGE_WIDTH = CELL - 4
_BADGE_HEIGHT = 12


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


def layers(overlay: Overlay, size: Sides) -> tuple[list[Shape], list[Shape]]:
    """Return an overlay's shapes: those under the tiles, and those over them.

    A cell is `CELL` wide, and (0, 0) is the top left corner of the grid as it is shown.
    """
    geometry = Geometry(size, overlay.orientation)
    heat = _HeatMap(overlay.scores, geometry)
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


class _HeatMap:
    """The scores of moves, each drawn as a badge on the cell where its move ends.

    A badge starts with a slide's direction or a placement's tile. A pass has no badge.
    """

    def __init__(self, scores: Mapping[Move, float], geometry: Geometry) -> None:
        self._scores = scores
        self._geometry = geometry
        self._least = min(scores.values(), default=0)
        self._most = max(scores.values(), default=0)
        self.moves: dict[Cell, list[Move]] = {}
        """The moves that end on each cell, the best first."""
        for move in sorted(scores, key=scores.__getitem__, reverse=True):
            if move.target:
                self.moves.setdefault(move.target, []).append(move)

    def tints(self) -> dict[Cell, str]:
        """Map each cell to the colour of the best move that ends there."""
        return {cell: self._colour(moves[0], _TINT_ALPHA) for cell, moves in self.moves.items()}

    def tracks(self) -> Iterator[Shape]:
        """Draw a line from a dot on each tile that is pushed, through the badges of its slides."""
        slides = sorted(self._scores, key=lambda move: move.distance or 0)
        dots = []
        for move in {(move.origin, move.direction): move for move in slides}.values():
            if move.origin and move.target and move.direction:
                x, y = self._anchor(move.origin)
                to_x, to_y = self._anchor(move.target)
                dx, dy = self._geometry.step(move.direction)
                if dx > 0:
                    x += CELL / 2
                if dy:
                    y -= CELL * 0.6
                width, height = abs(x - to_x) + 2.5, abs(y - to_y) + 2.5
                left, top = min(x, to_x) - 1.25, min(y, to_y) - 1.25
                yield Box(left, top, width, height, 1.25, INK, PAPER, 0.8)
                dots.append(Box(x - 2.75, y - 2.75, 5.5, 5.5, 2.75, INK, PAPER, 0.8))
        yield from dots

    def badges(self, cell: Cell, headroom: float) -> Iterator[Shape]:
        """Stack a cell's badges on its foot, where they hide the least of a tile."""
        moves = sorted(self.moves[cell], key=self._is_level)
        x, y = self._geometry.corner(cell)
        height = min(_BADGE_HEIGHT, (CELL - 2 - headroom) / len(moves))
        for place, move in enumerate(moves):
            middle = y + CELL - 1 - (height * (len(moves) - place - 0.5))
            yield from self._badge(move, (x + 2, middle), height)

    def _is_level(self, move: Move) -> bool:
        """Say whether a move slides across the picture. Its badge then lies low, on its track."""
        return bool(move.direction and self._geometry.step(move.direction)[0])

    def _anchor(self, cell: Cell) -> Point:
        """Return the point at which a cell's lowest badge shows its direction."""
        x, y = self._geometry.corner(cell)
        return x + 8.5, y + CELL - 1 - (_BADGE_HEIGHT / 2)

    def _badge(self, move: Move, at: Point, height: float) -> Iterator[Shape]:
        left, y = at
        colour = self._colour(move)
        ink = contrasting(colour)
        size = min(10, height * 0.85)
        yield Box(left, y - height / 2, _BADGE_WIDTH, height, 3, colour, PAPER, 0.8)
        taken: float = 11
        if move.colour:
            side = min(taken, height)
            yield Box(left, y - height / 2, taken + 1, height, 3, PAPER)
            yield Tile(left + (taken + 1 - side) / 2, y - side / 2, side, move.colour)
        elif move.direction and move.target and not self._has_twin(move, move.target):
            yield _pointer((left + 6.5, y), self._geometry.step(move.direction), ink)
        else:
            small = min(size, 7.5)
            taken = 2 + text_width(str(move.origin), small)
            yield Text(left + 2, y + (small * 0.36), str(move.origin), small, ink)
        number = self._number(move)
        room = _BADGE_WIDTH - taken
        size = round(min(size, (room - 3) / text_width(number, 1)), 1)
        yield Text(left + taken + room / 2, y + (size * 0.36), number, size, ink, "middle", True)

    def _number(self, move: Move) -> str:
        """Write a move's score with at most two decimals, unless every score needs more."""
        score = self._scores[move]
        is_coarse = max(self._most, -self._least) >= 0.1
        return _short(round(score, 2) if is_coarse else score)

    def _has_twin(self, move: Move, cell: Cell) -> bool:
        """Say whether another tile is pushed the same way to the same cell."""
        return sum(other.direction == move.direction for other in self.moves[cell]) > 1

    def _colour(self, move: Move, alpha: int = 255) -> str:
        span = (self._most / 2) - (self._least / 2)  # Halved, so that it cannot overflow.
        share = ((self._scores[move] / 2) - (self._least / 2)) / span if span else 0.5
        stop = share * (len(_SCALE) - 1)
        below = min(int(stop), len(_SCALE) - 2)
        red, green, blue = (
            round(low + ((high - low) * (stop - below)))
            for low, high in zip(_SCALE[below], _SCALE[below + 1], strict=True)
        )
        return hex_of(red, green, blue, alpha)


def _pointer(centre: Point, step: Point, colour: str) -> Polygon:
    x, y = centre
    dx, dy = step
    outline = [(-2.6, 2.3), (2.8, 0), (-2.6, -2.3), (-1.4, 0)]
    points = [(x + (a * dx) - (b * dy), y + (a * dy) + (b * dx)) for a, b in outline]
    return Polygon(points, colour, colour)


def _short(score: float) -> str:
    """Write a score in the few characters that a badge has room for.

    >>> [_short(score) for score in (0.1 + 0.2, -0.256, 12.34, 999.7, -25_300, 3e6, 0.00004)]
    ['0.3', '-0.26', '12.3', '1000', '-25k', '3M', '4e-5']
    """
    size = abs(score)
    if not size:
        return "0"
    if not 1e-3 <= size < 1e9:
        digit, power = f"{score:.0e}".split("e")
        return f"{digit}e{int(power)}"
    if size >= 999_500:
        return f"{_short(round(score / 1e6, 1))}M"
    if size >= 1e4:
        return f"{score / 1e3:.0f}k"
    if size >= 100:
        return f"{score:.0f}"
    return f"{score:.3g}" if size >= 1 else f"{score:.2g}"

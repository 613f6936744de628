"""Scores of moves, each as a badge on the cell where its move ends."""

from collections.abc import Iterator, Mapping

from ..rules.cells import Cell
from ..rules.move import Move
from .geometry import CELL, Geometry
from .palette import INK, PAPER, contrasting, hex_of
from .shapes import Box, Point, Polygon, Shape, Text, Tile, text_width

_SCALE = [(68, 1, 84), (59, 82, 139), (33, 145, 140), (94, 201, 98), (253, 231, 37)]
"""Viridis, which grows lighter all the way, so that it reads without its hues."""
_TINT_ALPHA = 100
_BADGE_WIDTH, _BADGE_HEIGHT = CELL - 4, 12


class HeatMap:
    """A badge starts with a slide's direction or a placement's tile. A pass has no badge."""

    def __init__(self, scores: Mapping[Move, float], geometry: Geometry) -> None:
        self._scores, self._geometry = scores, geometry
        self._least, self._most = min(scores.values(), default=0), max(scores.values(), default=0)
        self.moves: dict[Cell, list[Move]] = {}
        """The moves that end on each cell, the best first."""
        for move in sorted(scores, key=scores.__getitem__, reverse=True):
            if move.target:
                self.moves.setdefault(move.target, []).append(move)

    def tints(self) -> dict[Cell, str]:
        """Each cell in the colour of the best move that ends there."""
        return {cell: self._colour(moves[0], _TINT_ALPHA) for cell, moves in self.moves.items()}

    def tracks(self) -> Iterator[Shape]:
        """A line from a dot on each tile that is pushed, through its badges."""
        slides = sorted(self._scores, key=lambda move: move.distance or 0)
        dots = []
        for move in {(move.origin, move.direction): move for move in slides}.values():
            if move.origin and move.target and move.direction:
                (x, y), (to_x, to_y) = self._anchor(move.origin), self._anchor(move.target)
                dx, dy = self._geometry.step(move.direction)
                x, y = x + (CELL / 2 if dx > 0 else 0), y - (CELL * 0.6 if dy else 0)
                width, height = abs(x - to_x) + 2.5, abs(y - to_y) + 2.5
                left, top = min(x, to_x) - 1.25, min(y, to_y) - 1.25
                yield Box(left, top, width, height, 1.25, INK, PAPER, 0.8)
                dots.append(Box(x - 2.75, y - 2.75, 5.5, 5.5, 2.75, INK, PAPER, 0.8))
        yield from dots

    def badges(self, cell: Cell, headroom: float) -> Iterator[Shape]:
        """Stacked on the foot of the cell, so as to hide as little of a tile as they can."""
        moves, (x, y) = sorted(self.moves[cell], key=self._is_level), self._geometry.corner(cell)
        height = min(_BADGE_HEIGHT, (CELL - 2 - headroom) / len(moves))
        for place, move in enumerate(moves):
            middle = y + CELL - 1 - (height * (len(moves) - place - 0.5))
            yield from self._badge(move, (x + 2, middle), height)

    def _is_level(self, move: Move) -> bool:
        """Whether it slides across the picture, so that its badge belongs low, on its track."""
        return bool(move.direction and self._geometry.step(move.direction)[0])

    def _anchor(self, cell: Cell) -> Point:
        """Where the lowest badge of a cell has its pointer."""
        x, y = self._geometry.corner(cell)
        return x + 8.5, y + CELL - 1 - (_BADGE_HEIGHT / 2)

    def _badge(self, move: Move, at: Point, height: float) -> Iterator[Shape]:
        (left, y), colour = at, self._colour(move)
        ink, size = contrasting(colour), min(10, height * 0.85)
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
        number, room = self._number(move), _BADGE_WIDTH - taken
        size = round(min(size, (room - 3) / text_width(number, 1)), 1)
        yield Text(left + taken + room / 2, y + (size * 0.36), number, size, ink, "middle", True)

    def _number(self, move: Move) -> str:
        """Two decimals at the most, unless every score needs more."""
        score, is_coarse = self._scores[move], max(self._most, -self._least) >= 0.1
        return _short(round(score, 2) if is_coarse else score)

    def _has_twin(self, move: Move, cell: Cell) -> bool:
        """Whether another tile is pushed the same way to the same cell."""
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
    (x, y), (dx, dy) = centre, step
    outline = [(-2.6, 2.3), (2.8, 0), (-2.6, -2.3), (-1.4, 0)]
    points = [(x + (a * dx) - (b * dy), y + (a * dy) + (b * dx)) for a, b in outline]
    return Polygon(points, colour, colour)


def _short(score: float) -> str:
    """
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
    return f"{score:.0f}" if size >= 100 else f"{score:.{3 if size >= 1 else 2}g}"

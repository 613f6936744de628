"""A heat map: the scores of moves or cells, as coloured numbers that leave the tiles in sight."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping

from ..rules.cells import Cell
from ..rules.grid import grid_of
from ..rules.move import Move
from .geometry import CELL, Geometry
from .palette import FAINT_INK, contrasting, hex_of
from .shapes import Box, Point, Polygon, Shape, Text, Tile, text_width

SCALE_HEIGHT = 16

_SHADES = [(255, 255, 255), (236, 228, 248), (205, 184, 236), (156, 113, 212), (74, 20, 140)]
"""From the lowest score to the highest. No tile is purple, and it reads in black and white."""
_SCALE_STEPS = 24
_GOLD = "#ffe14d"
_TAG_WIDTH = 19
_TAG_HEIGHT = 10
_POINT = 4
_BEST_HEIGHT = 13


class HeatMap:
    """The shapes of some scores. A pass has none.

    A slide is a pointed tag in the gap between tiles, on the edge by which its tile enters the cell
    where it stops. A placement or a cell tints its square.
    """

    def __init__(self, scores: Mapping[Move | Cell, float], geometry: Geometry) -> None:
        self._geometry = geometry
        self._least = min(scores.values(), default=0)
        self._most = max(scores.values(), default=0)
        self._cells: dict[Cell, float] = {}
        self._placements: dict[Cell, list[tuple[str, float]]] = defaultdict(list)
        self._slides: dict[Point, list[tuple[Point, float]]] = defaultdict(list)
        """The way and the score of each slide, by the middle of its edge."""
        for scored, score in scores.items():
            if isinstance(scored, Cell):
                self._cells[scored] = score
            elif scored.colour and scored.target:
                self._placements[scored.target].append((scored.colour, score))
            elif scored.direction and scored.target:
                x, y = geometry.centre(scored.target)
                dx, dy = geometry.step(scored.direction)
                self._slides[x - dx * CELL / 2, y - dy * CELL / 2].append(((dx, dy), score))

    def tints(self) -> dict[Cell, str]:
        """Map each cell to the colour of its own score, or else of its best placement."""
        best = {cell: max(score for _, score in tiles) for cell, tiles in self._placements.items()}
        return {cell: self._colour(score) for cell, score in (best | self._cells).items()}

    def crowded_cells(self) -> frozenset[Cell]:
        """Return the cells whose tiles must make room for the tags of slides: all, or none."""
        return grid_of(*self._geometry.size).cells if self._slides else frozenset()

    def tags(self) -> Iterator[Shape]:
        for cell, tiles in self._placements.items():
            yield from self._placement_tags(cell, tiles)
        for cell, score in self._cells.items():
            yield from self._cell_tag(cell, score)
        # The best are larger, and so are drawn last.
        for middle, way, score in sorted(self._slide_places(), key=lambda place: place[2]):
            yield from self._slide_tag(middle, way, score)

    def scale(self) -> Iterator[Shape]:
        """Draw a bar of the colours, between the lowest score and the highest."""
        if not (self._cells or self._placements or self._slides):
            return
        width = self._geometry.extent[0]
        least, most = self._number(self._least), self._number(self._most)
        left = text_width(least, 11) + 5
        length = max(width - left - text_width(most, 11) - 5, _SCALE_STEPS)
        yield Text(0, 12, least, 11, FAINT_INK)
        for step in range(_SCALE_STEPS):
            # Each runs on to the end, under the next, so that no seam shows.
            start = length * step / _SCALE_STEPS
            share = step / (_SCALE_STEPS - 1) if self._most > self._least else 0.5
            yield Box(left + start, 3, length - start, 10, 0, _shade(share))
        yield Box(left, 3, length, 10, 0, None, FAINT_INK, 0.6)
        yield Text(left + length + 5, 12, most, 11, FAINT_INK)

    def _slide_places(self) -> Iterator[tuple[Point, Point, float]]:
        """Give each slide's middle, way and score. Those on one edge stand side by side."""
        for (x, y), slides in self._slides.items():
            for index, (way, score) in enumerate(sorted(slides, key=lambda slide: slide[0])):
                lane = index - (len(slides) - 1) / 2
                if way[0]:
                    yield (x, y + lane * (_TAG_HEIGHT + 3)), way, score
                else:
                    yield (x + lane * (_TAG_WIDTH + 1), y), way, score

    def _slide_tag(self, middle: Point, way: Point, score: float) -> Iterator[Shape]:
        colour, height = self._colour(score), _TAG_HEIGHT
        if self._is_best(score):
            yield Polygon(_pointed(middle, way, _TAG_WIDTH + 3, _BEST_HEIGHT + 4), colour, colour)
            colour, height = _GOLD, _BEST_HEIGHT
        yield Polygon(_pointed(middle, way, _TAG_WIDTH, height), colour, FAINT_INK)
        yield self._written(score, middle, _TAG_WIDTH - 1, height - 1.5, contrasting(colour))

    def _placement_tags(self, cell: Cell, tiles: list[tuple[str, float]]) -> Iterator[Shape]:
        """List on a cell each tile that could be placed there, with its score."""
        x, y = self._geometry.centre(cell)
        height = min(13, (CELL - 4) / len(tiles))
        for index, (colour, score) in enumerate(tiles):
            middle = y + (index - (len(tiles) - 1) / 2) * height
            fill = self._colour(score)
            yield Box(x - 18, middle - height / 2, 36, height, 3, fill)
            yield Tile(x - 17, middle - height / 2 + 0.5, height - 1, colour)
            yield self._written(score, (x + 6, middle), 22, height * 0.75, contrasting(fill))
        if any(self._is_best(score) for _, score in tiles):
            yield self._geometry.square(cell, None, _GOLD, 2.5)

    def _cell_tag(self, cell: Cell, score: float) -> Iterator[Shape]:
        """Write a cell's score at its foot, clear of the shape on its tile."""
        x, y = self._geometry.centre(cell)
        colour = self._colour(score)
        width = min(text_width(self._number(score), 9.5), 26) + 4
        yield Box(x - width / 2, y + 9, width, _TAG_HEIGHT, 3, colour)
        yield self._written(score, (x, y + 13.5), 26, 9.5, contrasting(colour))
        if self._is_best(score):
            yield self._geometry.square(cell, None, _GOLD, 2.5, inset=0)

    def _written(self, score: float, middle: Point, room: float, size: float, ink: str) -> Text:
        number = self._number(score)
        size = round(min(size, room / text_width(number, 1)), 1)
        x, y = middle
        return Text(x, y + size * 0.36, number, size, ink, "middle", bold=True)

    def _is_best(self, score: float) -> bool:
        return score == self._most > self._least

    def _number(self, score: float) -> str:
        """Write a score briefly, but with enough decimals to tell the lowest from the highest."""
        size = max(self._most, -self._least)
        span = self._most - self._least
        if 0 < span < size / 20:
            return f"{score:.{max(0, 1 - math.floor(math.log10(span)))}f}"
        return _short(round(score, 2) if size >= 0.1 else score)

    def _colour(self, score: float) -> str:
        span = (self._most / 2) - (self._least / 2)  # Halved, so that it cannot overflow.
        return _shade(((score / 2) - (self._least / 2)) / span if span else 0.5)


def _shade(share: float) -> str:
    """Return the colour that lies this far along the scale, from 0 to 1."""
    stop = share * (len(_SHADES) - 1)
    below = min(int(stop), len(_SHADES) - 2)
    red, green, blue = (
        round(low + ((high - low) * (stop - below)))
        for low, high in zip(_SHADES[below], _SHADES[below + 1], strict=True)
    )
    return hex_of(red, green, blue)


def _pointed(middle: Point, way: Point, width: float, height: float) -> list[Point]:
    """Outline a tag whose words stay level, and which comes to a point on one side."""
    dx, dy = way
    long, wide = (width / 2, height / 2) if dx else (height / 2, width / 2)
    neck = long - _POINT / 2
    outline = [(-long, -wide), (neck, -wide), (neck + _POINT, 0), (neck, wide), (-long, wide)]
    x, y = middle
    return [(x + on * dx - aside * dy, y + on * dy + aside * dx) for on, aside in outline]


def _short(score: float) -> str:
    """Write a score in the few characters that a tag has room for.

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

"""The shapes that a few tiles can take on a board, and the slides that lead from one to another."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ...rules import playing, sliding
from ...rules.cells import STEPS, Cell, Direction, cell_at
from ...rules.grid import grid_of
from ...rules.house import Rules
from ...rules.state import State
from ..core.bits import scramble
from ..core.endgames import LINE, SYMMETRIES
from ..search.encoding import WAYS

Shape = tuple[Cell, ...]
"""In the orientation with the least key, and in the order of the cells' numbers."""


class Slide(NamedTuple):
    push: int
    shape: Shape
    """The one that it leads to."""
    tiles: tuple[int, ...]
    """For each tile of that shape, which it was before."""
    ban: int
    """The push that is banned there, if the turn ends."""


class Shapes:
    def __init__(self, size: tuple[int, int], rules: Rules) -> None:
        self._size, self._rules = size, replace(rules, extra_turn="any")
        self.cells = [cell_at(x, y) for y in range(size[1]) for x in range(size[0])]
        self._images = [
            {cell: cell_at(*self._mapped(cell.x, cell.y, symmetry)) for cell in self.cells}
            for symmetry in range(SYMMETRIES)
        ]
        self.keys = [{cell: _key(to) for cell, to in images.items()} for images in self._images]
        """By symmetry, the key of each cell's image."""
        self.ways = [self._ways(symmetry) for symmetry in range(SYMMETRIES)]
        """By symmetry, the way that each direction becomes."""
        self._by_count: list[list[Shape]] = [[()], []]

    def _mapped(self, x: int, y: int, symmetry: int) -> tuple[int, int]:
        """A board that is not square has four symmetries, which then come twice."""
        width, height = self._size
        x, y = width - 1 - x if symmetry & 1 else x, height - 1 - y if symmetry & 2 else y
        return (y, x) if symmetry & 4 and width == height else (x, y)

    def _ways(self, symmetry: int) -> dict[Direction, int]:
        steps, (zero_x, zero_y) = [STEPS[way] for way in WAYS], self._mapped(0, 0, symmetry)
        images = {way: self._mapped(*STEPS[way], symmetry) for way in WAYS}
        return {way: steps.index((x - zero_x, y - zero_y)) for way, (x, y) in images.items()}

    def key(self, shape: Iterable[Cell], symmetry: int = 0) -> int:
        return sum(map(self.keys[symmetry].__getitem__, shape))

    def _oriented(self, cells: list[Cell]) -> tuple[Shape, list[Cell], int]:
        """The shape of these cells, the cells in the order of its tiles, and the symmetry."""
        symmetry = min(range(SYMMETRIES), key=lambda symmetry: self.key(cells, symmetry))
        keys, images = self.keys[symmetry], self._images[symmetry]
        cells = sorted(cells, key=lambda cell: keys[cell] & 255)
        return tuple(images[cell] for cell in cells), cells, symmetry

    def of(self, count: int) -> list[Shape]:
        """Every shape of so many tiles in which none is isolated."""
        while len(self._by_count) <= count:
            found = {self._oriented(cells)[0] for cells in self._grown(*self._by_count[-2:])}
            self._by_count.append(sorted(found))
        return self._by_count[count]

    def _grown(self, two_less: list[Shape], one_less: list[Shape]) -> Iterator[list[Cell]]:
        """A shape has a tile to spare, or else is made of pairs."""
        board = set(self.cells)
        for shape in one_less:
            beside = {other for cell in shape for other in cell.neighbours}
            yield from ([*shape, cell] for cell in (beside & board).difference(shape))
        for shape in two_less:
            for cell in (empty := board.difference(shape)):
                others = empty.intersection(cell.neighbours)
                yield from ([*shape, cell, other] for other in others if other > cell)

    def slides(self, shape: Shape) -> Iterator[Slide]:
        """The rules play them, on tiles that have their numbers for colours."""
        grid, numbered = grid_of(*self._size), {cell: str(tile) for tile, cell in enumerate(shape)}
        state = State(grid, numbered, ("", ""), 1, "", None, 0, self._rules)
        for move in sliding.slides(state):
            assert move.origin
            assert move.target
            assert move.direction
            tiles = playing.play(state, move).state.tiles
            ban = sliding.ban_after(tiles, grid.lanes[move.target][move.direction])
            after, cells, symmetry = self._oriented(list(tiles))
            yield Slide(
                (shape.index(move.origin) << 2) | WAYS.index(move.direction),
                after,
                tuple(int(tiles[cell]) for cell in cells),
                (cells.index(ban.cell) << 2) | self.ways[symmetry][ban.direction],
            )


def number_of(cell: Cell) -> int:
    return cell.y * LINE + cell.x


def _key(cell: Cell) -> int:
    """Small enough that a shape's keys add up within a word."""
    return ((scramble(number_of(cell) + 1) >> 14) << 8) | number_of(cell)

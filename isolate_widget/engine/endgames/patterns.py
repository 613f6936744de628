"""Listing the positions of a few tiles: their patterns, slides and colourings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy
from numpy.typing import NDArray

from ...rules import playing, sliding
from ...rules.cells import STEPS, Cell, Direction, cell_at
from ...rules.grid import grid_of
from ...rules.house import Rules
from ...rules.state import State
from ..core.endgames import LINE, SYMMETRIES
from ..core.primitives import scramble
from ..search.workspace import DIRECTIONS

Pattern = tuple[Cell, ...]
"""The cells that hold tiles, in the orientation with the least key, in order of number."""


class Slide(NamedTuple):
    """A slide from one pattern to another."""

    push: int
    pattern: Pattern
    """The pattern that it leads to."""
    tiles: tuple[int, ...]
    """For each tile of that pattern, which it was before."""
    ban: int
    """The push that is banned there, if the turn ends."""


class Patterns:
    """The patterns that tiles can form on one board, up to symmetry, and their slides."""

    def __init__(self, size: tuple[int, int], rules: Rules) -> None:
        self._size = size
        self._rules = replace(rules, extra_turn="any")
        self.cells = [cell_at(x, y) for y in range(size[1]) for x in range(size[0])]
        self._images = [
            {cell: cell_at(*self._mapped(cell.x, cell.y, symmetry)) for cell in self.cells}
            for symmetry in range(SYMMETRIES)
        ]
        self.keys = [{cell: _key(to) for cell, to in images.items()} for images in self._images]
        """By symmetry, the key of each cell's image."""
        self.ways = [self._ways(symmetry) for symmetry in range(SYMMETRIES)]
        """By symmetry, the way that each direction becomes."""
        self._by_count: list[list[Pattern]] = [[()], []]

    def _mapped(self, x: int, y: int, symmetry: int) -> tuple[int, int]:
        """Map a cell by a symmetry. A board that is not square has four, which then come twice."""
        width, height = self._size
        if symmetry & 1:
            x = width - 1 - x
        if symmetry & 2:
            y = height - 1 - y
        return (y, x) if symmetry & 4 and width == height else (x, y)

    def _ways(self, symmetry: int) -> dict[Direction, int]:
        steps = [STEPS[way] for way in DIRECTIONS]
        zero_x, zero_y = self._mapped(0, 0, symmetry)
        images = {way: self._mapped(*STEPS[way], symmetry) for way in DIRECTIONS}
        return {way: steps.index((x - zero_x, y - zero_y)) for way, (x, y) in images.items()}

    def key(self, pattern: Iterable[Cell], symmetry: int = 0) -> int:
        return sum(map(self.keys[symmetry].__getitem__, pattern))

    def _oriented(self, cells: list[Cell]) -> tuple[Pattern, list[Cell], int]:
        """Return these cells' pattern, the cells in the order of its tiles, and the symmetry."""
        symmetry = min(range(SYMMETRIES), key=lambda symmetry: self.key(cells, symmetry))
        keys = self.keys[symmetry]
        images = self._images[symmetry]
        cells = sorted(cells, key=lambda cell: keys[cell] & 255)
        return tuple(images[cell] for cell in cells), cells, symmetry

    def of(self, count: int) -> list[Pattern]:
        """Return every pattern of so many tiles in which none is isolated."""
        while len(self._by_count) <= count:
            found = {self._oriented(cells)[0] for cells in self._grown(*self._by_count[-2:])}
            self._by_count.append(sorted(found))
        return self._by_count[count]

    def _grown(self, two_less: list[Pattern], one_less: list[Pattern]) -> Iterator[list[Cell]]:
        """Grow smaller patterns by a tile or a pair. Any pattern can spare one or the other."""
        board = set(self.cells)
        for pattern in one_less:
            beside = {other for cell in pattern for other in cell.neighbours}
            yield from ([*pattern, cell] for cell in (beside & board).difference(pattern))
        for pattern in two_less:
            empty = board.difference(pattern)
            for cell in empty:
                others = empty.intersection(cell.neighbours)
                yield from ([*pattern, cell, other] for other in others if other > cell)

    def slides(self, pattern: Pattern) -> Iterator[Slide]:
        """Yield a pattern's slides. The rulebook plays them, with tiles' numbers for colours."""
        grid = grid_of(*self._size)
        numbered = {cell: str(tile) for tile, cell in enumerate(pattern)}
        state = State(grid, numbered, ("", ""), 1, "", None, 0, self._rules)
        for move in sliding.slides(state):
            assert move.origin
            assert move.target
            assert move.direction
            tiles = playing.play(state, move).state.tiles
            ban = sliding.ban_after(tiles, grid.lanes[move.target][move.direction])
            after, cells, symmetry = self._oriented(list(tiles))
            yield Slide(
                (pattern.index(move.origin) << 2) | DIRECTIONS.index(move.direction),
                after,
                tuple(int(tiles[cell]) for cell in cells),
                (cells.index(ban.cell) << 2) | self.ways[symmetry][ban.direction],
            )


def number_of(cell: Cell) -> int:
    return cell.y * LINE + cell.x


def _key(cell: Cell) -> int:
    """Return a cell's key, which is small enough that a pattern's keys add up within a word."""
    return ((scramble(number_of(cell) + 1) >> 14) << 8) | number_of(cell)


Array = NDArray[Any]

_TILES_OF_A_COLOUR = 4


class Colourings:
    """The ways to colour so many tiles in a game that is not yet won.

    A colouring's code has two bits for each tile, and its rank is its place among the colourings.
    Swapping a seat's two colours makes no new one.
    """

    def __init__(self, tiles: int) -> None:
        colours = (numpy.arange(4**tiles)[:, None] >> (2 * numpy.arange(tiles))) & 3
        counts = numpy.stack([(colours == colour).sum(axis=1) for colour in range(4)])
        self.mover_has_won = (counts[:2] == 0).any(axis=0)
        """By code, whether the seat to move has cleared a colour."""
        self.is_over = (counts == 0).any(axis=0)
        """By code, whether any colour is cleared."""
        swaps = [[0, 1, 2, 3], [1, 0, 2, 3], [0, 1, 3, 2], [1, 0, 3, 2]]
        least = numpy.min([_codes(numpy.array(swap)[colours]) for swap in swaps], axis=0)
        kept = numpy.unique(least[~self.is_over & (counts <= _TILES_OF_A_COLOUR).all(axis=0)])
        self.colours: Array = colours[kept]
        """By rank and tile, the colour."""
        self.ranks: Array = numpy.searchsorted(kept, least).clip(max=max(len(kept) - 1, 0))
        """By code, the rank. That of a game which is over means nothing."""

    def __len__(self) -> int:
        return len(self.colours)

    def codes_of(self, tiles: Sequence[int], *, for_other_seat: bool) -> Array:
        """Return, by rank, the code of these tiles alone, in this order."""
        return _codes(self.colours[:, tiles] ^ (2 if for_other_seat else 0))


def _codes(colours: Array) -> Array:
    codes: Array = colours @ 4 ** numpy.arange(colours.shape[1])
    return codes


colourings_of = cache(Colourings)

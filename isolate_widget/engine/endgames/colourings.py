"""The ways to colour a shape's tiles. A colouring's code has two bits for each tile."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy
from numpy.typing import NDArray

Array = NDArray[Any]

_TILES_OF_A_COLOUR = 4


class Colourings:
    """Those of a game that is not yet won. Swapping a seat's two colours makes no new one."""

    def __init__(self, tiles: int) -> None:
        colours = (numpy.arange(4**tiles)[:, None] >> (2 * numpy.arange(tiles))) & 3
        counts = numpy.stack([(colours == colour).sum(axis=1) for colour in range(4)])
        self.mover_has_won = (counts[:2] == 0).any(axis=0)
        """By code."""
        self.is_over = (counts == 0).any(axis=0)
        """By code."""
        swaps = [[0, 1, 2, 3], [1, 0, 2, 3], [0, 1, 3, 2], [1, 0, 3, 2]]
        least = numpy.min([_codes(numpy.array(swap)[colours]) for swap in swaps], axis=0)
        kept = numpy.unique(least[~self.is_over & (counts <= _TILES_OF_A_COLOUR).all(axis=0)])
        self.colours: Array = colours[kept]
        """By rank and tile."""
        self.ranks: Array = numpy.searchsorted(kept, least).clip(max=max(len(kept) - 1, 0))
        """By code. That of a game which is over means nothing."""

    def __len__(self) -> int:
        return len(self.colours)

    def codes_of(self, tiles: Sequence[int], *, for_other_seat: bool) -> Array:
        """By rank, the code of these tiles alone, in this order."""
        return _codes(self.colours[:, tiles] ^ (2 if for_other_seat else 0))


def _codes(colours: Array) -> Array:
    codes: Array = colours @ 4 ** numpy.arange(colours.shape[1])
    return codes


colourings_of = cache(Colourings)

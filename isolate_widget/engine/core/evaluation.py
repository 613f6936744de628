"""Guessing who is ahead, without looking at any move."""

from .bits import STRIDE, Memory, count, load
from .layout import HERO, OWNS, SEATS
from .moves import of_colour

# What a colour is worth to its owner, by the weight of the tiles that it has left.
_WORTH = tuple(round(600 * 0.93**weight) for weight in range(65))


def prospects(memory: Memory, at: int, seat: int) -> int:
    """How near the seat is to clearing a colour. A tile weighs more the more firmly it is held."""
    tiles = load(memory, at)
    left, right, down, up = tiles << 1, tiles >> 1, tiles << STRIDE, tiles >> STRIDE
    crossed = (left | right) & (down | up)
    held = crossed | left & right | down & up
    total = 0
    for colour in range(4):
        if memory[OWNS + seat] >> colour & 1:
            own = of_colour(memory, at, colour)
            total += _WORTH[8 * count(own) + 2 * count(own & held) + count(own & crossed)]
    return total


def evaluate(memory: Memory, at: int) -> int:
    """The hero's lead over its nearest rival."""
    rival = 0
    for seat in range(memory[SEATS]):
        if seat != memory[HERO]:
            rival = max(rival, prospects(memory, at, seat))
    return prospects(memory, at, memory[HERO]) - rival

"""Guessing who is ahead, and whether anything is about to happen."""

from .bits import STRIDE, Memory, count, load
from .layout import HERO, OWNS, RECORD, SEATS
from .moves import of_colour, removals, successors

LIVELY = 1000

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


def openings(memory: Memory, at: int, out: int) -> int:
    """`LIVELY` if a tile can be isolated, and otherwise half for the moves after which one can."""
    if removals(memory, at, out) > out:
        return LIVELY
    end, found = successors(memory, at, out), 0
    for child in range(out, end, RECORD):
        found += 1 if removals(memory, child, end) > end else 0
    return found * LIVELY * RECORD // max(2 * (end - out), 1)

"""Guesses that guide a search: which moves to try first, and who is ahead."""

from .layout import (
    CODE_MASK,
    HERO,
    HISTORY,
    KILLER,
    MOVE,
    MOVE_CODES,
    ORDER,
    OWNS,
    RECORD,
    REMOVES,
    REMOVES_OWN,
    SEATS,
)
from .moves import of_colour, removals, successors
from .primitives import STRIDE, Memory, count, load


def rank(memory: Memory, start: int, end: int, side: int, ply: int) -> None:
    """Give each position an `ORDER`: removals of own tiles, of others, the killer, then history."""
    killer = memory[KILLER + ply]
    for child in range(start, end, RECORD):
        move = memory[child + MOVE]
        order = memory[HISTORY + side * MOVE_CODES + (move & CODE_MASK)]
        order += (move & (REMOVES | REMOVES_OWN)) << 26
        memory[child + ORDER] = order + (1 << 39 if move & CODE_MASK == killer else 0)


def take_next(memory: Memory, start: int, end: int) -> int:
    """Take the untried position with the highest `ORDER`. Return its address, or 0 if none."""
    best = 0
    highest = -1
    for child in range(start, end, RECORD):
        order = memory[child + ORDER]
        best = child if order > highest else best
        highest = max(order, highest)
    if best:
        memory[best + ORDER] = -1
    return best


def remember(memory: Memory, move: int, side: int, ply: int, weight: int) -> None:
    """Note a move that cut a search off."""
    if not move & REMOVES:
        memory[KILLER + ply] = move
    memory[HISTORY + side * MOVE_CODES + (move & CODE_MASK)] += weight


LIVELY = 1000

# What a colour is worth to its owner, by the weight of the tiles that it has left.
_WORTH = tuple(round(600 * 0.93**weight) for weight in range(65))


def prospects(memory: Memory, at: int, seat: int) -> int:
    """Score how near the seat is to clearing a colour. A firmly held tile weighs more."""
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
    """Return the hero's lead over its nearest rival."""
    rival = 0
    for seat in range(memory[SEATS]):
        if seat != memory[HERO]:
            rival = max(rival, prospects(memory, at, seat))
    return prospects(memory, at, memory[HERO]) - rival


def openings(memory: Memory, at: int, out: int) -> int:
    """Rate how soon a tile can be isolated.

    That is `LIVELY` if one can be now, and otherwise up to half of it, by the share of the moves
    after which one can.
    """
    if removals(memory, at, out) > out:
        return LIVELY
    end = successors(memory, at, out)
    found = 0
    for child in range(out, end, RECORD):
        found += 1 if removals(memory, child, end) > end else 0
    return found * LIVELY * RECORD // max(2 * (end - out), 1)

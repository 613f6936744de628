"""Trying the likeliest moves first."""

from .bits import Memory
from .layout import (
    CODE_MASK,
    HISTORY,
    KILLER,
    MOVE,
    MOVE_CODES,
    ORDER,
    RECORD,
    REMOVES,
    REMOVES_OWN,
)


def rank(memory: Memory, start: int, end: int, side: int, ply: int) -> None:
    """Give each position an `ORDER`: removals of own tiles, of others, the killer, then history."""
    killer = memory[KILLER + ply]
    for child in range(start, end, RECORD):
        move = memory[child + MOVE]
        order = memory[HISTORY + side * MOVE_CODES + (move & CODE_MASK)]
        order += (move & (REMOVES | REMOVES_OWN)) << 26
        memory[child + ORDER] = order + (1 << 39 if move & CODE_MASK == killer else 0)


def take_next(memory: Memory, start: int, end: int) -> int:
    """The untried position with the highest `ORDER`, or 0 if there is none."""
    best, highest = 0, -1
    for child in range(start, end, RECORD):
        order = memory[child + ORDER]
        best, highest = child if order > highest else best, max(order, highest)
    if best:
        memory[best + ORDER] = -1
    return best


def remember(memory: Memory, move: int, side: int, ply: int, weight: int) -> None:
    """Note a move that cut a search off."""
    if not move & REMOVES:
        memory[KILLER + ply] = move
    memory[HISTORY + side * MOVE_CODES + (move & CODE_MASK)] += weight

"""How hard a drawn ending is to hold, for a rival who sees only a few turns ahead."""

from .alphabeta import keep, stored
from .endgames import changes_in, is_certain, is_win, look_up
from .layout import (
    HERO,
    MOVE,
    RECORD,
    REMOVES_OWN,
    SALT,
    STATE,
    STOP,
    WORK,
    is_seen_twice,
    key_of,
    must_stop,
    quiet_left,
    turn_of,
    winner_of,
)
from .moves import successors
from .primitives import Memory, not_inlined, scramble

SURE = 1 << 20
_HIDDEN = 14
"""The changes of seat beyond which a loss looks like any other move."""
TEMPTATION = 8
"""How much likelier a move is if it takes one of the mover's own tiles."""
_WORK_OF_A_LOOK_UP = 6


def _likelihood(move: int, result: int) -> int:
    """Weigh how likely the rival is to play a move that has this result in the tables."""
    depth = min(changes_in(result), _HIDDEN) if result else _HIDDEN
    return (depth * depth * depth * depth + 1) * (TEMPTATION if move & REMOVES_OWN else 1)


@not_inlined
def pressure(memory: Memory, table: Memory, endgames: Memory, at: int, out: int, depth: int) -> int:
    """Return the chance, out of `SURE`, that the rival loses a tabled draw in `depth` moves."""
    state = memory[at + STATE]
    key = key_of(memory, at)
    if not depth or quiet_left(memory, state) <= 0 or is_seen_twice(memory, key):
        return 0
    key ^= memory[SALT] ^ scramble((quiet_left(memory, state) << 8) | depth)
    data = stored(memory, table, key)
    if data or must_stop(memory, out, 0):
        return (data & 0xFFFFFFFF) >> 1

    is_rival = turn_of(state) != memory[HERO]
    end = successors(memory, at, out)
    best = 0
    total = 0
    weights = 1
    for child in range(out, end, RECORD):
        if winner_of(memory[child + STATE]) >= 0:
            continue
        memory[WORK] += _WORK_OF_A_LOOK_UP
        result = look_up(memory, endgames, child)
        if not result:
            left = depth - 1 if is_rival else depth
            chance = pressure(memory, table, endgames, child, end, left)
        elif is_win(result) == (turn_of(memory[child + STATE]) == memory[HERO]):
            chance = SURE if is_certain(memory, child, result) else 0
        else:
            continue
        weight = _likelihood(memory[child + MOVE], result)
        best = max(best, chance)
        total += weight * chance
        weights += weight
    # A chance that comes sooner is better, or the hero might put it off for ever.
    chance = total // weights if is_rival else best - (best >> 4)
    if not memory[STOP]:
        keep(memory, table, key, (chance << 1) | 1)
    return chance

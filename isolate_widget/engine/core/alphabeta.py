"""Alpha-beta search of the hero against everybody else.

A table entry is two words, the key xor the data and then the data, so that an entry torn by
another thread matches no key.
"""

from .endgames import changes_in, is_certain, is_tabled, is_win, look_up
from .heuristics import evaluate, rank, remember, take_next
from .layout import (
    BLINDNESS,
    CODE_MASK,
    CONTEMPT,
    ERA,
    HERO,
    KILLER,
    MOVE,
    PASS,
    PATH,
    QUIET_SHIFT,
    RANDOM,
    REMOVES,
    REMOVES_OWN,
    RUN_LIMIT,
    SALT,
    STATE,
    STOP,
    TABLE_MASK,
    hand_of,
    is_seen_twice,
    key_of,
    must_stop,
    quiet_left,
    turn_of,
    winner_of,
)
from .moves import removals, slides_like, successors
from .primitives import Memory, not_inlined, scramble

WIN = 30_000
"""A win scores this, less `TURN_COST` for each change of seat and 1 for each other move."""
TURN_COST = 32
PROVED = 4_000
"""A score beyond this is a proved win or loss, and not an estimate."""
INFINITY = 32_000
TURN_DEPTH = 2
"""The depth that a move takes up if it ends a turn. One that earns another move takes 1."""

_AT_LEAST, _AT_MOST = 1, 2
_QUIET_HORIZON = 8
_QUIET_GAIN = 30
"""The most that a last move can be expected to gain without removing a tile."""
_NEARLY_WON = 900
"""The score for a win of the tables that the quiet limit or repetition may yet spoil."""


def _is_repeated(memory: Memory, state: int, key: int, ply: int) -> bool:
    """Say whether the line has circled, or come to a position that the game has had twice."""
    memory[PATH + ply] = key
    quiet = state >> QUIET_SHIFT
    for earlier in range(max(ply - quiet, 0), ply - 1):
        if memory[PATH + earlier] == key:
            return True
    return quiet >= ply and is_seen_twice(memory, key)


def table_key(memory: Memory, state: int, key: int) -> int:
    """Return a position's key in the table. It has the quiet count only if the limit is near."""
    return key ^ memory[SALT] ^ (min(quiet_left(memory, state), _QUIET_HORIZON) << 56)


def stored(memory: Memory, table: Memory, key: int) -> int:
    """Return the data that the table has under a key, or 0."""
    pair = key & memory[TABLE_MASK]
    for slot in (pair, pair + 2):
        data = table[slot + 1]
        if table[slot] ^ data == key:
            return data
    return 0


def keep(memory: Memory, table: Memory, key: int, data: int) -> None:
    """Store data in the table. A pair of entries holds this era's deepest search and the latest."""
    slot = key & memory[TABLE_MASK]
    data |= memory[ERA] << 40
    held = table[slot + 1]
    if held >> 32 > data >> 32 and table[slot] ^ held != key:
        slot += 2
    table[slot] = key ^ data
    table[slot + 1] = data


def further(score: int, cost: int) -> int:
    """Move a proved score further from the end. A negative cost brings it nearer."""
    if score > PROVED:
        return score - cost
    if score < -PROVED:
        return score + cost
    return score


def score_of_result(result: int) -> int:
    """Turn a win or a loss of the endgame tables into a score for the seat to move."""
    score = WIN - 1 - changes_in(result) * TURN_COST
    return score if is_win(result) else -score


def _is_overlooked(memory: Memory, key: int, move: int) -> bool:
    """Say whether a low level misses a move. Like people, it misses long slides more often."""
    chance = memory[BLINDNESS] * (move & 15)
    return chance > 0 and move != PASS and scramble(key ^ move ^ memory[RANDOM]) & 255 < chance


@not_inlined
def search(
    memory: Memory,
    table: Memory,
    endgames: Memory,
    at: int,
    out: int,
    ply: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """Return the score for the side to move. Past its depth, it follows only runs of removals."""
    state = memory[at + STATE]
    seat = turn_of(state)
    side = 1 if seat == memory[HERO] else 0
    draw = -memory[CONTEMPT] if side else memory[CONTEMPT]
    if winner_of(state) >= 0:
        return WIN if (winner_of(state) == memory[HERO]) == side else -WIN
    if quiet_left(memory, state) <= 0 or must_stop(memory, out, ply):
        return draw
    may_repeat = depth > 0 or state >> QUIET_SHIFT >= ply
    if may_repeat and _is_repeated(memory, state, key_of(memory, at), ply):
        return draw
    if is_tabled(memory, endgames, at):
        result = look_up(memory, endgames, at)
        if not result:
            return draw
        if is_certain(memory, at, result):
            return score_of_result(result)
        if depth <= 0:
            return (_NEARLY_WON - changes_in(result)) * (1 if is_win(result) else -1)

    best = -INFINITY
    end = out
    if depth <= TURN_DEPTH and not hand_of(state):
        guess = evaluate(memory, at) if side else -evaluate(memory, at)
        if depth <= 0:
            best = guess
        elif guess + _QUIET_GAIN <= alpha:
            best = guess + _QUIET_GAIN
    elif depth <= 0:
        return 0
    only_removals = best > -INFINITY
    if only_removals:
        if best >= beta or depth <= -memory[RUN_LIMIT]:
            return best
        end = removals(memory, at, out)
        if end == out:
            return best

    key = table_key(memory, state, key_of(memory, at))
    data = stored(memory, table, key)
    draft = depth + memory[RUN_LIMIT]
    if data:
        score = (data >> 16 & 0xFFFF) - INFINITY
        bound = data >> 14 & 3
        deep = (data >> 32) & 255 >= draft
        if abs(score) > PROVED and (WIN - abs(score)) // TURN_COST >= quiet_left(memory, state):
            bound = 0  # It may have been found with more time before the quiet limit.
        if bound & _AT_LEAST and score >= beta and (deep or score > PROVED):
            return score
        if bound & _AT_MOST and score <= alpha and (deep or score < -PROVED):
            return score

    # The favourite is made and tried alone first, since it often makes the rest needless.
    favourite = data & CODE_MASK
    best_move = data & CODE_MASK
    tried = 0
    all_made = only_removals
    if all_made:
        favourite = -1
    else:
        favourite = favourite if favourite else memory[KILLER + ply]
        end = out if hand_of(state) else slides_like(memory, at, out, favourite)
        favourite = favourite if end > out else -1
    rank(memory, out, end, side, ply)

    while best < beta:
        child = take_next(memory, out, end)
        if not child:
            if all_made:
                break
            end = successors(memory, at, out)
            all_made = True
            if end == out:
                return draw
            rank(memory, out, end, side, ply)
            continue
        move = memory[child + MOVE]
        after = turn_of(memory[child + STATE])
        if all_made and move & CODE_MASK == favourite:
            continue
        if best > -INFINITY and _is_overlooked(memory, key, move):
            continue

        cost = 1 if after == seat else TURN_COST
        sign = 1 if (after == memory[HERO]) == side else -1
        # Runs can branch hugely, so past the depth those that take only others' tiles end sooner.
        full = depth - (1 if move & (REMOVES if depth > 0 else REMOVES_OWN) else TURN_DEPTH)
        full = full if depth <= 0 else max(full, 0)
        floor = max(alpha, best)
        # A late move gets a shallow look, and any but the first a narrow one, unless it surprises.
        late = tried >= 3 and full > TURN_DEPTH and best > -PROVED and not move & REMOVES
        reach = full - TURN_DEPTH if late and not hand_of(state) else full
        ceiling = floor + 1 if tried and depth > 0 else beta
        while True:
            low, high = sign * further(floor, -cost), sign * further(ceiling, -cost)
            score = search(
                memory, table, endgames, child, end, ply + 1, reach, min(low, high), max(low, high)
            )
            score = further(sign * score, cost)
            if score > floor and reach < full:
                reach = full
            elif floor < score < beta and ceiling < beta:
                ceiling = beta
            else:
                break
        if memory[STOP]:
            return draw
        tried += 1
        if score > best:
            best = score
            best_move = move & CODE_MASK if score > alpha else best_move
            if score >= beta:
                remember(memory, move, side, ply, max(depth, 1) * max(depth, 1))

    bound = (_AT_LEAST if best > alpha else 0) | (_AT_MOST if best < beta else 0)
    keep(memory, table, key, best_move | (bound << 14) | ((best + INFINITY) << 16) | (draft << 32))
    return best

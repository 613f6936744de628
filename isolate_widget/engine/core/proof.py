"""Exact search for a forced win. It prunes nothing."""

from .alphabeta import keep, stored
from .endgames import changes_in, is_certain, is_tabled, is_win, look_up
from .heuristics import rank, remember, take_next
from .layout import (
    KILLER,
    MOVE,
    SALT,
    SEATS,
    SEEN_COUNT,
    STATE,
    STOP,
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


@not_inlined
def forces_win(
    memory: Memory,
    table: Memory,
    endgames: Memory,
    at: int,
    out: int,
    ply: int,
    hero: int,
    turns: int,
) -> bool:
    """Say whether the hero can force a win within this many turns, counting one that it is in.

    The answer means nothing if `STOP` is set afterwards.
    """
    state = memory[at + STATE]
    if winner_of(state) >= 0:
        return winner_of(state) == hero
    if quiet_left(memory, state) <= 0 or must_stop(memory, out, ply):
        return False
    if memory[SEEN_COUNT] and is_seen_twice(memory, key_of(memory, at)):
        return False
    attacking = turn_of(state) == hero
    side = 1 if attacking else 0
    if is_tabled(memory, endgames, at):
        result = look_up(memory, endgames, at)
        if not result or is_win(result) != attacking or (changes_in(result) + side) // 2 >= turns:
            return False
        if is_certain(memory, at, result):
            return True

    # In the hero's last turn, any slide that removes nothing is too slow.
    all_made = attacking and turns == 1 and not hand_of(state)
    end = removals(memory, at, out) if all_made else out
    if all_made and end == out:
        return False
    quiet = min(quiet_left(memory, state), memory[SEATS] * turns + 1)
    key = key_of(memory, at) ^ memory[SALT] ^ scramble((quiet << 24) | (turns << 2) | hero)
    data = stored(memory, table, key)
    if data:
        return data & 3 == 2
    if not all_made and not hand_of(state):
        end = slides_like(memory, at, out, memory[KILLER + ply])
    rank(memory, out, end, side, ply)

    wins = not attacking
    while wins != attacking:
        child = take_next(memory, out, end)
        if not child:
            if all_made:
                break
            end = successors(memory, at, out)
            all_made = True
            if end == out:
                return False
            rank(memory, out, end, side, ply)
            continue
        spent = attacking and turn_of(memory[child + STATE]) != hero
        left = turns - 1 if spent else turns
        wins = left > 0 and forces_win(memory, table, endgames, child, end, ply + 1, hero, left)
        if memory[STOP]:
            return False
        if wins == attacking:
            remember(memory, memory[child + MOVE], side, ply, turns)
    keep(memory, table, key, 2 if wins else 1)
    return wins

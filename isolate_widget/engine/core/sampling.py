"""Monte Carlo tree search, in which every seat plays for itself.

It serves for placing, where there is nothing to evaluate until the last tile is down, and for three
and four seats, where treating the others as one side makes every position look lost.

A node of the tree is `NODE` words. Its children lie side by side, in the order of `successors`.
"""

import math

from .alphabeta import INFINITY, PROVED, search
from .heuristics import prospects
from .layout import (
    MAX_PLY,
    OWNS,
    RANDOM,
    RECORD,
    REWARD,
    SEATS,
    STATE,
    STOP,
    TREE_END,
    TREE_LIMIT,
    WORK,
    hand_of,
    is_seen_twice,
    key_of,
    quiet_left,
    turn_of,
    winner_of,
)
from .moves import copy, of_colour, open_cells, place, placeable, removals, successors
from .primitives import Memory, count, first, not_inlined, scramble
from .proof import forces_win

CHILDREN, VISITS, TOTAL = range(3)  # TOTAL is four words: each seat's rewards
NODE = TOTAL + 4
FULL_REWARD = 1000
LEFT_OUT = -1
"""The visits of a move that is not to be sampled."""

_EXPLORATION = 0.7
_VISITS_TO_EXPAND = 3
_PLAYOUT_MOVES = 16


def _below(memory: Memory, limit: int) -> int:
    """Return a random number from 0 to `limit - 1`."""
    memory[RANDOM] = scramble(memory[RANDOM] + 1)
    return (memory[RANDOM] & 0xFFFFFF) * limit >> 24


def _reward_winner(memory: Memory, winner: int) -> None:
    for seat in range(4):
        memory[REWARD + seat] = FULL_REWARD if seat == winner else 0


def _reward_shares(memory: Memory, at: int, drawn: bool) -> None:
    total = 0
    for seat in range(memory[SEATS]):
        memory[REWARD + seat] = 1 if drawn else prospects(memory, at, seat)
        total += memory[REWARD + seat]
    for seat in range(memory[SEATS]):
        memory[REWARD + seat] = memory[REWARD + seat] * FULL_REWARD * 3 // (4 * total)


def _place_at_random(memory: Memory, at: int) -> None:
    state = memory[at + STATE]
    colours = placeable(memory, hand_of(state), turn_of(state))
    colour = _below(memory, 4)
    while not colours >> colour & 1:
        colour = _below(memory, 4)
    cells = open_cells(memory, at)
    for _ in range(_below(memory, count(cells))):
        cells ^= first(cells)
    place(memory, at, at, colour, first(cells))
    memory[WORK] += 2


def _own_tiles(memory: Memory, at: int, seat: int) -> int:
    total = 0
    for colour in range(4):
        if memory[OWNS + seat] >> colour & 1:
            total += count(of_colour(memory, at, colour))
    return total


def _slide_greedily(memory: Memory, at: int, out: int) -> bool:
    """Take the most tiles of one's own, or else make any move. Return False if there is none."""
    seat = turn_of(memory[at + STATE])
    chosen = 0
    fewest = 64 * _own_tiles(memory, at, seat)
    for child in range(out, removals(memory, at, out), RECORD):
        left = 64 * _own_tiles(memory, child, seat) + _below(memory, 64)
        if left < fewest:
            chosen = child
            fewest = left
    if not chosen:
        choices = (successors(memory, at, out) - out) // RECORD
        if not choices:
            return False
        chosen = out + _below(memory, choices) * RECORD
    copy(memory, chosen, at)
    return True


def _reward_duel(memory: Memory, table: Memory, endgames: Memory, at: int, out: int) -> None:
    """Set the rewards of two seats from the first slider's best run, which decides most games."""
    slider = turn_of(memory[at + STATE])
    score = search(memory, table, endgames, at, out, 1, 0, -INFINITY, INFINITY)
    if abs(score) > PROVED:
        _reward_winner(memory, slider if score > 0 else 1 - slider)
    else:
        memory[REWARD + slider] = FULL_REWARD // 2 + max(-600, min(600, score)) // 2
        memory[REWARD + 1 - slider] = FULL_REWARD - memory[REWARD + slider]


def _play_out(memory: Memory, table: Memory, endgames: Memory, at: int, out: int) -> None:
    """Play on from a position, overwriting it, and set each seat's `REWARD`."""
    while hand_of(memory[at + STATE]):
        _place_at_random(memory, at)
    if memory[SEATS] == 2:
        _reward_duel(memory, table, endgames, at, out)
        return
    mover = -1
    for _ in range(_PLAYOUT_MOVES):
        state = memory[at + STATE]
        if winner_of(state) >= 0:
            break
        if turn_of(state) != mover:
            mover = turn_of(state)
            if forces_win(memory, table, endgames, at, out, 0, mover, 1):
                _reward_winner(memory, mover)
                return
        if quiet_left(memory, state) <= 0 or not _slide_greedily(memory, at, out):
            _reward_shares(memory, at, True)
            return
    if winner_of(memory[at + STATE]) >= 0:
        _reward_winner(memory, winner_of(memory[at + STATE]))
    else:
        _reward_shares(memory, at, False)


def _most_promising(memory: Memory, tree: Memory, node: int, choices: int, seat: int) -> int:
    """Choose a child to visit: one that has had no visit, or that with the highest UCB1 bound."""
    reach = _EXPLORATION * FULL_REWARD * math.sqrt(math.log(tree[node + VISITS] + 1))
    best = 0
    highest = -1.0
    for choice in range(choices):
        child = tree[node + CHILDREN] + choice * NODE
        visits = tree[child + VISITS]
        if visits == LEFT_OUT:
            continue
        if visits:
            bound = tree[child + TOTAL + seat] / visits + reach / math.sqrt(visits)
        else:
            bound = 1e9 + _below(memory, 1000)
        if bound > highest:
            best = choice
            highest = bound
    return best


@not_inlined
def visit(
    memory: Memory, table: Memory, endgames: Memory, tree: Memory, node: int, at: int, ply: int
) -> None:
    """Go down the tree, play out a game, and add its rewards to each node on the way."""
    out = at + RECORD
    if ply and is_seen_twice(memory, key_of(memory, at)):
        _reward_shares(memory, at, True)
    else:
        ripe = not ply or (tree[node + VISITS] >= _VISITS_TO_EXPAND and ply < MAX_PLY // 2)
        ripe = ripe and (memory[SEATS] > 2 or hand_of(memory[at + STATE]) != 0)
        choices = (successors(memory, at, out) - out) // RECORD if ripe else 0
        end = memory[TREE_END] + choices * NODE
        if choices and not tree[node + CHILDREN] and end <= memory[TREE_LIMIT]:
            tree[node + CHILDREN] = memory[TREE_END]
            memory[TREE_END] = end
        if choices and tree[node + CHILDREN]:
            choice = _most_promising(memory, tree, node, choices, turn_of(memory[at + STATE]))
            copy(memory, out + choice * RECORD, out)
            visit(
                memory, table, endgames, tree, tree[node + CHILDREN] + choice * NODE, out, ply + 1
            )
        else:
            _play_out(memory, table, endgames, at, out)
    if not memory[STOP]:
        tree[node + VISITS] += 1
        for seat in range(4):
            tree[node + TOTAL + seat] += memory[REWARD + seat]

"""Where things are in a search's memory, which is one array of 64-bit words for each thread.

It holds the settings below, a stack of positions, and last the keys of those that the game has had
twice. A position is `RECORD` words: masks of all the tiles and of the low and the high bit of their
colours, then `STATE`, `MOVE` and `ORDER`.

Functions name a position by its address, `at`, and write those that follow it from `out` on.
Seats and colours count from 0.
"""

from .primitives import WORDS, Memory, absorb, alarm, load, record_layout

MAX_PLY = 120

# A move is `cell << 6 | way << 4 | distance`. A placement has its colour as way, and distance 0.
RIGHT, UP, LEFT, DOWN = range(4)
PASS = 15
MOVE_CODES = 160 << 6
CODE_MASK = (1 << 14) - 1
REMOVES = 1 << 14
REMOVES_OWN = 1 << 15

# STATE has the seat to move in its lowest two bits, and then these fields.
BAN_SHIFT = 2  # 1 + (cell << 2 | way), or 0
HAND_SHIFT = 12  # three bits for each colour
WINNER_SHIFT = 24  # 1 + seat, or 0
QUIET_SHIFT = 27

# The address of each setting and counter. OWNS stays last, because it starts a block of four.
(
    STOP,
    DEADLINE,
    WORK,  # the nodes so far
    WORK_LIMIT,
    SEATS,
    OWNED,  # a bit for each colour that has a seat
    PUSHES,
    OWN_ONLY,
    MAX_SLIDE,
    QUIET_LIMIT,
    TABLE_MASK,
    SALT,  # tells apart searches that share a table but not their settings
    ERA,  # counts the searches that have used the table
    HERO,
    CONTEMPT,  # how much the hero dislikes a draw
    BLINDNESS,  # out of 256, the chance for each cell of a slide's length that it is overlooked
    RUN_LIMIT,  # how far runs of removals are followed past the search's depth
    RANDOM,
    TREE_END,
    TREE_LIMIT,
    SEEN_COUNT,  # how many positions the game has had twice
    ROOT_TILES,
    NEAREST_REPEAT,  # the fewest changes of seat to the end, among those positions
    OWNS,  # for each seat, a bit for each of its colours
) = range(24)
REWARD = OWNS + 4
BOARD = REWARD + 4
PATH = BOARD + 3  # by ply
KILLER = PATH + MAX_PLY + 1  # by ply: the last move to cut a search off
HISTORY = KILLER + MAX_PLY + 1  # by side and move: how often it has
STACK = HISTORY + 2 * MOVE_CODES
MOST_MOVES = 300
STACK_POSITIONS = 8000


LOW, HIGH, STATE, MOVE, ORDER, RECORD = record_layout(WORDS).values()


def turn_of(state: int) -> int:
    return state & 3


def ban_of(state: int) -> int:
    return (state >> BAN_SHIFT) & 1023


def hand_of(state: int) -> int:
    return (state >> HAND_SHIFT) & 4095


def winner_of(state: int) -> int:
    """Return the seat that has won, or -1."""
    return ((state >> WINNER_SHIFT) & 7) - 1


def quiet_left(memory: Memory, state: int) -> int:
    return memory[QUIET_LIMIT] - (state >> QUIET_SHIFT)


def key_of(memory: Memory, at: int) -> int:
    """Hash all of a position but its quiet count."""
    key = absorb(0, load(memory, at)) ^ (memory[at + STATE] & ((1 << QUIET_SHIFT) - 1))
    return absorb(absorb(key, load(memory, at + LOW)), load(memory, at + HIGH))


def is_seen_twice(memory: Memory, key: int) -> bool:
    for index in range(memory[SEEN_COUNT]):
        if memory[STACK + STACK_POSITIONS * RECORD + index] == key:
            return True
    return False


def must_stop(memory: Memory, out: int, ply: int) -> bool:
    """Count a visit, and set `STOP` if the time, the work or the stack has run out."""
    memory[WORK] += 1
    full = ply >= MAX_PLY or out > STACK + (STACK_POSITIONS - MOST_MOVES) * RECORD
    if full or memory[WORK] > memory[WORK_LIMIT] or alarm(memory):
        memory[STOP] = 1
        return True
    return False

"""Looking a position up in the endgame tables.

The tables are one array of 64-bit words. A *pattern* is a set of cells, and is kept in the one of
its eight orientations that has the least key. Its tiles are numbered in the order of their cells,
and its entries lie side by side, one for each *colouring*. In a colouring, colours 0 and 1 are
those of the seat to move, and 2 and 3 the other's.

An entry is half a word: the result with no ban, that xor the result with the best push banned, and
the best push, which is `(tile << 2) | way`. A result is 0 for a draw. Otherwise it counts the
changes of seat before the end, as `2 * changes + 1` for a win and `2 * changes + 2` for a loss.
"""

from .layout import HIGH, LOW, NEAREST_REPEAT, OWNS, ROOT_TILES, STATE, ban_of, quiet_left, turn_of
from .primitives import STRIDE, Memory, bit, count, first, index_of_first, load, not_inlined

SYMMETRIES = 8
LINE = 16
"""Here cell (x, y) is number `y * LINE + x`, whatever the board."""
RESULT_BITS = 12
MAX_TILES = 8
_MOST_CHANGES = 600
"""A longer win would not fit in a score."""

(
    MOST_TILES,
    SLOTS,  # where a hash table starts, from a pattern's key to the half word of its first entry
    SLOT_MASK,
    RANKS,  # by the number of tiles, where a list starts of each colouring's place among them
) = range(4)
WAYS = RANKS + MAX_TILES + 1  # by way and symmetry: the way that it becomes
IMAGES = WAYS + 4 * SYMMETRIES  # by cell and symmetry: its image's key, ending in its number's byte
HEADER = IMAGES + 12 * LINE * SYMMETRIES


def is_tabled(memory: Memory, endgames: Memory, at: int) -> bool:
    """Say whether the position has few enough tiles to be in the tables."""
    return count(load(memory, at)) <= endgames[MOST_TILES]


def _image(endgames: Memory, index: int, symmetry: int) -> int:
    return endgames[IMAGES + (index // STRIDE * LINE + index % STRIDE) * SYMMETRIES + symmetry]


def _image_index(endgames: Memory, index: int, symmetry: int) -> int:
    number = _image(endgames, index, symmetry) & 255
    return number // LINE * STRIDE + number % LINE


def _colour_for_mover(memory: Memory, at: int, index: int) -> int:
    cell = bit(index)
    owns = memory[OWNS + turn_of(memory[at + STATE])]
    low, high = load(memory, at + LOW) & cell, load(memory, at + HIGH) & cell
    colour = 1 << ((1 if low else 0) + (2 if high else 0))
    if owns & colour:
        return 1 if owns & (colour - 1) else 0
    return 3 if ~owns & (colour - 1) else 2


@not_inlined
def look_up(memory: Memory, endgames: Memory, at: int) -> int:
    """Return the result of a tabled position that is not yet won.

    It ignores the quiet limit and repetition.
    """
    tiles = load(memory, at)
    key = 1 << 62
    symmetry = 0
    for other in range(SYMMETRIES):
        total = 0
        rest = tiles
        while rest:
            total += _image(endgames, index_of_first(rest), other)
            rest ^= first(rest)
        if total < key:
            key = total
            symmetry = other
    slot = (key >> 8) & endgames[SLOT_MASK]
    while endgames[endgames[SLOTS] + slot] != key:
        slot = (slot + 2) & endgames[SLOT_MASK]

    pattern = tiles ^ tiles
    rest = tiles
    while rest:
        pattern |= bit(_image_index(endgames, index_of_first(rest), symmetry))
        rest ^= first(rest)
    ban = ban_of(memory[at + STATE]) - 1
    banned = -1
    colouring = 0
    rest = tiles
    while rest:
        index = index_of_first(rest)
        tile = count(tiles) - count(pattern >> _image_index(endgames, index, symmetry))
        colouring |= _colour_for_mover(memory, at, index) << (2 * tile)
        if index == ban >> 2:
            banned = (tile << 2) | endgames[WAYS + (ban & 3) * SYMMETRIES + symmetry]
        rest ^= first(rest)

    rank = endgames[endgames[RANKS + count(tiles)] + colouring]
    half = endgames[endgames[SLOTS] + slot + 1] + rank
    entry = (endgames[half >> 1] >> (32 * (half & 1))) & 0xFFFFFFFF
    if banned == entry >> (2 * RESULT_BITS):
        entry ^= entry >> RESULT_BITS
    return entry & ((1 << RESULT_BITS) - 1)


def changes_in(result: int) -> int:
    return (result - 1) >> 1


def is_win(result: int) -> bool:
    return (result & 1) == 1


def is_certain(memory: Memory, at: int, result: int) -> bool:
    """Say whether a win of the tables is safe from the quiet limit and from repetition.

    Each quiet move changes the seat, and each position on the way is nearer to the end.
    """
    changes = changes_in(result)
    may_repeat = changes > memory[NEAREST_REPEAT] and count(load(memory, at)) == memory[ROOT_TILES]
    return changes < min(quiet_left(memory, memory[at + STATE]), _MOST_CHANGES) and not may_repeat

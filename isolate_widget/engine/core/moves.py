"""Making every position that follows from one."""

from .layout import (
    BAN_SHIFT,
    BOARD,
    CODE_MASK,
    DOWN,
    HAND_SHIFT,
    HIGH,
    LEFT,
    LOW,
    MAX_SLIDE,
    MOVE,
    OWN_ONLY,
    OWNED,
    OWNS,
    PASS,
    PUSHES,
    QUIET_SHIFT,
    RECORD,
    REMOVES,
    REMOVES_OWN,
    RIGHT,
    SEATS,
    STATE,
    UP,
    WINNER_SHIFT,
    WORK,
    ban_of,
    hand_of,
    must_stop,
    quiet_left,
    turn_of,
    winner_of,
)
from .primitives import STRIDE, Bits, Memory, bit, first, index_of_first, load, not_inlined, store


def step(cells: Bits, way: int) -> Bits:
    if way == RIGHT:
        return cells << 1
    if way == UP:
        return cells << STRIDE
    if way == LEFT:
        return cells >> 1
    return cells >> STRIDE


def beside(cells: Bits) -> Bits:
    return cells << 1 | cells >> 1 | cells << STRIDE | cells >> STRIDE


def of_colour(memory: Memory, at: int, colour: int) -> Bits:
    low, high = load(memory, at + LOW), load(memory, at + HIGH)
    return load(memory, at) & (low if colour & 1 else ~low) & (high if colour & 2 else ~high)


def _colours_among(cells: Bits, low: Bits, high: Bits) -> int:
    lower, upper = cells & ~high, cells & high
    return (
        (1 if lower & ~low else 0)
        | (2 if lower & low else 0)
        | (4 if upper & ~low else 0)
        | (8 if upper & low else 0)
    )


def _next_seat(memory: Memory, seat: int) -> int:
    return seat + 1 if seat + 1 < memory[SEATS] else 0


def _write(memory: Memory, out: int, tiles: Bits, low: Bits, high: Bits, state: int) -> None:
    store(memory, out, tiles)
    store(memory, out + LOW, low)
    store(memory, out + HIGH, high)
    memory[out + STATE] = state


def copy(memory: Memory, at: int, out: int) -> None:
    for word in range(RECORD):
        memory[out + word] = memory[at + word]


def _state_after_removal(memory: Memory, mover: int, taken: int, left: int, passed: int) -> int:
    """Return the state after a slide that isolates tiles.

    `taken` and `left` have a bit for each colour. `passed` is the state if the turn ends.
    """
    if memory[OWNED] & ~left:
        seat = mover
        while not memory[OWNS + seat] & ~left:
            seat = _next_seat(memory, seat)
        return mover | ((seat + 1) << WINNER_SHIFT)
    if memory[OWN_ONLY] and not taken & memory[OWNS + mover]:
        return passed & ((1 << QUIET_SHIFT) - 1)
    return mover


def _holding_rows(memory: Memory, tiles: Bits, way: int) -> Bits:
    """Return a mask that covers the pushed end of every row that is some tile's only neighbour."""
    one_side = step(tiles, way ^ 1) ^ step(tiles, way ^ 3)
    hanging = tiles & one_side & ~(step(tiles, way) | step(tiles, way ^ 2))
    rows = tiles & (step(hanging, way ^ 1) | step(hanging, way ^ 3))
    if rows and memory[PUSHES]:
        return tiles
    while step(rows, way ^ 2) & tiles & ~rows:
        rows |= step(rows, way ^ 2) & tiles
    return rows


def _slides_one_way(
    memory: Memory, at: int, out: int, origins: Bits, removals_only: bool, way: int
) -> int:
    """Write the positions after the slides in one direction, and return where they end."""
    tiles = load(memory, at)
    low = load(memory, at + LOW)
    high = load(memory, at + HIGH)
    state = memory[at + STATE]
    board = load(memory, BOARD)
    ends = origins & tiles & step(tiles, way ^ 2) & ~step(tiles, way)
    if removals_only:
        ends &= _holding_rows(memory, tiles, way)
    quiet = (((state >> QUIET_SHIFT) + 1) << QUIET_SHIFT) | _next_seat(memory, turn_of(state))

    while ends:
        push = index_of_first(ends) << 2 | way
        row = head = first(ends)
        ends ^= row
        if push + 1 == ban_of(state):
            continue
        while step(head, way) & tiles:
            head = step(head, way)
            row |= head
        rest = tiles ^ row
        row_low = low & row
        row_high = high & row
        move = push << 4
        last = (push << 4) + memory[MAX_SLIDE]

        while step(head, way) & board and move < last:
            move += 1
            head = step(head, way)
            row = step(row, way)
            row_low, row_high = step(row_low, way), step(row_high, way)
            while step(head, way) & rest:  # The row has touched a tile, and grows.
                head = step(head, way)
                row |= head
                rest ^= head
                row_low, row_high = row_low | low & head, row_high | high & head
                last = last if memory[PUSHES] else move

            now = rest | row
            alone = rest & ~beside(now)
            if removals_only and not alone:
                continue
            kept = rest ^ alone
            new_low, new_high = low & kept | row_low, high & kept | row_high
            after = quiet | ((((index_of_first(head) << 2) | (way ^ 2)) + 1) << BAN_SHIFT)
            memory[out + MOVE] = move
            if alone:
                taken = _colours_among(alone, low, high)
                left = _colours_among(now ^ alone, new_low, new_high)
                after = _state_after_removal(memory, turn_of(state), taken, left, after)
                own = taken & memory[OWNS + turn_of(state)]
                memory[out + MOVE] = move | REMOVES | (REMOVES_OWN if own else 0)
            _write(memory, out, now ^ alone, new_low, new_high, after)
            out += RECORD
    return out


@not_inlined
def removals(memory: Memory, at: int, out: int) -> int:
    """Write the positions after each slide that isolates a tile, and return where they end."""
    everywhere = load(memory, BOARD)
    start = out
    out = _slides_one_way(memory, at, out, everywhere, True, RIGHT)
    out = _slides_one_way(memory, at, out, everywhere, True, UP)
    out = _slides_one_way(memory, at, out, everywhere, True, LEFT)
    out = _slides_one_way(memory, at, out, everywhere, True, DOWN)
    memory[WORK] += 2 + (out - start) // RECORD
    return out


@not_inlined
def slides(memory: Memory, at: int, out: int, origins: Bits) -> int:
    """Write the positions after each slide from these cells, and return where they end."""
    out = _slides_one_way(memory, at, out, origins, False, RIGHT)
    out = _slides_one_way(memory, at, out, origins, False, UP)
    out = _slides_one_way(memory, at, out, origins, False, LEFT)
    return _slides_one_way(memory, at, out, origins, False, DOWN)


def placeable(memory: Memory, hand: int, seat: int) -> int:
    """Return a bit for each colour that the seat may place."""
    held = (1 if hand & 7 else 0) | (2 if hand & 0o70 else 0)
    held |= (4 if hand & 0o700 else 0) | (8 if hand & 0o7000 else 0)
    own = held & memory[OWNS + seat]
    return own if own else held & ~memory[OWNED]


def open_cells(memory: Memory, at: int) -> Bits:
    tiles = load(memory, at)
    board = load(memory, BOARD)
    return beside(tiles) & board & ~tiles if tiles else board


def place(memory: Memory, at: int, out: int, colour: int, cell: Bits) -> None:
    state = memory[at + STATE]
    hand = hand_of(state) - (1 << (3 * colour))
    seat = _next_seat(memory, turn_of(state))
    while hand and not placeable(memory, hand, seat):
        seat = _next_seat(memory, seat)
    low, high = load(memory, at + LOW), load(memory, at + HIGH)
    low, high = low | cell if colour & 1 else low, high | cell if colour & 2 else high
    _write(memory, out, load(memory, at) | cell, low, high, seat | hand << HAND_SHIFT)
    memory[out + MOVE] = index_of_first(cell) << 6 | colour << 4


def placements(memory: Memory, at: int, out: int) -> int:
    state = memory[at + STATE]
    colours = placeable(memory, hand_of(state), turn_of(state))
    for colour in range(4):
        cells = open_cells(memory, at)
        while cells and colours >> colour & 1:
            place(memory, at, out, colour, first(cells))
            cells ^= first(cells)
            out += RECORD
    return out


@not_inlined
def successors(memory: Memory, at: int, out: int) -> int:
    """Write the position after every legal move, and return where they end."""
    state = memory[at + STATE]
    if winner_of(state) >= 0 or quiet_left(memory, state) <= 0:
        return out
    if hand_of(state):
        end = placements(memory, at, out)
    else:
        end = slides(memory, at, out, load(memory, BOARD))
    # The slide that set a ban could always be reversed, so a board with a ban is not blocked.
    if end == out and ban_of(state):
        copy(memory, at, out)
        quiet = (state >> QUIET_SHIFT) + 1
        memory[out + STATE] = _next_seat(memory, turn_of(state)) | quiet << QUIET_SHIFT
        memory[out + MOVE] = PASS
        end += RECORD
    memory[WORK] += (end - out) // RECORD
    return end


@not_inlined
def sequences(memory: Memory, at: int, out: int, length: int) -> int:
    """Count the sequences of this many moves."""
    end = successors(memory, at, out)
    if length == 1 or must_stop(memory, end, 0):
        return (end - out) // RECORD
    total = 0
    for child in range(out, end, RECORD):
        total += sequences(memory, child, end, length - 1)
    return total


def slides_like(memory: Memory, at: int, out: int, move: int) -> int:
    """Write only the position after this move, if it is a legal slide here."""
    if move & 15 == 0 or move == PASS:
        return out
    for child in range(out, slides(memory, at, out, bit(move >> 6)), RECORD):
        if memory[child + MOVE] & CODE_MASK == move:
            copy(memory, child, out)
            return out + RECORD
    return out

"""The functions that Python calls."""

from .alphabeta import search, stored, table_key
from .endgames import is_certain, is_tabled, look_up
from .heuristics import openings
from .layout import CODE_MASK, STATE, is_seen_twice, key_of, must_stop, quiet_left
from .moves import sequences, successors
from .pressure import pressure
from .primitives import Buffer, entry, pointer
from .proof import forces_win
from .sampling import visit


@entry
def run_successors(buffer: Buffer, at: int, out: int) -> int:
    return successors(pointer(buffer), at, out)


@entry
def run_sequences(buffer: Buffer, at: int, out: int, length: int) -> int:
    return sequences(pointer(buffer), at, out, length)


@entry
def run_key(buffer: Buffer, at: int) -> int:
    return key_of(pointer(buffer), at)


@entry
def run_openings(buffer: Buffer, at: int, out: int) -> int:
    return openings(pointer(buffer), at, out)


@entry
def run_search(
    buffer: Buffer,
    table: Buffer,
    endgames: Buffer,
    at: int,
    out: int,
    ply: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    memory = pointer(buffer)
    return search(memory, pointer(table), pointer(endgames), at, out, ply, depth, alpha, beta)


@entry
def run_stored_move(buffer: Buffer, table: Buffer, at: int) -> int:
    memory = pointer(buffer)
    key = table_key(memory, memory[at + STATE], key_of(memory, at))
    return stored(memory, pointer(table), key) & CODE_MASK


@entry
def run_look_up(buffer: Buffer, endgames: Buffer, at: int) -> int:
    """Return the tables' result, or -1 if they have none. A move that draws at once gives 0."""
    memory = pointer(buffer)
    if quiet_left(memory, memory[at + STATE]) <= 0 or is_seen_twice(memory, key_of(memory, at)):
        return 0
    if not is_tabled(memory, pointer(endgames), at):
        return -1
    return look_up(memory, pointer(endgames), at)


@entry
def run_is_certain(buffer: Buffer, at: int, result: int) -> bool:
    return is_certain(pointer(buffer), at, result)


@entry
def run_proof(
    buffer: Buffer, table: Buffer, endgames: Buffer, at: int, out: int, hero: int, turns: int
) -> bool:
    return forces_win(pointer(buffer), pointer(table), pointer(endgames), at, out, 0, hero, turns)


@entry
def run_pressure(
    buffer: Buffer, table: Buffer, endgames: Buffer, at: int, out: int, depth: int
) -> int:
    return pressure(pointer(buffer), pointer(table), pointer(endgames), at, out, depth)


@entry
def run_sampling(buffer: Buffer, table: Buffer, endgames: Buffer, tree: Buffer, at: int) -> None:
    memory = pointer(buffer)
    while not must_stop(memory, at, 0):
        visit(memory, pointer(table), pointer(endgames), pointer(tree), 0, at, 0)

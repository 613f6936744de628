"""The functions that Python calls. Compiled, they run without the GIL."""

from .alphabeta import search, stored, table_key
from .bits import Buffer, pointer
from .layout import *
from .moves import sequences, successors
from .proof import forces_win
from .sampling import visit


def run_successors(buffer: Buffer, at: int, out: int) -> int:
    return successors(pointer(buffer), at, out)


def run_sequences(buffer: Buffer, at: int, out: int, length: int) -> int:
    return sequences(pointer(buffer), at, out, length)


def run_key(buffer: Buffer, at: int) -> int:
    return key_of(pointer(buffer), at)


def run_search(
    buffer: Buffer, table: Buffer, at: int, out: int, ply: int, depth: int, alpha: int, beta: int
) -> int:
    return search(pointer(buffer), pointer(table), at, out, ply, depth, alpha, beta)


def run_stored_move(buffer: Buffer, table: Buffer, at: int) -> int:
    """The best move that `search` found here, or 0."""
    memory = pointer(buffer)
    key = table_key(memory, memory[at + STATE], key_of(memory, at))
    return stored(memory, pointer(table), key) & CODE_MASK


def run_proof(buffer: Buffer, table: Buffer, at: int, out: int, hero: int, turns: int) -> bool:
    return forces_win(pointer(buffer), pointer(table), at, out, 0, hero, turns)


def run_sampling(buffer: Buffer, table: Buffer, tree: Buffer, at: int) -> None:
    memory = pointer(buffer)
    while not must_stop(memory, at, 0):
        visit(memory, pointer(table), pointer(tree), 0, at, 0)

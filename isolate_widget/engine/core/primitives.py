"""What the core is written with: bit masks, memory, and marks for the compiler.

A set of cells is a mask, in which cell (x, y) is bit `y * STRIDE + x`. A line is wider than any
board, so a mask shifted sideways never wraps onto the next line. `jit.linking` sets `STRIDE` and
`WORDS` for a board, and `jit.compiler` replaces the functions on masks with machine code.
"""

import time
from collections.abc import Callable, MutableSequence
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    Bits = int
    Memory = MutableSequence[int]
    Buffer = MutableSequence[int]
else:
    Bits = "Bits"
    Memory = "Memory"
    Buffer = "Buffer"
    # A Buffer is an array as Python passes it in, and Memory is a bare pointer to its words.

STRIDE = 13
WORDS = 3
"""The words of memory that a mask takes."""

_MASK_64 = (1 << 64) - 1


def record_layout(words: int) -> dict[str, int]:
    """Return the offsets within a position's record, which depend on a mask's width."""
    names = "LOW", "HIGH", "STATE", "MOVE", "ORDER", "RECORD"
    offsets = words, 2 * words, *range(3 * words, 3 * words + 4)
    return dict(zip(names, offsets, strict=True))


def bit(index: int) -> Bits:
    return 1 << index


def first(bits: Bits) -> Bits:
    """Return the mask's lowest bit alone."""
    return bits & -bits


def index_of_first(bits: Bits) -> int:
    return (bits & -bits).bit_length() - 1


def count(bits: Bits) -> int:
    return bits.bit_count()


def load(memory: Memory, at: int) -> Bits:
    return memory[at]


def store(memory: Memory, at: int, bits: Bits) -> None:
    memory[at] = bits


def scramble(number: int) -> int:
    """Hash a number to one from 0 to 2**63."""
    number = (number * 0x9E3779B97F4A7C15) & _MASK_64
    number = ((number ^ (number >> 32)) * 0xD6E8FEB86659FD93) & _MASK_64
    return (number ^ (number >> 32)) & (_MASK_64 >> 1)


def absorb(key: int, bits: Bits) -> int:
    """Hash the key and the mask together."""
    for word in range(WORDS):
        key = scramble(key ^ ((bits >> (64 * word)) & _MASK_64))
    return key


def pointer(buffer: Buffer) -> Memory:
    return buffer


def alarm(memory: Memory) -> bool:
    """Say whether another thread has set word 0, or the clock has passed word 1.

    Compiled code has no clock: the thread that waits for it keeps the time.
    """
    return bool(memory[0]) or time.monotonic_ns() > memory[1]


Function = TypeVar("Function", bound=Callable[..., Any])


def not_inlined(function: Function) -> Function:
    """Mark a function that is large or calls itself, so that it is compiled on its own."""
    vars(function)["is_inlined"] = False
    return function


def entry(function: Function) -> Function:
    """Mark a function that Python calls. Compiled, it runs without the GIL."""
    vars(function)["is_entry"] = True
    return not_inlined(function)

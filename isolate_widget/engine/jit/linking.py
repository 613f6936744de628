"""Making a backend: copies of the core's functions for one layout of masks, compiled or not."""

import mmap
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from types import FunctionType, ModuleType
from typing import Any, NamedTuple, cast

from ..core import (
    alphabeta,
    endgames,
    entries,
    heuristics,
    layout,
    moves,
    pressure,
    primitives,
    proof,
    sampling,
)
from ..core.primitives import Buffer

_CALLEES_FIRST = layout, moves, heuristics, endgames, alphabeta, proof, pressure, sampling, entries


class MaskLayout(NamedTuple):
    """How many words a mask takes, and how many of its bits a line of the board takes."""

    words: int
    stride: int

    @staticmethod
    def for_board(size: tuple[int, int]) -> "MaskLayout":
        width, height = size
        return SMALL if width < SMALL.stride and height <= 8 else LARGE

    def constants(self) -> dict[str, Any]:
        return {"WORDS": self.words, "STRIDE": self.stride, **primitives.record_layout(self.words)}


SMALL = MaskLayout(words=1, stride=8)
LARGE = MaskLayout(words=3, stride=13)


def linked(
    names: Mapping[str, Any],
    finish: Callable[[FunctionType], Any] = lambda function: function,
    modules: Iterable[ModuleType] = _CALLEES_FIRST,
) -> dict[str, Any]:
    """Copy the modules' functions so that they see these names and each other, and finish each.

    Return the copies by name, together with the names that were given.
    """
    made = dict(names)
    for module in modules:
        scope = vars(module) | made
        for name, function in vars(module).items():
            if isinstance(function, FunctionType) and function.__module__ == module.__name__:
                copy = FunctionType(function.__code__, scope)
                copy.__annotations__ = function.__annotations__
                copy.__dict__ = vars(function)
                scope[name] = made[name] = finish(copy)
    return made


class Backend:
    """The core's entry points and memory, uncompiled.

    Memory is a list, in which a mask of any width takes one place.
    """

    is_compiled = False

    def __init__(self, names: Mapping[str, Any]) -> None:
        self.words: int = names["WORDS"]
        self.stride: int = names["STRIDE"]
        self.record: int = names["RECORD"]
        self.state: int = names["STATE"]
        self.move: int = names["MOVE"]
        self.successors: Callable[..., int] = names["run_successors"]
        self.sequences: Callable[..., int] = names["run_sequences"]
        self.key: Callable[..., int] = names["run_key"]
        self.openings: Callable[..., int] = names["run_openings"]
        self.search: Callable[..., int] = names["run_search"]
        self.stored_move: Callable[..., int] = names["run_stored_move"]
        self.look_up: Callable[..., int] = names["run_look_up"]
        self.is_certain: Callable[..., bool] = names["run_is_certain"]
        self.proof: Callable[..., bool] = names["run_proof"]
        self.pressure: Callable[..., int] = names["run_pressure"]
        self.sampling: Callable[..., None] = names["run_sampling"]

    def allocate(self, words: int) -> Buffer:
        return [0] * words

    def view(self, data: bytearray) -> Buffer:
        return cast(Buffer, memoryview(data).cast("q"))

    def words_of(self, mask: int) -> list[int]:
        """Split a mask into the words that stand for it in memory."""
        return [mask, *[0] * (self.words - 1)]


class CompiledBackend(Backend):
    """The core's entry points as machine code, with NumPy arrays for memory."""

    is_compiled = True

    def allocate(self, words: int) -> Buffer:
        """Map fresh memory, which goes back to the system. A thread's heap would keep it."""
        return self.view(mmap.mmap(-1, 8 * words, access=mmap.ACCESS_COPY))

    def view(self, data: bytearray | mmap.mmap) -> Buffer:
        import numpy

        return cast(Buffer, numpy.frombuffer(data, numpy.int64))

    def words_of(self, mask: int) -> list[int]:
        shifted = (mask >> (64 * index) for index in range(self.words))
        return [(word + 2**63) % 2**64 - 2**63 for word in shifted]


@cache
def uncompiled(masks: MaskLayout) -> Backend:
    """Return the plain Python backend, which makes the very searches that the compiled one does."""
    return Backend(linked(masks.constants(), modules=(primitives, *_CALLEES_FIRST)))

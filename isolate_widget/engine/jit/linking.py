"""Copies of the core's functions for one layout of masks, compiled or not."""

from collections.abc import Callable, Iterable, Mapping
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from ..core import (
    alphabeta,
    bits,
    endgames,
    entries,
    evaluation,
    layout,
    moves,
    ordering,
    pressure,
    proof,
    sampling,
)

_CALLEES_FIRST = (
    *(layout, moves, ordering, evaluation, endgames),
    *(alphabeta, proof, pressure, sampling, entries),
)


class MaskLayout(NamedTuple):
    words: int
    stride: int

    @staticmethod
    def for_board(size: tuple[int, int]) -> "MaskLayout":
        width, height = size
        return SMALL if width < SMALL.stride and height <= 8 else LARGE

    def constants(self) -> dict[str, Any]:
        return {"WORDS": self.words, "STRIDE": self.stride, **bits.record_layout(self.words)}


SMALL, LARGE = MaskLayout(1, 8), MaskLayout(3, 13)


def linked(
    names: Mapping[str, Any],
    finish: Callable[[FunctionType], Any] = lambda function: function,
    modules: Iterable[ModuleType] = _CALLEES_FIRST,
) -> dict[str, Any]:
    """The names, and a finished copy of each function that sees them and the other copies."""
    made = dict(names)
    for module in modules:
        scope = vars(module) | made
        for name, function in vars(module).items():
            if isinstance(function, FunctionType) and function.__module__ == module.__name__:
                copy = FunctionType(function.__code__, scope)
                copy.__annotations__, copy.__dict__ = function.__annotations__, vars(function)
                scope[name] = made[name] = finish(copy)
    return made


def uncompiled_core(masks: MaskLayout) -> dict[str, Any]:
    """It has the compiled one's layout and hashes, and so makes the very same searches."""
    return linked(masks.constants(), modules=(bits, *_CALLEES_FIRST))

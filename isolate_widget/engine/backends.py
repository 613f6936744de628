"""The core in a form that can be run: compiled if it can be, and otherwise as it is."""

from __future__ import annotations

import atexit
import importlib.util
import os
import threading
import warnings
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from ..game.locks import Lock
from .core import bits, entries, layout
from .core.bits import Buffer


class Backend:
    def __init__(self, names: Mapping[str, Any], allocate: Callable[[int], Buffer] | None) -> None:
        self.is_compiled = allocate is not None
        self.allocate = allocate or (lambda words: [0] * words)
        self.words: int = names["WORDS"]
        self.stride: int = names["STRIDE"]
        self.record: int = names["RECORD"]
        self.state: int = names["STATE"]
        self.move: int = names["MOVE"]
        self.successors: Callable[..., int] = names["run_successors"]
        self.sequences: Callable[..., int] = names["run_sequences"]
        self.key: Callable[..., int] = names["run_key"]
        self.search: Callable[..., int] = names["run_search"]
        self.stored_move: Callable[..., int] = names["run_stored_move"]
        self.proof: Callable[..., bool] = names["run_proof"]
        self.sampling: Callable[..., None] = names["run_sampling"]

    def store(self, memory: Buffer, at: int, mask: int) -> None:
        if not self.is_compiled:
            memory[at] = mask
            return
        for index in range(self.words):
            memory[at + index] = ((mask >> 64 * index) + 2**63) % 2**64 - 2**63


UNCOMPILED = Backend(vars(bits) | vars(layout) | vars(entries), None)


@cache
def has_threads() -> bool:
    try:
        threading.Thread(target=int).start()
    except RuntimeError:
        return False
    return True


class Build:
    """One compilation, or one load from the cache, in a thread of its own."""

    can_compile = True

    def __init__(self, words: int, stride: int) -> None:
        self.done = threading.Event()
        self.backend = UNCOMPILED
        """What to run now. It is the compiled backend once `done` is set, if there can be one."""
        self._wanted = True
        if not (self.can_compile and has_threads() and importlib.util.find_spec("numba")):
            self.done.set()
            return
        threading.Thread(target=self._run, args=(words, stride), daemon=True).start()
        atexit.register(self._abandon)

    def _run(self, words: int, stride: int) -> None:
        try:
            from .compiler import allocate, compile_core

            names = compile_core(words, stride, lambda: self._wanted)
            self.backend = Backend(names, allocate)
        except Exception as error:
            if self._wanted:
                warnings.warn(
                    f"The engine runs uncompiled, and is much weaker: {error}", stacklevel=1
                )
        finally:
            self.done.set()

    def _abandon(self) -> None:
        """Python can crash if it exits while LLVM is at work."""
        self._wanted = False
        self.done.wait()


_builds: dict[tuple[int, int], Build] = {}
_starting = Lock()


def build_for(size: tuple[int, int]) -> Build:
    """The build that fits a board. The first call starts it."""
    width, height = size
    shape = (1, 8) if width < 8 and height <= 8 else (3, bits.STRIDE)
    return _starting.run(lambda: _builds.get(shape) or _builds.setdefault(shape, Build(*shape)))


def backend_for(size: tuple[int, int], cancelled: threading.Event | None = None) -> Backend:
    """The fastest backend for a board, after waiting for it until that is `cancelled`."""
    build = build_for(size)
    while not build.done.wait(0.02) and not (cancelled and cancelled.is_set()):
        pass
    return build.backend


def _after_fork() -> None:
    """A child has none of the compiling threads, and the compiler's locks may stay held in it."""
    for build in _builds.values():
        Build.can_compile &= build.done.is_set()
        build.done = threading.Event()
        build.done.set()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)

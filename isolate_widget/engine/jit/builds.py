"""The core in a form that can be run: compiled if it can be, and otherwise as it is."""

from __future__ import annotations

import atexit
import mmap
import os
import threading
import warnings
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, cast

from ...base.locks import Lock
from ...base.scheduler import has_threads
from ..core.bits import Buffer
from .cache import Precompiler, has_numba
from .linking import MaskLayout, uncompiled_core


class Backend:
    """Uncompiled, its memory is a list, in which a mask of any width takes one place."""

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
        return [mask, *[0] * (self.words - 1)]


class CompiledBackend(Backend):
    is_compiled = True

    def allocate(self, words: int) -> Buffer:
        """It goes straight back to the system, where a thread's heap would keep it."""
        return self.view(mmap.mmap(-1, 8 * words, access=mmap.ACCESS_COPY))

    def view(self, data: bytearray | mmap.mmap) -> Buffer:
        import numpy

        return cast(Buffer, numpy.frombuffer(data, numpy.int64))

    def words_of(self, mask: int) -> list[int]:
        return [((mask >> (64 * index)) + 2**63) % 2**64 - 2**63 for index in range(self.words)]


@cache
def uncompiled(masks: MaskLayout) -> Backend:
    return Backend(uncompiled_core(masks))


_in_llvm = threading.Lock()
"""Python can crash if it exits or forks while LLVM is at work, so both wait for this."""


class Build:
    """Loads the compiled core in a thread of its own, after having it compiled if need be."""

    def __init__(self, masks: MaskLayout) -> None:
        self.done = threading.Event()
        self.backend = uncompiled(masks)
        """What to run now. It is the compiled backend once `done` is set, if there can be one."""
        self.is_compiling = False
        """Whether it will take long. Loading alone takes about a second."""
        self._masks, self._is_wanted = masks, True

    def start(self) -> Build:
        if has_threads() and has_numba():
            threading.Thread(
                target=self._run, args=[Precompiler(self._masks)], name="isolate-build", daemon=True
            ).start()
            atexit.register(self._abandon)
        else:
            self.done.set()
        return self

    def _run(self, precompiler: Precompiler) -> None:
        try:
            with _in_llvm:
                cache = precompiler.find_cache()
            if not cache.is_whole():
                self.is_compiling = True
                precompiler.fill(cache)
            # If the other process failed, this one compiles, or finds out why it cannot.
            self.is_compiling = not cache.is_whole()
            with _in_llvm:
                self._load(None if self.is_compiling else cache.folder)
        except Exception as error:
            if self._is_wanted:
                warnings.warn(
                    f"The engine runs uncompiled, and is much weaker: {error}", stacklevel=1
                )
        finally:
            self.is_compiling = False
            self.done.set()

    def _load(self, folder: Path | None) -> None:
        self._check_wanted()
        from .compiler import compiled_core

        self.backend = CompiledBackend(compiled_core(self._masks, folder, self._check_wanted))

    def _check_wanted(self) -> None:
        if not self._is_wanted:
            raise InterruptedError("Python is exiting.")

    def _abandon(self) -> None:
        self._is_wanted = False
        with _in_llvm:
            pass


_builds: dict[MaskLayout, Build] = {}
_starting = Lock()


def build_for(size: tuple[int, int]) -> Build:
    """The build that fits a board. The first call starts it."""
    masks = MaskLayout.for_board(size)
    return _starting.run(
        lambda: _builds.get(masks) or _builds.setdefault(masks, Build(masks).start())
    )


def _after_fork() -> None:
    """A child has none of the loading threads, so it starts unfinished builds afresh."""
    _in_llvm.release()
    for masks, build in list(_builds.items()):
        if build.done.is_set():
            build.done = threading.Event()  # Another thread may have held the old one's lock.
            build.done.set()
        else:
            del _builds[masks]


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_in_llvm.acquire, after_in_parent=_in_llvm.release, after_in_child=_after_fork
    )

"""Getting the fastest backend for a board, which is the compiled one once that is ready."""

from __future__ import annotations

import atexit
import os
import threading
import warnings
from pathlib import Path

from ...base.locks import Lock
from ...base.scheduler import has_threads
from .cache import Precompiler, has_numba, prune
from .linking import Backend, CompiledBackend, MaskLayout, uncompiled

_in_llvm = threading.Lock()
"""Python can crash if it exits or forks while LLVM is at work, so both wait for this."""


class Build:
    """Loads the compiled core in a thread of its own, after having it compiled if need be."""

    def __init__(self, masks: MaskLayout) -> None:
        self.done = threading.Event()
        self.backend: Backend = uncompiled(masks)
        """What to run now. It is the compiled backend once `done` is set, if there can be one."""
        self.is_compiling = False
        """Whether the core is being compiled. Loading it from the cache takes only a second."""
        self._masks = masks
        self._is_wanted = True

    def start(self) -> Build:
        if has_threads() and has_numba():
            Precompiler(self._masks).start_thread(self._run)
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
            prune(keep=cache)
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
    """Return the build that fits a board. The first call starts it."""
    masks = MaskLayout.for_board(size)

    def find_or_start() -> Build:
        if masks not in _builds:
            _builds[masks] = Build(masks).start()
        return _builds[masks]

    return _starting.run(find_or_start)


def _after_fork() -> None:
    """Forget the unfinished builds in a forked child, which has none of their threads."""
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

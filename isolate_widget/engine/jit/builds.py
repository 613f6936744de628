"""Getting the fastest backend for a board, which is the compiled one once that is ready."""

from __future__ import annotations

import atexit
import os
import threading
import time
import warnings
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar
from weakref import WeakKeyDictionary

from ...base import console
from ...base.locks import Lock
from ...base.scheduler import has_threads
from ..search.running import Limits, Signal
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

    def start(self, compiles: bool) -> Build:
        if compiles:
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


def can_compile() -> bool:
    """Say whether this Python can run the compiled engine, which one in a browser cannot."""
    return has_threads() and has_numba()


_builds: dict[MaskLayout, Build] = {}
_starting = Lock()


def build_for(size: tuple[int, int]) -> Build:
    """Return the build that fits a board. The first call starts it."""
    masks = MaskLayout.for_board(size)
    compiles = masks not in _builds and can_compile()  # It reads folders, so not under the lock.

    def find_or_start() -> Build:
        if masks not in _builds:
            _builds[masks] = Build(masks).start(compiles)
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


T = TypeVar("T")
Question = Callable[[Backend, Limits], T]
"""A search, which may be run more than once and on either backend."""

_COMPILING = (
    "Compiling the Isolate engine. That takes about half a minute, and only the first time. "
    "Until then it is slow."
)
_STILL_COMPILING = "The Isolate engine is still compiling."
_SILENT_SECONDS = 0.9
_REMINDER_SECONDS = 20
_BESIDE_LOADING = 0.3
"""The seconds for which an uncompiled search may hold up the loading, which needs the GIL."""
_POLL_SECONDS = 0.02

_explained_at: WeakKeyDictionary[Build, float] = WeakKeyDictionary()


def _explain(build: Build) -> None:
    """Tell the user why the engine is slow, unless they were told a moment ago."""
    now = time.monotonic()
    last = _explained_at.get(build)
    is_due = last is None or now - last > _REMINDER_SECONDS
    if is_due and build.is_compiling and console.may_speak.get():
        _explained_at[build] = now
        console.say(_COMPILING if last is None else _STILL_COMPILING)


def backend_for(size: tuple[int, int], cancelled: Signal | None = None) -> Backend:
    """Wait for a board's build, or until `cancelled`, and return its backend."""
    build = build_for(size)
    while not build.done.wait(_POLL_SECONDS):
        if cancelled and cancelled.is_set():
            break
        _explain(build)
    return build.backend


class _Overtaken:
    """The signal that stops an uncompiled search when the compiled backend is about ready."""

    def __init__(self, build: Build, cancelled: Signal) -> None:
        self._build = build
        self._cancelled = cancelled
        self._began = time.monotonic()
        self.has_happened = False

    def is_set(self) -> bool:
        build = self._build
        spent = time.monotonic() - self._began
        if spent > _SILENT_SECONDS:
            _explain(build)
        is_loading = not build.is_compiling and spent > _BESIDE_LOADING
        self.has_happened |= build.done.is_set() or is_loading
        return self.has_happened or self._cancelled.is_set()


def in_full(size: tuple[int, int], question: Question[T], limits: Limits) -> T:
    """Return the answer that the compiled engine gives. A wait for the build is not timed.

    Both backends make the same search, so the question starts uncompiled, and starts again if the
    compiled backend is ready before the answer is.
    """
    build = build_for(size)
    while not build.done.is_set():
        overtaken = _Overtaken(build, limits.cancelled)
        answer = question(build.backend, replace(limits, seconds=None, cancelled=overtaken))
        if not overtaken.has_happened or limits.cancelled.is_set():
            return answer
        _finish_loading(build, limits.cancelled)
    return question(build.backend, limits)


def in_time(size: tuple[int, int], question: Question[T], limits: Limits) -> T:
    """Return the best answer within the limits. It waits for loading, but not for compiling."""
    build = build_for(size)
    _finish_loading(build, limits.cancelled)
    _explain(build)
    return question(build.backend, limits)


def _finish_loading(build: Build, cancelled: Signal) -> None:
    while not (build.is_compiling or cancelled.is_set() or build.done.is_set()):
        build.done.wait(_POLL_SECONDS)


def will_be_compiled(size: tuple[int, int]) -> bool:
    """Say whether a board's backend is compiled, or may yet be."""
    build = build_for(size)
    return not build.done.is_set() or build.backend.is_compiled

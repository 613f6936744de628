"""Asking the engine while it is still being compiled."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar
from weakref import WeakKeyDictionary

from ...base import console
from ..search.running import Limits, Signal
from .builds import Build, build_for
from .linking import Backend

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

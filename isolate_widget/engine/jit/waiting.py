"""Asking the engine while it is still being compiled.

Both forms make the same search, so a question starts uncompiled, and starts again if the compiled
form is ready before the answer is.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar
from weakref import WeakKeyDictionary

from ...base import console
from ..search.running import Limits, Signal
from .builds import Backend, Build, build_for

Answer = TypeVar("Answer")
Question = Callable[[Backend, Limits], Answer]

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
    now, last = time.monotonic(), _explained_at.get(build)
    is_due = last is None or now - last > _REMINDER_SECONDS
    if is_due and build.is_compiling and console.may_speak.get():
        _explained_at[build] = now
        console.say(_COMPILING if last is None else _STILL_COMPILING)


def backend_for(size: tuple[int, int], cancelled: Signal | None = None) -> Backend:
    """The fastest backend for a board, after waiting for it until that is `cancelled`."""
    build = build_for(size)
    while not build.done.wait(_POLL_SECONDS) and not (cancelled and cancelled.is_set()):
        _explain(build)
    return build.backend


class _Overtaken:
    """The signal for an uncompiled search to stop. The thread that waits for it keeps asking."""

    def __init__(self, build: Build, cancelled: Signal) -> None:
        self._build, self._cancelled, self._began = build, cancelled, time.monotonic()
        self.has_happened = False

    def is_set(self) -> bool:
        build, spent = self._build, time.monotonic() - self._began
        if spent > _SILENT_SECONDS:
            _explain(build)
        is_loading = not build.is_compiling and spent > _BESIDE_LOADING
        self.has_happened |= build.done.is_set() or is_loading
        return self.has_happened or self._cancelled.is_set()


def in_full(size: tuple[int, int], question: Question[Answer], limits: Limits) -> Answer:
    """The compiled engine's answer. The time that passes before it is ready does not count."""
    build = build_for(size)
    while not build.done.is_set():
        overtaken = _Overtaken(build, limits.cancelled)
        answer = question(build.backend, replace(limits, seconds=None, cancelled=overtaken))
        if not overtaken.has_happened or limits.cancelled.is_set():
            return answer
        _finish_loading(build, limits.cancelled)
    return question(build.backend, limits)


def in_time(size: tuple[int, int], question: Question[Answer], limits: Limits) -> Answer:
    """The best answer that can be had within the limits. It waits only for the loading."""
    build = build_for(size)
    _finish_loading(build, limits.cancelled)
    _explain(build)
    return question(build.backend, limits)


def _finish_loading(build: Build, cancelled: Signal) -> None:
    while not (build.is_compiling or cancelled.is_set() or build.done.wait(_POLL_SECONDS)):
        pass


def will_be_compiled(size: tuple[int, int]) -> bool:
    build = build_for(size)
    return not build.done.is_set() or build.backend.is_compiled

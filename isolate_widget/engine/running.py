"""Running searches within limits, on threads where there are any."""

from __future__ import annotations

import itertools
import math
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import cache
from typing import TypeVar

from ..rules.errors import IsolateError
from ..rules.history import History
from ..rules.numbers import whole_number
from ..rules.words import quoted
from .backends import Backend, has_threads
from .core import layout
from .core.bits import Buffer
from .workspace import Workspace

Result = TypeVar("Result")

_POLL_SECONDS = 0.01
_WORK_PER_SECOND = 15_000_000
"""Roughly, for sizing tables."""
_LEAST_WORK = 50_000
"""Done even past the deadline, so that a pause of the whole process does not cause a blunder."""
_MAX_THREADS = 64
_MOST_ENTRIES = 2**20
_eras = itertools.count()


@cache
def _lasting_table(backend: Backend) -> Buffer:
    return backend.allocate(2 * _MOST_ENTRIES)


@dataclass(frozen=True)
class Limits:
    """A search ends at whichever of these comes first."""

    seconds: float | None = None
    nodes: int | None = None
    threads: int = 1
    cancelled: threading.Event = field(default_factory=threading.Event)

    def __post_init__(self) -> None:
        seconds = self.seconds
        if seconds is not None and not (isinstance(seconds, int | float) and seconds >= 0):
            raise IsolateError(f"seconds must be a number from 0, not {quoted(seconds)}.")
        if self.nodes is not None:
            whole_number(self.nodes, "nodes", least=1)
        whole_number(self.threads, "threads", least=1, most=_MAX_THREADS)


class Run:
    """The workspaces of one search, which share a table and a deadline."""

    def __init__(
        self,
        backend: Backend,
        history: History,
        limits: Limits,
        *,
        recall: object = None,
        entries: int = _MOST_ENTRIES,
    ) -> None:
        """With `recall`, the table is the one that lasts, and holds what earlier searches found.

        Searches share their findings if they have equal values of it, and the same rules and hero.
        """
        self.limits, self.began = limits, time.monotonic()
        self.seconds = math.inf if limits.seconds is None else limits.seconds
        work = min(limits.nodes or math.inf, self.seconds * _WORK_PER_SECOND, 2**30)
        self.scale = int(work if backend.is_compiled else min(work, 2**19))
        """About how much work there will be."""
        self._least_work = min(self.scale // 8, _LEAST_WORK) if backend.is_compiled else 0
        entries = min(max(self.scale // 16, 2**10), entries, _MOST_ENTRIES)
        lasting = recall is not None and backend.is_compiled
        table = (
            _lasting_table(backend)
            if lasting
            else backend.allocate(2 << (entries - 1).bit_length())
        )
        threads = limits.threads if backend.is_compiled else 1
        self.spaces = [Workspace(backend, history, table) for _ in range(threads)]
        if lasting:
            position, era = history.position, next(_eras) % 2**22
            game = position.size, tuple(position.seats.values()), position.rules, position.turn
            for space in self.spaces:
                space.memory[layout.SALT], space.memory[layout.ERA] = hash((recall, game)), era

    def on_all(self, task: Callable[[Workspace], Result], until: float = 1) -> Sequence[Result]:
        """Do the task in every workspace, until the first is done or this part of the limits is."""
        deadline = min(self.began + self.seconds * until, time.monotonic() + 1e9)
        for space in self.spaces:
            space.memory[layout.STOP] = int(self.limits.cancelled.is_set())
            space.memory[layout.DEADLINE] = int(deadline * 1e9)
            space.memory[layout.WORK_LIMIT] = int(min(self.limits.nodes or 2**62, 2**62) * until)
        if not has_threads():
            return [task(self.spaces[0])]
        # This thread only keeps the time, and so stays free to take a KeyboardInterrupt.
        with ThreadPoolExecutor(len(self.spaces), "isolate-search") as pool:
            try:
                results = [pool.submit(task, space) for space in self.spaces]
                while not results[0].done() and not self.limits.cancelled.is_set():
                    left = deadline - time.monotonic()
                    if left <= 0 and self.spaces[0].work >= self._least_work:
                        break
                    wait(results[:1], min(max(left, 0.001), _POLL_SECONDS))
            finally:
                for space in self.spaces:
                    space.memory[layout.STOP] = 1
        return [result.result() for result in results]

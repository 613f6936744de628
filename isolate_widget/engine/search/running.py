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
from typing import Protocol, TypeVar

from ...base.arguments import whole_number
from ...base.errors import IsolateError
from ...base.scheduler import has_threads
from ...base.words import quoted
from ...rules.history import History
from ..core.bits import Buffer
from ..endgames.files import tables_for
from ..jit.builds import Backend
from .workspace import Shared, Style, Workspace

Result = TypeVar("Result")

_POLL_SECONDS = 0.01
_WORK_PER_SECOND = 15_000_000
"""Roughly, for sizing tables."""
_LEAST_WORK = 50_000
"""Done even past the deadline, so that a pause of the whole process does not cause a blunder."""
_MAX_THREADS = 64
_MOST_ENTRIES = 2**20
_NO_TABLES = bytearray(8)
_PLAIN = Style()
_eras = itertools.count()


class Signal(Protocol):
    def is_set(self) -> bool: ...


@cache
def _lasting_table(backend: Backend) -> Buffer:
    return backend.allocate(2 * _MOST_ENTRIES)


@dataclass(frozen=True)
class Limits:
    """A search ends at whichever of these comes first."""

    seconds: float | None = None
    nodes: int | None = None
    threads: int = 1
    cancelled: Signal = field(default_factory=threading.Event)
    report_nodes: Callable[[int], object] = lambda nodes: None
    """It is told the nodes that each part of a search took."""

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
        style: Style = _PLAIN,
        *,
        knows_endgames: bool = True,
        recall: object = None,
        entries: int = _MOST_ENTRIES,
    ) -> None:
        """With `recall`, the table is the one that lasts, and holds what earlier searches found.

        Searches share their findings if they have equal values of it, and the same rules and hero.
        """
        position = history.position
        endgames = backend.view((knows_endgames and tables_for(position)) or _NO_TABLES)
        self.limits, self.began = limits, time.monotonic()
        self.seconds = math.inf if limits.seconds is None else limits.seconds
        timed = min(self.seconds * _WORK_PER_SECOND, 2**30 if backend.is_compiled else 2**19)
        self.scale = min(limits.nodes or int(timed), 2**30)
        """About how much work there will be."""
        self._least_work = (
            min(int(timed) // 8, self.scale // 8, _LEAST_WORK) if backend.is_compiled else 0
        )
        entries = min(max(self.scale // 16, 2**10), entries, _MOST_ENTRIES)
        if recall is not None and backend.is_compiled:
            game = position.size, tuple(position.seats.values()), position.rules, position.turn
            salt, era = hash((recall, game)), next(_eras) % 2**22
            shared = Shared(_lasting_table(backend), endgames, style, salt, era)
        else:
            shared = Shared(backend.allocate(2 << (entries - 1).bit_length()), endgames, style)
        threads = limits.threads if backend.is_compiled else 1
        self.spaces = [Workspace(backend, history, shared) for _ in range(threads)]

    def on_all(self, task: Callable[[Workspace], Result], until: float = 1) -> Sequence[Result]:
        """Do the task in every workspace, until the first is done or this part of the limits is."""
        return self._counted(self.spaces, task, until)

    def on_first(self, task: Callable[[Workspace], Result], until: float = 1) -> Result:
        """The same for a task that other threads cannot help with."""
        return self._counted(self.spaces[:1], task, until)[0]

    def _counted(
        self, spaces: list[Workspace], task: Callable[[Workspace], Result], until: float
    ) -> Sequence[Result]:
        before = sum(space.work for space in spaces)
        try:
            return self._on(spaces, task, until)
        finally:
            self.limits.report_nodes(sum(space.work for space in spaces) - before)

    def _on(
        self, spaces: list[Workspace], task: Callable[[Workspace], Result], until: float
    ) -> Sequence[Result]:
        deadline = min(self.began + self.seconds * until, time.monotonic() + 1e9)
        for space in spaces:
            space.allow(int(deadline * 1e9), int(min(self.limits.nodes or 2**62, 2**62) * until))
            if self.limits.cancelled.is_set():
                space.stop()
        if not has_threads():
            return [task(spaces[0])]
        # This thread only keeps the time, and so stays free to take a KeyboardInterrupt.
        with ThreadPoolExecutor(len(spaces), "isolate-search") as pool:
            try:
                results = [pool.submit(task, space) for space in spaces]
                while not results[0].done() and not self.limits.cancelled.is_set():
                    left = deadline - time.monotonic()
                    if left <= 0 and spaces[0].work >= self._least_work:
                        break
                    wait(results[:1], min(max(left, 0.001), _POLL_SECONDS))
            finally:
                for space in spaces:
                    space.stop()
        return [result.result() for result in results]

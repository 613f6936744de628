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
from ..core.primitives import Buffer
from ..endgames.files import tables_for
from ..jit.linking import Backend
from .workspace import UNLIMITED, Shared, Style, Workspace

T = TypeVar("T")

_POLL_SECONDS = 0.01
_NODES_PER_SECOND = 15_000_000
"""A rough speed, which serves only to size the table."""
_LEAST_NODES = 50_000
"""These are searched even past the deadline, so that a paused process does not blunder."""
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
    """What a search may use. It ends at whichever limit it meets first."""

    seconds: float | None = None
    nodes: int | None = None
    threads: int = 1
    cancelled: Signal = field(default_factory=threading.Event)
    report_nodes: Callable[[int], object] = lambda nodes: None
    """A function that is told how many nodes each part of a search took."""

    def __post_init__(self) -> None:
        seconds = self.seconds
        if seconds is not None and not (isinstance(seconds, int | float) and seconds >= 0):
            raise IsolateError(f"seconds must be a number from 0, not {quoted(seconds)}.")
        if self.nodes is not None:
            whole_number(self.nodes, "nodes", least=1)
        whole_number(self.threads, "threads", least=1, most=_MAX_THREADS)


class Run:
    """The workspaces of one search, which share a table and a deadline. Every search makes one."""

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
        """Set up a search, with a fresh table unless `recall` is given.

        With `recall`, it uses the table that lasts, and so finds what earlier searches found if
        they had an equal `recall` and the same rules and hero.
        """
        position = history.position
        tables = tables_for(position) if knows_endgames else None
        endgames = backend.view(tables or _NO_TABLES)
        self.limits = limits
        self.began = time.monotonic()
        self.seconds = math.inf if limits.seconds is None else limits.seconds
        most_nodes = 2**30 if backend.is_compiled else 2**19
        nodes_in_time = int(min(self.seconds * _NODES_PER_SECOND, most_nodes))
        self.scale = min(limits.nodes or nodes_in_time, 2**30)
        """About how many nodes the run will take."""
        least_nodes = min(nodes_in_time // 8, self.scale // 8, _LEAST_NODES)
        self._least_nodes = least_nodes if backend.is_compiled else 0
        if recall is not None and backend.is_compiled:
            game = position.size, tuple(position.seats.values()), position.rules, position.turn
            salt = hash((recall, game))
            era = next(_eras) % 2**22
            shared = Shared(_lasting_table(backend), endgames, style, salt, era)
        else:
            entries = min(max(self.scale // 16, 2**10), entries, _MOST_ENTRIES)
            shared = Shared(backend.allocate(2 << (entries - 1).bit_length()), endgames, style)
        threads = limits.threads if backend.is_compiled else 1
        self.spaces = [Workspace(backend, history, shared) for _ in range(threads)]

    def on_all(self, task: Callable[[Workspace], T], until: float = 1) -> Sequence[T]:
        """Do the task in every workspace, until the first ends or this part of the limits does."""
        return self._counted(self.spaces, task, until)

    def on_first(self, task: Callable[[Workspace], T], until: float = 1) -> T:
        """Do a task that other threads cannot help with, within this part of the limits."""
        return self._counted(self.spaces[:1], task, until)[0]

    def _counted(
        self, spaces: list[Workspace], task: Callable[[Workspace], T], until: float
    ) -> Sequence[T]:
        before = sum(space.nodes for space in spaces)
        try:
            return self._perform(spaces, task, until)
        finally:
            self.limits.report_nodes(sum(space.nodes for space in spaces) - before)

    def _perform(
        self, spaces: list[Workspace], task: Callable[[Workspace], T], until: float
    ) -> Sequence[T]:
        deadline = min(self.began + self.seconds * until, time.monotonic() + 1e9)
        nodes = int(min((self.limits.nodes or UNLIMITED) * until, UNLIMITED))
        for space in spaces:
            space.allow(int(deadline * 1e9), nodes)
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
                    if left <= 0 and spaces[0].nodes >= self._least_nodes:
                        break
                    wait(results[:1], min(max(left, 0.001), _POLL_SECONDS))
            finally:
                for space in spaces:
                    space.stop()
        return [result.result() for result in results]

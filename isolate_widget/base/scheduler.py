"""Work that is done later or in the background, and dropped once it is no longer wanted."""

from __future__ import annotations

import asyncio
import contextlib
import os
import threading
import time
from collections.abc import Callable
from functools import cache
from queue import Empty, SimpleQueue
from typing import NamedTuple

from .console import silently
from .locks import Callback, Lock, Result

_PAUSE = 0.005


class Timer(NamedTuple):
    due: float
    task: Callback
    cancelled: threading.Event


class Scheduler:
    """A scheduler with no threads, whose tasks run on the event loop or at `run_due`."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self.timers: list[Timer] = []
        self._alarm: asyncio.Handle | None = None

    def add(self, timer: Timer) -> None:
        self.timers.append(timer)
        self._set_alarm()

    def _set_alarm(self) -> None:
        """Have the event loop run the next task, after a pause in which clicks get through."""
        if self._alarm:
            self._alarm.cancel()
        if self.timers:
            wait = max(min(timer.due for timer in self.timers) - self.clock(), 0) + _PAUSE
            with contextlib.suppress(RuntimeError):
                self._alarm = asyncio.get_running_loop().call_later(wait, self._run_one)

    def _run_one(self) -> None:
        try:
            if timer := self._take_due():
                timer.task()
        finally:
            self._set_alarm()

    def run_due(self) -> None:
        while timer := self._take_due():
            timer.task()

    def idle(self) -> None:
        """Block for a moment, and let the work go on meanwhile."""
        self.run_due()
        time.sleep(0.002)

    def _take_due(self) -> Timer | None:
        wanted = (timer for timer in self.timers if not timer.cancelled.is_set())
        self.timers = sorted(wanted, key=lambda timer: timer.due)
        return self.timers.pop(0) if self.timers and self.timers[0].due <= self.clock() else None


class ThreadScheduler(Scheduler):
    """A scheduler in which one thread keeps the time, and each task has a worker at once.

    Workers are reused because ipykernel opens a socket for each thread that talks to the browser.
    They are daemons, unlike an executor's, so that a hung bot cannot keep Python from exiting.
    """

    def __init__(self) -> None:
        super().__init__()
        self._added: SimpleQueue[Timer] = SimpleQueue()
        self._tasks: SimpleQueue[Callback] = SimpleQueue()
        self._idle = threading.Semaphore(0)
        threading.Thread(target=self._keep_time, name="isolate-clock", daemon=True).start()

    def add(self, timer: Timer) -> None:
        self._added.put(timer)

    def run_due(self) -> None:
        """Do nothing, since the threads run each task when it is due."""

    def _keep_time(self) -> None:
        while True:
            with contextlib.suppress(Empty):
                wait = max(self.timers[0].due - self.clock(), 0) if self.timers else None
                self.timers.append(self._added.get(timeout=wait))
            while timer := self._take_due():
                self._tasks.put(timer.task)
                if not self._idle.acquire(blocking=False):
                    threading.Thread(target=self._serve, name="isolate-job", daemon=True).start()

    def _serve(self) -> None:
        while True:
            self._tasks.get()()
            self._idle.release()


@cache
def has_threads() -> bool:
    """Say whether threads can be started, which in a browser they cannot."""
    try:
        threading.Thread(target=int).start()
    except RuntimeError:
        return False
    return True


@cache
def shared() -> Scheduler:
    """Give the process's one scheduler."""
    return ThreadScheduler() if has_threads() else Scheduler()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=shared.cache_clear)


class Jobs:
    """The background work of one owner. Cancelling never waits, so any thread may do it."""

    def __init__(self, lock: Lock, report: Callable[[BaseException], None]) -> None:
        self._lock = lock
        self._report = report
        self.cancelled = threading.Event()
        self._has_ended = False

    def start(
        self,
        work: Callable[[threading.Event], Result],
        done: Callable[[Result], object],
        *,
        after: float = 0,
        not_before: float = 0,
    ) -> None:
        """Do the work with no lock `after` some seconds, and then `done` under the owner's lock."""
        if self._has_ended:
            return
        scheduler = shared()
        cancelled = self.cancelled
        began = scheduler.clock()

        def schedule(due: float, step: Callback) -> None:
            def task() -> None:
                try:
                    if not cancelled.is_set():
                        step()
                except BaseException as error:  # In a thread, it would appear nowhere.
                    self._report(error)

            scheduler.add(Timer(due, task, cancelled))

        def run() -> None:
            with silently():
                result = work(cancelled)
            schedule(
                began + not_before,
                lambda: self._lock.run(lambda: cancelled.is_set() or done(result)),
            )

        schedule(began + after, run)

    def later(self, seconds: float, action: Callback) -> None:
        self.start(lambda _: None, lambda _: action(), after=seconds)

    def cancel(self) -> None:
        cancelled = self.cancelled
        self.cancelled = threading.Event()
        cancelled.set()

    def end(self) -> None:
        """Cancel every job, and take no more."""
        self._has_ended = True
        self.cancelled.set()

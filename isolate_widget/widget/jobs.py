"""Work done in the background, whose result is dropped if it is no longer wanted."""

import asyncio
import queue
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from ..engine import backends
from ..engine.backends import Backend
from ..game.game import LOCK

Result = TypeVar("Result")


class _Workers:
    """As many threads as there are tasks at once.

    They are reused because ipykernel opens a socket for each thread that talks to the browser, and
    they are daemons, unlike an executor's, so that a hung bot cannot keep Python from exiting.
    """

    def __init__(self) -> None:
        self._tasks: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._idle = threading.Semaphore(0)

    def submit(self, task: Callable[[], None]) -> None:
        self._tasks.put(task)
        if not self._idle.acquire(blocking=False):
            threading.Thread(target=self._serve, name="isolate-job", daemon=True).start()

    def _serve(self) -> None:
        while True:
            self._tasks.get()()
            self._idle.release()


_workers = _Workers()


class Job(Generic[Result]):
    """Does `work` without the lock, and then `done` or `failed` with it, unless it was cancelled.

    The work starts `after` so many seconds, and `done` waits for `not_before` to pass.
    With no threads, it all runs on the event loop, or else when `finish` is called.
    """

    def __init__(
        self,
        work: Callable[[threading.Event], Result],
        done: Callable[[Result], None],
        failed: Callable[[BaseException], None],
        *,
        after: float = 0,
        not_before: float = 0,
    ) -> None:
        self._work, self._done, self._failed = work, done, failed
        self._cancelled = threading.Event()
        self._due = time.monotonic() + not_before
        if backends.has_threads():
            _workers.submit(partial(self._run, after))
            return
        try:
            asyncio.get_running_loop().call_later(max(after, not_before), self.finish)
        except RuntimeError:
            return

    def cancel(self) -> None:
        self._cancelled.set()

    def finish(self) -> None:
        """Where there are no threads, do the job now."""
        self._due = 0
        self._run(0)

    def _run(self, after: float) -> None:
        try:
            if self._is_cancelled_within(after):
                return
            result = self._work(self._cancelled)
            self._is_cancelled_within(self._due - time.monotonic())
            self._deliver(partial(self._done, result))
        except BaseException as error:  # In a thread, it would appear nowhere.
            self._deliver(partial(self._failed, error))

    def _is_cancelled_within(self, seconds: float) -> bool:
        return self._cancelled.wait(seconds) if seconds > 0 else self._cancelled.is_set()

    def _deliver(self, action: Callable[[], None]) -> None:
        with LOCK:
            if not self._cancelled.is_set():
                self._cancelled.set()
                try:
                    action()
                except Exception as error:
                    self._failed(error)


def backend_when_ready(size: tuple[int, int], cancelled: threading.Event) -> Backend:
    build = backends.build_for(size)
    while not build.done.is_set() and not cancelled.wait(0.02):
        pass
    return build.backend

"""Sending views no faster than Jupyter Server passes them on, since it drops the excess."""

import threading

from ..base import scheduler
from ..base.locks import Callback, Lock, defer, locked

_PER_SECOND = 100
_BURST = 50
_LEAST_WAIT = 0.03


class Throttle:
    """A limit for all boards. A view that must wait gives way to a later one, which is sent."""

    def __init__(self) -> None:
        self.lock = Lock()
        self._free_at = 0.0
        self._waiting: dict[Callback, None] = {}

    @locked
    def request(self, send: Callback) -> None:
        now = scheduler.shared().clock()
        if not self._waiting and self._free_at <= now + _BURST / _PER_SECOND:
            self._spend(now, send)
            return
        if not self._waiting:
            due = max(self._free_at - _BURST / _PER_SECOND, now + _LEAST_WAIT)
            scheduler.shared().add(scheduler.Timer(due, self._flush, threading.Event()))
        self._waiting[send] = None

    @locked
    def _flush(self) -> None:
        waiting = self._waiting
        self._waiting = {}
        self._spend(scheduler.shared().clock(), *waiting)

    def _spend(self, now: float, *sends: Callback) -> None:
        self._free_at = max(self._free_at, now) + len(sends) / _PER_SECOND
        defer(*sends)


shared = Throttle()

"""Locks that nobody's callback ever runs under, which is what keeps games free of deadlock."""

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import wraps
from typing import Any, TypeVar, cast

Result = TypeVar("Result")
Method = TypeVar("Method", bound=Callable[..., Any])
Callback = Callable[[], object]


class _Thread(threading.local):
    deferred: list[Callback] | None = None
    """None while the thread holds no lock."""


_thread = _Thread()


class Lock:
    """A reentrant lock, which is free again in the child of a fork.

    It is no context manager, since a KeyboardInterrupt could stop one between its steps.
    """

    def __init__(self) -> None:
        self._by_process: dict[int, threading.RLock] = {}

    def run(self, action: Callable[[], Result]) -> Result:
        """Do the action under the lock. Releasing a thread's last lock makes its deferred calls."""
        lock = self._by_process.setdefault(os.getpid(), threading.RLock())
        if _thread.deferred is not None:
            with lock:
                return action()
        deferred: list[Callback] = []
        try:
            _thread.deferred = deferred
            with lock:
                return action()
        finally:
            _thread.deferred = None
            call_all(deferred)


def locked(method: Method) -> Method:
    """Make a method run under its object's `lock`."""

    @wraps(method)
    def run(self: Any, *arguments: Any, **options: Any) -> Any:
        return self.lock.run(lambda: method(self, *arguments, **options))

    return cast(Method, run)


def holds_a_lock() -> bool:
    """Say whether this thread holds a lock, under which nothing slow may be done."""
    return _thread.deferred is not None


def defer(*callbacks: Callback) -> None:
    """Make these calls as soon as this thread holds no lock."""
    if _thread.deferred is None:
        call_all(callbacks)
    else:
        _thread.deferred += callbacks


def defer_first(callback: Callback) -> None:
    """Make this call as soon as this thread holds no lock, ahead of those that are waiting."""
    if _thread.deferred is None:
        callback()
    else:
        _thread.deferred.insert(0, callback)


def call_all(callbacks: Sequence[Callback]) -> None:
    """Make every call in order, even if one of them raises."""
    with ExitStack() as calls:
        for callback in reversed(callbacks):
            calls.callback(callback)

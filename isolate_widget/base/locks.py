"""Locks that guard a swap of state and nothing else.

No search, file or user's function runs under one. Code that holds a lock has two ways to get such
work done: `defer` it until the lock is free, or be a generator of `Steps` and yield it.
"""

import os
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from functools import wraps
from typing import Any, TypeVar, cast

Result = TypeVar("Result")
Method = TypeVar("Method", bound=Callable[..., Any])
Callback = Callable[[], object]
Steps = Generator[Callback, Any, Result]
"""Code that runs under a lock, and yields each slow function to get that function's result."""


class _ThreadState(threading.local):
    deferred: list[Callback] | None = None
    """The calls that wait for this thread's locks to be free, or None while it holds none."""


_thread = _ThreadState()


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

    def run_steps(self, steps: Steps[Result]) -> Result:
        """Run a generator under the lock, and release that for each function that it yields."""
        outcome: Future[object] = outcome_of(lambda: None)

        def advance() -> Callback:
            if error := outcome.exception():
                return steps.throw(error)
            return steps.send(outcome.result())

        try:
            while True:
                outcome = outcome_of(self.run(advance))
        except StopIteration as end:
            return cast(Result, end.value)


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


def outcome_of(work: Callable[[], Result]) -> Future[Result]:
    """Do some work, and keep its result or its error to be taken up later."""
    outcome: Future[Result] = Future()
    try:
        outcome.set_result(work())
    except BaseException as error:
        outcome.set_exception(error)
    return outcome

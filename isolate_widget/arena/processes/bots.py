"""Calling a user's bot: its time limit, its random seed, and its errors as its author sees them."""

from __future__ import annotations

import ctypes
import importlib
import linecache
import random
import re
import sys
import threading
import time
import traceback
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from functools import cache
from itertools import dropwhile
from pathlib import Path
from types import FrameType, ModuleType

from ...base.errors import IllegalMoveError, NotationError
from ...base.scheduler import has_threads
from ...engine.levels import Bot
from ...rules.move import Move, as_move
from ...rules.position import Position

_STOP_ATTEMPTS = 10
_STOP_SECONDS = 0.02
_POLL_SECONDS = 0.1
_ONE_GAME_AT_A_TIME = threading.RLock()
"""Games in one process share the global random generators, so they take turns."""
_PACKAGE = Path(__file__).parents[2]
_THREADING_FILES = {"threading.py", "_base.py"}
_FRAME_WITHOUT_SOURCE = re.compile(r'^  File "(.+)", line (\d+), in .*\n(?!    )', re.MULTILINE)


def ask(bot: Bot, position: Position, seconds: float | None) -> Move:
    """Return a bot's move. Anything but a legal move in time raises an error."""
    answer = bot(position) if seconds is None else _answer_within(bot, position, seconds)
    if answer is None:
        raise NotationError("The bot returned None, not a move. Is a `return` missing?")
    move = as_move(answer)
    try:
        return position.preview(move).move
    except IllegalMoveError as error:
        raise IllegalMoveError(f"{error} The bot played {move}.") from None


def too_slow(seconds: float) -> TimeoutError:
    return TimeoutError(f"The bot took longer than {seconds:g} s.")


def _answer_within(bot: Bot, position: Position, seconds: float) -> object:
    """Call the bot on a thread of its own, and stop that thread if the time runs out."""
    answer: Future[object] = Future()

    def think() -> None:
        try:
            answer.set_result(bot(position))
        except BaseException as error:
            if not answer.done():
                answer.set_exception(error)

    deadline = time.monotonic() + seconds
    thread = threading.Thread(target=think, daemon=True)
    try:
        if has_threads():
            thread.start()
        else:
            think()
        # If `join` were interrupted, Python could take the running thread for dead.
        while not answer.done() and time.monotonic() < deadline:
            wait([answer], min(deadline - time.monotonic(), _POLL_SECONDS))
        if answer.done() and time.monotonic() <= deadline:
            return answer.result()
        frame = sys._current_frames().get(thread.ident or 0)
        place = TimeoutError(f"It had got to:\n{_stack_text(frame)}") if frame else None
        raise too_slow(seconds) from place
    finally:
        if not answer.done():
            _stop(thread)
        elif thread.ident:
            thread.join()


def _stop(thread: threading.Thread) -> None:
    """Raise SystemExit at a thread's next line of Python, repeatedly in case it is caught."""
    for _ in range(_STOP_ATTEMPTS):
        if not thread.is_alive():
            return
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit)
        )
        thread.join(_STOP_SECONDS)


@cache
def numpy_random() -> ModuleType | None:
    """Import `numpy.random` if it exists, so that it is seeded before a bot can import it."""
    try:
        return importlib.import_module("numpy.random")
    except ImportError:
        return None


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed Python's global generator and NumPy's, and put them back afterwards."""
    numpy = numpy_random()
    with _ONE_GAME_AT_A_TIME:
        state = random.getstate()
        numpy_state = numpy.get_state() if numpy else None
        try:
            random.seed(f"bots {seed}")
            if numpy:
                numpy.seed(seed % 2**32)
            yield
        finally:
            random.setstate(state)
            if numpy:
                numpy.set_state(numpy_state)


def reason_text(error: BaseException) -> str:
    """Return an error's type and message, even if its `__str__` fails."""
    return f"{type(error).__name__}: {traceback.TracebackException.from_exception(error)}"


def traceback_text(error: BaseException) -> str:
    """Return an error's traceback, starting at the bot's own code."""
    described = traceback.TracebackException.from_exception(error)
    described.stack = _bots_frames(described.stack)
    return "".join(described.format())


def _stack_text(frame: FrameType) -> str:
    return "".join(_bots_frames(traceback.extract_stack(frame)).format())


def with_source(text: str) -> str:
    """Add to a traceback the lines of a notebook's cells, which a worker cannot read."""

    def completed(frame: re.Match[str]) -> str:
        line = linecache.getline(frame[1], int(frame[2])).strip()
        return f"{frame[0]}    {line}\n" if line else frame[0]

    return _FRAME_WITHOUT_SOURCE.sub(completed, text)


def _bots_frames(frames: Iterable[traceback.FrameSummary]) -> traceback.StackSummary:
    """Drop the leading frames that belong to this package or to Python's threads."""

    def is_machinery(frame: traceback.FrameSummary) -> bool:
        path = Path(frame.filename)
        return path.is_relative_to(_PACKAGE) or path.name in _THREADING_FILES

    kept = list(dropwhile(is_machinery, frames))
    return traceback.StackSummary.from_list(kept)

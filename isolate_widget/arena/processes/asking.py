"""Asking a bot for a move, within a time limit."""

from __future__ import annotations

import ctypes
import sys
import threading
import time
from concurrent.futures import Future, wait

from ...base.errors import IllegalMoveError, NotationError
from ...base.scheduler import has_threads
from ...engine.levels import Bot
from ...rules.move import Move, as_move
from ...rules.position import Position
from .tracebacks import stack_text

_STOP_ATTEMPTS = 10
_STOP_SECONDS = 0.02
_POLL_SECONDS = 0.1


def ask(bot: Bot, position: Position, seconds: float | None) -> Move:
    """The bot's move. Anything but a legal move in time is an error."""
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
    answer: Future[object] = Future()

    def think() -> None:
        try:
            answer.set_result(bot(position))
        except BaseException as error:
            if not answer.done():
                answer.set_exception(error)

    deadline, thread = time.monotonic() + seconds, threading.Thread(target=think, daemon=True)
    try:
        if has_threads():
            thread.start()
        else:
            think()
        # Not `join`, after an interrupt of which Python may take a running thread for dead.
        while not answer.done() and (left := deadline - time.monotonic()) > 0:
            wait([answer], min(left, _POLL_SECONDS))
        if answer.done() and time.monotonic() <= deadline:
            return answer.result()
        frame = sys._current_frames().get(thread.ident or 0)
        place = TimeoutError(f"It had got to:\n{stack_text(frame)}") if frame else None
        raise too_slow(seconds) from place
    finally:
        if not answer.done():
            _stop(thread)
        elif thread.ident:
            thread.join()


def _stop(thread: threading.Thread) -> None:
    """It takes effect at the thread's next line of Python, and is repeated in case it is caught."""
    for _ in range(_STOP_ATTEMPTS):
        if not thread.is_alive():
            return
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit)
        )
        thread.join(_STOP_SECONDS)

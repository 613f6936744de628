"""One game of a match, which may be played in another process."""

from __future__ import annotations

import ctypes
import random
import sys
import threading
import time
import traceback
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass

from ..engine.backends import backend_for, has_threads
from ..engine.levels import Bot, Player
from ..engine.player import best_move
from ..game.game import Game
from ..rules.move import as_move
from ..rules.position import Position
from . import seeding


@dataclass(frozen=True)
class Report:
    """How a game went, in a form that is cheap to send back."""

    moves: str
    forfeiter: int | None = None
    reason: str = ""
    traceback: str = ""


def play_pickled(players: bytes, start: Position, seed: int, seconds: float | None) -> Report:
    """Each game gets fresh copies of the bots, wherever it runs."""
    return play(seeding.unpack(players), start, seed, seconds)


def play(players: Sequence[Player], start: Position, seed: int, seconds: float | None) -> Report:
    game, rng = Game(start), random.Random(seed)
    if any(isinstance(player, str) for player in players):
        backend_for(start.size)
    with seeding.seeded(seed):
        while not game.outcome:
            seat = game.position.turn
            player = players[seat - 1]
            if isinstance(player, str):
                game.play(best_move(game, player, seconds=seconds, seed=rng.getrandbits(32)))
                continue
            try:
                game.play(as_move(_answer(player, game.position, seconds)))
            except (Exception, SystemExit) as error:
                reason = f"{type(error).__name__}: {error}"
                return Report(str(game.moves), seat, reason, traceback.format_exc())
    return Report(str(game.moves))


def _answer(bot: Bot, position: Position, seconds: float | None) -> object:
    if seconds is None:
        return bot(position)
    answer: Future[object] = Future()

    def ask() -> None:
        seeding.playing.add(threading.get_ident())
        try:
            answer.set_result(bot(position))
        except BaseException as error:
            answer.set_exception(error)

    began, thread = time.monotonic(), threading.Thread(target=ask, daemon=True)
    if has_threads():
        thread.start()
        thread.join(seconds)
    else:
        ask()
    if answer.done() and time.monotonic() - began <= seconds:
        return answer.result()
    frame = sys._current_frames().get(thread.ident or 0)
    error = TimeoutError(f"The bot took longer than {seconds:g} s.")
    if frame:
        error.__cause__ = TimeoutError("It had got to:\n" + "".join(traceback.format_stack(frame)))
        # The only way to stop a thread: it takes effect at the bot's next line of Python.
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit)
        )
        thread.join(0.1)
    raise error

"""Playing a game in a worker: a child process that a bot may kill, and that can be killed.

An executor's task only watches over its worker. So no bot can break the executor, and the task
knows whose move it was. `multiprocessing` will not do, because Dask's processes may not use it.

The parent's side starts at `play_in_worker`, and the child's at `serve`.
"""

from __future__ import annotations

import io
import marshal
import math
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue
from types import CodeType
from typing import IO, Any, NamedTuple

from ...base.errors import IsolateError
from ...engine.levels import Player
from .bots import numpy_random, reason_text, too_slow
from .fixture import Fixture, GameReport

SHOWN_LINES = 10
"""How many of the lines that a bot prints are shown."""
_MOST_PRINTED = 10_000
"""How many printed characters a worker sends with one update."""
_POLL_SECONDS = 0.05
_GRACE_SECONDS = 1.0
"""How long past the limit a worker has to report a slow bot, before it is killed."""
_IDLE_SECONDS = 3.0
# The two pipes are set aside before anything can print to them or read from them.
_PROGRAM = f"""
import os, sys
pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
sys.path[:] = sys.argv[1:]
del sys.argv[1:]
from {__name__} import serve
serve(*pipes)
"""

_idle: dict[_WorkerProcess, Path] = {}
"""The workers that wait for another game, with their match's stop file. To claim one, pop it."""


class _WorkerUpdate(NamedTuple):
    """A worker's message about the game that it is playing."""

    printed: str
    """What was printed since the last message."""
    moves: str = ""
    asked: int | None = None
    """The seat of the bot that is now thinking, if one is."""
    ending: GameReport | BaseException | None = None
    has_stray_threads: bool = False


def play_in_worker(fixture: Fixture, players: bytes, stop_file: Path) -> GameReport | None:
    """Play a game with packed players. Return None if it is interrupted.

    A match interrupts all its games by creating its `stop_file`.
    """
    if os.path.exists(stop_file):
        return None
    worker = _take_idle(stop_file) or _WorkerProcess()
    try:
        return worker.play(fixture, players, stop_file)
    finally:
        if worker.is_reusable:
            worker.rest(stop_file)
        else:
            worker.kill()


def dismiss(stop_file: Path) -> None:
    """End a match's idle workers. Those of an executor's other processes end when they time out."""
    while worker := _take_idle(stop_file):
        worker.kill()


def _take_idle(stop_file: Path) -> _WorkerProcess | None:
    """Claim a live worker that waits for another game of this match, if there is one."""
    for worker, match in _idle.copy().items():
        if match == stop_file and _idle.pop(worker, None) is not None:
            worker.timeout.cancel()
            if worker.is_alive():
                return worker
            worker.kill()
    return None


class _WorkerProcess:
    """The parent's handle on one worker."""

    timeout: threading.Timer

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # A fixed hash seed makes a bot meet the members of a set in the same order each time.
            env={"PYTHONHASHSEED": "0", **os.environ},
            start_new_session=True,
        )
        assert self._process.stdin
        self._jobs = self._process.stdin
        self.is_reusable = False
        self._updates: SimpleQueue[_WorkerUpdate] = SimpleQueue()
        pipe = self._process.stdout
        threading.Thread(target=_forward, args=(pipe, self._updates), daemon=True).start()

    def play(self, fixture: Fixture, players: bytes, stop_file: Path) -> GameReport | None:
        """Send the worker a game, and follow it until it ends, dies or runs out of time."""
        self.is_reusable = False
        _send(self._jobs, (fixture, players))
        limit = math.inf if fixture.seconds is None else fixture.seconds
        printed: defaultdict[int, str] = defaultdict(str)
        moves = ""
        seat = 0  # The seat of the bot that was asked last, or 0 before any was.
        deadline = math.inf
        report: GameReport | None = None
        while not report:
            if os.path.exists(stop_file):
                return None
            was_alive = self.is_alive()
            try:
                update = self._updates.get(timeout=_POLL_SECONDS)
            except Empty:
                if not was_alive:
                    report = self._death(moves, seat)
                elif time.monotonic() > deadline:
                    report = GameReport(moves, seat, reason_text(too_slow(limit)))
                continue
            if printed[seat].count("\n") <= SHOWN_LINES:
                printed[seat] += update.printed
            if isinstance(update.ending, KeyboardInterrupt):
                return None
            if isinstance(update.ending, BaseException):
                raise update.ending
            report = update.ending
            moves = update.moves
            if update.asked:
                seat = update.asked
                deadline = time.monotonic() + limit + _GRACE_SECONDS
            else:
                deadline = math.inf
            self.is_reusable = report is not None and not update.has_stray_threads
        lines = [
            (who, line)
            for who, text in printed.items()
            for line in text.splitlines()[: SHOWN_LINES + 1]
            if who
        ]
        return replace(report, printed=tuple(lines))

    def _death(self, moves: str, seat: int) -> GameReport:
        """Report the worker's death as a forfeit by the bot that was asked last."""
        code = self._process.returncode
        how = f"exit code {code}" if code >= 0 else f"signal {-code}, {signal.strsignal(-code)}"
        if not seat:
            raise IsolateError(f"A worker ended before any bot moved ({how}): try workers=1.")
        return GameReport(moves, seat, f"The bot's process ended ({how}).")

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def rest(self, stop_file: Path) -> None:
        """Offer the worker for another game of its match, and end it if none comes soon."""

        def expire() -> None:
            if _idle.pop(self, None) is not None:
                self.kill()

        # Once the worker is among the idle, another thread may claim it and replace `self.timeout`.
        timeout = threading.Timer(_IDLE_SECONDS, expire)
        timeout.daemon = True
        self.timeout = timeout
        _idle[self] = stop_file
        timeout.start()

    def kill(self) -> None:
        _kill_with_children(self._process.pid)
        self._process.wait()
        with suppress(OSError):
            self._jobs.close()


class _CapturedOutput(io.StringIO):
    """A worker's `sys.stdout`, which keeps a limited amount of text until it is taken."""

    def write(self, text: str) -> int:
        super().write(text[: _MOST_PRINTED - self.tell()])
        return len(text)

    def take(self) -> str:
        text = self.getvalue()
        self.seek(0)
        self.truncate()
        return text


def serve(inbound: IO[bytes], outbound: IO[bytes]) -> None:
    """Play each game that the parent sends, and tell it of every bot's move. A worker runs this."""
    jobs: SimpleQueue[tuple[Fixture, bytes]] = SimpleQueue()
    printed = _CapturedOutput()
    sys.stdout = printed

    def listen() -> None:
        """Queue the parent's games, and end this process with the parent, even in mid-move."""
        _forward(inbound, jobs)
        _kill_with_children(os.getpid())

    def tell(*facts: Any, **more: Any) -> None:
        _send(outbound, _WorkerUpdate(printed.take(), *facts, **more))

    threading.Thread(target=listen, daemon=True).start()
    while True:
        fixture, players = jobs.get()
        try:
            report = fixture.play(_unpack(players), tell)
        except (IsolateError, KeyboardInterrupt) as error:
            tell(ending=error)
        else:
            tell(ending=report, has_stray_threads=threading.active_count() > 2)


def _send(pipe: IO[bytes], message: object) -> None:
    """Write a message to a pipe. A broken pipe is ignored, since its reader will notice."""
    with suppress(OSError):
        pipe.write(pickle.dumps(message))
        pipe.flush()


def _forward(pipe: IO[bytes], messages: SimpleQueue[Any]) -> None:
    """Put the pipe's messages in the queue, until it closes."""
    with pipe, suppress(EOFError, pickle.UnpicklingError):
        while True:
            messages.put(pickle.load(pipe))


def _kill_with_children(worker: int) -> None:
    """Kill a worker and, where there are process groups, every process that it started."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(worker, signal.SIGTERM)
        else:
            os.killpg(worker, signal.SIGKILL)


@cache
def _generators() -> list[object]:
    """List the global generators behind the functions of `random` and `numpy.random`."""
    modules: list[Any] = [random, numpy_random()]
    return [module.random.__self__ for module in modules if module]


def pack(players: Mapping[str, Player]) -> bytes:
    """Pickle players for a worker, so that they will use its global random generators.

    After `from random import choice`, a plain pickle would carry a copy of the generator, which the
    worker could not seed.
    """
    import cloudpickle

    numbers = {id(generator): number for number, generator in enumerate(_generators())}

    class Packer(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, value: object) -> int | None:
            return numbers.get(id(value))

        def reducer_override(self, value: object) -> object:
            """Keep the name of the code's file for tracebacks. cloudpickle would drop it."""
            if isinstance(value, CodeType):
                return marshal.loads, (marshal.dumps(value),)
            return super().reducer_override(value)

    out = io.BytesIO()
    Packer(out).dump(players)
    return out.getvalue()


class _Unpacker(pickle.Unpickler):
    def persistent_load(self, number: int) -> object:
        return _generators()[number]


def _unpack(players: bytes) -> Any:
    try:
        return _Unpacker(io.BytesIO(players)).load()
    except Exception as error:
        raise IsolateError(
            f"A bot cannot be loaded in another process ({reason_text(error)}): pass workers=1."
        ) from None

"""Playing a game in a process of its own, which a bot may kill and which can be killed.

An executor's task only watches over such a worker. So no bot can break the executor, and the task
knows whose move it was. `multiprocessing` will not do, because Dask's processes may not use it.
"""

from __future__ import annotations

import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from queue import Empty, SimpleQueue

from ...base.errors import IsolateError
from .asking import too_slow
from .fixture import Fixture, GameReport
from .serving import Update, forward, kill_with_children, send
from .tracebacks import reason_text

SHOWN_LINES = 10
"""How much of what a bot prints is shown."""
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
from {__package__}.serving import serve
serve(*pipes)
"""

_idle: dict[_Worker, Path] = {}
"""The workers that wait for another game of their match. Whoever pops one has it."""


def play_in_worker(fixture: Fixture, players: bytes, stop_file: Path) -> GameReport | None:
    """None if the game is interrupted, as it is once the match's `stop_file` exists."""
    if os.path.exists(stop_file):
        return None
    worker = _take_idle(stop_file) or _Worker()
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


def _take_idle(stop_file: Path) -> _Worker | None:
    for worker, match in _idle.copy().items():
        if match == stop_file and _idle.pop(worker, None) is not None:
            worker.timeout.cancel()
            if worker.is_alive():
                return worker
            worker.kill()
    return None


class _Worker:
    timeout: threading.Timer

    def __init__(self) -> None:
        self._process = process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # So that a bot that loops over a set meets its members in the same order each time.
            env={"PYTHONHASHSEED": "0", **os.environ},
            start_new_session=True,
        )
        assert process.stdin
        self._jobs, self.is_reusable = process.stdin, False
        self._updates: SimpleQueue[Update] = SimpleQueue()
        threading.Thread(target=forward, args=(process.stdout, self._updates), daemon=True).start()

    def play(self, fixture: Fixture, players: bytes, stop_file: Path) -> GameReport | None:
        self.is_reusable = False
        send(self._jobs, (fixture, players))
        limit = math.inf if fixture.seconds is None else fixture.seconds
        printed: defaultdict[int, str] = defaultdict(str)
        moves, seat, deadline = "", 0, math.inf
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
            report, moves, seat = update.ending, update.moves, update.asked or seat
            deadline = time.monotonic() + limit + _GRACE_SECONDS if update.asked else math.inf
            self.is_reusable = report is not None and not update.has_stray_threads
        lines = [
            (who, line)
            for who, text in printed.items()
            for line in text.splitlines()[: SHOWN_LINES + 1]
            if who
        ]
        return replace(report, printed=tuple(lines))

    def _death(self, moves: str, seat: int) -> GameReport:
        """The bot that was asked last is to blame."""
        code = self._process.returncode
        how = f"exit code {code}" if code >= 0 else f"signal {-code}, {signal.strsignal(-code)}"
        if not seat:
            raise IsolateError(f"A worker ended before any bot moved ({how}): try workers=1.")
        return GameReport(moves, seat, f"The bot's process ended ({how}).")

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def rest(self, stop_file: Path) -> None:
        def expire() -> None:
            if _idle.pop(self, None) is not None:
                self.kill()

        timeout = threading.Timer(_IDLE_SECONDS, expire)
        timeout.daemon, self.timeout = True, timeout
        _idle[self] = stop_file
        timeout.start()

    def kill(self) -> None:
        kill_with_children(self._process.pid)
        self._process.wait()
        with suppress(OSError):
            self._jobs.close()

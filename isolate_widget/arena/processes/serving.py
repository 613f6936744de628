"""What a worker's process runs: it plays the games that it is sent, and tells of each move."""

from __future__ import annotations

import io
import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, NamedTuple

from ...base.errors import IsolateError
from . import seeding
from .fixture import Fixture, GameReport
from .tracebacks import reason_text

_MOST_PRINTED = 10_000


class Update(NamedTuple):
    """A worker's message about the game in hand."""

    printed: str
    """Since the last message."""
    moves: str = ""
    asked: int | None = None
    """The seat of a bot that is thinking."""
    ending: GameReport | BaseException | None = None
    has_stray_threads: bool = False


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: _MOST_PRINTED - self.tell()])
        return len(text)

    def take(self) -> str:
        text = self.getvalue()
        self.truncate(self.seek(0))
        return text


def serve(inbound: IO[bytes], outbound: IO[bytes]) -> None:
    jobs: SimpleQueue[tuple[Fixture, bytes]] = SimpleQueue()
    sys.stdout = printed = _Printed()

    def listen() -> None:
        """On a thread, so that the process ends with its parent even while a bot is thinking."""
        forward(inbound, jobs)
        kill_with_children(os.getpid())

    def tell(*facts: Any, **more: Any) -> None:
        send(outbound, Update(printed.take(), *facts, **more))

    threading.Thread(target=listen, daemon=True).start()
    while True:
        fixture, players = jobs.get()
        try:
            report = fixture.play(_unpacked(players), tell)
        except (IsolateError, KeyboardInterrupt) as error:
            tell(ending=error)
        else:
            tell(ending=report, has_stray_threads=threading.active_count() > 2)


def _unpacked(players: bytes) -> Any:
    try:
        return seeding.unpack(players)
    except Exception as error:
        raise IsolateError(
            f"A bot cannot be loaded in another process ({reason_text(error)}): pass workers=1."
        ) from None


def send(pipe: IO[bytes], message: object) -> None:
    """If the other end has gone, whoever reads from it finds that out."""
    with suppress(OSError):
        pipe.write(pickle.dumps(message))
        pipe.flush()


def forward(pipe: IO[bytes], messages: SimpleQueue[Any]) -> None:
    """Put the pipe's messages in the queue, until it closes."""
    with pipe, suppress(EOFError, pickle.UnpicklingError):
        while True:
            messages.put(pickle.load(pipe))


def kill_with_children(worker: int) -> None:
    """Where there are process groups, a worker leads its own."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(worker, signal.SIGTERM)
        else:
            os.killpg(worker, signal.SIGKILL)

"""The files of the recent games.

A file is never changed. Each save writes a new one and then removes the one that it succeeds, so
two kernels need no lock: if both go on with a game, each ends up with a file of its own.
"""

import bisect
import os
import re
import time
from contextlib import suppress
from pathlib import Path

from ...game.datafolder import games_folder
from ...game.files import write_atomically

FILE_NAME = re.compile(r"\d{20}-\w*-\w+\.isolate")
"""A rank, a cell and a key. The rank is the time in nanoseconds, or else just above the last."""


class GameFolder:
    """The folder and a list of its files, which is made again when something else changes it."""

    def __init__(self) -> None:
        self._names: list[str] = []
        self._listed: object = None

    def names(self, *, afresh: bool = False) -> list[str]:
        """List the games' files, oldest first. Any other file in the folder is left alone."""
        state = self._state()
        if afresh or state != self._listed:
            self._names = []
            with suppress(OSError):
                found = os.listdir(state[0]) if state else []
                self._names = sorted(name for name in found if FILE_NAME.fullmatch(name))
            self._listed = state
        return self._names

    def read(self, name: str) -> bytes:
        """Read a file, which is empty if another kernel has just removed it."""
        with suppress(OSError):
            if home := games_folder():
                return (home / name).read_bytes()
        return b""

    def seconds(self, name: str) -> float:
        """Say when a game was saved. A rank can lie in the future, and a file can be copied."""
        times = [int(name[:20]) / 1e9, time.time()]
        with suppress(OSError):
            if home := games_folder():
                times.append((home / name).stat().st_mtime)
        return min(times)

    def write(self, name: str, text: str) -> None:
        if home := games_folder():
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            names = self.names()
            write_atomically(home / name, text)
            bisect.insort(names, name)
            self._listed = self._state()

    def remove(self, name: str) -> None:
        if home := games_folder():
            names = self.names()
            (home / name).unlink(missing_ok=True)
            del names[bisect.bisect_left(names, name) : bisect.bisect_right(names, name)]
            self._listed = self._state()

    def _state(self) -> tuple[Path, int] | None:
        with suppress(OSError):
            if home := games_folder():
                return home, home.stat().st_mtime_ns
        return None

"""The files of the recent games.

A file is never changed. Each save writes a new one and then removes the one that it succeeds, so
two kernels need no lock: if both go on with a game, each ends up with a file of its own. Any
other file in the folder is left alone.
"""

import bisect
import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ...base.files import write_atomically
from ...base.locks import Lock
from ...base.storage import games_folder

FILE_NAME = re.compile(r"\d{20}-\w*-\w+\.isolate")
"""A rank, a cell and a key. The rank is the time in nanoseconds, or else just above the last."""


class GameFolder:
    """The folder and a list of its files, which is made again when something else changes it."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._names: list[str] = []
        self._listed: object = None

    @property
    def newest_known(self) -> str:
        """Give the newest file's name as of the last listing, without touching the folder."""
        return next((name for name in reversed(self._names) if FILE_NAME.fullmatch(name)), "")

    def check(self) -> None:
        """Raise the reason why the folder cannot be listed, unless it is just not there yet."""
        with suppress(FileNotFoundError):
            if home := games_folder():
                os.scandir(home).close()

    def names(self, part: str = "") -> Iterator[str]:
        """List the games' files that have this in their names, newest first."""
        names = self._listing()
        # One search of all the names together is ten times as fast as a search of each.
        if part and part not in "/".join(names):
            return iter(())
        return (name for name in names[::-1] if part in name and FILE_NAME.fullmatch(name))

    def forget(self) -> None:
        """Have the folder listed again, since a coarse clock can hide another kernel's change."""
        self._listed = None

    def _listing(self) -> list[str]:
        state = self._state()
        if not state or state != self._listed:
            names: list[str] = []
            with suppress(OSError):
                names = sorted(os.listdir(state[0])) if state else []
            self._names = names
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
            self._listing()
            write_atomically(home / name, text)
            self._note_own_change(name, [name])

    def remove(self, name: str) -> None:
        if home := games_folder():
            self._listing()
            (home / name).unlink(missing_ok=True)
            self._note_own_change(name, [])

    def _note_own_change(self, name: str, now: list[str]) -> None:
        """Put a file into the list or take it out, which saves listing the folder again."""

        def swap() -> None:
            names = self._names
            names[bisect.bisect_left(names, name) : bisect.bisect_right(names, name)] = now

        self._lock.run(swap)
        self._listed = self._state()

    def _state(self) -> tuple[Path, int] | None:
        with suppress(OSError):
            if home := games_folder():
                return home, home.stat().st_mtime_ns
        return None

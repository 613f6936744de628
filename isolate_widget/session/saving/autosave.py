"""Keeping a board's game in the one file that a script names."""

from __future__ import annotations

import datetime
import itertools
from contextlib import suppress
from functools import partial
from pathlib import Path
from weakref import WeakValueDictionary

from ...base.errors import IsolateError
from ...base.files import PathLike, as_path, exclusively, write_atomically
from ...base.locks import Lock, defer, locked
from . import retries
from .stored import StoredGame, is_unplayed

_by_path: WeakValueDictionary[Path, Autosave] = WeakValueDictionary()


def autosave_at(path: PathLike) -> Autosave:
    """Find the `Autosave` of a file. All the boards of a kernel that name the file share it."""
    file = as_path(path)
    if not file.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {file.parent} to save the game in.")
    return _by_path.setdefault(file, Autosave(file))


class Autosave:
    """A file that holds one game. Whatever else is found in it is set aside, never lost."""

    def __init__(self, path: Path) -> None:
        self.lock = Lock()
        self.path = path
        self.contents = path.name
        self.writer: object = None
        """The board whose game is saved here, which is the newest."""
        self.remark: str | None = None
        """Where another program's version of the file was put, if there has been one."""
        self._unsaved: dict[int, StoredGame] = {}
        """The games that wait to be written, by serial, oldest first."""
        self._saved: StoredGame | None = None
        self._content = b""

    def latest(self) -> StoredGame | None:
        """Read the game to resume, which is in the file unless a save is still waiting."""
        if waiting := self._waiting():
            return waiting[-1]
        content = self._on_disk()
        try:
            self._saved = StoredGame.read(content) if content else None
        except IsolateError as error:
            lead = f"{self.path.name} cannot be resumed, and was left alone."
            raise type(error)(f"{lead} {error}") from None
        self._content = content
        return self._saved

    @locked
    def take_over(self, writer: object, resumed: StoredGame | None) -> None:
        """Save another board's games from now on. One that it resumed waits for a change."""
        self.writer = writer
        self.remark = None
        if resumed and not self._unsaved:
            self._saved = resumed

    @locked
    def save(self, now: StoredGame) -> None:
        """Save a board's game if it has changed, as soon as this thread holds no lock."""
        if now.differs_from([self._saved, *self._unsaved.values()][-1]):
            self._unsaved.pop(now.game.serial, None)
            self._unsaved[now.game.serial] = now
            defer(partial(retries.shared.save, self))

    def flush(self) -> None:
        """Write the games that are waiting. Threads and kernels take turns through the file."""
        if not self._unsaved:
            return
        with exclusively(self.path):
            waiting = self._waiting()
            for stored in waiting:
                try:
                    self._write(stored)
                except IsolateError:
                    if stored is waiting[-1]:
                        raise  # A game that is too large for a record holds up no later one.
                self._cross_off(stored)

    @locked
    def _waiting(self) -> list[StoredGame]:
        return list(self._unsaved.values())

    @locked
    def _cross_off(self, stored: StoredGame) -> None:
        if self._unsaved.get(stored.game.serial) is stored:
            del self._unsaved[stored.game.serial]

    def _write(self, stored: StoredGame) -> None:
        content = stored.text().encode()
        found = self._on_disk()
        last = self._saved
        if last and last.game.serial != stored.game.serial:
            if found in (b"", self._content) and _holds_work(last):
                self._set_aside(self._content)
                self.remark = None
            self._saved = None  # If the write fails, the next try must not set it aside again.
        if found not in (b"", self._content, content):
            aside = self._set_aside(found).name
            self.remark = f"Something else changed {self.path.name}. That is now in {aside}."
            self._content = found
        write_atomically(self.path, content)
        self._content = content
        self._saved = stored

    def _on_disk(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""

    def _set_aside(self, content: bytes) -> Path:
        """Write something beside the file, under a dated name that nothing has."""
        dated = f"{self.path.stem}-{datetime.date.today()}"
        numbered = (f"{dated}-{number}" for number in itertools.count(2))
        for stem in itertools.chain([dated], numbered):
            aside = self.path.with_stem(stem)
            with suppress(FileExistsError):
                aside.touch(exist_ok=False)
                break
        try:
            write_atomically(aside, content)
        except OSError:
            aside.unlink()
            raise
        return aside


def _holds_work(stored: StoredGame) -> bool:
    return bool(stored.game.draft or stored.game.start.tiles) or not is_unplayed(stored.game)

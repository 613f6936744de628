"""Keeping a game in a file as it is played."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar
from weakref import WeakValueDictionary

from ..rules.errors import IsolateError
from .files import PathLike, as_path, write_atomically
from .snapshot import Snapshot
from .stored import needs_saving, read_stored, write_stored


class Autosave:
    """Saves to `game.isolate`, then to `game-2.isolate` and so on, and resumes from the last.

    It goes on to the next file rather than write over another game, the moves of a finished one, or
    a file that something else has changed.
    """

    _newest: ClassVar[WeakValueDictionary[Path, Autosave]] = WeakValueDictionary()

    def __init__(self, path: PathLike) -> None:
        self._first = as_path(path)
        if not self._first.parent.is_dir():
            raise FileNotFoundError(f"There is no folder {self._first.parent} to save the game in.")
        self.path = self._numbered(self._last_number())
        self._content = self._on_disk()
        self._saved: Snapshot | None = None
        self._why_moved: str | None = None
        self._complaint: str | None = None
        try:
            self.found = read_stored(self._content) if self._content else None
        except IsolateError as error:
            raise type(error)(
                f"{self.path.name} cannot be resumed, and was left alone. {error}"
            ) from None

    def take_over(self, resumed: Snapshot | None) -> None:
        """Become the one that saves to this path, in place of any older one."""
        self._newest[self._first], self._saved = self, resumed

    @property
    def is_current(self) -> bool:
        return self._newest.get(self._first) is self

    def _last_number(self) -> int:
        name = re.compile(
            rf"{re.escape(self._first.stem)}-([1-9]\d*){re.escape(self._first.suffix)}"
        )
        found = (name.fullmatch(path.name) for path in self._first.parent.iterdir())
        return max((int(match[1]) for match in found if match), default=1)

    def _numbered(self, number: int) -> Path:
        return self._first.with_stem(f"{self._first.stem}-{number}") if number > 1 else self._first

    def _on_disk(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""

    def save(self, game: Snapshot, given: Mapping[str, str]) -> str | None:
        """Save the game if it has changed. The result is what its players should know of that."""
        if self.is_current and needs_saving(game, self._saved):
            record, self._complaint = write_stored(game, given)
            path, is_foreign = self.path, self._on_disk() not in (self._content, b"")
            if is_foreign or (self._saved and _would_be_lost(self._saved, game)):
                path = self._numbered(self._last_number() + 1)
                moved = (
                    f"Something else changed {self.path.name}, so the game is now in {path.name}."
                )
                self._why_moved = moved if is_foreign else None
            write_atomically(path, record)
            self.path, self._saved, self._content = path, game, record.encode()
        return self._complaint or self._why_moved


def _would_be_lost(saved: Snapshot, game: Snapshot) -> bool:
    if saved.serial != game.serial:
        return not saved.is_blank
    return saved.is_over and saved.contents()[0] != game.contents()[0]

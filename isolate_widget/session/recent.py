"""The safety net: every game that a person plays on a board, kept in the user's data folder.

A file is never changed. Each save writes a new one and then removes the one that it succeeds, so
two kernels need no lock: if both go on with a game, each ends up with a file of its own.
"""

from __future__ import annotations

import contextlib
import os
import re
import time
import uuid
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path
from weakref import WeakValueDictionary

import platformdirs

from ..game import browser
from ..game.files import write_atomically
from ..game.game import Game, game_of, snapshot_of, subscribe
from ..game.locks import Lock, locked
from ..game.names import is_default
from ..game.snapshot import Snapshot, new_serial
from ..game.stored import StoredGame, needs_saving, read_stored, write_stored
from ..rules.errors import IsolateError
from .roster import Roster

MOST_GAMES, MOST_BYTES = 100, 20_000_000
_MOST_SCRIPTED = 20
_FILE_NAME = re.compile(r"(?P<time>\d{20})-(?P<cell>\w*)-(?P<key>\w+)\.isolate")


def folder() -> Path | None:
    """Where the games are kept, or None if that is turned off."""
    chosen = os.environ.get("ISOLATE_RECENT_GAMES", "").strip()
    if chosen.lower() in ("off", "0", "no", "false"):
        return None
    if not chosen and (drive := browser.drive()):
        return drive / "recent-games"
    return Path(
        chosen or platformdirs.user_data_path("isolate-widget", False) / "games"
    ).expanduser()


@dataclass(eq=False)
class RecentGame:
    game: Game
    cell: str
    """The notebook cell in which it was last played."""
    is_persons: bool = False
    """Otherwise only a script has played it, and it is kept in memory alone."""
    key: str = field(default_factory=lambda: uuid.uuid4().hex[:16])
    time: int = field(default_factory=time.time_ns)
    file: Path | None = None
    origin: Path | None = None
    """The file from which this process took it up."""
    saved: Snapshot | None = None
    trouble: str | None = None
    labels: dict[int, str] = field(default_factory=dict)
    """Of the computers, in a game that is as yet only a file."""


class RecentGames:
    def __init__(self) -> None:
        self.lock = Lock()
        self._known: WeakValueDictionary[int, RecentGame] = WeakValueDictionary()
        self._kept: list[RecentGame] = []
        """This process's own, newest first."""

    @locked
    def adopt(self, game: Game, cell: str) -> None:
        """Keep a person's game from now on, after every change."""
        entry = self._entry(game, cell)
        entry.is_persons, entry.cell = True, cell

    def is_persons(self, game: Game) -> bool:
        return bool((entry := self._known.get(id(game))) and entry.is_persons)

    @locked
    def put_aside(self, game: Game, cell: str) -> RecentGame | None:
        """Hold on to a game that leaves a board. The result is worth offering back."""
        self.save(game)
        now = snapshot_of(game)
        if now.is_over or (now.is_blank and self._known.get(id(game)) not in self._kept):
            return None
        return self._remember(self._entry(game, cell))

    @locked
    def save(self, game: Game) -> str | None:
        """Write the game if it is a person's and has changed. The result says what went wrong."""
        entry, now = self._known.get(id(game)), snapshot_of(game)
        if not (entry and entry.is_persons and (entry in self._kept or _holds_work(now))):
            return None
        if needs_saving(now, entry.saved):
            # A clock may be coarse, or be set back.
            entry.time = max([time.time_ns(), *(other.time + 1 for other in self._kept[:1])])
            entry.saved = now
            self._remember(entry)
            try:
                entry.trouble = self._write(entry, now)
            except (OSError, RuntimeError, IsolateError) as error:
                entry.trouble = f"This game cannot be kept for after a restart: {error}"
        return entry.trouble

    def _write(self, entry: RecentGame, game: Snapshot) -> str | None:
        if not (home := folder()):
            return None
        record, remark = write_stored(game, {})
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(
            file := home / f"{entry.time:020}-{entry.cell}-{entry.key}.isolate", record
        )
        succeeded, entry.file, size = entry.file, file, 0
        if succeeded and succeeded != file:
            succeeded.unlink(missing_ok=True)
        for count, (name, _) in enumerate(_files(), 1):
            with contextlib.suppress(FileNotFoundError):  # Another kernel got there first.
                size += _size(name)
                if (count > MOST_GAMES or size > MOST_BYTES) and Path(name) != file:
                    os.unlink(name)
        return remark

    def _entry(self, game: Game, cell: str) -> RecentGame:
        if not (entry := self._known.get(id(game))):
            entry = self._known[id(game)] = RecentGame(game, cell)
            # The game holds its entry through this call, for as long as it lives itself.
            subscribe(game, partial(lambda entry: self.save(entry.game), entry), last=True)
        return entry

    def _remember(self, entry: RecentGame) -> RecentGame:
        kept = sorted({entry, *self._kept}, key=lambda other: -other.time)
        persons = [other for other in kept if other.is_persons][MOST_GAMES:]
        scripted = [other for other in kept if not other.is_persons][_MOST_SCRIPTED:]
        self._kept = [other for other in kept if other not in persons and other not in scripted]
        return entry

    @locked
    def newest(self, cell: str | None = None) -> list[RecentGame]:
        """All the games, newest first, or only the one that was last played in a cell."""
        found = [entry for entry in self._kept if cell in (None, entry.cell)]
        own = {entry.file for entry in self._kept}
        for name, parts in _files():
            if cell in (None, parts["cell"]) and (file := Path(name)) not in own:
                if stored := _read(file):
                    where = parts["cell"], True, parts["key"], int(parts["time"]), file
                    found.append(RecentGame(game_of(stored.snapshot), *where, labels=stored.labels))
                if stored and cell:
                    break
        found.sort(key=lambda entry: (bool(cell) and not entry.is_persons, -entry.time))
        return found[:1] if cell else found

    @locked
    def reopen(self, wanted: RecentGame, roster: Roster, cell: str) -> Game:
        """The game itself if this process has it, and otherwise a copy that succeeds its file."""
        copies = (other for other in self._kept if wanted.file and other.origin == wanted.file)
        if not (entry := self._known.get(id(wanted.game)) or next(copies, None)):
            now = replace(snapshot_of(wanted.game), serial=new_serial())
            entry = self.succeed(wanted, game_of(now.seated(roster.recall(wanted.labels))))
        if not snapshot_of(entry.game).is_over:
            entry.cell, entry.saved = cell, None
        return entry.game

    @locked
    def succeed(self, older: RecentGame, game: Game) -> RecentGame:
        """Let a game take the place of an entry that holds the same."""
        entry = self._entry(game, older.cell)
        entry.is_persons, entry.time, entry.saved = older.is_persons, older.time, snapshot_of(game)
        entry.file, entry.origin, older.file = older.file, older.file, None
        self._kept = [other for other in self._kept if other is not older]
        return self._remember(entry)


def _holds_work(game: Snapshot) -> bool:
    return not game.is_blank or bool(game.start.tiles) or not all(map(is_default, game.given_names))


def _files() -> list[tuple[str, re.Match[str]]]:
    """The paths of the games, newest first. Any other file in the folder is left alone."""
    try:
        names = sorted(os.listdir(home), reverse=True) if (home := folder()) else []
    except (OSError, RuntimeError):
        return []
    return [(f"{home}{os.sep}{name}", m) for name in names if (m := _FILE_NAME.fullmatch(name))]


@lru_cache(maxsize=2 * MOST_GAMES)
def _size(name: str) -> int:
    return os.stat(name).st_size


@lru_cache(maxsize=MOST_GAMES)
def _read(file: Path) -> StoredGame | None:
    try:
        return read_stored(file.read_bytes())
    except (OSError, IsolateError):
        return None


shared = RecentGames()

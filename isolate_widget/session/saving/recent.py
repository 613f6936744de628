"""The recent games: each one that a person starts, moves in or writes on, until they delete it."""

from __future__ import annotations

import heapq
import itertools
import time
import uuid
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal
from weakref import WeakValueDictionary

from ...base.errors import IsolateError
from ...base.locks import Lock, call_all, defer, locked
from ...base.storage import games_folder
from ...base.text import loose_form
from ...game.game import Game, game_of, snapshot_of, subscribe, update
from ...game.snapshot import new_serial
from ..roster import Roster
from . import retries
from .folder import FILE_NAME, GameFolder
from .stored import StoredGame, is_unplayed, names_in

_MOST_SCRIPTED = 20
_UNPLAYED = "unplayed_"
"""Marks the file of a game that nobody has played yet, which its cell's next game replaces."""


@dataclass(eq=False)
class RecentGame:
    game: Game
    cell: str = ""
    """The key of the notebook cell, or of the lesson's step, in which it was last played."""
    whose: Literal["script", "person", "deleted"] = "script"
    """Only a person's game is written. A script's is held in memory."""
    is_played: bool = False
    name: str = ""
    """The name of its file, or of the one that it is about to get."""
    files: set[str] = field(default_factory=set)
    """The files that its next one replaces."""
    saved: StoredGame | None = None
    key: str = field(default_factory=lambda: uuid.uuid4().hex[:16])

    @property
    def is_unfinished(self) -> bool:
        now = snapshot_of(self.game)
        return self.whose != "deleted" and bool(now.draft or not now.is_over)

    @property
    def is_disposable(self) -> bool:
        """Whether a person has only started it, so that their next game may take its place."""
        return self.whose == "person" and not (self.is_played or snapshot_of(self.game).draft)


class RecentGames:
    contents = "Your recent games"

    def __init__(self) -> None:
        self.lock = Lock()
        self.folder = GameFolder()
        self._by_game: WeakValueDictionary[int, RecentGame] = WeakValueDictionary()
        self._by_name: WeakValueDictionary[str, RecentGame] = WeakValueDictionary()
        self._unwritten: dict[str, RecentGame] = {}
        """The games that only this kernel has, by name, oldest first."""

    def is_persons(self, game: Game) -> bool:
        entry = self._by_game.get(id(game))
        return entry is not None and entry.whose == "person"

    @locked
    def keep(self, game: Game, cell: str | None, *, is_played: bool) -> None:
        """Save a person's game now and after every change. Given a cell, it is that cell's game."""
        entry = self._entry(game)
        entry.is_played |= is_played
        if cell is not None and (entry.whose != "person" or entry.cell != cell):
            self._claim(entry, cell)
        entry.whose = "person"
        self._follow(entry)

    @locked
    def put_aside(self, game: Game, cell: str) -> RecentGame | None:
        """Hold on to a game that leaves a board. Return it if it is worth offering back."""
        entry, now = self._entry(game), snapshot_of(game)
        if entry.whose == "script":
            if now.is_over or now.is_blank:
                return None
            entry.cell = cell
            self._renew(entry)
            scripted = [other for other in self._unwritten.values() if other.whose == "script"]
            for other in scripted[:-_MOST_SCRIPTED]:
                del self._unwritten[other.name]
        return entry if entry.is_unfinished and not entry.is_disposable else None

    @locked
    def reopen(self, entry: RecentGame, roster: Roster, cell: str) -> Game:
        """Bring a game back to a board, with those of its computers that the board has."""
        if entry.saved and id(entry.game) not in self._by_game:
            computers = roster.recall(entry.saved.labels)
            update(entry.game, lambda now: now.seated(computers))
            entry.saved = StoredGame.of(snapshot_of(entry.game))
        self._watch(entry)
        if entry.whose == "person" and entry.is_unfinished and self.last_in(cell) is not entry:
            self._claim(entry, cell)
            self._follow(entry)
        return entry.game

    @locked
    def succeed(self, older: RecentGame, game: Game) -> None:
        """Let a game take the place of an entry that holds the same, so that it is listed once."""
        entry = self._entry(game)
        entry.files |= self._withdraw(older)
        self.keep(game, older.cell, is_played=older.is_played)

    @locked
    def delete(self, entry: RecentGame) -> None:
        for name in entry.files:
            self.folder.remove(name)
        self._withdraw(entry)
        entry.whose = "deleted"
        entry.saved = None
        update(entry.game, replace)  # So that a board which offers it hears of this.
        defer(partial(retries.shared.save, self))

    def newest(self, *, before: str = "", named: str = "") -> Iterator[RecentGame]:
        """Read the games newest first, from past the file `before`, with `named` in a name."""
        self.folder.forget()
        wanted = loose_form(named)
        for name, _ in itertools.groupby(self.lock.run(self._names)):
            if before and name >= before:
                continue
            if wanted and not any(wanted in loose_form(text) for text in self._players(name)):
                continue
            if entry := self._named(name):
                yield entry

    @locked
    def last_in(self, cell: str) -> RecentGame | None:
        """Find the game that a person last had in a cell, or else the last one of a script's."""
        found = self._having(f"-{cell}-")
        first = next(found, None)
        if first and first.whose == "script":
            return next((entry for entry in found if entry.whose == "person"), first)
        return first

    @locked
    def find(self, name: str) -> RecentGame:
        """Find the game that was listed under a file's name. It may have been saved again since."""
        key = name.rpartition("-")[2].removeprefix(_UNPLAYED)
        if not (entry := next(self._having(key), None) if FILE_NAME.fullmatch(name) else None):
            raise IsolateError("That game is no longer in the list.")
        return entry

    @locked
    def flush(self) -> None:
        """Write every game that has changed. One that cannot be written holds up no other."""
        entries = list(self._unwritten.values()) if games_folder() else []
        call_all([partial(self._write, entry) for entry in entries if entry.whose == "person"])

    def _write(self, entry: RecentGame) -> None:
        if entry.saved and entry.name not in entry.files:
            self.folder.write(entry.name, entry.saved.text())
            entry.files.add(entry.name)
        for name in entry.files - {entry.name}:
            self.folder.remove(name)
            self._by_name.pop(name, None)
            entry.files.remove(name)
        del self._unwritten[entry.name]

    def _entry(self, game: Game) -> RecentGame:
        return self._watch(self._by_game.get(id(game)) or RecentGame(game))

    def _watch(self, entry: RecentGame) -> RecentGame:
        """Follow an entry's game, which from then on keeps the entry alive."""
        if id(entry.game) not in self._by_game:
            self._by_game[id(entry.game)] = entry
            subscribe(entry.game, partial(self._follow, entry), last=True)
        return entry

    @locked
    def _follow(self, entry: RecentGame) -> None:
        if entry.whose != "person":
            return
        now = StoredGame.of(snapshot_of(entry.game))
        if now.differs_from(entry.saved):
            entry.saved = now
            entry.is_played = entry.is_played or not is_unplayed(now.game)
            self._renew(entry)
            defer(partial(retries.shared.save, self))

    def _claim(self, entry: RecentGame, cell: str) -> None:
        """Make a game the newest of a cell, in the place of any that nobody has played."""
        for other in list(self._having(f"-{cell}-{_UNPLAYED}")):
            if other is not entry and other.is_disposable:
                entry.files |= self._withdraw(other)
        for other in self._by_game.values():
            if other.cell == cell:
                other.cell = ""
        entry.cell = cell
        entry.saved = None

    def _withdraw(self, entry: RecentGame) -> set[str]:
        """Take a game off the list until it changes again, and return the files that it had."""
        self._unwritten.pop(entry.name, None)
        files = entry.files
        entry.name = ""
        entry.files = set()
        return files

    def _renew(self, entry: RecentGame) -> None:
        """Give a game the name that puts it at the head of the list, whatever the clock says."""
        newest = next(self._names(), "0")
        rank = max(time.time_ns(), int(newest[:20]) + 1)
        mark = _UNPLAYED if entry.whose == "person" and not entry.is_played else ""
        self._unwritten.pop(entry.name, None)
        if entry.name not in entry.files:
            self._by_name.pop(entry.name, None)
        entry.name = f"{rank:020}-{entry.cell}-{mark}{entry.key}.isolate"
        self._unwritten[entry.name] = self._by_name[entry.name] = entry

    def _names(self, part: str = "") -> Iterator[str]:
        """List the names of the games that have this in them, written or not, newest first."""
        unwritten = sorted((name for name in self._unwritten if part in name), reverse=True)
        return heapq.merge(self.folder.names(part), unwritten, reverse=True)

    def _having(self, part: str) -> Iterator[RecentGame]:
        return filter(None, map(self._named, self._names(part)))

    def _players(self, name: str) -> Iterable[str]:
        entry = self._by_name.get(name)
        return entry.game.names.values() if entry else names_in(self.folder.read(name))

    @locked
    def _named(self, name: str) -> RecentGame | None:
        """Find the game that has this name now. A file that cannot be read is passed over."""
        if entry := self._by_name.get(name):
            return entry if entry.name == name else None
        try:
            stored = StoredGame.read(self.folder.read(name))
        except IsolateError:
            return None
        cell, is_played = name.split("-")[1], _UNPLAYED not in name
        entry = RecentGame(game_of(stored.game), cell, "person", is_played, name)
        entry.files = {name}
        entry.saved = stored
        self._by_name[name] = entry
        return entry


shared = RecentGames()


def recent_games() -> Iterator[Game]:
    """Read the games that boards have kept, newest first, each as it is asked for.

    They are copies, so changing one changes neither the list nor a board.
    """
    for entry in shared.newest():
        if entry.whose == "person":
            game = StoredGame.of(snapshot_of(entry.game)).game
            yield game_of(replace(game, computers={}, draft=None, serial=new_serial()))

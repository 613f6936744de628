"""The recent games: each one that a person starts, moves in or writes on, until they delete it."""

from __future__ import annotations

import heapq
import itertools
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping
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
from ..players import PlayerMenu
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
    """The name of its file, or of the one that it is about to get. It is empty if not listed."""
    files: set[str] = field(default_factory=set)
    """The files that its next one replaces."""
    saved: StoredGame | None = None
    """What the file of that name holds. It is None from a change of cell until the next save."""
    key: str = field(default_factory=lambda: uuid.uuid4().hex[:16])

    @property
    def is_unfinished(self) -> bool:
        now = snapshot_of(self.game)
        return self.whose != "deleted" and bool(now.draft or not now.is_over)

    @property
    def computer_labels(self) -> Mapping[int, str]:
        """Name the computer in each seat that has one, even if no board has opened the game."""
        return (self.saved or StoredGame.of(snapshot_of(self.game))).labels

    @property
    def is_disposable(self) -> bool:
        """Say whether a person has only started it, so that their next game may take its place."""
        return self.whose == "person" and not (self.is_played or snapshot_of(self.game).draft)


class RecentGames:
    """The games in the folder and in this kernel. Only the locked methods touch no file."""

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
            self._move_to(cell, entry)
        entry.whose = "person"
        defer(partial(self._save, entry))

    @locked
    def put_aside(self, game: Game, cell: str) -> RecentGame | None:
        """Hold on to a game that leaves a board. Return it if it is worth offering back."""
        entry = self._entry(game)
        now = snapshot_of(game)
        if entry.whose == "script":
            if now.is_over or now.is_blank:
                return None
            entry.cell = cell
            self._rename(entry, self.folder.newest_known)
            scripted = [other for other in self._unwritten.values() if other.whose == "script"]
            for other in scripted[:-_MOST_SCRIPTED]:
                self._withdraw(other)
        return entry if entry.is_unfinished and not entry.is_disposable else None

    def reopen(self, entry: RecentGame, menu: PlayerMenu, cell: str) -> Game:
        """Bring a game back to a board, with those of its computers that the board has."""
        if entry.saved and id(entry.game) not in self._by_game:
            computers = menu.recall(entry.saved.labels)
            update(entry.game, lambda now: now.seated(computers))
            entry.saved = StoredGame.of(snapshot_of(entry.game))
        self._watch(entry)
        if entry.whose == "person" and entry.is_unfinished and self.last_in(cell) is not entry:
            self._move_to(cell, entry)
            self._save(entry)
        return entry.game

    @locked
    def succeed(self, older: RecentGame, game: Game) -> None:
        """Let a game take the place of an entry that holds the same, so that it is listed once."""
        self._entry(game).files |= self._withdraw(older)
        self.keep(game, older.cell, is_played=older.is_played)

    def delete(self, entry: RecentGame) -> None:
        for name in entry.files.copy():
            self.folder.remove(name)
        self._discard(entry)
        retries.shared.save(self)

    def newest(self, *, before: str = "", named: str = "") -> Iterator[RecentGame]:
        """Read the games newest first, from past the file `before`, with `named` in a name."""
        self.folder.forget()
        wanted = loose_form(named)
        for name, _ in itertools.groupby(self._names()):
            if before and name >= before:
                continue
            if wanted and not any(wanted in loose_form(text) for text in self._players(name)):
                continue
            if entry := self._named(name):
                yield entry

    def last_in(self, cell: str) -> RecentGame | None:
        """Find the game that a person last had in a cell, or else the last one of a script's."""
        found = self._having(f"-{cell}-")
        first = next(found, None)
        if first and first.whose == "script":
            return next((entry for entry in found if entry.whose == "person"), first)
        return first

    def find(self, name: str) -> RecentGame:
        """Find the game that was listed under a file's name. It may have been saved again since."""
        if FILE_NAME.fullmatch(name):
            key = name.rpartition("-")[2].removeprefix(_UNPLAYED)
            for entry in self._having(key):
                return entry
        raise IsolateError("That game is no longer in the list.")

    def flush(self) -> None:
        """Write every game that has changed. One that cannot be written holds up no other."""
        if games_folder():
            call_all([partial(self._write, *waiting) for waiting in self._waiting()])

    @locked
    def _waiting(self) -> list[tuple[RecentGame, str, StoredGame]]:
        return [(e, name, e.saved) for name, e in self._unwritten.items() if e.saved]

    def _write(self, entry: RecentGame, name: str, stored: StoredGame) -> None:
        """Write one version of a game. Another thread may be writing an older or a newer one."""
        if name not in entry.files:
            self.folder.write(name, stored.text())
            entry.files.add(name)
        files = sorted(entry.files)
        for outdated in files[:-1] if entry.name else files:
            self.folder.remove(outdated)
            self._by_name.pop(outdated, None)
            entry.files.discard(outdated)
        self.lock.run(lambda: self._unwritten.pop(name, None))

    def _save(self, entry: RecentGame) -> None:
        """Save a person's game if it has changed."""
        if entry.whose != "person":
            return
        if not entry.saved:  # An earlier kernel may have left an unplayed game in its cell.
            for other in list(self._having(f"-{entry.cell}-{_UNPLAYED}")):
                if other is not entry and other.is_disposable and other.cell == entry.cell:
                    entry.files |= self._discard(other)
        if self._take_changes(entry, next(self.folder.names(), "")):
            retries.shared.save(self)

    @locked
    def _take_changes(self, entry: RecentGame, newest_file: str) -> bool:
        now = StoredGame.of(snapshot_of(entry.game))
        if entry.whose != "person" or not now.differs_from(entry.saved):
            return False
        entry.saved = now
        entry.is_played = entry.is_played or not is_unplayed(now.game)
        self._rename(entry, newest_file)
        return True

    def _rename(self, entry: RecentGame, newest_file: str) -> None:
        """Give a game the name that puts it at the head of the list, whatever the clock says."""
        newest = max(newest_file, "0", *self._unwritten, *entry.files)
        rank = max(time.time_ns(), int(newest[:20]) + 1)
        mark = _UNPLAYED if entry.whose == "person" and not entry.is_played else ""
        self._unwritten.pop(entry.name, None)
        if entry.name not in entry.files:
            self._by_name.pop(entry.name, None)
        entry.name = f"{rank:020}-{entry.cell}-{mark}{entry.key}.isolate"
        self._unwritten[entry.name] = entry
        self._by_name[entry.name] = entry

    def _entry(self, game: Game) -> RecentGame:
        return self._watch(self._by_game.get(id(game)) or RecentGame(game))

    @locked
    def _watch(self, entry: RecentGame) -> RecentGame:
        """Follow an entry's game, which from then on keeps the entry alive."""
        if id(entry.game) not in self._by_game:
            self._by_game[id(entry.game)] = entry
            subscribe(entry.game, partial(self._save, entry), last=True)
        return entry

    @locked
    def _move_to(self, cell: str, entry: RecentGame) -> None:
        """Make a game the newest of a cell, in the place of any that nobody has played."""
        for other in list(self._by_game.values()):
            if other.cell == cell and other is not entry:
                other.cell = ""
                if other.is_disposable:
                    entry.files |= self._discard(other)
        entry.cell = cell
        entry.saved = None

    @locked
    def _withdraw(self, entry: RecentGame) -> set[str]:
        """Take a game off the list until it changes again, and return the files that it had."""
        self._unwritten.pop(entry.name, None)
        files = entry.files
        entry.name = ""
        entry.files = set()
        return files

    @locked
    def _discard(self, entry: RecentGame) -> set[str]:
        """Take a game off the list until a person plays it again, and return its files."""
        entry.whose = "deleted"
        entry.saved = None
        defer(partial(update, entry.game, replace))  # So that a board which offers it hears.
        return self._withdraw(entry)

    def _names(self, part: str = "") -> Iterator[str]:
        """List the names of the games that have this in them, written or not, newest first."""
        unwritten = sorted((name for name in self._unwritten.copy() if part in name), reverse=True)
        return heapq.merge(self.folder.names(part), unwritten, reverse=True)

    def _having(self, part: str) -> Iterator[RecentGame]:
        return filter(None, map(self._named, self._names(part)))

    def _players(self, name: str) -> Iterable[str]:
        entry = self._by_name.get(name)
        return entry.game.names.values() if entry else names_in(self.folder.read(name))

    def _named(self, name: str) -> RecentGame | None:
        """Find the game that has this name now. A file that cannot be read is passed over."""
        if entry := self._by_name.get(name):
            return entry if entry.name == name else None
        try:
            stored = StoredGame.read(self.folder.read(name))
        except IsolateError:
            return None
        entry = RecentGame(
            game_of(stored.game),
            cell=name.split("-")[1],
            whose="person",
            is_played=_UNPLAYED not in name,
            name=name,
            files={name},
            saved=stored,
        )
        return self._by_name.setdefault(name, entry)


shared = RecentGames()


def recent_games() -> Iterator[Game]:
    """Read the games that boards have kept, newest first, each as it is asked for.

    They are copies, so changing one changes neither the list nor a board.
    """
    for entry in shared.newest():
        if entry.whose == "person":
            game = StoredGame.of(snapshot_of(entry.game)).game
            yield game_of(replace(game, computers={}, draft=None, serial=new_serial()))

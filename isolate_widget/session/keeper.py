"""Seeing that no game of one board is lost: the recent games, the offer to resume, and autosave."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from weakref import WeakValueDictionary

from ..engine.levels import Player
from ..game.autosave import Autosave
from ..game.game import Game, snapshot_of, update
from ..game.locks import Lock, locked
from ..game.snapshot import Snapshot
from ..rules.errors import IsolateError
from . import recent
from .opening import Arguments
from .protocol import GameView, View
from .recent import RecentGame
from .roster import Roster
from .views import listed


class Keeper:
    def __init__(
        self, game: Game, arguments: Arguments, cell: str, autosave: Autosave | None, resume: bool
    ) -> None:
        self.lock, self._recent = Lock(), recent.shared
        self._arguments, self._cell, self._autosave = arguments, cell, autosave
        self.roster, found = arguments.roster, autosave and autosave.found
        self.game = (
            arguments.resumed(found) if found else arguments.applied_to(self._taken_in(game))
        )
        """The one that is being kept, which the board shows unless its editor is open."""
        self.offer: RecentGame | None = None
        self._comes_back = resume or autosave is not None
        """Whether running the cell again resumes the game unasked."""
        self.is_on_show = not cell
        """Until it is, moves by Python are part of the cell that makes the board."""
        self.opened: list[Snapshot] = []
        """The games of the last file, for a person to choose from."""
        self._earlier: WeakValueDictionary[int, Game] = WeakValueDictionary()
        self._seen = snapshot_of(self.game).node.serial
        self._warning: str | None = None
        self._find_last_game(resume)
        if autosave:
            autosave.take_over(snapshot_of(self.game) if autosave.found else None)

    @staticmethod
    def of(game: Game, computer: Mapping[int, Player] | None = None) -> Keeper:
        """For a board that has no cell's game to offer back, and no autosave."""
        arguments = Arguments(snapshot_of(game), [], None, computer, Roster())
        return Keeper(game, arguments, "", None, resume=False)

    def _find_last_game(self, resume: bool) -> None:
        """Offer the cell's unfinished game, or with `resume`, go straight on with it."""
        last = next(iter(self._recent.newest(self._cell)), None) if self._cell else None
        if last and self._autosave and last.game.record() == self.game.record():
            # One entry serves the game through any number of restarts.
            self._recent.succeed(last, self.game)
        elif last and not snapshot_of(last.game).is_over and not self._autosave:
            if resume and last.is_persons:
                self.game = self._recent.reopen(last, self.roster, self._cell)
            elif last.game is not self.game:
                self.offer = last

    def _taken_in(self, game: Game) -> Game:
        """One that comes with a script's notes or variations is a study, whose main line stays."""
        now = snapshot_of(game)
        if now.use == "playing" and not self._recent.is_persons(game) and now.has_commentary:
            update(game, lambda now: dataclasses.replace(now, use="studying"))
        return game

    def adopt(self, game: Game) -> None:
        """A person has moved or written in this game."""
        self._recent.adopt(game, self._cell)

    def replace(self, game: Game) -> None:
        if game is self.game:
            return
        self.save()
        self._earlier[snapshot_of(self.game).serial] = self.game
        self.offer = self.put_aside() or self.offer
        self.game, self._seen = self._taken_in(game), snapshot_of(game).node.serial
        if self.offer and self.offer.game is game:
            self.offer = None

    def follow(self) -> None:
        """The offer goes stale once anyone but a computer plays on in the game that replaced it."""
        game, seen = snapshot_of(self.game), self._seen
        self._seen, effect = game.node.serial, game.history.effect
        is_move = seen != self._seen and game.is_playing_on and self.is_on_show
        if is_move and (game.is_over or not (effect and effect.seat in game.computers)):
            self.offer = None

    def put_aside(self) -> RecentGame | None:
        return self._recent.put_aside(self.game, self._cell)

    def find(self, serial: int) -> Game | None:
        """The game, or one that it has just replaced."""
        return self.game if snapshot_of(self.game).serial == serial else self._earlier.get(serial)

    def reopen(self, key: str) -> Game:
        games = [self.offer] if self.offer and self.offer.key == key else self._recent.newest()
        if not (wanted := next((entry for entry in games if entry.key == key), None)):
            raise IsolateError("That game is no longer kept.")
        self.offer = None
        return self._recent.reopen(wanted, self.roster, self._cell)

    def recent_views(self) -> list[GameView]:
        games = self._recent.newest()
        return [listed(snapshot_of(entry.game), entry.key, entry.time // 10**9) for entry in games]

    @locked
    def save(self) -> bool:
        """Save the game wherever it is kept. True if the board has something new to say of that."""
        kept, before = self.game, (self._warning, self._saved_in)
        game, self._warning = snapshot_of(kept), self._recent.save(kept)
        if self._autosave and not game.start.problems():
            try:
                remark = self._autosave.save(game, self._arguments.outgrown_by(game))
            except (OSError, IsolateError) as error:
                remark = f"The game could not be saved: {error}"
            self._warning = remark or self._warning
        return before != (self._warning, self._saved_in)

    @property
    def _saved_in(self) -> str | None:
        return self._autosave.path.name if self._autosave and self._autosave.is_current else None

    def add_to(self, view: View) -> None:
        view["offer"] = None
        if self.offer and not (offered := snapshot_of(self.offer.game)).is_over:
            view["offer"] = listed(offered, self.offer.key)
        view["savedIn"], view["warning"] = self._saved_in, self._warning
        if self._saved_in or (recent.folder() and not self._warning):
            view["recovery"] = "by itself" if self._comes_back else "on request"

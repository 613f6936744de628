"""Saving one board's games: in the recent games and any autosave file, with an offer to resume."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from weakref import WeakValueDictionary

from ...base.errors import IsolateError
from ...base.locks import Lock, locked
from ...base.storage import games_folder
from ...engine.levels import Player
from ...game.annotations import tag_problems
from ...game.game import Game, snapshot_of, update
from ...game.snapshot import Snapshot
from ...rules.position import Position
from ..players import PlayerMenu
from ..protocol import GameView, Reply, View
from ..views.game import listed
from . import recent, retries
from .autosave import Autosave
from .recent import RecentGame
from .resume import Arguments
from .stored import StoredGame

GAMES_PER_PAGE = 10


class GameSaver:
    """A board's game and the ways to keep it. With `resumes`, the cell's last game comes back."""

    def __init__(
        self, game: Game, arguments: Arguments, cell: str, autosave: Autosave | None, resumes: bool
    ) -> None:
        self.lock = Lock()
        self.menu = arguments.menu
        self.offer: RecentGame | None = None
        self.opened: list[Snapshot] = []
        """The games of the last file, for a person to choose from."""
        self.is_on_show = not cell
        """Whether the board has been displayed. Until then, Python's moves just set it up."""
        self._arguments = arguments
        self._cell = cell
        self._autosave = autosave
        self._recent = recent.shared
        self._comes_back = resumes or autosave is not None
        self._earlier: WeakValueDictionary[int, Game] = WeakValueDictionary()
        found = autosave.latest() if autosave else None
        self.game: Game = (
            arguments.resumed(found) if found else arguments.applied_to(self._taken_in(game))
        )
        if autosave:
            self._take_over(autosave, found)
        elif cell:
            last = self._recent.last_in(cell)
            if last and resumes and last.whose == "person":
                self.game = self._recent.reopen(last, self.menu, cell)
            elif last and last.game is not game:
                self.offer = last
        self._seen = snapshot_of(self.game).node.serial

    @staticmethod
    def of(game: Game, computer: Mapping[int, Player] | None = None, cell: str = "") -> GameSaver:
        """Make one for a board with no arguments. Given a cell, its last game comes back."""
        arguments = Arguments(snapshot_of(game), [], None, computer, PlayerMenu())
        return GameSaver(game, arguments, cell, None, resumes=bool(cell))

    def _take_over(self, autosave: Autosave, found: StoredGame | None) -> None:
        """Go on with the file's game. One recent game stands for it through every restart."""
        autosave.take_over(self, self._stored() if found else None)
        last = self._recent.last_in(self._cell) if found else None
        if found and last and last.saved and last.saved.text() == replace(found, given={}).text():
            self._recent.succeed(last, self.game)

    def _taken_in(self, game: Game) -> Game:
        """Treat a game that comes with a script's notes or variations as a study."""
        now = snapshot_of(game)
        if now.use == "playing" and not self._recent.is_persons(game) and now.has_commentary:
            update(game, lambda now: replace(now, use="studying"))
        return game

    @property
    def draft(self) -> Position | None:
        return snapshot_of(self.game).draft

    def keep(self, game: Game, *, is_played: bool = True) -> None:
        """Keep a game from now on, since a person has started it, moved in it or written on it."""
        if _can_be_stored(game):
            self._recent.keep(game, self._cell if game is self.game else None, is_played=is_played)

    def keep_draft(self, draft: Position | None) -> None:
        """Keep what a person has painted in the editor, or with None, let go of it."""
        if draft != self.draft:
            update(self.game, lambda now: replace(now, draft=draft))
            self.keep(self.game, is_played=False)
            self.offer = None

    def replace(self, game: Game) -> None:
        if game is self.game:
            return
        self.save()
        self._earlier[snapshot_of(self.game).serial] = self.game
        self.offer = self.put_aside() or self.offer
        self.game = self._taken_in(game)
        self._seen = snapshot_of(game).node.serial
        if self.offer and self.offer.game is game:
            self.offer = None

    def follow(self) -> None:
        """Drop the offer once anyone but a computer plays on in the game that replaced it."""
        game = snapshot_of(self.game)
        is_move = game.node.serial != self._seen and game.is_playing_on and self.is_on_show
        self._seen = game.node.serial
        effect = game.history.effect
        is_a_computers = effect is not None and effect.seat in game.computers
        if is_move and (game.is_over or not is_a_computers):
            self.offer = None

    def put_aside(self) -> RecentGame | None:
        return self._recent.put_aside(self.game, self._cell)

    def find(self, serial: int) -> Game | None:
        """Find the board's game, or one that it has just replaced."""
        return self.game if snapshot_of(self.game).serial == serial else self._earlier.get(serial)

    def reopen(self, key: str) -> Game:
        entry = self.offer if self.offer and self.offer.key == key else self._recent.find(key)
        self.offer = None
        return self._recent.reopen(entry, self.menu, self._cell)

    def delete(self, key: str) -> None:
        try:
            self._recent.delete(self._recent.find(key))
        except OSError as error:
            raise IsolateError(f"That game could not be deleted: {error.strerror}.") from None

    def page(self, named: str, before: str) -> Reply:
        """List the next few recent games that have this in a player's name."""
        try:
            self._recent.folder.check()
            refusal = ""
        except OSError as error:
            refusal = f"The games in {error.filename} cannot be read: {error.strerror}."
        found = list(islice(self._recent.newest(before=before, named=named), GAMES_PER_PAGE + 1))
        games = [
            _listed(entry, entry.name, self._recent.folder.seconds(entry.name))
            for entry in found[:GAMES_PER_PAGE]
        ]
        return {"games": games, "hasMore": len(found) > GAMES_PER_PAGE, "refusal": refusal}

    @locked
    def save(self) -> None:
        """Write the game to its autosave file. The recent games follow it by themselves."""
        autosave = self._own_autosave
        if autosave and _can_be_stored(self.game):
            autosave.save(self._stored())

    @property
    def _own_autosave(self) -> Autosave | None:
        return self._autosave if self._autosave and self._autosave.writer is self else None

    def _stored(self) -> StoredGame:
        stored = StoredGame.of(snapshot_of(self.game))
        return replace(stored, given=self._arguments.outgrown_by(stored.game))

    def add_to(self, view: View) -> None:
        autosave = self._own_autosave
        offer = self.offer
        failure = retries.shared.warning(autosave, self._recent)
        view["warning"] = failure or self._remark()
        view["offer"] = _listed(offer, offer.key) if offer and offer.is_unfinished else None
        view["savedIn"] = autosave.path.name if autosave else None
        if not failure and (autosave or games_folder()):
            view["recovery"] = "by itself" if self._comes_back else "on request"

    def _remark(self) -> str | None:
        """Say what the players should know of a game that has been saved."""
        autosave = self._own_autosave
        is_written = autosave or self._recent.is_persons(self.game)
        problems = list(tag_problems(snapshot_of(self.game).tags).values()) if is_written else []
        if problems:
            return f"The game is saved without one of its tags. {problems[0]}"
        return autosave.remark if autosave else None


def _can_be_stored(game: Game) -> bool:
    return bool(snapshot_of(game).draft) or not game.start.problems()


def _listed(entry: RecentGame, key: str, seconds: float | None = None) -> GameView:
    view = listed(snapshot_of(entry.game), key, seconds)
    if snapshot_of(entry.game).draft:
        view["standing"] += ", with a position in the editor"
    return view

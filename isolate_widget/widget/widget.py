"""The public `IsolateWidget`."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, ClassVar
from weakref import WeakValueDictionary

import traitlets

from ..engine.levels import Bot, Player
from ..game.autosave import Autosave
from ..game.files import PathLike
from ..game.game import LOCK, Game, shown_only
from ..game.names import NamesLike
from ..rules.errors import IsolateError
from ..rules.house import Rules
from ..rules.position import Position, playable
from ..rules.seats import SeatsLike, Size
from ..rules.words import listing
from . import intents, opening
from .editor import Editor
from .model import BoardModel
from .players import Roster, read_players
from .reruns import Reruns
from .shelf import Shelf
from .sitting import Sitting
from .table import DEFAULT_PACE, table_of
from .view import Json


class _ComputerTrait(traitlets.TraitType[Mapping[int, Player], Mapping[int, Player | None]]):
    """The seats belong to the game, so every widget that shows it has the same value."""

    def get(self, obj: Any, cls: Any = None) -> Mapping[int, Player]:
        return MappingProxyType(dict(table_of(obj.game).players))

    def set(self, obj: Any, value: Mapping[int, Player | None]) -> None:
        with LOCK:
            table_of(obj.game).seat(read_players(value, len(obj.position.seats)))


class _EditingTrait(traitlets.TraitType[bool, bool]):
    def get(self, obj: Any, cls: Any = None) -> bool:
        return obj._editor is not None

    def set(self, obj: Any, value: bool) -> None:
        with LOCK:
            obj._set_editing(value)


class IsolateWidget(BoardModel):
    """A board to play on.

    It shows a `Game`, a new game from a `Position`, or a new game made from the other arguments,
    which are those of `Position.start` and `Game`. `computer` gives seats to levels or bots, and
    `bots` names more for the board to offer. `autosave` keeps the game in a file, and resumes it.

    Its traits are `game`, `position`, `outcome`, `computer`, `editing`, `pace` and `previews`.
    Setting `position` binds a new game and leaves the old one whole.

    >>> w = IsolateWidget(players=3, names=["Red", "Yellow", "Blue"])
    >>> w.game.play("R@c3")
    >>> w.position["c3"]
    'R'
    """

    computer = _ComputerTrait()
    editing = _EditingTrait()
    pace = traitlets.Float(DEFAULT_PACE, min=0, max=60)

    _intents = intents.HANDLERS
    _timeless = intents.TIMELESS
    _reruns: ClassVar[Reruns[IsolateWidget]] = Reruns()
    _savers: ClassVar[WeakValueDictionary[Path, IsolateWidget]] = WeakValueDictionary()

    def __init__(
        self,
        game: Game | Position | str | None = None,
        *,
        position: Position | str | None = None,
        players: int | None = None,
        size: Size | None = None,
        seats: SeatsLike | None = None,
        rules: Rules | None = None,
        names: NamesLike | None = None,
        computer: Mapping[int, Player | None] | None = None,
        bots: Mapping[str, Bot] | None = None,
        autosave: PathLike | None = None,
        editing: bool = False,
        **traits: Any,
    ) -> None:
        if unknown := sorted(set(traits) - set(self.class_trait_names())):
            raise TypeError(f"IsolateWidget has no argument named {listing(unknown, 'or')}.")
        if game is not None and position is not None:
            raise IsolateError("Give a game or a position, not both.")
        options = {"players": players, "size": size, "seats": seats, "rules": rules}
        options = {name: value for name, value in options.items() if value is not None}
        source = position if game is None else game
        game = opening.new_game(source, options, editing)
        self._roster, self._shelf = Roster(bots), Shelf()
        self._editor: Editor | None = Editor(game) if editing else None
        self._autosave = None if autosave is None else Autosave(autosave)
        if self._autosave and self._autosave.game:
            game = opening.resumed(self._autosave.game, game, source, options, names)
        elif names is not None:
            game.names = names
        seated = read_players(computer, len(game.start.seats))
        with LOCK:
            if self._autosave:
                self._claim(self._autosave)
            super().__init__(shown_only(game.position, []) if editing else game, **traits)
            if computer is not None:
                self.computer = seated
            if replaced := self._reruns.replace(self):
                self._succeed(replaced)

    def _claim(self, autosave: Autosave) -> None:
        """Only the newest widget saves to a path."""
        if older := self._savers.get(autosave.first):
            older._autosave = None
        self._savers[autosave.first] = self

    def _set_editing(self, on: bool) -> None:
        if on and not self._editor:
            self._editor = Editor(self.game)
            self.game = shown_only(self.position, [])
        elif self._editor and not on:
            self._leave_editor(self._game_like(self._editor.game, self.position))

    def _leave_editor(self, game: Game) -> None:
        playable(game.start)
        self._editor, self.game = None, game

    def wait(self, timeout: float | None = None) -> bool:
        """Block until the computers have moved. False if time ran out, or if a bot failed."""
        with LOCK:
            return table_of(self.game).wait(timeout)

    def _succeed(self, replaced: IsolateWidget) -> None:
        """Take the place of the widget that the last run of this cell made."""
        self._shelf.take_over(replaced._shelf)
        self._shelve(replaced.game)
        if replaced.game is not self.game and len(replaced.computer) == len(replaced.game.names):
            table_of(replaced.game).pause(True)
        self._publish()

    def _shelve(self, old: Game | None) -> None:
        if old and old is not self.game:
            self._shelf.put(old)
        self._shelf.remove(self.game)

    def _game_at(self, position: Position) -> Game:
        return shown_only(position, []) if self._editor else self._game_like(self.game, position)

    @staticmethod
    def _game_like(old: Game, position: Position) -> Game:
        """A new game with the old one's computers."""
        game, players = Game(position), table_of(old).players
        table_of(game).players = {seat: players[seat] for seat in players if seat in position.seats}
        return game

    def _attach(self, old: Game | None) -> None:
        self._shelve(old)
        self._pass_on_pace()
        self._sitting = Sitting(self.game, self._publish, self._report)

    def _detach(self) -> None:
        self._sitting.end()

    def _follow_game(self) -> None:
        self._sitting.coach.follow()
        try:
            super()._follow_game()
        finally:
            self._save()

    def _save(self) -> None:
        if not self._autosave or self._editor:
            return
        try:
            if warning := self._autosave.keep(self.game):
                self._tell("error", warning)
        except OSError as error:
            self._tell("error", f"The game could not be saved: {error}")

    @traitlets.observe("pace")
    def _pass_on_pace(self, change: object = None) -> None:
        if change or self.pace != DEFAULT_PACE:
            table_of(self.game).pace = self.pace

    def _describe(self) -> Json:
        view = self._sitting.view(self._roster) | {"shelf": self._shelf.view()}
        view["savedIn"] = self._autosave and self._autosave.path.name
        return view | self._editor.view(self.position) if self._editor else view

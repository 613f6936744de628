"""The public `IsolateWidget`."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, ClassVar

import traitlets

from ..game.game import LOCK, Game
from ..game.names import NamesLike
from ..rules.errors import IsolateError
from ..rules.house import Rules
from ..rules.position import Position
from ..rules.seats import SeatsLike, Size
from ..rules.words import listing
from . import intents
from .model import BoardModel
from .players import Bot, Player, Roster, read_players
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


class IsolateWidget(BoardModel):
    """A board to play on.

    It shows a `Game`, a new game from a `Position`, or a new game made from the other arguments,
    which are those of `Position.start` and `Game`. `computer` gives seats to levels or bots, and
    `bots` names more for the board to offer.

    Its traits are `game`, `position`, `outcome`, `computer`, `pace` and `previews`. Setting
    `position` binds a new game and leaves the old one whole.

    >>> w = IsolateWidget(players=3, names=["Red", "Yellow", "Blue"])
    >>> w.game.play("R@c3")
    >>> w.position["c3"]
    'R'
    """

    computer = _ComputerTrait()
    pace = traitlets.Float(DEFAULT_PACE, min=0, max=60)

    _intents = intents.HANDLERS
    _timeless = intents.TIMELESS
    _reruns: ClassVar[Reruns[IsolateWidget]] = Reruns()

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
        **traits: Any,
    ) -> None:
        if unknown := sorted(set(traits) - set(self.class_trait_names())):
            raise TypeError(f"IsolateWidget has no argument named {listing(unknown, 'or')}.")
        if game is not None and position is not None:
            raise IsolateError("Give a game or a position, not both.")
        options = {"players": players, "size": size, "seats": seats, "rules": rules}
        game = _game_from(position if game is None else game, options)
        seated = read_players(computer, len(game.start.seats))
        self._roster, self._shelf = Roster(bots), Shelf()
        if names is not None:
            game.names = names
        with LOCK:
            super().__init__(game, **traits)
            if computer is not None:
                self.computer = seated
            if replaced := self._reruns.replace(self):
                self._succeed(replaced)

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
        game = Game(position)
        kept = {seat: player for seat, player in self.computer.items() if seat in position.seats}
        table_of(game).players = kept
        return game

    def _attach(self, old: Game | None) -> None:
        self._shelve(old)
        self._pass_on_pace()
        self._sitting = Sitting(self.game, self._publish, self._report)

    def _detach(self) -> None:
        self._sitting.end()

    def _follow_game(self) -> None:
        self._sitting.coach.follow()
        super()._follow_game()

    @traitlets.observe("pace")
    def _pass_on_pace(self, change: object = None) -> None:
        if change or self.pace != DEFAULT_PACE:
            table_of(self.game).pace = self.pace

    def _describe(self) -> Json:
        return self._sitting.view(self._roster) | {"shelf": self._shelf.view()}


def _game_from(source: Game | Position | str | None, options: dict[str, Any]) -> Game:
    given = {name: value for name, value in options.items() if value is not None}
    if source is None:
        return Game(Position.start(**given))
    if given:
        raise IsolateError(f"A game or a position already has its own {listing(given)}.")
    if isinstance(source, Game):
        return source
    return Game(Position.parse(source) if isinstance(source, str) else source)

"""The public `IsolateWidget`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

from ..game.game import LOCK, Game
from ..game.names import NamesLike
from ..rules.errors import IsolateError
from ..rules.house import Rules
from ..rules.move import Move
from ..rules.position import Position
from ..rules.seats import SeatsLike, Size
from ..rules.words import listing
from . import newgames
from .messages import Message
from .model import BoardModel, Handler, explain
from .reruns import Reruns
from .shelf import Shelf
from .view import Json


class IsolateWidget(BoardModel):
    """A board to play on.

    It shows a `Game`, a new game from a `Position`, or a new game made from the other arguments,
    which are those of `Position.start` and `Game`. Its traits are `game`, `position`, `outcome`
    and `previews`. Setting `position` binds a new game and leaves the old one whole.

    >>> w = IsolateWidget(players=3, names=["Red", "Yellow", "Blue"])
    >>> w.game.play("R@c3")
    >>> w.position["c3"]
    'R'
    """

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
        **traits: Any,
    ) -> None:
        if unknown := sorted(set(traits) - set(self.class_trait_names())):
            raise TypeError(f"IsolateWidget has no argument named {listing(unknown, 'or')}.")
        if game is not None and position is not None:
            raise IsolateError("Give a game or a position, not both.")
        options = {"players": players, "size": size, "seats": seats, "rules": rules}
        game = _game_from(position if game is None else game, options)
        if names is not None:
            game.names = names
        self._shelf = Shelf()
        with LOCK:
            super().__init__(game, **traits)
            if replaced := self._reruns.replace(self):
                self._shelf.take_over(replaced._shelf)
                self._game_replaced(replaced.game)
                self._publish()

    def _game_replaced(self, old: Game | None) -> None:
        if old and old is not self.game:
            self._shelf.put(old)
        self._shelf.remove(self.game)

    def _describe(self) -> Json:
        return super()._describe() | {"shelf": self._shelf.view()}

    def _move(self, message: Message) -> None:
        self.game.play(Move.parse(message.get("move", str)))

    def _start(self, message: Message) -> None:
        self.game = newgames.from_panel(message)

    def _rematch(self, _: Message) -> None:
        self.game = newgames.rematch(self.game)

    def _resume(self, message: Message) -> None:
        self.game = self._shelf.find(message.get("game", int)) or self.game

    def _dismiss(self, _: Message) -> None:
        self._shelf.offering = False

    _intents: ClassVar[Mapping[str, Handler]] = {
        "move": _move,
        "explain": explain,
        "place": lambda board, _: newgames.place_the_rest(board.game),
        "undo": lambda board, _: board.game.undo(),
        "redo": lambda board, _: board.game.redo(),
        "goto": lambda board, message: board.game.goto(message.get("number", int)),
        "draw": lambda board, _: board.game.agree_draw(),
        "resign": lambda board, message: board.game.resign(message.get("seat", int)),
        "start": _start,
        "rematch": _rematch,
        "resume": _resume,
        "dismiss": _dismiss,
    }


def _game_from(source: Game | Position | str | None, options: dict[str, Any]) -> Game:
    given = {name: value for name, value in options.items() if value is not None}
    if source is None:
        return Game(Position.start(**given))
    if given:
        raise IsolateError(f"A game or a position already has its own {listing(given)}.")
    if isinstance(source, Game):
        return source
    return Game(Position.parse(source) if isinstance(source, str) else source)

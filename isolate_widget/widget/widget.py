"""The public `IsolateWidget`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..engine.levels import Bot, Player
from ..game.autosave import Autosave
from ..game.files import PathLike
from ..game.game import Game, snapshot_of
from ..game.names import NamesLike
from ..rules.errors import IsolateError
from ..rules.house import Rules
from ..rules.position import Position
from ..rules.seats import SeatsLike, Size
from ..rules.words import listing
from ..session.computers import seats_of
from ..session.keeper import Keeper
from ..session.modes.edit import Edit
from ..session.modes.play import Play
from ..session.opening import Arguments, asked_game
from ..session.roster import Roster
from . import reruns
from .base import SessionWidget
from .traits import Fact


class IsolateWidget(SessionWidget):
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

    computer: Fact[Mapping[int, Player], Mapping[int, Player | None] | None] = Fact()
    editing: Fact[bool, bool] = Fact()
    _keeper: Keeper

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
        game, given = (
            asked_game(source, options, editing),
            [*options] if source is None else ["position"],
        )
        arguments = Arguments(snapshot_of(game), given, names, computer, Roster(bots))
        place = reruns.next_place()
        if isinstance(place.older, IsolateWidget):
            place.older._keeper.put_aside()
        saver = None if autosave is None else Autosave(autosave)
        self._keeper = keeper = Keeper(game, arguments, place.key, saver, place.is_shipped_game)
        super().__init__(
            lambda s: Edit(s, keeper, keeper.game.position) if editing else Play(s, keeper),
            place,
            **traits,
        )

    def wait(self, timeout: float | None = None) -> bool:
        """Block until the computers have moved. False if time ran out, or if a bot failed."""
        return seats_of(self.game).wait(timeout)

    def _retire(self, newer: SessionWidget) -> None:
        """Computers that are on their own do not play on unseen."""
        super()._retire(newer)
        if self.game is not newer.game and len(self.computer) == len(self.game.names):
            seats_of(self.game).pause(True)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        self._keeper.is_on_show = True
        return super()._repr_mimebundle_(**options)

"""The public `IsolateWidget`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import traitlets

from ..base.files import PathLike
from ..base.scheduler import has_threads
from ..engine.levels import Bot, Player
from ..game.game import Game, snapshot_of
from ..game.names import NamesLike
from ..rules.house import Rules
from ..rules.position import Position, playable
from ..rules.seats import SeatsLike, Size
from ..session import bundles
from ..session.computers import seats_of
from ..session.modes.edit import EditMode
from ..session.modes.play import PlayMode
from ..session.players import PlayerMenu
from ..session.saving.autosave import autosave_at
from ..session.saving.board import GameSaver
from ..session.saving.resume import Arguments, asked_game
from ..session.session import Session
from ..session.views.presentation import Presentation
from . import reruns
from .base import SessionWidget
from .board import Board
from .invitation import Invitation, Invitations
from .traits import Controls, SessionTrait


class IsolateWidget(Board):
    """A `Board` with panels, to play on.

    It shows a `Game`, a new game from a `Position`, or a new game made from the other arguments,
    which are those of `Position.start` and `Game`. `computer` gives seats to levels or bots, and
    `bots` names more for the board to offer. `autosave` keeps the game in a file, and resumes it.

    It has every trait of a `Board`, and `computer`, `editing` and `controls`, its panels.
    Setting `position` binds a new game and leaves the old one whole.

    >>> w = IsolateWidget(players=3, names=["Red", "Yellow", "Blue"])
    >>> w.game.play("R@c3")
    >>> w.position["c3"]
    'R'
    """

    _script = bundles.WHOLE
    _style = bundles.STYLE

    controls = Controls()
    computer: SessionTrait[Mapping[int, Player], Mapping[int, Player | None] | None] = (
        SessionTrait()
    )
    editing: SessionTrait[bool, bool] = SessionTrait()
    _saver: GameSaver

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
        controls: Iterable[str] | None = None,
        **traits: Any,
    ) -> None:
        source = self._source(game, position, traits)
        options = {"players": players, "size": size, "seats": seats, "rules": rules}
        options = {name: value for name, value in options.items() if value is not None}
        game = asked_game(source, options, editing)
        given = [*options] if source is None else ["position"]
        arguments = Arguments(snapshot_of(game), given, names, computer, PlayerMenu(bots))
        place = reruns.next_place()
        if isinstance(place.older, IsolateWidget):
            place.older._saver.put_aside()
        file = None if autosave is None else autosave_at(autosave)
        saver = GameSaver(game, arguments, place.key, file, resumes=place.is_shipped_game)
        self._saver = saver
        self._began_a_game = source is None

        def first_mode(session: Session) -> EditMode | PlayMode:
            if saver.draft and saver.game is not game:
                return EditMode(session, saver, saver.draft)
            if editing:
                return EditMode(session, saver, saver.game.position)
            return PlayMode(session, saver)

        SessionWidget.__init__(self, first_mode, place, controls=controls, **traits)

    def wait(self, timeout: float | None = None) -> bool:
        """Block until the computers have moved. False if time ran out, or if a bot failed."""
        return seats_of(self.game).wait(timeout)

    def invite(self, seat: int | None = None, host: str | None = None, port: int = 0) -> Invitation:
        """Make a link by which somebody with only a browser plays a seat or, with none, watches.

        It opens on this computer alone, unless `host` is "lan" or one of its addresses. Port 0 is
        any that is free. The link is not encrypted, so it is for a network that you trust.
        """
        return self._invitations.make(seat, host, port)

    def _equip(self, session: Session) -> None:
        self._invitations = Invitations(session)
        session.inviter = self._invitations.link if has_threads() else None

    def _retire(self, newer: SessionWidget) -> None:
        """Stop its guests, and computers that are on their own, from playing on unseen."""
        self._session.dismiss_guests()
        super()._retire(newer)
        if self.game is not newer.game and len(self.computer) == len(self.game.names):
            seats_of(self.game).pause(True)

    def _note_display(self) -> None:
        super()._note_display()
        self._saver.is_on_show = True

    def _presentation(self) -> Presentation:
        return replace(super()._presentation(), controls=tuple(self.controls))

    @traitlets.validate("position")
    def _check_position(self, proposal: Any) -> Any:
        """Refuse a position that cannot be played, unless the editor is open."""
        return proposal.value if self.editing else playable(proposal.value)

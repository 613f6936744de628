"""The public `Board`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from functools import partial
from typing import Any

import traitlets

from ..base.errors import IsolateError
from ..base.locks import call_all
from ..base.words import listing, quoted
from ..drawing.overlay import Arrows, ColouredCells, Labels, Overlay, Scores
from ..game.game import Game
from ..rules.position import Effect, Position
from ..session import bundles
from ..session.modes.play import PlayMode
from ..session.saving.board import GameSaver
from ..session.saving.resume import asked_game
from ..session.session import UserAction
from ..session.views.presentation import Presentation
from . import reruns
from .base import SessionWidget
from .traits import OverlayPart, SessionTrait, Width

_OVERLAY = [part.name for part in fields(Overlay)]


class Board(SessionWidget):
    """The grid alone, to build with. It shows a `Game`, a `Position` or a position's text.

    Each option is a trait that can be set, observed and linked. What is drawn over the board stays
    until it is set again, and is never written into the game.

    >>> b = Board("RY../BG../..../.... RY,BG 1 - - 0", width=200, arrows={"a4-b4": "green"})
    >>> b.game.play("a4-b4")
    >>> b.cursor, b.length
    (1, 1)
    """

    _script = bundles.GRID
    _style = bundles.GRID_STYLE

    cursor: SessionTrait[int, int] = SessionTrait()
    length: SessionTrait[int, None] = SessionTrait(read_only=True)
    width = Width()
    interactive = traitlets.Bool(True)
    orientation = OverlayPart(0)
    coordinates = OverlayPart(True)
    arrows = OverlayPart({})
    marks = OverlayPart({})
    fill = OverlayPart({})
    labels = OverlayPart({})
    scores = OverlayPart({})
    _listeners: Sequence[tuple[UserAction, Callable[[Any], object]]] = ()

    def __init__(
        self,
        game: Game | Position | str | None = None,
        *,
        position: Position | str | None = None,
        width: int | None = None,
        interactive: bool = True,
        orientation: int = 0,
        coordinates: bool = True,
        arrows: Arrows | None = None,
        marks: ColouredCells | None = None,
        fill: ColouredCells | None = None,
        labels: Labels | None = None,
        scores: Scores | None = None,
        **traits: Any,
    ) -> None:
        shown = asked_game(self._source(game, position, traits), {}, may_have_problems=True)
        # With no panel in which to offer a game back, it has no use for its place in the notebook.
        saver = GameSaver.of(shown)
        super().__init__(
            lambda session: PlayMode(session, saver),
            reruns.next_place(),
            width=width,
            interactive=interactive,
            orientation=orientation,
            coordinates=coordinates,
            arrows=arrows,
            marks=marks,
            fill=fill,
            labels=labels,
            scores=scores,
            **traits,
        )

    def on_click(self, callback: Callable[[str], object], remove: bool = False) -> None:
        """Call `callback(cell)` when a person clicks any cell, interactive or not."""
        self._listen("click", callback, remove)

    def on_move(self, callback: Callable[[Effect], object], remove: bool = False) -> None:
        """Call `callback(effect)` when a person makes a move on this board."""
        self._listen("move", callback, remove)

    def _listen(self, action: UserAction, callback: Callable[[Any], object], remove: bool) -> None:
        if not callable(callback):
            raise TypeError(f"Expected a function to call, not {quoted(callback)}.")
        others = [entry for entry in self._listeners if entry != (action, callback)]
        self._listeners = others if remove else [*others, (action, callback)]
        self._session.listener = self._tell_listeners
        self._present()

    def _tell_listeners(self, action: UserAction, what: object) -> None:
        call_all([partial(callback, what) for kind, callback in self._listeners if kind == action])

    @traitlets.observe("width", "interactive", "controls", *_OVERLAY)
    def _present(self, _change: object = None) -> None:
        self._session.present(self._presentation())

    def _presentation(self) -> Presentation:
        overlay = Overlay.read(**{name: getattr(self, name) for name in _OVERLAY})
        reports_clicks = any(action == "click" for action, _ in self._listeners)
        return Presentation(overlay, self.width, (), self.interactive, reports_clicks)

    def _source(
        self,
        game: Game | Position | str | None,
        position: Position | str | None,
        traits: Iterable[str],
    ) -> Game | Position | str | None:
        """Check the arguments, and give the game or position that they ask to show."""
        if unknown := sorted(set(traits) - set(self.class_trait_names())):
            kind = type(self).__name__
            raise TypeError(f"{kind} has no argument named {listing(unknown, 'or')}.")
        if game is not None and position is not None:
            raise IsolateError("Give a game or a position, not both.")
        return position if game is None else game

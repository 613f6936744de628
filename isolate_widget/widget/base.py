"""A session as a widget: traits that read from it, views going out and intents coming in."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

import anywidget
import traitlets
from IPython import display

from ..game.game import Game
from ..game.locks import Lock
from ..rules.position import Position
from ..rules.state import Outcome
from ..session.modes.mode import Mode
from ..session.replay import SCRIPT, STYLE
from ..session.session import Session
from . import reruns, throttle
from .fallback import FallbackPicture
from .traits import Fact, GameFact, PaceFact, PositionFact

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_WAKE = "wake"
_STUB = f'export default {{ render({{ model }}) {{ model.send("{_WAKE}"); }} }};'
"""Stands in for the front-end, and asks for it if the board is ever shown again."""
_REPLACED = "A later run of this cell has replaced this board. Run it again for the newest game."


class _ViewTrait(traitlets.TraitType[str, str]):
    """Made when it is asked for. As one string, it skips the walks through nested state."""

    def get(self, obj: Any, cls: Any = None) -> str:
        view = obj._session.view()
        view["fallback"] = obj._picture.name
        view["warning"] = _REPLACED if obj._is_replaced else view.get("warning")
        return _to_json(view)


class SessionWidget(anywidget.AnyWidget):
    _esm = traitlets.Unicode(SCRIPT).tag(sync=True)
    _css = traitlets.Unicode(STYLE).tag(sync=True)
    _view = _ViewTrait(read_only=True).tag(sync=True)

    game: Fact[Game, Game] = GameFact(Game)
    position: Fact[Position, Position | str] = PositionFact()
    outcome: Fact[Outcome | None, None] = Fact(read_only=True)
    pace: Fact[float, float] = PaceFact(min=0, max=60)
    previews = traitlets.Bool(True).tag(sync=True)

    def __init__(self, mode: Callable[[Session], Mode], place: reruns.Place, **traits: Any) -> None:
        self._session = session = Session(mode)
        self._picture = FallbackPicture(lambda: self.game, session.report)
        self._sending, self._is_replaced = Lock(), False
        if "pace" in traits:
            session.mode.set_pace(self.traits()["pace"].validate(self, traits.pop("pace")))
        super().__init__(**traits)
        session.redraw, session.observer = self._redraw, self._notify_trait
        self.on_msg(self._receive)
        session.open()
        reruns.occupy(place, self)
        if place.older:
            place.older._retire(self)

    def close(self) -> None:
        if hasattr(self, "_session"):
            self._session.close()
        super().close()
        self.__dict__.pop(
            "_repr_mimebundle_", None
        )  # ipywidgets would leave it with nothing to show.

    def _retire(self, newer: SessionWidget) -> None:
        """A later run of the cell has made another widget, so this one gives up its bundle."""
        self._is_replaced = True
        with self.hold_sync():
            self._esm, self._css = _STUB, ""
        self._redraw()

    def _redraw(self) -> None:
        throttle.shared.request(self._send_view)
        self._picture.refresh()

    def _send_view(self) -> None:
        """Under a lock, so that of two threads' views the later one arrives last."""
        if getattr(self.comm, "kernel", self.comm) is not None:
            self._sending.run(lambda: self.send_state("_view"))

    def _receive(self, _widget: object, content: object, _buffers: object) -> None:
        if content == _WAKE:
            self._css, self._esm = STYLE, SCRIPT
        elif reply := self._session.handle(content):
            self.send(reply)

    def _ipython_display_(self) -> None:
        show: Any = display.display
        data, metadata = self._repr_mimebundle_()
        show(data, metadata=metadata, raw=True)
        if getattr(self.comm, "kernel", None):
            self._picture.show()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle = super()._repr_mimebundle_(**options) if self.comm else None
        data, metadata = bundle or ({"image/svg+xml": self.game.svg()}, {})
        return data | {"text/plain": self.game.text()}, metadata

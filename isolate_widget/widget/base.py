"""A session as a widget: traits that read from it, views going out and intents coming in."""

from __future__ import annotations

import json
import uuid
from collections.abc import Callable, Sequence
from typing import Any

import anywidget
import traitlets
from IPython import display

from ..base.locks import Lock
from ..game.game import Game
from ..rules.position import Position
from ..rules.state import Outcome
from ..session import bundles
from ..session.modes.mode import Mode
from ..session.saving import retries
from ..session.session import Session
from ..session.tabs import Tabs
from ..session.views.presentation import Presentation
from . import reruns, stills, throttle
from .fallback import Bundle, Still, Subject, png_form, show_picture, watch_containers
from .traits import GameTrait, PaceTrait, PositionTrait, SessionTrait, Trait, notify_observers

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_REPLACED = "A later run of this cell has replaced this board. The newest one is under that cell."


class _ViewTrait(Trait[str, str]):
    """The view, made when it is asked for. As one string, it skips ipywidgets' walks of state."""

    def get(self, obj: Any, cls: Any = None) -> str:
        view = obj._tabs.view()
        view["fallback"] = obj._subject.name
        view["warning"] = _REPLACED if obj._is_replaced else view.get("warning")
        return _to_json(view)


class SessionWidget(anywidget.AnyWidget):
    _script = bundles.WHOLE
    _style = bundles.STYLE
    _esm = traitlets.Unicode().tag(sync=True)
    _css = traitlets.Unicode().tag(sync=True)
    _seen = traitlets.Int(-1).tag(sync=True)
    """The browser sets it after a move, since marimo reruns cells only for such a change."""
    _view = _ViewTrait(read_only=True).tag(sync=True)

    game: SessionTrait[Game, Game] = GameTrait(Game)
    position: SessionTrait[Position, Position | str] = PositionTrait()
    outcome: SessionTrait[Outcome | None, None] = SessionTrait(read_only=True)
    pace: SessionTrait[float, float] = PaceTrait(min=0, max=60)
    previews = traitlets.Bool(True).tag(sync=True)

    def __init__(self, mode: Callable[[Session], Mode], place: reruns.Place, **traits: Any) -> None:
        self._session = session = Session(mode)
        self._tabs = Tabs(session)
        name = f"iso-board-{uuid.uuid4().hex}"
        self._subject = Subject(name, lambda: [self._still()], session.report)
        self._place = place._replace(older=None)
        self._sending = Lock()
        self._is_replaced = False
        self._is_its_cells_output = False
        """Whether it was displayed while it was its cell's newest board, and not since."""
        if "pace" in traits:
            session.mode.set_pace(self.traits()["pace"].validate(self, traits.pop("pace")))
        self._equip(session)
        super().__init__(_esm=self._script, _css=self._style, **traits)
        session.presentation = self._presentation()
        session.owner.redraw = self._redraw
        session.observer = self._notify
        self.on_msg(self._receive)
        session.open()
        watch_containers(SessionWidget, _display)  # In case the shell is newer than this module.
        reruns.occupy(place, self)
        if place.older:
            place.older._retire(self)

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Any:
        """Give the whole state, since an embedded page would otherwise get no style sheet."""
        return super().get_state(key)

    def close(self) -> None:
        """Close the board, and try once more any save that has failed."""
        self._shut()
        retries.shared.try_again()

    def __del__(self) -> None:
        self._shut()

    def _shut(self) -> None:
        """Close the board and wait for no lock, since the garbage collector is on any thread."""
        if hasattr(self, "_tabs"):
            self._tabs.close()
        super().close()
        # ipywidgets would leave it with nothing to show.
        self.__dict__.pop("_repr_mimebundle_", None)

    def _equip(self, session: Session) -> None:
        """Prepare the session, before its first view is made."""

    def _presentation(self) -> Presentation:
        return Presentation()

    def _still(self) -> Still:
        return stills.still_of(self._session)

    def _retire(self, newer: SessionWidget) -> None:
        """Give up the front-end's bundle, since a later run of the cell has made another widget."""
        self._is_replaced = True
        with self.hold_sync():
            self._esm = bundles.REPLACED
            self._css = ""
        self._redraw()

    def _notify(self, name: str, old: object, new: object) -> None:
        if self.has_trait(name):
            notify_observers(self, name, old, new)

    def _redraw(self) -> None:
        throttle.shared.request(self._send_view)
        self._subject.refresh()

    def _send_view(self) -> None:
        """Send the view under a lock, so that of two threads' views the later one arrives last."""
        if getattr(self.comm, "kernel", self.comm) is not None:
            self._sending.run(lambda: self.send_state("_view"))

    def _receive(self, _widget: object, content: object, _buffers: object) -> None:
        newest = self._place.newest() if self._is_its_cells_output else None
        if content == "reopen" and newest and newest.comm:
            self.send({"newest": newest.model_id, "fallback": self._subject.name})
        elif content in ("reopen", "wake"):
            self._css = self._style
            self._esm = self._script
        elif reply := self._tabs.front.handle(content):
            self.send(reply)

    def _ipython_display_(self) -> None:
        _display(self._bundle() if self._has_kernel else self._repr_mimebundle_(), [self])

    @property
    def _has_kernel(self) -> bool:
        return bool(getattr(self.comm, "kernel", None))

    def _note_display(self) -> None:
        """Note that the board is being displayed, alone or in a container."""
        self._is_its_cells_output = not self._is_replaced

    def _bundle(self, **options: Any) -> Bundle:
        data, metadata = (super()._repr_mimebundle_(**options) if self.comm else None) or ({}, {})
        return data | {"text/plain": self.game.text()}, metadata

    def _repr_mimebundle_(self, **options: Any) -> Bundle:
        self._note_display()
        data, metadata = self._bundle(**options)
        return data | png_form(self._still()), metadata


def _display(bundle: Bundle, boards: list[SessionWidget], outputs: Sequence[Subject] = ()) -> None:
    """Display a widget, and under it the picture that stands in for the boards that it holds."""
    show: Any = display.display
    data, metadata = bundle
    subjects = [*(board._subject for board in boards if board._has_kernel), *outputs]
    if subjects:
        # An export takes LaTeX before text, and so shows the picture alone, which is up to date.
        data = data | {"text/latex": ""}
    show(data, metadata=metadata, raw=True)
    for board in boards:
        board._note_display()
    if subjects:
        show_picture(subjects)


watch_containers(SessionWidget, _display)

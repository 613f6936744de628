"""The link between a game and its live board: views go out, and intents come in."""

from __future__ import annotations

import json
import logging
from collections.abc import Callable, Mapping
from importlib.resources import files
from typing import Any, ClassVar

import anywidget
import traitlets

from ..game.game import LOCK, Game, tree_of, watch
from ..rules.cells import read_cell
from ..rules.errors import IllegalMoveError, IsolateError
from ..rules.position import Position, state_of
from ..rules.refusals import game_over, why_stuck
from ..rules.state import Outcome
from ..rules.words import quoted
from .messages import Message
from .still import Still
from .view import Json, game_view

_STATIC = files("isolate_widget") / "static"
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
SCRIPT = (_STATIC / "board.js").read_text(encoding="utf-8")
STYLE = (_STATIC / "board.css").read_text(encoding="utf-8")
_log = logging.getLogger("isolate_widget")

Handler = Callable[[Any, Message], None]


class _FromGame(traitlets.TraitType[Any, Any]):
    """A trait whose value is the game's own, so that the two can never differ."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        return getattr(obj.game, str(self.name))


class _PositionTrait(_FromGame):
    def set(self, obj: Any, value: Position) -> None:
        obj.game = obj._game_at(value)


class BoardModel(anywidget.AnyWidget):
    """Keeps the browser in step with `game`. Subclasses say which intents they answer."""

    _esm = traitlets.Unicode(SCRIPT).tag(sync=True)
    _css = traitlets.Unicode(STYLE).tag(sync=True)
    # As one string, the view skips the walks that ipywidgets makes through nested state.
    _view = traitlets.Any().tag(sync=True, to_json=lambda view, _: _to_json(view))

    game = traitlets.Instance(Game)
    position: traitlets.TraitType[Position, Position] = _PositionTrait()
    outcome: traitlets.TraitType[Outcome | None, None] = _FromGame(read_only=True)
    previews = traitlets.Bool(True).tag(sync=True)

    _intents: ClassVar[Mapping[str, Handler]] = {}
    _timeless: ClassVar[frozenset[str]] = frozenset()
    """The intents that are honoured whatever revision they were made on."""

    def __init__(self, game: Game, **traits: Any) -> None:
        self._revision = 0
        self._notice: Json | None = None
        self._last_intent: object = None
        self._announced = {"position": game.position, "outcome": game.outcome}
        self._shown: Game | None = None
        self._unwatch: Callable[[], None] | None = None
        self._still = Still(lambda: self.game, self._report)
        super().__init__(game=game, **traits)
        self.on_msg(self._receive)

    def close(self) -> None:
        with LOCK:
            self._release()
        super().close()

    def _release(self) -> None:
        if unwatch := getattr(self, "_unwatch", None):
            self._unwatch = None
            unwatch()
            self._still.stop()
            self._detach()

    @traitlets.observe("game")
    def _bind(self, _change: object) -> None:
        with LOCK:
            self._release()
            old, self._shown = self._shown, self.game
            self._attach(old)
            self._unwatch = watch(self.game, self._follow_game)
            self._follow_game()

    def _game_at(self, position: Position) -> Game:
        return Game(position)

    def _attach(self, old: Game | None) -> None:
        """For subclasses: `game` is a new one, which is about to be shown."""

    def _detach(self) -> None:
        """For subclasses: the game that was attached is no longer shown."""

    def _follow_game(self) -> None:
        self._revision += 1
        self._notice = None
        self._publish()
        self._still.refresh()
        for name in self._announced:
            old, new = self._announced[name], getattr(self.game, name)
            if old != new:
                self._announced[name] = new
                self.notify_change(
                    traitlets.Bunch(name=name, old=old, new=new, owner=self, type="change")
                )

    def _describe(self) -> Json:
        """For subclasses to add to: what the browser draws."""
        return game_view(self.game, self.game.names)

    def _publish(self) -> None:
        with LOCK:
            self._view = self._describe() | {
                "revision": self._revision,
                "notice": self._notice,
                "still": self._still.name,
            }

    def _tell(self, kind: str, text: str) -> None:
        """Show a refusal or an error on the board until the game next changes."""
        self._notice = {"kind": kind, "text": text}
        self._publish()

    def _report(self, error: BaseException) -> None:
        _log.debug("The board could not go on", exc_info=error)
        self._tell("error", f"Python raised {type(error).__name__}: {error}")

    def _receive(self, _widget: object, content: object, _buffers: object) -> None:
        with LOCK:
            revision = self._revision
            try:
                self._handle(content)
            except IsolateError as error:
                self._tell("refusal", str(error))
            except Exception as error:  # Otherwise it would appear nowhere.
                self._report(error)
            if revision == self._revision:
                self._publish()
                self.send("heard")

    def _handle(self, content: object) -> None:
        message = Message(content)
        kind = message.get("type", str)
        if kind not in self._intents:
            raise IsolateError(f"The board sent a message of an unknown type, {quoted(kind)}.")
        if message.get("revision", int) != self._revision:
            if content == self._last_intent:
                return  # A double click.
            if kind not in self._timeless:
                raise IsolateError(
                    "The game had moved on before that arrived, so nothing was done."
                )
        self._last_intent, self._notice = content, None
        self._intents[kind](self, message)

    def _ipython_display_(self) -> None:
        from IPython import display

        show: Any = display.display
        data, metadata = self._repr_mimebundle_() or ({"text/plain": self.game.text()}, {})
        show(data, metadata=metadata, raw=True)
        if self.comm and getattr(self.comm, "kernel", None):
            self._still.show()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle = super()._repr_mimebundle_(**options)
        return bundle and (bundle[0] | {"text/plain": self.game.text()}, bundle[1])


def explain(board: BoardModel, message: Message) -> None:
    """Say why a click on a cell starts no move."""
    node = tree_of(board.game).cursor
    if node.outcome:
        raise IllegalMoveError(game_over(node.outcome))
    cell = read_cell(message.get("cell", str))
    if cell in node.position.tiles or not node.position.hand:
        raise IllegalMoveError(why_stuck(state_of(node.position), cell))

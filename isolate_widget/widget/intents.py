"""What the board may ask of an `IsolateWidget`."""

from __future__ import annotations

import base64
from typing import TYPE_CHECKING

from ..engine.levels import Player
from ..game.game import Game, tree_of
from ..rules.errors import IllegalMoveError, IsolateError
from ..rules.move import Move
from . import editor, newgames
from .messages import Message
from .model import Handler, explain
from .players import read_players, shown_names
from .reviewer import Reviewer
from .table import table_of

if TYPE_CHECKING:
    from .widget import IsolateWidget


_MAX_UPLOAD = 5_000_000


def _by_a_person(handler: Handler) -> Handler:
    def guarded(widget: IsolateWidget, message: Message) -> None:
        if widget._sitting.is_computers_turn:
            name = shown_names(widget.game, widget.computer)[widget.position.turn]
            raise IllegalMoveError(f"It is not your turn: {name} is to move.")
        handler(widget, message)

    return guarded


def _move(widget: IsolateWidget, message: Message) -> None:
    widget.game.play(Move.parse(message.get("move", str)))


def _begin(widget: IsolateWidget, game: Game, players: list[Player | None]) -> None:
    table_of(game).players = read_players(dict(enumerate(players, 1)), len(game.names))
    widget.game = game


def _start(widget: IsolateWidget, message: Message) -> None:
    players = [widget._roster.find(key) for key in message.optional("players", list) or []]
    _begin(widget, newgames.from_panel(message), players)


def _rematch(widget: IsolateWidget, _: Message) -> None:
    players = [widget.computer.get(seat) for seat in widget.game.names]
    _begin(widget, newgames.rematch(widget.game), [*players[1:], players[0]])


def _resume(widget: IsolateWidget, message: Message) -> None:
    if not (game := widget._shelf.find(message.get("game", int))):
        raise IsolateError("That game is no longer kept.")
    widget.game = game


def _dismiss(widget: IsolateWidget, _: Message) -> None:
    widget._shelf.offering = False


def _seat(widget: IsolateWidget, message: Message) -> None:
    player = widget._roster.find(message.get("player", str))
    widget.computer = {**widget.computer, message.get("seat", int): player}


def _reviewer(widget: IsolateWidget) -> Reviewer:
    if not widget._sitting.reviewer:
        raise IsolateError("No review is open.")
    return widget._sitting.reviewer


def _branch(widget: IsolateWidget, message: Message) -> None:
    """Follow a line that is there already, which wakes no computer."""
    tree, move = tree_of(widget.game), Move.parse(message.get("move", str))
    if move not in tree.cursor.children:
        raise IsolateError(f"{move} has not been played from here.")
    tree.cursor.onward = tree.cursor.children[move]
    widget.game.redo()


def _download(widget: IsolateWidget, message: Message) -> None:
    suffix = "html" if message.get("format", str) == "html" else "isolate"
    text = widget.game.html() if suffix == "html" else widget.game.record()
    widget.send({"file": f"game.{suffix}", "text": text})


def _load(widget: IsolateWidget, message: Message) -> None:
    data = base64.b64decode(message.get("data", str))
    if len(data) > _MAX_UPLOAD:
        raise IsolateError(f"That file is over {_MAX_UPLOAD:,} bytes: open it with Game.load.")
    game, *others = Game.all_from_record(data)
    widget.game = game
    if others:
        widget._tell(
            "refusal",
            f"This is the first of {len(others) + 1} games. Game.load_all reads them all.",
        )


HANDLERS: dict[str, Handler] = {
    "move": _by_a_person(_move),
    "explain": _by_a_person(explain),
    "hint": _by_a_person(lambda w, _: w._sitting.coach.hint()),
    "place": lambda w, _: newgames.place_the_rest(w.game),
    "undo": lambda w, _: w._sitting.undo(),
    "redo": lambda w, _: w._sitting.redo(),
    "goto": lambda w, message: w.game.goto(message.get("number", int)),
    "draw": lambda w, _: w.game.agree_draw(),
    "resign": lambda w, message: w.game.resign(message.get("seat", int)),
    "branch": _branch,
    "comment": lambda w, message: w.game.annotate(message.get("text", str)),
    "promote": lambda w, _: w.game.promote(),
    "delete": lambda w, _: w.game.delete(),
    "download": _download,
    "load": _load,
    **editor.HANDLERS,
    "start": _start,
    "rematch": _rematch,
    "resume": _resume,
    "dismiss": _dismiss,
    "seat": _seat,
    "pause": lambda w, message: w._sitting.table.pause(message.get("on", bool)),
    "playOn": lambda w, _: w._sitting.table.play_on(),
    "analyse": lambda w, message: w._sitting.coach.analyse(message.get("on", bool)),
    "review": lambda w, message: w._sitting.set_reviewing(message.get("on", bool)),
    "revisit": lambda w, message: _reviewer(w).goto(message.get("number", int)),
    "better": lambda w, message: _reviewer(w).show_better(message.get("number", int)),
}

TIMELESS = frozenset(
    {
        "start",
        "resume",
        "dismiss",
        "seat",
        "pause",
        "analyse",
        "review",
        "place",
        "download",
        "load",
        *editor.HANDLERS,
    }
)
"""These mean the same even if a computer has moved since they were sent."""

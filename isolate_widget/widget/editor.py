"""The board's editor. Each change shows a new position, which need not be playable."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..game.game import Game, shown_only
from ..rules.cells import read_cell
from ..rules.house import Rules
from ..rules.position import Position
from .messages import Message
from .model import Handler
from .view import NO_CHOICES, Json

if TYPE_CHECKING:
    from .widget import IsolateWidget


class Editor:
    def __init__(self, game: Game) -> None:
        self.game = game
        """The game to go back to if the editing is cancelled."""
        self.earlier: list[Position] = []

    def view(self, position: Position) -> Json:
        problems, outcome = position.problems(), position.outcome
        state = (
            f"The game would be over already ({outcome.reason})."
            if outcome
            else "It can be played."
        )
        return NO_CHOICES | {
            "phase": "editing",
            "winner": None,
            "headline": "Editing the position",
            "commentary": "It cannot be played yet." if problems else state,
            "editor": {
                "text": str(position),
                "python": f"Position.parse({str(position)!r})",
                "seats": ",".join(position.seats.values()),
                "hand": position.hand,
                "problems": problems,
                "canUndo": bool(self.earlier),
            },
        }


def _edit(change: Callable[[Position, Message], Position]) -> Handler:
    def handler(widget: IsolateWidget, message: Message) -> None:
        if editor := widget._editor:
            before = widget.position
            if (after := change(before, message)) != before:
                editor.earlier.append(before)
                widget.game = shown_only(after, [])

    return handler


def _paint(position: Position, message: Message) -> Position:
    """Painting a tile with its own colour erases it."""
    cell, colour = message.get("cell", str), message.get("colour", str)
    return position.replace(tiles={cell: None if position[cell] == colour else colour})


def _carry(position: Position, message: Message) -> Position:
    """With no target, the tile was dragged off the board."""
    origin, target = read_cell(message.get("cell", str)), message.optional("to", str)
    changes: dict[str, str | None] = {origin: position[target] if target else None}
    return position.replace(tiles=changes | ({target: position[origin]} if target else {}))


def _set_fields(position: Position, message: Message) -> Position:
    size, rules = message.optional("size", list), message.optional("rules", dict)
    return position.replace(
        size=(size[0], size[1]) if size else None,
        turn=message.optional("turn", int),
        seats=message.optional("seats", str),
        hand=message.optional("hand", str),
        rules=None if rules is None else Rules(**rules),
    )


def _undo(widget: IsolateWidget, _: Message) -> None:
    if widget._editor and widget._editor.earlier:
        widget.game = shown_only(widget._editor.earlier.pop(), [])


def _finish(widget: IsolateWidget, message: Message) -> None:
    widget.editing = False
    widget._sitting.coach.analyse(message.get("analyse", bool))


def _cancel(widget: IsolateWidget, _: Message) -> None:
    if editor := widget._editor:
        widget._leave_editor(editor.game)


HANDLERS: dict[str, Handler] = {
    "edit": lambda widget, _: setattr(widget, "editing", True),
    "paint": _edit(_paint),
    "carry": _edit(_carry),
    "fields": _edit(_set_fields),
    "paste": _edit(lambda _, message: Position.parse(message.get("text", str))),
    "clear": _edit(lambda position, _: position.replace(tiles=dict.fromkeys(position.tiles))),
    "unedit": _undo,
    "finish": _finish,
    "cancel": _cancel,
}

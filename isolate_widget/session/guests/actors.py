"""Who sends intents to a board: the notebook's owner, or a guest who came by a link."""

from __future__ import annotations

from ...base import scheduler
from ...base.locks import Callback
from ...engine.levels import Player
from ...game.snapshot import Snapshot
from ...rules.refusals import Cause
from ..protocol import Intent, Notice, View

_MOST_SENDERS = 8
_DOUBLE_CLICK_SECONDS = 0.5


class Actor:
    """A person at a board, with what the board says to them alone."""

    def __init__(self) -> None:
        self.redraw: Callback = lambda: None
        """Called when their view has changed."""
        self.last_intent: Intent | None = None
        self.moved_from: int | None = None
        """The serial of the node from which their last intent played a move, if it did."""
        self._last_try: tuple[Intent, float] | None = None
        """Their last intent and its time, until the position changes."""
        self._notice: Notice | None = None
        self._cause: Cause | None = None
        self._answered: dict[str, int] = {}

    def acknowledge(self, sender: str, number: int) -> None:
        self._answered.pop(sender, None)
        self._answered = dict(list(self._answered.items())[-_MOST_SENDERS:])
        self._answered[sender] = number

    def show(self, notice: Notice, cause: Cause | None = None) -> None:
        self._notice = notice
        self._cause = cause

    def is_repeating(self, intent: Intent) -> bool:
        """Say whether they sent this intent a moment ago, and the position has not changed."""
        if not self._last_try:
            return False
        last, time = self._last_try
        return intent == last and scheduler.shared().clock() - time < _DOUBLE_CLICK_SECONDS

    def intends(self, intent: Intent) -> None:
        """Note an intent, and clear the notice unless this is the click that led to the last."""
        last = self.last_intent
        self.last_intent = intent
        self._last_try = intent, scheduler.shared().clock()
        self.moved_from = None
        if intent["type"] != "click" or (last and last["type"] == "click"):
            self._notice = None

    def sees_a_move(self, game: Snapshot) -> None:
        """Clear the notice. An error stays while the computers answer, so that it can be read."""
        self._last_try = None
        is_answer = game.history.effect and game.history.effect.seat in game.computers
        if not (is_answer and self._notice and self._notice["traceback"]):
            self._notice = None

    def add_to(self, view: View) -> None:
        view["notice"] = self._notice or view.get("notice")
        view["answered"] = dict(self._answered)
        if self._notice:
            view["cause"] = self._cause


class Guest(Actor):
    """Whoever has one link, on however many screens. With no seat they watch."""

    def __init__(self, seat: int | None) -> None:
        super().__init__()
        self.seat = seat
        self.name = ""
        self.screens: int | None = None
        """None until somebody has come."""
        self.displaced: tuple[int, Player] | None = None
        """The computer that gave up this seat, with the serial of its game."""
        self.moves: set[int] = set()
        """The serials of the moves made for their seat, and of endings, since they took it.

        A move that they would not have taken back counts too.
        """
        self.has_left = False

    def leave(self) -> None:
        """End this guest's link at once, waiting for no lock."""
        self.has_left = True
        self.redraw()

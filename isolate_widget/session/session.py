"""One board's state. Intents come in, its one mode acts on them, and views go out."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, TypeVar

from ..game.game import Game, subscribe
from ..game.locks import Callback, Lock, call_all, defer, locked
from ..game.snapshot import Snapshot
from ..rules.cells import read_cell
from ..rules.errors import IsolateError
from ..rules.position import Position
from ..rules.refusals import Cause, cause_of
from ..teaching.courses import Course
from .keeper import Keeper
from .messages import read_message
from .modes.edit import EditMode
from .modes.lesson import LessonMode
from .modes.mode import Mode
from .modes.play import PlayMode
from .modes.review import ReviewMode
from .presentation import Presentation
from .protocol import Intent, Message, Notice, Reply, View
from .views import error_notice

_ABOUT_THE_NODE = {
    "move",
    "branch",
    "explain",
    "hint",
    "delete",
    "promote",
    "play_on",
    "next",
    "point",
}
_ABOUT_THE_GAME = {"goto", "visit", "redo", "draw", "resign", "place", "rematch", "seat", "review"}
_ON_THE_GRID = {"move", "place", "point", "paint", "carry"}
_MOST_SENDERS = 8

Deed = Literal["click", "move"]
Result = TypeVar("Result")


class Session:
    """Its lock guards the mode. Drawing, saving and observers all run after that is released."""

    def __init__(self, first_mode: Callable[[Session], Mode]) -> None:
        self.lock = Lock()
        self.redraw: Callback = lambda: None
        """Called when `view()` has changed."""
        self.observer: Callable[[str, object, object], None] = lambda name, old, new: None
        """Called for each of the mode's facts that has changed, one at a time and in order."""
        self.listener: Callable[[Deed, object], None] = lambda deed, what: None
        """Called with each cell that a person clicks, and the effect of each move of theirs."""
        self.presentation = Presentation()
        self.is_closed = False
        self._notice: Notice | None = None
        self._cause: Cause | None = None
        self._answered: dict[str, int] = {}
        self._last_intent: Intent | None = None
        self._subscriptions: dict[Game, Callback] = {}
        self._seen: Snapshot | None = None
        self._is_drawn = True
        self._changes: list[Callback] = []
        self._announcer: threading.Thread | None = None
        self.mode = first_mode(self)
        self._course = self.mode.course
        self._facts = self.mode.facts()

    @locked
    def open(self) -> None:
        self.mode.begin()
        self.changed()

    def close(self) -> None:
        """It never waits for a lock, since the garbage collector may call it on any thread."""
        if not self.is_closed:
            self.is_closed = True
            self._watch([])
            self.mode.end()

    def play(self, keeper: Keeper, is_analysing: bool) -> None:
        self._enter(PlayMode(self, keeper, is_analysing))

    def review(self, keeper: Keeper, is_analysing: bool) -> None:
        self._enter(ReviewMode(self, keeper, is_analysing))

    def edit(self, keeper: Keeper, position: Position) -> None:
        self._enter(EditMode(self, keeper, position))

    def teach(self, course: Course) -> None:
        """Its own course is one that it left at the end."""
        self._enter(LessonMode(self, course, at_its_end=course is self._course))

    @property
    def _has_left_its_course(self) -> bool:
        """The end of a course leads on to puzzles and to a game, on the same board."""
        return self.mode.course is not self._course

    @locked
    def return_to_course(self) -> None:
        if self._course and self._has_left_its_course:
            self.teach(self._course)

    @locked
    def _enter(self, mode: Mode) -> None:
        self.mode.end()
        self.mode = mode
        self.open()
        if self.is_closed:
            mode.end()

    def act(self, action: Callable[[Any], Result]) -> Result:
        """Do something to the current mode for a caller in Python, who gets any error."""

        def run() -> Result:
            try:
                return action(self.mode)
            finally:
                self.changed()

        return self.lock.run(run)

    def handle(self, content: object) -> Reply | None:
        """Act on a message from the browser. Any refusal or error is shown in the view."""
        try:
            return self.act(lambda _: self._handle(content))
        except Exception as error:  # Otherwise it would appear nowhere.
            self.report(error)
            return None

    def _handle(self, content: object) -> Reply | None:
        try:
            message = read_message(content)
            self._answered.pop(sender := message["sender"], None)
            self._answered = dict(list(self._answered.items())[-_MOST_SENDERS:])
            self._answered[sender] = message["number"]
            if self.is_closed or self._is_outdated(message):
                return None
            self._forget_notice(message["intent"])
            reply = self._act_on(message["intent"])
        except IsolateError as error:
            self.tell(str(error), cause_of(error))
            return None
        return reply and {**reply, "to": sender}

    def _forget_notice(self, intent: Intent) -> None:
        """A click is reported after the intent that it led to, whose refusal must stay."""
        last, self._last_intent = self._last_intent, intent
        if intent["type"] != "click" or (last and last["type"] == "click"):
            self._notice = None

    def _act_on(self, intent: Intent) -> Reply | None:
        if intent["type"] == "click":
            self._changes.append(partial(self.listener, "click", read_cell(intent["text"])))
            return None
        if intent["type"] == "return":
            self.return_to_course()
            return None
        if intent["type"] in _ON_THE_GRID and not self.presentation.is_interactive:
            raise IsolateError("This board is only for looking at.")
        before = self.mode.shown.history.position
        reply = self.mode.handle(intent)
        if intent["type"] == "move" and before.is_legal(intent["text"]):
            self.changed()
            self._changes.append(partial(self.listener, "move", before.preview(intent["text"])))
        return reply

    def _is_outdated(self, message: Message) -> bool:
        kind, shown = message["intent"]["type"], self.mode.shown
        is_outdated = (kind in _ABOUT_THE_NODE and message["node"] != shown.node.serial) or (
            kind in _ABOUT_THE_GAME and message["game"] != shown.serial
        )
        if is_outdated and message["intent"] != self._last_intent:  # Or else it is a double click.
            self.tell("The game had moved on before that arrived, so nothing was done.")
        return is_outdated

    @locked
    def present(self, presentation: Presentation) -> None:
        self.presentation = presentation
        self.changed()

    @locked
    def tell(self, text: str, cause: Cause | None = None) -> None:
        """Show a refusal on the board until the next intent or move."""
        self._show({"kind": "refusal", "text": text, "traceback": ""})
        self._cause = cause

    def report(self, error: BaseException) -> None:
        self._show(error_notice("Python", error))

    @locked
    def _show(self, notice: Notice) -> None:
        self.changed()
        self._notice, self._cause = notice, None

    @locked
    def view(self) -> View:
        view = self.mode.view()
        view["notice"], view["answered"] = self._notice or view.get("notice"), dict(self._answered)
        if self._notice:
            view["cause"] = self._cause
        view["canReturn"] = self._has_left_its_course
        self.presentation.add_to(view)
        return view

    @locked
    def changed(self) -> None:
        """Catch up with the mode and its game. All others are told once the lock is free."""
        if not self.is_closed:
            self.mode.follow()
            self._watch(self.mode.games_on_show)
        shown, seen = self.mode.shown, self._seen
        if seen and seen.node.serial != shown.node.serial and self._notice:
            # An error stays while the computers answer, so that there is time to read it.
            is_answer = shown.history.effect and shown.history.effect.seat in shown.computers
            self._notice = self._notice if is_answer and self._notice["traceback"] else None
        facts = self.mode.facts()
        self._changes += (partial(self.observer, *c) for c in self._facts.changes_to(facts))
        self._seen, self._facts, self._is_drawn = shown, facts, False
        defer(self._draw, self._save, self._announce)

    def _watch(self, games: list[Game]) -> None:
        old = self._subscriptions
        self._subscriptions = {
            game: old.get(game) or subscribe(game, self.changed) for game in games
        }
        call_all([unsubscribe for game, unsubscribe in old.items() if game not in games])

    def _draw(self) -> None:
        if not self._is_drawn:
            self._is_drawn = True
            self.redraw()

    def _save(self) -> None:
        if self.mode.save():
            self.redraw()

    def _announce(self) -> None:
        """A thread that finds another at this leaves its changes to that one, and never waits."""
        if changes := self._claim_changes():
            try:
                call_all(changes)
            finally:
                self._announcer = None
                self._announce()

    @locked
    def _claim_changes(self) -> list[Callback]:
        if not self._changes or (self._announcer and self._announcer.is_alive()):
            return []
        changes, self._changes, self._announcer = self._changes, [], threading.current_thread()
        return changes

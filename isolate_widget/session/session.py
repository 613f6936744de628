"""One board's state. Intents come in, its one mode acts on them, and views go out."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, TypeVar

from ..base.errors import IsolateError
from ..base.locks import Callback, Lock, call_all, defer, locked
from ..game.game import Game, subscribe
from ..game.snapshot import Snapshot
from ..rules.cells import read_cell
from ..rules.position import Position
from ..rules.refusals import Cause, cause_of
from ..teaching.courses import Course
from .guests.actors import Actor, Guest
from .guests.consent import Consent
from .guests.participants import Company
from .messages import decoded, read_message, receipt
from .modes.edit import EditMode
from .modes.lesson import LessonMode
from .modes.mode import Mode, SlowReply
from .modes.play import PlayMode
from .modes.review import ReviewMode
from .protocol import Intent, Message, Reply, View
from .saving import retries
from .saving.keeper import Keeper
from .views.game import error_notice
from .views.presentation import Presentation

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
    "takeback",
}
_ABOUT_THE_GAME = {"goto", "visit", "redo", "draw", "resign", "place", "rematch", "seat", "review"}
_ON_THE_GRID = {"move", "place", "point", "paint", "carry"}
_COUNTED_IN_A_COURSE = {"move", "answer", "next"}

_TOO_LATE = "The game had moved on before that arrived, so nothing was done."
_AFTER_OWN_MOVE = "Your first move was played. The game had moved on before your next try arrived."

Deed = Literal["click", "move"]
Result = TypeVar("Result")


class Session:
    """Its lock guards the mode. Drawing, saving and observers all run after that is released."""

    def __init__(self, first_mode: Callable[[Session], Mode]) -> None:
        self.lock = Lock()
        self.company = Company()
        self.owner, self.consent = self.company.owner, Consent(self.company)
        retries.shared.add_viewer(self.owner)
        self.observer: Callable[[str, object, object], None] = lambda name, old, new: None
        """Called for each of the mode's facts that has changed, one at a time and in order."""
        self.listener: Callable[[Deed, object], None] = lambda deed, what: None
        """Called with each cell that a person clicks, and the effect of each move of theirs."""
        self.inviter: Callable[[int | None, bool | str | None, str], None] | None = None
        """Called to show a sender the link for a seat, on a board that can have guests."""
        self.presentation = Presentation()
        self.is_closed = False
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
            self.dismiss_guests()

    def admit(self, guest: Guest) -> None:
        self.act(lambda mode: mode.admit(guest))
        if self.is_closed:
            guest.leave()
            raise IsolateError("This board has been closed.")

    def dismiss_guests(self) -> None:
        for guest in self.company.guests:
            guest.leave()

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

    def handle(self, content: object, actor: Actor | None = None) -> Reply | None:
        """Act on a message from a browser, by default the owner's. It is JSON text or a mapping.

        A refusal is shown in the actor's view, and any other error in the owner's.
        """
        try:
            make_reply = self.act(lambda _: self._handle(content, actor or self.owner))
            return make_reply() if make_reply else None
        except Exception as error:  # Otherwise it would appear nowhere.
            self.report(error)
            return None

    def _handle(self, content: object, actor: Actor) -> Callable[[], Reply | None] | None:
        if isinstance(actor, Guest) and (actor.has_left or not actor.seat):
            return None  # Watchers share one link, so a refusal would reach them all.
        try:
            content = decoded(content)
            if numbered := receipt(content):
                actor.acknowledge(*numbered)
            message = read_message(content)
            if self.is_closed or self._is_outdated(message, actor):
                return None
            if self._is_double_click(message["intent"], actor):
                return None
            actor.intends(message["intent"])
            self.mode.permit(message["intent"], actor)
            intent: Intent | None = message["intent"]
            if self.mode.needs_consent(message["intent"]):
                intent = self.consent.settle(message["intent"], actor, self.mode.shown)
            reply = intent and self._act_on(intent, actor, message["sender"])
        except IsolateError as error:
            self.tell(str(error), cause_of(error), actor)
            return None
        return partial(self._addressed, reply, message["sender"], actor) if reply else None

    def _addressed(self, reply: Reply | SlowReply, sender: str, actor: Actor) -> Reply | None:
        """Finish a reply, with no lock held, and say whom it is for."""
        try:
            made = reply() if callable(reply) else reply
        except IsolateError as error:
            self.tell(str(error), to=actor)
            return None
        return {**made, "to": sender}

    def _act_on(self, intent: Intent, actor: Actor, sender: str) -> Reply | SlowReply | None:
        if intent["type"] == "click":
            self._changes.append(partial(self.listener, "click", read_cell(intent["text"])))
            return None
        if intent["type"] == "return":
            self.return_to_course()
            return None
        if intent["type"] == "invite":
            if not self.inviter:
                raise IsolateError("This board cannot have guests.")
            defer(partial(self.inviter, intent["seat"] or None, intent["lan"], sender))
            return None
        if intent["type"] in _ON_THE_GRID and not self._presentation_for(actor).is_interactive:
            raise IsolateError("This board is only for looking at.")
        shown = self.mode.shown
        before = shown.history.position
        reply = self.mode.handle(intent)
        if intent["type"] == "move" and before.is_legal(intent["text"]):
            actor.moved_from = shown.node.serial
            self.changed()
            self._changes.append(partial(self.listener, "move", before.preview(intent["text"])))
        return reply

    def _is_outdated(self, message: Message, actor: Actor) -> bool:
        kind, shown = message["intent"]["type"], self.mode.shown
        is_outdated = (kind in _ABOUT_THE_NODE and message["node"] != shown.node.serial) or (
            kind in _ABOUT_THE_GAME and message["game"] != shown.serial
        )
        if is_outdated and message["intent"] != actor.last_intent:  # Or else it is a double click.
            has_moved = message["node"] == actor.moved_from
            self.tell(_AFTER_OWN_MOVE if has_moved else _TOO_LATE, to=actor)
        return is_outdated

    def _is_double_click(self, intent: Intent, actor: Actor) -> bool:
        """Say whether this repeats a try or a skip that left the position as it was."""
        is_counted = self.mode.course is not None and intent["type"] in _COUNTED_IN_A_COURSE
        return is_counted and actor.is_repeating(intent)

    @locked
    def present(self, presentation: Presentation) -> None:
        self.presentation = presentation
        self.changed()

    def _presentation_for(self, actor: Actor) -> Presentation:
        if isinstance(actor, Guest):
            return self.presentation.for_a_guest(
                bool(self.company.seats_of(actor, self.mode.shown))
            )
        return self.presentation

    @locked
    def tell(self, text: str, cause: Cause | None = None, to: Actor | None = None) -> None:
        """Show a refusal, by default to the owner, until their next intent or a move."""
        self.changed()
        (to or self.owner).show({"kind": "refusal", "text": text, "traceback": ""}, cause)

    @locked
    def report(self, error: BaseException) -> None:
        self.changed()
        self.owner.show(error_notice("Python", error))

    @locked
    def view(self, actor: Actor | None = None) -> View:
        actor = actor or self.owner
        view = self.mode.view_for(actor)
        actor.add_to(view)
        if actor is self.owner:
            view["canReturn"], view["canInvite"] = self._has_left_its_course, bool(self.inviter)
        self._presentation_for(actor).add_to(view)
        return view

    @locked
    def changed(self) -> None:
        """Catch up with the mode and its game. All others are told once the lock is free."""
        if not self.is_closed:
            self.mode.follow()
            self._watch(self.mode.games_on_show)
        shown, seen = self.mode.shown, self._seen
        self.consent.follow(shown)
        if seen and seen.node.serial != shown.node.serial:
            for actor in self.company.everyone:
                actor.sees_a_move(shown)
        facts = self.mode.facts()
        self._changes += (partial(self.observer, *c) for c in self._facts.changes_to(facts))
        self._seen, self._facts, self._is_drawn = shown, facts, False
        defer(self._draw, self.mode.save, self._announce)

    def _watch(self, games: list[Game]) -> None:
        old = self._subscriptions
        self._subscriptions = {
            game: old.get(game) or subscribe(game, self.changed) for game in games
        }
        call_all([unsubscribe for game, unsubscribe in old.items() if game not in games])

    def _draw(self) -> None:
        if not self._is_drawn:
            self._is_drawn = True
            call_all([actor.redraw for actor in self.company.everyone])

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

"""One board's state. Intents come in, its one mode acts on them, and views go out."""

from __future__ import annotations

import threading
from collections.abc import Callable, Generator
from functools import partial
from typing import Any, Literal

from ..base.errors import IsolateError
from ..base.locks import Callback, Lock, Steps, call_all, defer, locked
from ..game.game import Game, subscribe
from ..game.snapshot import Snapshot
from ..rules.position import Position
from ..rules.refusals import Cause, cause_of
from .guests.actors import Actor, Guest
from .guests.consent import Consent
from .guests.participants import Participants
from .messages import decoded, read_message, receipt
from .modes.edit import EditMode
from .modes.mode import TOO_LATE, Mode
from .modes.play import PlayMode
from .modes.story import StoryMode
from .protocol import LinkView, Reply, Tab, View
from .saving import retries
from .saving.board import GameSaver
from .views.game import error_notice
from .views.presentation import Presentation

UserAction = Literal["click", "move"]


class Session:
    """A board's mode and people. Drawing, saving and observers run once its lock is free."""

    def __init__(self, first_mode: Callable[[Session], Mode], owner: Actor | None = None) -> None:
        self.lock = Lock()
        self.participants = Participants(owner or Actor())
        self.owner = self.participants.owner
        self.consent = Consent(self.participants)
        self.presentation = Presentation()
        self.is_closed = False
        self.warns_of_threats = True
        self.observer: Callable[[str, object, object], None] = lambda name, old, new: None
        """Called for each trait whose value has changed, one at a time and in order."""
        self.listener: Callable[[UserAction, object], None] = lambda action, what: None
        """Called with each cell that a person clicks, and the effect of each move of theirs."""
        self.inviter: Callable[[int | None, bool | str | None], LinkView] | None = None
        """Makes the link for a seat, on a board that can have guests."""
        self.open_tab: Callable[[Tab], None] = lambda tab: None
        """Brings another of the board's sessions to the front."""
        self._subscriptions: dict[Game, Callback] = {}
        self._last_shown: Snapshot | None = None
        self._is_drawn = True
        self._announcements: list[Callback] = []
        self._announcer: threading.Thread | None = None
        self.mode = first_mode(self)
        self._trait_values = self.mode.trait_values()
        retries.shared.add_viewer(self.owner)

    @locked
    def open(self) -> None:
        self.mode.begin()
        self.changed()

    def close(self) -> None:
        """End the mode and the guests' links. It waits for no lock, so any thread may call it."""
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
        for guest in self.participants.guests:
            guest.leave()

    def play(self, saver: GameSaver, is_analysing: bool) -> None:
        self._enter(PlayMode(self, saver, is_analysing))

    def review(self, saver: GameSaver, is_analysing: bool) -> None:
        self._enter(StoryMode(self, saver, is_analysing))

    def edit(self, saver: GameSaver, position: Position) -> None:
        self._enter(EditMode(self, saver, position))

    @locked
    def _enter(self, mode: Mode) -> None:
        self.mode.end()
        self.mode = mode
        self.open()
        if self.is_closed:
            mode.end()

    def act(self, action: Callable[[Any], Any]) -> Any:
        """Call `action(mode)` for a caller in Python, who gets its result or its error."""

        def steps() -> Steps[Any]:
            try:
                return (yield from self._in_this_mode(action))
            finally:
                self.changed()

        return self.lock.run_steps(steps())

    def _in_this_mode(self, action: Callable[[Any], Any]) -> Steps[Any]:
        """Call `action(mode)`. If it yields slow work, go on only while the mode is the same."""
        mode = self.mode
        result = action(mode)
        if not isinstance(result, Generator):
            return result
        try:
            work = next(result)
            while True:
                outcome = yield work
                if self.mode is not mode:
                    raise IsolateError(TOO_LATE)
                work = result.send(outcome)
        except StopIteration as end:
            return end.value
        finally:
            result.close()

    def handle(self, content: object, actor: Actor | None = None) -> Reply | None:
        """Act on a message from a browser, by default the owner's. It is JSON text or a mapping.

        A refusal is shown in the actor's view, and any other error in the owner's.
        """
        if isinstance(actor, Guest) and (actor.has_left or not actor.seat):
            return None  # Watchers share one link, so a refusal would reach them all.
        try:
            return self.lock.run_steps(self._answer(content, actor or self.owner))
        except Exception as error:  # Otherwise it would appear nowhere.
            self.report(error)
            return None

    def _answer(self, content: object, actor: Actor) -> Steps[Reply | None]:
        try:
            content = decoded(content)
            message = read_message(content)
            if self.is_closed:
                return None
            reply: Reply | None = yield from self._in_this_mode(
                lambda mode: mode.receive(message, actor)
            )
        except IsolateError as error:
            self.tell(str(error), cause_of(error), actor)
            return None
        finally:
            if numbered := receipt(content):
                actor.acknowledge(*numbered)
            self.changed()
        if reply:
            reply["to"] = message["sender"]
        return reply

    @locked
    def announce(self, action: UserAction, what: object) -> None:
        """Tell the listener what a person did, after the observers have heard of its effects."""
        self.changed()
        self._announcements.append(partial(self.listener, action, what))

    @locked
    def present(self, presentation: Presentation) -> None:
        self.presentation = presentation
        self.changed()

    def presentation_for(self, actor: Actor) -> Presentation:
        if not isinstance(actor, Guest):
            return self.presentation
        has_a_seat = bool(self.participants.seats_of(actor, self.mode.shown))
        return self.presentation.for_a_guest(has_a_seat)

    @locked
    def tell(self, text: str, cause: Cause | None = None, to: Actor | None = None) -> None:
        """Show a refusal, by default to the owner, until their next intent or a move."""
        self.changed()
        (to or self.owner).show({"kind": "refusal", "text": text, "traceback": ""}, cause)

    @locked
    def confirm(self, text: str) -> None:
        """Tell the owner that something was done, where the board alone would not show it."""
        self.changed()
        self.owner.show({"kind": "news", "text": text, "traceback": ""})

    def report(self, error: BaseException) -> None:
        """Show the owner an error, with its traceback."""
        notice = error_notice("Python", error)

        def show() -> None:
            self.changed()
            self.owner.show(notice)

        self.lock.run(show)

    @locked
    def view(self, actor: Actor | None = None) -> View:
        actor = actor or self.owner
        view = self.mode.view_for(actor)
        actor.add_to(view)
        if actor is self.owner:
            view["canInvite"] = self.inviter is not None
        self.presentation_for(actor).add_to(view)
        return view

    @locked
    def changed(self) -> None:
        """Catch up with the mode and its game. All others are told once the lock is free."""
        if not self.is_closed:
            self.mode.follow()
            self._watch(self.mode.games_on_show)
        shown = self.mode.shown
        self.consent.follow(shown)
        if self._last_shown and self._last_shown.node.serial != shown.node.serial:
            for actor in self.participants.everyone:
                actor.sees_a_move(shown)
        values = self.mode.trait_values()
        for change in self._trait_values.changes_to(values):
            self._announcements.append(partial(self.observer, *change))
        self._last_shown = shown
        self._trait_values = values
        self._is_drawn = False
        defer(self._draw, self.mode.save, self._call_observers)

    def _watch(self, games: list[Game]) -> None:
        """Subscribe to these games, and to no others."""
        old = self._subscriptions
        self._subscriptions = {
            game: old.get(game) or subscribe(game, self.changed) for game in games
        }
        call_all([unsubscribe for game, unsubscribe in old.items() if game not in games])

    def _draw(self) -> None:
        if not self._is_drawn:
            self._is_drawn = True
            call_all([actor.redraw for actor in self.participants.everyone])

    def _call_observers(self) -> None:
        """Call the observers in order. If another thread is calling them, it takes these too."""
        if announcements := self._claim_announcements():
            try:
                call_all(announcements)
            finally:
                self._announcer = None
                self._call_observers()

    @locked
    def _claim_announcements(self) -> list[Callback]:
        claimed = self._announcements
        if not claimed or (self._announcer and self._announcer.is_alive()):
            return []
        self._announcements = []
        self._announcer = threading.current_thread()
        return claimed

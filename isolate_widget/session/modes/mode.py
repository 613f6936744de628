"""What every mode has, and how it takes an intent by the policy that stands on its handler."""

from __future__ import annotations

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ...base.errors import IllegalMoveError, IsolateError
from ...base.locks import Method, Steps, defer_first
from ...base.scheduler import Jobs
from ...engine.jit.builds import backend_for, build_for
from ...engine.levels import Player
from ...game.game import Game, snapshot_of
from ...game.snapshot import Snapshot
from ...rules.cells import read_cell
from ...rules.position import Position, state_of
from ...rules.refusals import game_over, why_stuck
from ...rules.state import Outcome
from ..guests.actors import Actor, Guest
from ..protocol import Intent, Message, Reply, Tab, View

if TYPE_CHECKING:
    from ..session import Session

TOO_LATE = "The game had moved on before that arrived, so nothing was done."
_AFTER_OWN_MOVE = "Your first move was played. The game had moved on before your next try arrived."

Check = Callable[[Any, Any, Actor], None]
"""Given the mode, an intent and its sender, it raises the reason why that cannot be done now."""


@dataclass(frozen=True)
class Policy:
    """When an intent is acted on. It decorates the handler, as in `@Policy(about="node")`."""

    sender: Literal["owner", "player"] = "owner"
    """A player is the owner, or a guest with a seat."""
    about: Literal["node", "game"] | None = None
    """The intent is dropped if this is no longer the one that was on show when it was sent."""
    asks: str = ""
    """What the sender asks the other people in the game, if it waits until they all agree."""
    asks_if: Callable[[Any], bool] = lambda mode: True
    """Given the mode, it says whether they have to be asked this time."""
    is_on_the_grid: bool = False
    """Whether it is refused on a board that is only for looking at."""
    is_counted: bool = False
    """Whether a learner's record counts it, so that the second of a double click is dropped."""
    checks: tuple[Check, ...] = ()

    def __call__(self, handler: Method) -> Method:
        vars(handler)["policy"] = self
        vars(handler)["takes_actor"] = "actor" in inspect.signature(handler).parameters
        return handler


class TraitValues(NamedTuple):
    """What Python can read and observe of a board."""

    game: Game
    position: Position
    outcome: Outcome | None
    cursor: int
    length: int
    pace: float
    computer: Mapping[int, Player] = MappingProxyType({})
    editing: bool = False

    @staticmethod
    def of(game: Game, shown: Snapshot, pace: float) -> TraitValues:
        now = shown.history
        length = shown.end.history.number
        return TraitValues(game, now.position, now.outcome, now.number, length, pace)

    def changes_to(self, new: TraitValues) -> Sequence[tuple[str, object, object]]:
        """List each changed trait's name and values. A slider's cursor never passes its length."""
        changes = zip(self._fields, self, new, strict=True)
        changed = [(name, was, now) for name, was, now in changes if was is not now and was != now]
        if new.cursor > self.length:
            changed.sort(key=lambda change: change[0] == "cursor")
        return changed


class Mode(ABC):
    """One thing that a board can be doing. Its methods run under the session's lock.

    It takes each intent for which it has a handler, such as `on_undo`, and refuses any other. A
    handler gets the intent's fields, and the `actor` if it names one. It may return a `Reply`.
    One with slow work to do is a generator of `Steps`.
    """

    where: str
    """The words that end the refusal of any other intent, such as "in a lesson"."""
    saver: Any
    """What keeps the work that is done in this mode."""
    listens_to_guests = False

    def __init__(self, session: Session, game: Game) -> None:
        self.session = session
        self.game = game
        self.all_jobs: list[Jobs] = []
        self.jobs = self.new_jobs()
        self.is_compiling = False
        self._engine_sizes: set[tuple[int, int]] = set()

    def new_jobs(self) -> Jobs:
        """Make a group of jobs that can be cancelled apart from the others, and ends with them."""
        self.all_jobs.append(Jobs(self.session.lock, self.session.report))
        return self.all_jobs[-1]

    @property
    def shown(self) -> Snapshot:
        return snapshot_of(self.game)

    @property
    def games_on_show(self) -> list[Game]:
        """List the games whose changes can change the view."""
        return [self.game]

    def begin(self) -> None:  # noqa: B027
        """Start work, now that this is the session's mode."""

    def follow(self) -> None:  # noqa: B027
        """Catch up with the game, which may have changed."""

    def save(self) -> None:
        """Save what has changed. It is called with no lock held."""
        self.saver.save()

    def end(self) -> None:
        """Stop all work. It may be called with no lock held, and must not wait for one."""
        for jobs in self.all_jobs:
            jobs.end()

    def need_the_engine(self, size: tuple[int, int]) -> None:
        """Start compiling the engine, and have the board say so until it is ready."""
        if size not in self._engine_sizes:
            self._engine_sizes.add(size)
            defer_first(partial(self._await_the_engine, size))

    def _await_the_engine(self, size: tuple[int, int]) -> None:
        def ready(_: object) -> None:
            self.is_compiling = False
            self.session.changed()

        if not build_for(size).done.is_set():
            self.is_compiling = True
            self.jobs.start(lambda cancelled: backend_for(size, cancelled), ready)

    def admit(self, guest: Guest) -> None:
        self.session.participants.admit(guest)

    def dismiss(self, guest: Guest) -> None:
        guest.leave()

    def receive(self, message: Message, actor: Actor) -> Steps[Reply | None]:
        """Act on an intent if its policy allows, or else raise the reason why not."""
        intent = message["intent"]
        policy = self._policy_for(intent, actor)
        if self._is_outdated(message, policy):
            if intent != actor.last_intent:  # Or else it is the second of a double click.
                has_moved = message["node"] == actor.moved_from
                raise IsolateError(_AFTER_OWN_MOVE if has_moved else TOO_LATE)
            return None
        if policy.is_counted and actor.is_repeating(intent):
            return None
        actor.intends(intent)
        self.permit(intent, actor, policy)
        if self._waits_for_consent(intent, actor, policy):
            return None
        before = self.shown
        reply = yield from self.perform(intent, actor)
        if intent["type"] == "move" and before.history.position.is_legal(intent["text"]):
            actor.moved_from = before.node.serial
            self.session.announce("move", before.history.position.preview(intent["text"]))
        return reply

    def _policy_for(self, intent: Intent, actor: Actor) -> Policy:
        handler = getattr(self, f"on_{intent['type']}", None)
        policy: Policy | None = handler.policy if handler else None
        is_for_guests = self.listens_to_guests and policy and policy.sender == "player"
        if isinstance(actor, Guest) and not is_for_guests:
            raise IsolateError(f"A guest cannot do that {self.where}.")
        if not policy:
            raise IsolateError(f"That cannot be done {self.where}.")
        return policy

    def _is_outdated(self, message: Message, policy: Policy) -> bool:
        if policy.about == "node":
            return message["node"] != self.shown.node.serial
        return policy.about == "game" and message["game"] != self.shown.serial

    def permit(self, intent: Intent, actor: Actor, policy: Policy) -> None:
        """Raise the reason why this person cannot do this now, if there is one."""
        for check in policy.checks:
            check(self, intent, actor)
        if policy.is_on_the_grid and not self.session.presentation_for(actor).is_interactive:
            raise IsolateError("This board is only for looking at.")

    def _waits_for_consent(self, intent: Intent, actor: Actor, policy: Policy) -> bool:
        if not (policy.asks and policy.asks_if(self)):
            return False
        return not self.session.consent.ask(intent, policy.asks, actor, self.shown)

    def perform(self, intent: Intent, actor: Actor) -> Steps[Reply | None]:
        """Call an intent's handler, with no more questions asked."""
        handler = getattr(self, f"on_{intent['type']}", None)
        if not handler:
            raise IsolateError(f"That cannot be done {self.where}.")
        fields: dict[str, object] = dict(intent)
        del fields["type"]
        if handler.takes_actor:
            fields["actor"] = actor
        result = handler(**fields)
        reply: Reply | None = (yield from result) if isinstance(result, Generator) else result
        return reply

    @Policy()
    def on_click(self, text: str) -> None:
        self.session.announce("click", read_cell(text))

    @Policy()
    def on_tab(self, tab: Tab) -> Steps[None]:
        yield partial(self.session.open_tab, tab)

    def explain(self, text: str) -> None:
        """Raise the reason why a click on a cell starts no move."""
        now = self.shown.history
        cell = read_cell(text)
        if now.outcome:
            raise IllegalMoveError(game_over(now.outcome))
        if cell in now.position.tiles or not now.position.hand:
            raise IllegalMoveError(why_stuck(state_of(now.position), cell))

    @abstractmethod
    def set_pace(self, pace: float) -> None: ...

    @abstractmethod
    def view(self) -> View:
        """Make the owner's view."""

    def view_for(self, actor: Actor) -> View:
        return self.view()

    @abstractmethod
    def trait_values(self) -> TraitValues:
        """Read the traits, with no need of a lock. Each that can be set has a `set_` method."""

"""What every mode has."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from ...base.errors import IllegalMoveError, IsolateError
from ...base.scheduler import Jobs
from ...engine.jit.builds import build_for
from ...engine.jit.waiting import backend_for
from ...engine.levels import Player
from ...game.game import Game, snapshot_of
from ...game.snapshot import Snapshot
from ...rules.cells import read_cell
from ...rules.position import Position, state_of
from ...rules.refusals import game_over, why_stuck
from ...rules.state import Outcome
from ...teaching.courses import Course
from ..guests.actors import Actor, Guest
from ..protocol import Intent, Reply, View

if TYPE_CHECKING:
    from ..session import Session

SlowReply = Callable[[], Reply]
"""A reply that reads files or searches, and so is made once the session's lock is free."""


class Facts(NamedTuple):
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
    def of(game: Game, shown: Snapshot, pace: float) -> Facts:
        now, length = shown.history, shown.end.history.number
        return Facts(game, now.position, now.outcome, now.number, length, pace)

    def changes_to(self, new: Facts) -> list[tuple[str, object, object]]:
        """In such an order that the cursor is never past the length, which a slider would mind."""
        changes = zip(self._fields, self, new, strict=True)
        changed = [(name, was, now) for name, was, now in changes if was is not now and was != now]
        return sorted(
            changed, key=lambda change: change[0] == "cursor" and new.cursor > self.length
        )


class Mode(ABC):
    """It owns each intent for which it has a method, such as `on_undo`. All run under the lock."""

    where: str
    """Ends the sentence that refuses any other intent."""
    course: Course | None = None
    """The one that is being taken."""
    open_to_guests: frozenset[str] = frozenset()
    """The intents that a guest with a seat may send."""

    def __init__(self, session: Session, game: Game) -> None:
        self.session, self.game = session, game
        self.all_jobs: list[Jobs] = []
        self.jobs = self.new_jobs()
        self.is_compiling = False

    def new_jobs(self) -> Jobs:
        """Jobs that can be cancelled apart from the mode's others, and end with it."""
        self.all_jobs.append(Jobs(self.session.lock, self.session.report))
        return self.all_jobs[-1]

    @property
    def shown(self) -> Snapshot:
        return snapshot_of(self.game)

    @property
    def games_on_show(self) -> list[Game]:
        """Those whose changes can change the view."""
        return [self.game]

    def begin(self) -> None:  # noqa: B027
        """The mode has become the session's."""

    def follow(self) -> None:  # noqa: B027
        """The game may have changed."""

    def save(self) -> None:  # noqa: B027
        """Called with no lock after each change."""

    def end(self) -> None:
        """It may be called with no lock, and must not wait for one."""
        for jobs in self.all_jobs:
            jobs.end()

    def need_the_engine(self) -> None:
        """Start compiling it, and have the board say so until it is ready."""
        size = self.shown.start.size

        def ready(_: object) -> None:
            self.is_compiling = False
            self.session.changed()

        if not (self.is_compiling or build_for(size).done.is_set()):
            self.is_compiling = True
            self.jobs.start(lambda cancelled: backend_for(size, cancelled), ready)

    def admit(self, guest: Guest) -> None:
        self.session.company.admit(guest)

    def dismiss(self, guest: Guest) -> None:
        guest.leave()

    def permit(self, intent: Intent, actor: Actor) -> None:
        """Raise the reason why this is not for that person to do."""
        if isinstance(actor, Guest) and intent["type"] not in self.open_to_guests:
            raise IsolateError(f"A guest cannot do that {self.where}.")

    def needs_consent(self, intent: Intent) -> bool:
        """Say whether this is a request to the other people in the game, or an answer to one."""
        return intent["type"] in ("takeback", "draw", "rematch", "place", "accept", "decline")

    def handle(self, intent: Intent) -> Reply | SlowReply | None:
        if not (handler := getattr(self, f"on_{intent['type']}", None)):
            raise IsolateError(f"That cannot be done {self.where}.")
        fields = {name: value for name, value in intent.items() if name != "type"}
        reply: Reply | SlowReply | None = handler(**fields)
        return reply

    def explain(self, text: str) -> None:
        """Raise the reason why a click on a cell starts no move."""
        now, cell = self.shown.history, read_cell(text)
        if now.outcome:
            raise IllegalMoveError(game_over(now.outcome))
        if cell in now.position.tiles or not now.position.hand:
            raise IllegalMoveError(why_stuck(state_of(now.position), cell))

    @abstractmethod
    def set_pace(self, pace: float) -> None: ...

    @abstractmethod
    def view(self) -> View:
        """The owner's."""

    def view_for(self, actor: Actor) -> View:
        return self.view()

    @abstractmethod
    def facts(self) -> Facts:
        """It needs no lock. Each fact that can be set has a method, such as `set_game`."""

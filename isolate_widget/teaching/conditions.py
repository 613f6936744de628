"""What a goal is, and how goals combine."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..game.game import Game
from ..rules.errors import IsolateError
from ..rules.move import Move
from ..rules.words import quoted
from .play import Play


@dataclass(frozen=True)
class Ruling:
    met: bool | None
    """None while the learner may yet meet the goal or fail it."""
    why: str = ""
    sequel: tuple[Move, ...] = ()
    """Moves that show what went wrong."""


MET, OPEN = Ruling(True), Ruling(None)
NOT_IT = "That move is legal, but it is not what this step asks for."


class Goal(ABC):
    """A condition on the learner's moves. Combine goals with `&`, `|` and `~`."""

    is_question = False

    @abstractmethod
    def judge(self, play: Play, is_last: bool) -> Ruling:
        """`is_last` says that no more moves are allowed, so the ruling must not be open."""

    @property
    def turns(self) -> int | None:
        """How many turns the goal takes by its nature. Otherwise it takes one move."""
        return None

    def candidates(self, play: Play) -> Sequence[Move]:
        """The moves that a search for a solution needs to try."""
        return play.position.legal_moves()

    def __and__(self, other: GoalLike) -> Goal:
        return Both(_part(self), _part(other))

    def __or__(self, other: GoalLike) -> Goal:
        return Either(_part(self), _part(other))

    def __rand__(self, other: GoalLike) -> Goal:
        return as_goal(other) & self

    def __ror__(self, other: GoalLike) -> Goal:
        return as_goal(other) | self

    def __invert__(self) -> Goal:
        return Not(_part(self))

    def __bool__(self) -> bool:
        raise IsolateError("Combine goals with &, | and ~, not with `and`, `or` and `not`.")


GoalLike = Goal | Callable[[Game], object]


def _part(goal: GoalLike) -> Goal:
    if (goal := as_goal(goal)).is_question:
        raise IsolateError("goals.cells() asks a question, so it cannot be part of another goal.")
    return goal


def as_goal(goal: object) -> Goal:
    if isinstance(goal, Goal):
        return goal
    if not callable(goal):
        raise IsolateError(f"A goal is one of `goals` or a function of a Game, not {quoted(goal)}.")
    if getattr(goal, "__module__", None) == f"{__package__}.goals":
        raise IsolateError("Call the goal, as in goals.isolate(2).")
    return Custom(goal)


@dataclass(frozen=True, repr=False)
class Custom(Goal):
    """A function of the game so far. It returns whether the goal is met, or text saying why not."""

    function: Callable[[Game], object]

    def judge(self, play: Play, is_last: bool) -> Ruling:
        answer = self.function(play.as_game())
        if isinstance(answer, str):
            return Ruling(False, answer or NOT_IT)
        return MET if answer else Ruling(False, NOT_IT) if is_last else OPEN

    def __repr__(self) -> str:
        return f"<{getattr(self.function, '__name__', 'function').strip('<>')}>"


@dataclass(frozen=True, repr=False)
class _Pair(Goal):
    first: Goal
    second: Goal

    @property
    def turns(self) -> int | None:
        return max(self.first.turns or 0, self.second.turns or 0) or None


class Both(_Pair):
    def judge(self, play: Play, is_last: bool) -> Ruling:
        rulings = [goal.judge(play, is_last) for goal in (self.first, self.second)]
        return min(rulings, key=lambda ruling: [False, None, True].index(ruling.met))

    def candidates(self, play: Play) -> Sequence[Move]:
        return min(self.first.candidates(play), self.second.candidates(play), key=len)

    def __repr__(self) -> str:
        return f"{_operand(self.first, Either)} & {_operand(self.second, _Pair)}"


class Either(_Pair):
    def judge(self, play: Play, is_last: bool) -> Ruling:
        rulings = [goal.judge(play, is_last) for goal in (self.first, self.second)]
        return min(rulings, key=lambda ruling: [True, None, False].index(ruling.met))

    def __repr__(self) -> str:
        return f"{self.first!r} | {_operand(self.second, Either)}"


@dataclass(frozen=True, repr=False)
class Not(Goal):
    goal: Goal

    @property
    def turns(self) -> int | None:
        return self.goal.turns

    def judge(self, play: Play, is_last: bool) -> Ruling:
        met = self.goal.judge(play, is_last).met
        return OPEN if met is None else Ruling(False, NOT_IT) if met else MET

    def __repr__(self) -> str:
        return f"~{_operand(self.goal, _Pair)}"


def _operand(goal: Goal, looser: type) -> str:
    return f"({goal!r})" if isinstance(goal, looser) else repr(goal)

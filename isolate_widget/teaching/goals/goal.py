"""What a goal is, and how goals combine with `&`, `|` and `~`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from ...base.errors import IsolateError, NotationError
from ...base.words import quoted
from ...game.game import Game
from ...rules.cells import Cell
from ...rules.move import Move
from ...rules.position import Position
from ..judging.attempt import Attempt

MAX_DEPTH = 150
TOO_DEEP = f"This goal is nested too deeply: the limit is {MAX_DEPTH} uses of &, | and ~ in a row."

GoalRole = Literal["aim", "restraint", "formality"]
"""An aim is reached at some move, a restraint must hold to the end, and any move meets a formality.
"""


@dataclass(frozen=True)
class Ruling:
    """A goal's decision on an attempt."""

    met: bool | None
    """True if the goal is met, False if it is missed, and None while it is still open."""
    why: str = ""
    sequel: tuple[Move, ...] = ()
    """The further moves that show what went wrong."""
    loses_in: int = 0
    """For a miss that is known to lose the game, how many turns the winner needs."""
    is_in_reach: bool = False
    """Whether an open goal is known to be one that can still be met."""
    is_forfeit: bool = False
    """Whether it is a miss only because the game was lost. Then the opposite goal is missed too."""


MET = Ruling(True)
OPEN = Ruling(None)
IN_REACH = Ruling(None, is_in_reach=True)


@dataclass(frozen=True)
class Hint:
    """A piece of help, with a cell to ring or a move to draw."""

    text: str
    mark: Cell | None = None
    arrow: Move | None = None


class ModelAnswer(NamedTuple):
    """A step's answer for an answer sheet: in words, and as arrows and rings."""

    words: str
    arrows: Sequence[Move] = ()
    marks: Sequence[Cell] = ()


class Goal(ABC):
    """A condition on the learner's moves. Combine goals with `&`, `|` and `~`."""

    is_question = False
    """Whether it is answered by picking cells, and not by moves."""

    @abstractmethod
    def judge(self, attempt: Attempt, is_last: bool) -> Ruling:
        """Rule on an attempt. If `is_last`, no more moves are allowed, so it must not stay open."""

    @abstractmethod
    def __repr__(self) -> str:
        """Return the call that makes it, such as `win(2)`.

        Lesson files store this text, and steps' ids and progress digest it, so it must not change.
        """

    def judge_answer(self, position: Position, picked: frozenset[Cell]) -> Ruling:
        """Rule on the cells that were picked in answer to a question."""
        return Ruling(False, "This step is answered with a move, not with cells.")

    @property
    @abstractmethod
    def task(self) -> str:
        """What the goal asks for, in words that can follow "to", such as "draw the game"."""

    @property
    def parts(self) -> tuple[Goal, ...]:
        """The goals that it is made of. The members below ask these by default."""
        return ()

    @property
    def role(self) -> GoalRole:
        return "aim"

    @property
    def turns(self) -> int | None:
        """How many turns the goal gives the learner, or None if it gives one move."""
        return max([part.turns or 0 for part in self.parts], default=0) or None

    @property
    def depth(self) -> int:
        """How deeply `&`, `|` and `~` are nested in it."""
        return max([part.depth + 1 for part in self.parts], default=0)

    @property
    def named_moves(self) -> Sequence[Move]:
        """The moves that its author wrote in it, which `check()` tests for legality."""
        return [move for part in self.parts for move in part.named_moves]

    @property
    def is_whole_game(self) -> bool:
        """Whether it is a game to be played out, with no one solution to show."""
        return any(part.is_whole_game for part in self.parts)

    @property
    def counts_tiles(self) -> bool:
        """Whether it is about how many tiles each seat has left, so that the cards are needed."""
        return bool(self.turns) or any(part.counts_tiles for part in self.parts)

    @property
    def looks_to_the_end(self) -> bool:
        """Whether its proofs have no limit in turns, and so can fail in a simple position."""
        return any(part.looks_to_the_end for part in self.parts)

    @property
    def resumes(self) -> bool:
        """Whether a miss takes back only the last move, and not the whole try."""
        return any(part.resumes for part in self.parts)

    def reply(self, attempt: Attempt) -> Move | None:
        """Return the other seats' most testing move, or None to leave the choice to a level."""
        for part in self.parts:
            if move := part.reply(attempt):
                return move
        return None

    def candidates(self, attempt: Attempt) -> Sequence[Move]:
        """List the moves that could lead to the goal, the likeliest first."""
        return attempt.position.legal_moves()

    def hints(self) -> list[Hint]:
        """List the goal's own hints. If it has none, they are worked out from a solution."""
        return []

    def answer(self) -> ModelAnswer | None:
        """Return the goal's own answer. If it has none, one is worked out from the solutions."""
        return ModelAnswer("any finished game") if self.is_whole_game else None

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


def _part(given: GoalLike) -> Goal:
    """Check that a goal can be part of another."""
    goal = as_goal(given)
    if goal.is_question:
        raise IsolateError("goals.cells() asks a question, so it cannot be part of another goal.")
    if goal.depth >= MAX_DEPTH:
        raise NotationError(TOO_DEEP)
    return goal


def as_goal(goal: object) -> Goal:
    """Return a goal as it is, or make one of an author's function."""
    if isinstance(goal, Goal):
        return goal
    if not callable(goal):
        raise IsolateError(f"A goal is one of `goals` or a function of a Game, not {quoted(goal)}.")
    if getattr(goal, "__module__", None) == __package__:
        raise IsolateError("Call the goal, as in goals.isolate(2).")
    return FunctionGoal(goal)


@dataclass(frozen=True, repr=False)
class FunctionGoal(Goal):
    """An author's function of the game so far, which returns true, false or why it is a miss."""

    function: Callable[[Game], object]
    task = "do what this step asks"

    def judge(self, attempt: Attempt, is_last: bool) -> Ruling:
        answer = self.function(attempt.as_game())
        if answer:
            return Ruling(False, str(answer)) if isinstance(answer, str) else MET
        if is_last or isinstance(answer, str):
            return Ruling(False, f"{attempt.own[-1].move} is legal, but it does not {self.task}.")
        return OPEN

    def __repr__(self) -> str:
        return f"<{getattr(self.function, '__name__', 'function').strip('<>')}>"


@dataclass(frozen=True, repr=False)
class _Pair(Goal):
    first: Goal
    second: Goal

    @property
    def parts(self) -> tuple[Goal, Goal]:
        return self.first, self.second


class Both(_Pair):
    """The goal `first & second`."""

    @property
    def task(self) -> str:
        tasks = [part.task for part in self.parts if part.role != "formality"]
        return " and ".join(tasks) if tasks else self.first.task

    @property
    def role(self) -> GoalRole:
        return min(self.first.role, self.second.role, key=["aim", "restraint", "formality"].index)

    def judge(self, attempt: Attempt, is_last: bool) -> Ruling:
        """Give the worse of the two rulings. A restraint need hold only until the aim is met."""
        one, other = sorted(self.parts, key=lambda part: part.role != "aim")
        first = one.judge(attempt, is_last)
        is_done = one.role == "aim" and other.role == "restraint" and first.met is True
        second = other.judge(attempt, is_last or is_done)

        def rank(ruling: Ruling) -> tuple[int, bool]:
            return [False, None, True].index(ruling.met), ruling.is_forfeit

        as_written = (first, second) if one is self.first else (second, first)
        worst = min(as_written, key=rank)
        if "formality" in (one.role, other.role):
            return worst
        return replace(worst, is_in_reach=False)  # One part's way may not suit the other.

    def candidates(self, attempt: Attempt) -> Sequence[Move]:
        """Keep the moves that suit both parts, in the order of a part that counts turns."""
        first = self.first.candidates(attempt)
        second = self.second.candidates(attempt)
        if self.second.turns:
            return [move for move in second if move in first]
        return [move for move in first if move in second]

    def __repr__(self) -> str:
        return f"{_operand(self.first, Either)} & {_operand(self.second, _Pair)}"


class Either(_Pair):
    """The goal `first | second`."""

    @property
    def task(self) -> str:
        return f"{self.first.task} or {self.second.task}"

    @property
    def role(self) -> GoalRole:
        return min(self.first.role, self.second.role, key=["formality", "restraint", "aim"].index)

    def judge(self, attempt: Attempt, is_last: bool) -> Ruling:
        """Give the better of the two rulings or, if both are misses, both reasons."""
        first = self.first.judge(attempt, is_last)
        second = self.second.judge(attempt, is_last)
        if first.met is False and second.met is False:
            why = first.why if second.why in first.why else f"{first.why} {second.why}"
            is_forfeit = first.is_forfeit or second.is_forfeit
            return Ruling(False, why, first.sequel or second.sequel, is_forfeit=is_forfeit)

        def rank(ruling: Ruling) -> tuple[int, bool]:
            return [True, None, False].index(ruling.met), not ruling.is_in_reach

        return min(first, second, key=rank)

    def __repr__(self) -> str:
        return f"{self.first!r} | {_operand(self.second, Either)}"


@dataclass(frozen=True, repr=False)
class Not(Goal):
    """The goal `~goal`."""

    goal: Goal
    resumes = False

    @property
    def parts(self) -> tuple[Goal]:
        return (self.goal,)

    @property
    def task(self) -> str:
        return f"not {self.goal.task}"

    @property
    def role(self) -> GoalRole:
        return "aim" if self.goal.role == "restraint" else "restraint"

    def judge(self, attempt: Attempt, is_last: bool) -> Ruling:
        ruling = self.goal.judge(attempt, is_last)
        if ruling.met or ruling.is_forfeit:
            why = f"That is just what this step rules out: to {self.goal.task}."
            return Ruling(False, why, is_forfeit=ruling.is_forfeit)
        return OPEN if ruling.met is None else MET

    def reply(self, attempt: Attempt) -> None:
        """Offer no reply, since one that hinders the inner goal would help the learner."""

    def __repr__(self) -> str:
        return f"~{_operand(self.goal, _Pair)}"


def _operand(goal: Goal, looser: type) -> str:
    """Write a part of a goal, in brackets if it is of a kind that binds more loosely."""
    return f"({goal!r})" if isinstance(goal, looser) else repr(goal)

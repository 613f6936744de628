"""What a goal is, and how goals combine. Each answers for itself, so nothing asks one its type."""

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

Role = Literal["aim", "restraint", "formality"]
"""An aim is reached at some move. A restraint must hold to the end. Any move is a formality."""


@dataclass(frozen=True)
class Ruling:
    met: bool | None
    """None while the learner may yet meet the goal or fail it."""
    why: str = ""
    sequel: tuple[Move, ...] = ()
    """Moves that show what went wrong."""
    is_in_reach: bool = False
    """Whether an open goal is known to be one that can still be met."""
    is_forfeit: bool = False
    """Whether it is a miss only because the game was lost. Then the opposite goal is missed too."""


MET, OPEN, IN_REACH = Ruling(True), Ruling(None), Ruling(None, is_in_reach=True)


@dataclass(frozen=True)
class Hint:
    text: str
    mark: Cell | None = None
    arrow: Move | None = None


class Answer(NamedTuple):
    """In words, and as arrows and rings."""

    words: str
    arrows: Sequence[Move] = ()
    marks: Sequence[Cell] = ()


class Goal(ABC):
    """A condition on the learner's moves. Combine goals with `&`, `|` and `~`."""

    is_question = False

    @abstractmethod
    def judge(self, play: Attempt, is_last: bool) -> Ruling:
        """`is_last` says that no more moves are allowed, so the ruling must not be open."""

    def judge_answer(self, position: Position, picked: frozenset[Cell]) -> Ruling:
        return Ruling(False, "This step is answered with a move, not with cells.")

    @property
    @abstractmethod
    def task(self) -> str:
        """What it asks for, in words that can follow "to"."""

    @property
    def parts(self) -> tuple[Goal, ...]:
        """The goals that it is made of. Unless it says otherwise, it passes each question on."""
        return ()

    @property
    def role(self) -> Role:
        return "aim"

    @property
    def turns(self) -> int | None:
        """How many turns the goal takes by its nature. Otherwise it takes one move."""
        return max([part.turns or 0 for part in self.parts], default=0) or None

    @property
    def depth(self) -> int:
        return max([part.depth + 1 for part in self.parts], default=0)

    @property
    def named_moves(self) -> Sequence[Move]:
        return [move for part in self.parts for move in part.named_moves]

    @property
    def is_whole_game(self) -> bool:
        """Whether it is a game to be played out, with no one solution to show."""
        return True in [part.is_whole_game for part in self.parts]

    @property
    def looks_to_the_end(self) -> bool:
        """Whether its proofs have no limit in turns, and so can fail in a simple position."""
        return True in [part.looks_to_the_end for part in self.parts]

    @property
    def resumes(self) -> bool:
        """Whether a miss takes back only the last move, and not the whole try."""
        return True in [part.resumes for part in self.parts]

    def reply(self, play: Attempt) -> Move | None:
        """The other seats' most testing move, if the goal has a view on that."""
        for part in self.parts:
            if move := part.reply(play):
                return move
        return None

    def candidates(self, play: Attempt) -> Sequence[Move]:
        """The moves that could lead to it, the likeliest first."""
        return play.position.legal_moves()

    def hints(self) -> list[Hint]:
        """Its own. If it has none, they are worked out from a solution."""
        return []

    def answer(self) -> Answer | None:
        """Its own. If it has none, that is worked out from the solutions."""
        return Answer("any finished game") if self.is_whole_game else None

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
    if goal.depth >= MAX_DEPTH:
        raise NotationError(TOO_DEEP)
    return goal


def as_goal(goal: object) -> Goal:
    if isinstance(goal, Goal):
        return goal
    if not callable(goal):
        raise IsolateError(f"A goal is one of `goals` or a function of a Game, not {quoted(goal)}.")
    if getattr(goal, "__module__", None) == __package__:
        raise IsolateError("Call the goal, as in goals.isolate(2).")
    return Custom(goal)


@dataclass(frozen=True, repr=False)
class Custom(Goal):
    """A function of the game so far. It returns whether the goal is met, or text saying why not."""

    function: Callable[[Game], object]
    task = "do what this step asks"

    def judge(self, play: Attempt, is_last: bool) -> Ruling:
        answer = self.function(play.as_game())
        if isinstance(answer, str) or (is_last and not answer):
            plain = f"{play.own[-1].move} is legal, but it does not {self.task}."
            return Ruling(False, str(answer) if answer else plain)
        return MET if answer else OPEN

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
    @property
    def task(self) -> str:
        return " and ".join(
            [part.task for part in self.parts if part.role != "formality"] or [self.first.task]
        )

    @property
    def role(self) -> Role:
        return min(self.first.role, self.second.role, key=["aim", "restraint", "formality"].index)

    def judge(self, play: Attempt, is_last: bool) -> Ruling:
        """Once an aim is reached, a restraint beside it has held for long enough."""
        one, other = sorted(self.parts, key=lambda part: part.role != "aim")
        first = one.judge(play, is_last)
        is_done = one.role == "aim" and other.role == "restraint" and first.met is True
        second = other.judge(play, is_last or is_done)
        rulings = (first, second) if one is self.first else (second, first)
        worst = min(
            rulings, key=lambda ruling: ([False, None, True].index(ruling.met), ruling.is_forfeit)
        )
        return worst if "formality" in (one.role, other.role) else replace(worst, is_in_reach=False)

    def candidates(self, play: Attempt) -> Sequence[Move]:
        first, second = self.first.candidates(play), self.second.candidates(play)
        order, other = (second, first) if self.second.turns else (first, second)
        return [move for move in order if move in other]

    def __repr__(self) -> str:
        return f"{_operand(self.first, Either)} & {_operand(self.second, _Pair)}"


class Either(_Pair):
    @property
    def task(self) -> str:
        return f"{self.first.task} or {self.second.task}"

    @property
    def role(self) -> Role:
        return min(self.first.role, self.second.role, key=["formality", "restraint", "aim"].index)

    def judge(self, play: Attempt, is_last: bool) -> Ruling:
        first, second = self.first.judge(play, is_last), self.second.judge(play, is_last)
        if first.met is second.met is False:
            why = first.why if second.why in first.why else f"{first.why} {second.why}"
            is_forfeit = first.is_forfeit or second.is_forfeit
            return Ruling(False, why, first.sequel or second.sequel, is_forfeit=is_forfeit)
        return min(
            first, second, key=lambda r: ([True, None, False].index(r.met), not r.is_in_reach)
        )

    def __repr__(self) -> str:
        return f"{self.first!r} | {_operand(self.second, Either)}"


@dataclass(frozen=True, repr=False)
class Not(Goal):
    goal: Goal
    resumes = False

    @property
    def parts(self) -> tuple[Goal]:
        return (self.goal,)

    @property
    def task(self) -> str:
        return f"not {self.goal.task}"

    @property
    def role(self) -> Role:
        return "aim" if self.goal.role == "restraint" else "restraint"

    def judge(self, play: Attempt, is_last: bool) -> Ruling:
        ruling = self.goal.judge(play, is_last)
        if ruling.met or ruling.is_forfeit:
            why = f"That is just what this step rules out: to {self.goal.task}."
            return Ruling(False, why, is_forfeit=ruling.is_forfeit)
        return OPEN if ruling.met is None else MET

    def reply(self, play: Attempt) -> None:
        """What would test its part would only help the learner here."""

    def __repr__(self) -> str:
        return f"~{_operand(self.goal, _Pair)}"


def _operand(goal: Goal, looser: type) -> str:
    return f"({goal!r})" if isinstance(goal, looser) else repr(goal)

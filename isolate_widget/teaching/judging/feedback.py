"""What a learner is told: the feedback on a try, hints, and a step's answer."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from ...base.errors import IsolateError
from ...base.words import listing
from ...coach.words import asking_for
from ...rules.move import Moves
from ..goals.goal import Hint, ModelAnswer, Ruling
from ..step import Step
from . import checking, referee
from .attempt import Attempt
from .budget import Budget, OutOfBudgetError, limited_to

_BUDGET = Budget.of_seconds(30)


@dataclass(frozen=True)
class Feedback:
    """The answer to an attempt. It is true if the step was solved."""

    result: Literal["solved", "continue", "missed", "illegal"]
    message: str
    replies: Moves = Moves()  # noqa: RUF009
    """What the other seats played, or would have played to refute a miss."""

    @property
    def solved(self) -> bool:
        return self.result == "solved"

    def __bool__(self) -> bool:
        return self.solved

    def __repr__(self) -> str:
        return f"{self.result}: {self.message}"


def feedback_for(step: Step, ruling: Ruling, replies: Moves) -> Feedback:
    """Put a ruling into the words that the learner reads."""
    if ruling.met:
        words = "\n\n".join(filter(None, [ruling.why, step.success]))
        return Feedback("solved", words or "Well done.", replies)
    if ruling.met is False:
        return Feedback("missed", ruling.why, replies)
    if ruling.why or step.goal.is_whole_game:
        return Feedback("continue", ruling.why, replies)
    return Feedback("continue", "Go on." if ruling.is_in_reach else "It is your move.", replies)


def solution_to_show(step: Step, attempt: Attempt) -> Attempt | None:
    """Find a solution from here, or None if there is none. Too long a search is an error."""
    try:
        with limited_to(_BUDGET):
            return referee.solution(step, attempt)
    except OutOfBudgetError:
        raise IsolateError(
            "There are too many ways to play this step to search them all."
        ) from None


def hints_for(step: Step, attempt: Attempt) -> list[Hint]:
    """List the hints for this position: the goal's own, or where to look and then the move."""
    if own := step.goal.hints():
        return own
    if step.goal.is_whole_game:
        move = step.goal.candidates(attempt)[0]
    elif solved := solution_to_show(step, attempt):
        move = solved.moves[len(attempt.effects)]
    else:
        return [Hint("It cannot be done from here. Press Retry.")]
    hints = []
    if cell := move.origin or move.target:
        hints.append(Hint(f"Look at {cell}.", cell))
    hints.append(Hint(f"{asking_for(move)}.", arrow=move))
    return hints


def answer_to(step: Step) -> ModelAnswer:
    """Return a step's answer: the goal's own, or one solution and the other first moves."""
    if own := step.goal.answer():
        return own
    found = []
    if not step.position.problems():
        with suppress(OutOfBudgetError), limited_to(_BUDGET):
            found = list(referee.solutions(step, referee.begin(step)))
    if not found:
        reasons = " ".join(checking.flaws(step)) or "There are too many ways to play it."
        raise IsolateError(f"The step {step.id!r} has no answer. {reasons}")
    first, *others = found
    words = _line_of(first)
    if others and len(found) == len(step.position.legal_moves()):
        words = f"any legal move, such as {words}"
    elif others:
        starts = listing([str(other.moves[0]) for other in others], "or")
        words += f"; or start with {starts}" if len(first.moves) > 1 else f"; or {starts}"
    return ModelAnswer(words, first.moves[:1])


def _line_of(attempt: Attempt) -> str:
    """Write an attempt's moves, with the replies in brackets."""
    return " ".join(
        str(effect.move) if effect.seat == attempt.seat else f"({effect.move})"
        for effect in attempt.effects
    )

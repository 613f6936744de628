"""Hints and answers: the goal's own, or else worked out from its solutions."""

from ...base.errors import IsolateError
from ...base.words import listing
from ..goals.goal import Answer, Hint
from ..step import Step
from . import checking, referee
from .attempt import Attempt
from .budget import Budget, OutOfBudgetError, limited_to

_BUDGET = Budget.of_seconds(30)


def solution_to_show(step: Step, play: Attempt) -> Attempt | None:
    try:
        with limited_to(_BUDGET):
            return referee.solution(step, play)
    except OutOfBudgetError:
        raise IsolateError(
            "There are too many ways to play this step to search them all."
        ) from None


def hints_for(step: Step, play: Attempt) -> list[Hint]:
    """Where to look, and then the move. They hold only for this position."""
    if own := step.goal.hints():
        return own
    if step.goal.is_whole_game:
        move = step.goal.candidates(play)[0]
    elif solved := solution_to_show(step, play):
        move = solved.moves[len(play.effects)]
    else:
        return [Hint("It cannot be done from here. Press Retry.")]
    where = move.origin or move.target
    return [
        *([Hint(f"Look at {where}.", where)] if where else []),
        Hint(f"Play `{move}`.", arrow=move),
    ]


def answer_to(step: Step) -> Answer:
    if own := step.goal.answer():
        return own
    try:
        with limited_to(_BUDGET):
            found = (
                []
                if step.position.problems()
                else list(referee.solutions(step, referee.begin(step)))
            )
    except OutOfBudgetError:
        found = []
    if not found:
        reasons = " ".join(checking.flaws(step)) or "There are too many ways to play it."
        raise IsolateError(f"The step {step.id!r} has no answer. {reasons}")
    first, *others = found
    line = referee.line_of(first)
    if len(found) == len(step.position.legal_moves()) > 1:
        return Answer(f"any legal move, such as {line}", first.moves[:1])
    starts = listing([str(other.moves[0]) for other in others], "or")
    also = f"; or {'start with ' * (len(first.effects) > 1)}{starts}" if others else ""
    return Answer(line + also, first.moves[:1])

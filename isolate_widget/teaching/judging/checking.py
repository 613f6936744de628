"""Finding what is wrong with a step, for its author."""

from contextlib import suppress

from ...base.words import counted
from ...rules.move import cells_of
from ...rules.position import state_of
from ...rules.refusals import off_the_board, refusal
from ..step import Step
from . import referee
from .attempt import Attempt
from .budget import Budget, OutOfBudgetError, limited_to, spend_on_moves
from .oracle import UnprovedError

SECONDS = 10
_MOST_EXTRA_MOVES = 5


def flaws(step: Step, seconds: float = SECONDS) -> list[str]:
    """List what is wrong with a step. `seconds` stands for a fixed amount of work per search."""
    position = step.position
    answer = step.goal.answer()
    named = [*cells_of(step.arrows), *step.marks, *(answer.marks if answer else ())]
    reasons = (off_the_board(state_of(position), cell) for cell in named)
    found = [reason for reason in reasons if reason]
    if step.goal.is_question:
        return found
    if position.problems():
        return [*found, *(f"It cannot be played. {problem}" for problem in position.problems())]
    if position.outcome:
        return [*found, f"The game is already over ({position.outcome.reason})."]
    checks = {
        "it has a solution": _solvable,
        "each move that it names can be played": _named_moves,
        "each move can be judged": _provable,
    }
    for question, check in checks.items():
        try:
            with limited_to(Budget.of_seconds(seconds)):
                found += check(step)
        except OutOfBudgetError:
            found.append(f"Whether {question} could not be settled in {seconds:g} s.")
        except UnprovedError as error:
            return [*found, f"It cannot be judged. {error}"]
        except Exception as error:  # An author's own goal may raise anything.
            return [*found, f"It could not be checked. {type(error).__name__}: {error}"]
    return found


def _solvable(step: Step) -> list[str]:
    """Report a step with no solution, or with replies that its solution makes illegal."""
    if solved := referee.solution(step, referee.begin(step)):
        return _illegal_replies(step, solved)
    flaw = f"It has no solution: nothing meets {step.goal!r}."
    with suppress(OutOfBudgetError):
        flaw += _advice(step)
    return [flaw]


def _provable(step: Step) -> list[str]:
    """Raise `UnprovedError` if any move of the first turn needs too deep a proof."""
    if step.goal.looks_to_the_end:
        referee.judge_first_turn(step)
    return []


def _advice(step: Step) -> str:
    """Suggest a larger `moves` if that gives a solution, since authors forget the extra moves."""
    if step.moves is None and step.goal.turns:
        return ""
    allowed = step.moves or 1
    waiting = [referee.begin(step)]
    for count in range(1, allowed + _MOST_EXTRA_MOVES + 1):
        spend_on_moves(sum(len(attempt.position.legal_moves()) for attempt in waiting))
        waiting = [
            attempt.after(move) for attempt in waiting for move in attempt.position.legal_moves()
        ]
        for attempt in waiting:
            if count > allowed and step.goal.judge(attempt, True).met:
                needed = counted(count, "move")
                return f" It takes {needed}, as in {attempt.moves}: give moves={count}."
        waiting = [attempt for attempt in waiting if not (attempt.awaits_reply or attempt.outcome)]
    return ""


def _illegal_replies(step: Step, solved: Attempt) -> list[str]:
    """Report each of the author's replies that could not be played in a solution."""
    made = solved.replies
    wrong = [due for due, played in zip(step.replies, made, strict=False) if due != played]
    if len(step.replies) > len(made):
        # One more may be given than the solution needs, as long as it could be played.
        extra = step.replies[len(made)]
        if not (solved.awaits_reply and solved.position.is_legal(extra)):
            wrong.append(extra)
    return [f"The reply {move} is not legal in the line {solved.moves}." for move in wrong]


def _named_moves(step: Step) -> list[str]:
    """Report each move in the goal or the responses that is legal at no point of any try."""
    unseen = dict.fromkeys(step.goal.named_moves, "goal")
    unseen |= dict.fromkeys(step.responses, "responses")
    for attempt in referee.open_attempts(step):
        unseen = {
            move: part for move, part in unseen.items() if not attempt.position.is_legal(move)
        }
        if not unseen:
            break
    return [
        f"{move}, in its {part}, is never legal. {refusal(state_of(step.position), move)}"
        for move, part in unseen.items()
    ]

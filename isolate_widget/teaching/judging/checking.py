"""What an author should know is wrong with a step."""

from collections.abc import Iterator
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
    position, answer = step.position, step.goal.answer()
    named = [*cells_of(step.arrows), *step.marks, *(answer.marks if answer else ())]
    found = [reason for cell in named if (reason := off_the_board(state_of(position), cell))]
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
    if solved := referee.solution(step, referee.begin(step)):
        return list(_illegal_replies(step, solved))
    flaw = f"It has no solution: nothing meets {step.goal!r}."
    with suppress(OutOfBudgetError):
        flaw += _advice(step)
    return [flaw]


def _provable(step: Step) -> list[str]:
    """Try every proof, since after one move there may be a proof and after the next none."""
    if step.goal.looks_to_the_end:
        referee.judge_first_turn(step)
    return []


def _advice(step: Step) -> str:
    """An author may forget that each extra move counts."""
    if step.moves is None and step.goal.turns:
        return ""
    allowed, waiting = step.moves or 1, [referee.begin(step)]
    for count in range(1, allowed + _MOST_EXTRA_MOVES + 1):
        spend_on_moves(sum(len(play.position.legal_moves()) for play in waiting))
        waiting = [play.after(move) for play in waiting for move in play.position.legal_moves()]
        for play in waiting:
            if count > allowed and step.goal.judge(play, True).met:
                return (
                    f" It takes {counted(count, 'move')}, as in {play.moves}: give moves={count}."
                )
        waiting = [play for play in waiting if not (play.awaits_reply or play.outcome)]
    return ""


def _illegal_replies(step: Step, solved: Attempt) -> Iterator[str]:
    made = solved.replies
    wrong = [due for due, played in zip(step.replies, made, strict=False) if due != played]
    # One more may be given than the solution needs, as long as it could be played.
    for due in step.replies[len(made) :][:1]:
        wrong += [] if solved.awaits_reply and solved.position.is_legal(due) else [due]
    return (f"The reply {move} is not legal in the line {solved.moves}." for move in wrong)


def _named_moves(step: Step) -> list[str]:
    """Each must be legal at some point of some try."""
    unseen = dict.fromkeys(step.goal.named_moves, "goal") | dict.fromkeys(
        step.responses, "responses"
    )
    for play in referee.open_plays(step):
        unseen = {move: part for move, part in unseen.items() if not play.position.is_legal(move)}
        if not unseen:
            break
    return [
        f"{move}, in its {part}, is never legal. {refusal(state_of(step.position), move)}"
        for move, part in unseen.items()
    ]

""" "Copy as a Step": Python for a step, written from a game in which its answer has been played."""

from functools import reduce
from operator import and_
from typing import Any, NamedTuple

from ..base.errors import IsolateError
from ..base.words import listing
from ..game.snapshot import Snapshot
from ..rules.colours import COLOURS
from ..rules.history import replayed
from ..rules.move import Move, Moves
from . import goals
from .goals.goal import Goal
from .judging import referee
from .judging.attempt import Attempt
from .judging.budget import Budget, OutOfBudgetError, limited_to
from .judging.oracle import UnprovedError
from .step import MAX_MOVES, Step

_LONGEST_WIN = 3
"""A win in more turns has too many tries to judge, so its step asks for the same moves."""
_BUDGET = Budget(moves=5_000, nodes=100_000)


class _Draft(NamedTuple):
    """A step, with the parts that its source is written from."""

    step: Step
    conditions: list[Goal]
    options: dict[str, Any]
    answer: Moves


def step_source(game: Snapshot) -> str:
    """Write a `Step` for the seat that moved first, whose answer is the moves to the cursor."""
    step, conditions, options, _ = _draft(game)
    arguments = [
        repr(step.text),
        repr(str(step.position)),
        "\n    & ".join(f"goals.{condition!r}" for condition in conditions),
        f"id={step.id!r}",
        *(f"{name}={value!r}" for name, value in options.items()),
    ]
    return "Step(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"


def first_moves_in_words(game: Snapshot) -> str:
    """Say in one sentence which first moves the step of `step_source` accepts."""
    step, _, _, answer = _draft(game)
    found: set[Move] = {answer[0]}
    is_complete = True
    try:
        with limited_to(_BUDGET):
            for solved in referee.solutions(step, referee.begin(step)):
                found.add(solved.moves[0])
    except (OutOfBudgetError, UnprovedError):
        is_complete = False
    legal = step.position.legal_moves()
    names = listing([str(move) for move in legal if move in found], "or")
    if len(found) == len(legal) > 1:
        return "This step accepts any legal first move."
    if not is_complete:
        return f"This step accepts {names} as the first move, and perhaps others."
    return f"This step accepts only {names} as the first move."


def _draft(game: Snapshot) -> _Draft:
    """Make the step that a game's moves answer, with its comments as the step's words."""
    answer = _answer(game)
    conditions = _conditions(answer)
    goal = reduce(and_, conditions)
    nodes = game.path()
    notes = nodes[0].annotation
    last_own = nodes[len(answer.moves) - len(answer.latest_replies)]
    options: dict[str, Any] = {
        "moves": len(answer.own) if len(answer.own) > 1 and not goal.turns else None,
        "replies": str(answer.replies),
        "arrows": str(Moves(notes.arrows)),
        "marks": " ".join(notes.marks),
        "success": last_own.annotation.comment,
    }
    options = {name: value for name, value in options.items() if value}
    text = notes.comment or "Say here what the learner is to do."
    return _Draft(Step(text, game.start, goal, **options), conditions, options, answer.moves)


def _answer(game: Snapshot) -> Attempt:
    """Return the moves up to the learner's last, or up to a reply that gives them the win."""
    seat = game.start.turn
    attempt = Attempt(replayed(game.start, list(game.history.moves)), seat)
    if not attempt.own:
        raise IsolateError("Play the answer on the board first, and then copy it as a Step.")
    if len(attempt.own) > MAX_MOVES:
        raise IsolateError(f"This is too long for a Step, which has up to {MAX_MOVES} moves.")
    if attempt.outcome and attempt.outcome.winner == seat:
        return attempt
    return Attempt(attempt.history.moments(len(attempt.latest_replies) + 1)[0], seat)


def _conditions(answer: Attempt) -> list[Goal]:
    """Ask for what the answer gained or, if its last move gained nothing, for the same moves."""
    outcome = answer.outcome
    turns = answer.turn_number
    if outcome and outcome.winner == answer.seat and turns <= _LONGEST_WIN:
        return [goals.win(turns)]
    if outcome and outcome.winner is None:
        return [goals.draw(), *_same_tiles(answer)]
    if answer.just_taken and not outcome:
        # Among several moves there may be replies, after which the same tiles could lose.
        not_lost = [goals.isolate(len(answer.taken))] if len(answer.own) > 1 else []
        return [*not_lost, *_same_tiles(answer)]
    moves = [effect.move for effect in answer.own]
    return [goals.in_order(moves) if len(moves) > 1 else goals.one_of(moves)]


def _same_tiles(answer: Attempt) -> list[Goal]:
    """Ask for as many tiles of each colour, and no more of an opponent's, since that helps them."""
    seats = answer.position.seats
    rivals = "".join(colours for seat, colours in seats.items() if seat != answer.seat)
    conditions = [
        goals.isolate(answer.taken.count(colour), colour=colour, exactly=colour in rivals)
        for colour in COLOURS
        if colour in answer.taken
    ]
    if spared := "".join(colour for colour in rivals if colour not in answer.taken):
        conditions.append(goals.spare(spared))
    return conditions

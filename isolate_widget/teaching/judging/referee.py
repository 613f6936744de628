"""The one judge of a step: it rules on a move, replies to it, and finds the solutions."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ...base.words import counted
from ...rules.history import History
from ...rules.move import Move
from ..goals.goal import IN_REACH, OPEN, Ruling
from ..step import Step
from . import oracle
from .attempt import Attempt
from .budget import Budget, OutOfBudgetError, limited_to, spend_on_moves

_LOOK_AHEAD = Budget(moves=30_000, nodes=1_000_000)
"""A learner may wait for this after each move, so it is small enough to do without numba."""


class Judged(NamedTuple):
    """An attempt, with the ruling on it."""

    attempt: Attempt
    ruling: Ruling


def begin(step: Step) -> Attempt:
    """Start an attempt at a step."""
    # A level that takes over from the author's replies may not find the best defence either.
    scripted = sys.maxsize if step.replies and step.opponent else len(step.replies)
    return Attempt(History.starting_at(step.position), step.position.turn, scripted)


def advance(step: Step, attempt: Attempt, move: Move) -> Judged:
    """Make the learner's move and any replies. It is a miss as soon as the goal is out of reach."""
    attempt, ruling = _with_replies(step, _judge(step, attempt.after(move)))
    # A goal knows nothing of the step's own limit on moves.
    is_in_reach = ruling.is_in_reach and step.moves is None
    if ruling.met is None and not is_in_reach:
        ruling = _look_ahead(step, attempt)
    if response := step.responses.get(move):
        ruling = replace(ruling, why=response)
    return Judged(attempt, ruling)


def _judge(step: Step, attempt: Attempt) -> Judged:
    """Ask the goal for its ruling, telling it whether the learner has any moves left."""
    if step.moves is None and step.goal.turns:
        is_spent = attempt.turns_spent >= step.goal.turns
    else:
        is_spent = len(attempt.own) >= (step.moves or 1)
    return Judged(attempt, step.goal.judge(attempt, is_spent or attempt.outcome is not None))


def _with_replies(step: Step, judged: Judged) -> Judged:
    """Play the other seats' moves and judge again, unless the goal is already met or missed."""
    attempt, ruling = judged
    if ruling.met is not None or not attempt.awaits_reply:
        return judged
    while attempt.awaits_reply:
        spend_on_moves(1)
        attempt = attempt.after(_reply(step, attempt))
    return _judge(step, attempt)


def _reply(step: Step, attempt: Attempt) -> Move:
    """Choose a reply: the author's, or the named level's, or the goal's, or else `hard`'s."""
    position = attempt.position
    made = len(attempt.replies)
    if made < len(step.replies) and position.is_legal(step.replies[made]):
        return step.replies[made]
    if step.opponent:
        return oracle.level_move(position, step.opponent)
    return step.goal.reply(attempt) or oracle.level_move(position, "hard")


def _look_ahead(step: Step, attempt: Attempt) -> Ruling:
    """Rule on whether the goal can still be met. If there is too much to search, leave it open."""
    try:
        with limited_to(_LOOK_AHEAD):
            if solution(step, attempt):
                return IN_REACH
    except (OutOfBudgetError, oracle.UnprovedError):
        return OPEN
    last = attempt.own[-1]
    lead = f"{attempt.the_answer()}, and then" if attempt.latest_replies else "From there"
    if last.move.origin and not last.isolated:
        lead = f"That isolated no tile, so your turn ended. {lead}"
    left = f" in the {counted(step.moves - len(attempt.own), 'move')} left" if step.moves else ""
    return Ruling(False, f"{lead} you have no way to {step.goal.task}{left}.")


def solution(step: Step, attempt: Attempt) -> Attempt | None:
    """Return the attempt played on until it meets the goal, or None if it cannot."""
    return next(solutions(step, attempt), None)


def solutions(step: Step, start: Attempt) -> Iterator[Attempt]:
    """Yield one solution for each next move that has any, starting with those that end at once."""
    for first in _continuations(step, start):
        for attempt, ruling in _depth_first(step, first):
            if ruling.met:
                yield attempt
                break


def open_attempts(step: Step) -> Iterator[Attempt]:
    """Yield the start, and each later point at which the learner may be asked for a move."""
    for attempt, ruling in _depth_first(step, Judged(begin(step), OPEN)):
        if not ruling.met:
            yield attempt


def judge_first_turn(step: Step) -> None:
    """Rule on every way to play the first turn, so that any proof that is too deep raises now."""
    waiting = [begin(step)]
    seen = set()
    while waiting:
        for attempt, ruling in _judge_candidates(step, waiting.pop()):
            if ruling.met is None and not attempt.turns_spent and attempt.position not in seen:
                seen.add(attempt.position)
                waiting.append(attempt)


def _judge_candidates(step: Step, attempt: Attempt) -> list[Judged]:
    """Judge each move that could lead to the goal, before any reply."""
    candidates = step.goal.candidates(attempt)
    spend_on_moves(len(candidates))
    return [_judge(step, attempt.after(move)) for move in candidates]


def _depth_first(step: Step, first: Judged) -> Iterator[Judged]:
    """Yield an attempt and all that can follow from it without a miss."""
    waiting = [iter([first])]
    while waiting:
        judged = next(waiting[-1], None)
        if judged is None:
            waiting.pop()
            continue
        yield judged
        if not judged.ruling.met:
            waiting.append(_continuations(step, judged.attempt))


def _continuations(step: Step, attempt: Attempt) -> Iterator[Judged]:
    """Yield where each next move leads, unless it is a miss. The most promising come first.

    Replies cost the most, so each is chosen only when its move's turn comes.
    """

    def rank(option: Judged) -> tuple[bool, int]:
        # A goal that counts turns has put its candidates in order already.
        tiles = 0 if step.goal.turns else len(option.attempt.taken)
        return not option.ruling.met, -tiles

    for option in sorted(_judge_candidates(step, attempt), key=rank):
        judged = _with_replies(step, option)
        if judged.ruling.met is not False:
            yield judged

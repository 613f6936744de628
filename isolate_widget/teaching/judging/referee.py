"""The one judge of a step: it rules on a move, replies to it, and finds the solutions."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import replace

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


def begin(step: Step) -> Attempt:
    # With no level named, the defence after the script is the best there is.
    scripted = sys.maxsize if step.replies and step.opponent else len(step.replies)
    return Attempt(History.starting_at(step.position), step.position.turn, scripted)


def advance(step: Step, play: Attempt, move: Move) -> tuple[Attempt, Ruling]:
    """Make the learner's move and any replies. It is a miss as soon as the goal is out of reach."""
    play, ruling = _replied(step, *_ruled(step, play.after(move)))
    if ruling.met is None and not (ruling.is_in_reach and step.moves is None):
        ruling = _looking_ahead(step, play)
    if response := step.responses.get(move):
        ruling = replace(ruling, why=response)
    return play, ruling


def _ruled(step: Step, play: Attempt) -> tuple[Attempt, Ruling]:
    if step.moves is None and step.goal.turns:
        spent = play.turns_spent >= step.goal.turns
    else:
        spent = len(play.own) >= (step.moves or 1)
    return play, step.goal.judge(play, spent or play.outcome is not None)


def _replied(step: Step, play: Attempt, ruling: Ruling) -> tuple[Attempt, Ruling]:
    if ruling.met is not None or not play.awaits_reply:
        return play, ruling
    while play.awaits_reply:
        spend_on_moves(1)
        play = play.after(_reply(step, play))
    return _ruled(step, play)


def _reply(step: Step, play: Attempt) -> Move:
    position, made = play.position, len(play.replies)
    if made < len(step.replies) and position.is_legal(step.replies[made]):
        return step.replies[made]
    own = None if step.opponent else step.goal.reply(play)
    return own or oracle.level_move(position, step.opponent or "hard")


def _looking_ahead(step: Step, play: Attempt) -> Ruling:
    """If there is too much to search, the try goes on, with no word on whether it can succeed."""
    try:
        with limited_to(_LOOK_AHEAD):
            if solution(step, play):
                return IN_REACH
    except (OutOfBudgetError, oracle.UnprovedError):
        return OPEN
    last, answers = play.own[-1], play.latest_replies
    lead = f"After {last.move}" + (f" and the reply {answers}" if answers else "")
    if last.move.origin and not last.isolated:
        lead = f"That isolated no tile, so your turn ended. {lead}"
    left = f" in the {counted(step.moves - len(play.own), 'move')} left" if step.moves else ""
    return Ruling(False, f"{lead}, there is no way to {step.goal.task}{left}.")


def solution(step: Step, play: Attempt) -> Attempt | None:
    """A way to meet the goal from here, or None if there is none."""
    return next(solutions(step, play), None)


def solutions(step: Step, start: Attempt) -> Iterator[Attempt]:
    """One solution for each next move that has any, those that end at once first."""
    for first in _onward(step, start):
        if solved := next((play for play, met in _beyond(step, first) if met), None):
            yield solved


def open_plays(step: Step) -> Iterator[Attempt]:
    """The start, and each later point at which the learner may be asked for a move."""
    return (play for play, met in _beyond(step, (begin(step), False)) if not met)


def judge_first_turn(step: Step) -> None:
    """Rule on every way to play the first turn, so that any proof that is too deep raises now."""
    waiting = [begin(step)]
    seen = set()
    while waiting:
        for play, ruling in _ruled_candidates(step, waiting.pop()):
            if ruling.met is None and not play.turns_spent and play.position not in seen:
                seen.add(play.position)
                waiting.append(play)


def _ruled_candidates(step: Step, play: Attempt) -> list[tuple[Attempt, Ruling]]:
    candidates = step.goal.candidates(play)
    spend_on_moves(len(candidates))
    return [_ruled(step, play.after(move)) for move in candidates]


def _beyond(step: Step, first: tuple[Attempt, bool]) -> Iterator[tuple[Attempt, bool]]:
    """This play and all that can follow from it, depth first, with whether each meets the goal."""
    waiting = [iter([first])]
    while waiting:
        if found := next(waiting[-1], None):
            yield found
            waiting += [] if found[1] else [_onward(step, found[0])]
        else:
            waiting.pop()


def _onward(step: Step, play: Attempt) -> Iterator[tuple[Attempt, bool]]:
    """Where each move that is no miss leads. Replies cost most, so they wait until needed."""

    def promise(option: tuple[Attempt, Ruling]) -> tuple[bool, int]:
        return not option[1].met, 0 if step.goal.turns else -len(option[0].taken)

    for option in sorted(_ruled_candidates(step, play), key=promise):
        after, ruling = _replied(step, *option)
        if ruling.met is not False:
            yield after, bool(ruling.met)


def line_of(play: Attempt) -> str:
    """The moves, with the replies in brackets."""
    return " ".join(f"{e.move}" if e.seat == play.seat else f"({e.move})" for e in play.effects)

"""Playing a step: ruling on a move, replying to it, and finding a solution."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ..rules.errors import IsolateError
from ..rules.history import History
from ..rules.move import Move, cells_of
from ..rules.position import state_of
from ..rules.refusals import off_the_board
from . import oracle
from .conditions import Ruling
from .moving import Cells
from .play import Play
from .step import Step
from .winning import Win

_MOST_TRIES = 50_000


def begin(step: Step) -> Play:
    return Play(History.starting_at(step.position), step.position.turn, bool(step.replies))


def advance(step: Step, play: Play, move: Move) -> tuple[Play, Ruling]:
    """Make the learner's move and, if the goal is still open, the other seats' replies."""
    play = play.after(move)
    ruling = _rule(step, play)
    if ruling.met is None and play.awaits_reply:
        while play.awaits_reply:
            play = play.after(_reply(step, play))
        ruling = _rule(step, play)
    if response := step.responses.get(move):
        ruling = replace(ruling, why=response)
    return play, ruling


def _rule(step: Step, play: Play) -> Ruling:
    if step.moves is None and step.goal.turns:
        spent = play.turns_spent >= step.goal.turns
    else:
        spent = len(play.own) >= (step.moves or 1)
    return step.goal.judge(play, spent or play.outcome is not None)


def _reply(step: Step, play: Play) -> Move:
    position, made = play.position, len(play.effects) - len(play.own)
    if made < len(step.replies) and position.is_legal(step.replies[made]):
        return step.replies[made]
    if not step.opponent and isinstance(step.goal, Win):
        return oracle.stubborn_move(position, play.seat, step.goal.within - play.turns_spent)
    return oracle.level_move(position, step.opponent or "hard")


def solution(step: Step, play: Play) -> Play | None:
    """A way to meet the goal from here, or None if there is none."""
    return next(solutions(step, play), None)


def solutions(step: Step, start: Play) -> Iterator[Play]:
    """One solution for each next move that has any, those that end at once first."""
    tries = 0

    def options(play: Play) -> list[tuple[Play, bool | None]]:
        nonlocal tries
        made = [advance(step, play, move) for move in step.goal.candidates(play)]
        if (tries := tries + len(made)) > _MOST_TRIES:
            raise IsolateError("There are too many ways to play this step to search them all.")
        alive = [(after, ruling.met) for after, ruling in made if ruling.met is not False]
        return sorted(
            alive, key=lambda option: (not option[1], -len(option[0].taken) * (not step.goal.turns))
        )

    for first in options(start):
        waiting = [first]
        while waiting and not waiting[-1][1]:
            waiting += reversed(options(waiting.pop()[0]))
        if waiting:
            yield waiting[-1][0]


def flaws(step: Step) -> list[str]:
    """What an author should know is wrong with a step."""
    goal, position = step.goal, step.position
    ends = cells_of(step.arrows)
    named = [*ends, *step.marks, *(goal.cells if isinstance(goal, Cells) else ())]
    found = [reason for cell in named if (reason := off_the_board(state_of(position), cell))]
    if isinstance(goal, Cells):
        return found
    if position.problems():
        return [*found, *(f"It cannot be played. {problem}" for problem in position.problems())]
    if position.outcome:
        return [*found, f"The game is already over ({position.outcome.reason})."]
    try:
        solved = solution(step, begin(step))
    except Exception as error:  # An author's own goal may raise anything.
        return [*found, f"It could not be checked. {type(error).__name__}: {error}"]
    if not solved:
        return [*found, f"It has no solution: nothing meets {goal!r}."]
    replies = [effect.move for effect in solved.effects if effect.seat != solved.seat]
    unplayed = (due for due, made in zip(step.replies, replies, strict=False) if due != made)
    return [
        *found,
        *(f"The reply {move} is not legal in the line {solved.moves}." for move in unplayed),
    ]

"""Hints in stages: the author's, then where to look, then the move."""

from dataclasses import dataclass

from ..rules.cells import Cell
from ..rules.move import Move
from ..rules.words import counted
from . import referee
from .moving import Cells
from .play import Play
from .step import Step
from .winning import Finish


@dataclass(frozen=True)
class Hint:
    text: str
    mark: Cell | None = None
    arrow: Move | None = None
    is_authors: bool = False
    """The others hold only for the position in which they were given."""


def next_hint(step: Step, play: Play, given: list[Hint]) -> Hint | None:
    if len(given) < len(step.hints):
        return Hint(step.hints[len(given)], is_authors=True)
    return next((hint for hint in _worked_out(step, play) if hint not in given), None)


def _worked_out(step: Step, play: Play) -> list[Hint]:
    if isinstance(step.goal, Cells):
        cells = sorted(step.goal.cells)
        examples = [Hint(f"{cell} is one of them.", cell) for cell in cells[:1]]
        return [Hint(f"The answer is {counted(len(cells), 'cell')}."), *examples]
    if isinstance(step.goal, Finish):
        move = step.goal.candidates(play)[0]
    elif solved := referee.solution(step, play):
        move = solved.moves[len(play.effects)]
    else:
        return [Hint("It cannot be done from here. Press Retry.")]
    where = move.origin or move.target
    return [
        *([Hint(f"Look at {where}.", where)] if where else []),
        Hint(f"Play `{move}`.", arrow=move),
    ]

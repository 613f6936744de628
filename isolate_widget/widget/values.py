"""The boards on which values open when they are a cell's last line."""

from ..arena.grading import PuzzleFailure
from ..teaching.puzzles.puzzle import Puzzle
from .lesson import Lesson
from .widget import IsolateWidget


def widget_of(value: Puzzle | PuzzleFailure) -> Lesson | IsolateWidget:
    if isinstance(value, Puzzle):
        return Lesson(f"Puzzle {value.id}", [value.step()])
    return IsolateWidget(value.game, controls=["seats", "moves", "analyse"])

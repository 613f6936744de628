"""The board game Isolate: play it in Jupyter, teach it, and script it."""

from .arena.matches import match
from .drawing.galleries import gallery
from .engine.analysis import analyse
from .engine.counting import perft
from .engine.player import best_move
from .engine.reviewing import review
from .engine.solver import solve
from .game.game import Game
from .rules.errors import IllegalMoveError, InvalidPositionError, IsolateError, NotationError
from .rules.house import Rules
from .rules.move import Move
from .rules.position import Position
from .teaching import goals
from .teaching.grading import gradebook
from .teaching.mining import find_puzzles
from .teaching.puzzle import puzzles
from .teaching.step import Step
from .widget.lesson import Lesson, tutorial
from .widget.trainer import Trainer
from .widget.widget import IsolateWidget

__all__ = [
    "Game",
    "IllegalMoveError",
    "InvalidPositionError",
    "IsolateError",
    "IsolateWidget",
    "Lesson",
    "Move",
    "NotationError",
    "Position",
    "Rules",
    "Step",
    "Trainer",
    "analyse",
    "best_move",
    "find_puzzles",
    "gallery",
    "goals",
    "gradebook",
    "match",
    "perft",
    "puzzles",
    "review",
    "solve",
    "tutorial",
]

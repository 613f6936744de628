"""The board game Isolate: play it in Jupyter, teach it, and script it."""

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
from .widget.widget import IsolateWidget

__all__ = [
    "Game",
    "IllegalMoveError",
    "InvalidPositionError",
    "IsolateError",
    "IsolateWidget",
    "Move",
    "NotationError",
    "Position",
    "Rules",
    "analyse",
    "best_move",
    "perft",
    "review",
    "solve",
]

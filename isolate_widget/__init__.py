"""The board game Isolate: play it in Jupyter, teach it, and script it."""

from .arena.grading import BotGrade, PuzzleFailure, grade_bot
from .arena.matches import layouts, match, tournament
from .arena.results import Forfeit, Ranking, Results
from .base.errors import IllegalMoveError, InvalidPositionError, IsolateError, NotationError
from .coach.reasons import Explanation, Reason, explain
from .drawing.media import Gif, Png, Svg
from .drawing.pages import Html, Page
from .drawing.tables import Table
from .engine.analysis import Line, Lines, analyse
from .engine.counting import perft
from .engine.endgames.building import build_tables
from .engine.player import best_move
from .engine.reviewing import Judgement, Judgements, review
from .engine.solver import BestPlay, Solution, best_play, solve
from .game.annotations import Annotation
from .game.game import Game
from .game.tree import GameNode
from .publishing.gallery import gallery
from .publishing.trees import game_tree
from .rules.cells import Cell
from .rules.house import Rules
from .rules.move import Move, Moves
from .rules.position import Effect, Position
from .rules.state import Ban, Outcome
from .session.saving.recent import recent_games
from .teaching import goals
from .teaching.goals.goal import Goal
from .teaching.judging.feedback import Feedback
from .teaching.progress.gradebook import Gradebook, gradebook
from .teaching.progress.records import Record
from .teaching.puzzles.mining import find_puzzles
from .teaching.puzzles.puzzle import Puzzle, puzzles
from .teaching.step import Step
from .widget.board import Board
from .widget.invitation import Invitation
from .widget.lesson import Lesson, tutorial
from .widget.trainer import Trainer
from .widget.widget import IsolateWidget

__all__ = [
    "Annotation",
    "Ban",
    "BestPlay",
    "Board",
    "BotGrade",
    "Cell",
    "Effect",
    "Explanation",
    "Feedback",
    "Forfeit",
    "Game",
    "GameNode",
    "Gif",
    "Goal",
    "Gradebook",
    "Html",
    "IllegalMoveError",
    "InvalidPositionError",
    "Invitation",
    "IsolateError",
    "IsolateWidget",
    "Judgement",
    "Judgements",
    "Lesson",
    "Line",
    "Lines",
    "Move",
    "Moves",
    "NotationError",
    "Outcome",
    "Page",
    "Png",
    "Position",
    "Puzzle",
    "PuzzleFailure",
    "Ranking",
    "Reason",
    "Record",
    "Results",
    "Rules",
    "Solution",
    "Step",
    "Svg",
    "Table",
    "Trainer",
    "analyse",
    "best_move",
    "best_play",
    "build_tables",
    "explain",
    "find_puzzles",
    "gallery",
    "game_tree",
    "goals",
    "grade_bot",
    "gradebook",
    "layouts",
    "match",
    "perft",
    "puzzles",
    "recent_games",
    "review",
    "solve",
    "tournament",
    "tutorial",
]

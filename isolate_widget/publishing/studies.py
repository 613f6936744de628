"""Puzzles and the engine's answers as games, so that they can be drawn and replayed like any."""

from typing import NamedTuple

from ..base.words import counted
from ..coach.reasons import Explanation
from ..drawing.captions import Names
from ..engine.analysis import Line
from ..engine.solver import BestPlay, Solution
from ..game.game import Game
from ..rules.colours import named
from ..rules.move import Moves
from ..rules.position import Position
from ..teaching.puzzles.puzzle import Puzzle, is_draw

Studied = Puzzle | Solution | BestPlay | Line | Explanation


class Study(NamedTuple):
    """A position and a line from it. The `task` gives nothing away, and the `verdict` may."""

    position: Position
    line: Moves
    task: str
    verdict: str = ""
    first_moves: Moves = Moves()
    """The moves that a diagram of it points out."""
    names: Names | None = None

    def start(self) -> Game:
        return Game(self.position, names=self.names)

    def game(self) -> Game:
        """Play the line, between the task and the verdict. Other first moves are variations."""
        game = self.start()
        game.annotate(self.task)
        game.play(self.line)
        if self.line and not game.outcome:
            game.annotate(self.verdict)
        for move in self.first_moves:
            if move not in self.line[:1]:
                game.add_line(move, at=0, comment="This is as good.")
        return game


def study_of(source: Studied) -> Study:
    position = source.position
    mover = f"{named(position.seats[position.turn]).capitalize()} to move."
    if isinstance(source, Puzzle):
        verdict = "This holds the draw." if is_draw(source) else ""
        return Study(position, source.solution, f"{mover} {source.step().title}.", verdict)
    if isinstance(source, Explanation):
        move = Moves([source.move])
        return Study(position, move, mover, str(source), move)
    if isinstance(source, Line):
        line, first_moves, wins = source.moves, source.moves[:1], source.winner == position.turn
    elif isinstance(source, BestPlay):
        line, first_moves, wins = source.best_moves[:1], source.best_moves, source.result == "win"
    else:
        line, first_moves, wins = source.line, source.first_moves, bool(source.wins)
    task = f"Win in {counted(source.turns, 'turn')}." if wins and source.turns else "What is best?"
    names = None if isinstance(source, Line) else source.names
    return Study(position, line, f"{mover} {task}", str(source), first_moves, names)

"""Puzzles and the engine's answers as games, so that they can be drawn and replayed like any."""

from typing import NamedTuple

from ..base.words import counted
from ..engine.analysis import Line
from ..engine.solver import BestPlay, Solution
from ..game.game import Game
from ..rules.colours import named
from ..rules.move import Moves
from ..rules.position import Position
from ..teaching.puzzles.puzzle import Puzzle

Answer = Solution | BestPlay | Line


class Study(NamedTuple):
    """A position and a line from it. The `task` gives nothing away, and the `verdict` may."""

    position: Position
    line: Moves
    task: str
    verdict: str
    first_moves: Moves

    def game(self) -> Game:
        """Play the line, with the task as the first comment and other first moves as variations."""
        game = Game(self.position)
        game.annotate(self.task)
        game.play(self.line)
        for move in self.first_moves:
            if move not in self.line[:1]:
                game.add_line(move, at=0, comment="This is as good.")
        return game


def study_of(source: Puzzle | Answer) -> Study:
    position = source.position
    mover = f"{named(position.seats[position.turn]).capitalize()} to move."
    if isinstance(source, Puzzle):
        task = f"{mover} {source.step().title}."
        return Study(position, source.solution, task, task, Moves())
    if isinstance(source, Line):
        return Study(position, source.moves, mover, str(source), source.moves[:1])
    if isinstance(source, BestPlay):
        return Study(position, source.best_moves[:1], mover, str(source), source.best_moves)
    task = f"{mover} Win in {counted(source.turns, 'turn')}." if source.turns else mover
    return Study(position, source.line, task, str(source), source.first_moves)

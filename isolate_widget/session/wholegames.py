"""The games that are played for a lesson's steps, which must be no easier to lose than others."""

from ..game.game import Game, update
from ..teaching import referee
from ..teaching.play import Play
from ..teaching.step import Step
from . import recent
from .roster import Roster


class WholeGames:
    """It takes no notice of a step that is not a whole game."""

    def __init__(self) -> None:
        self._unfinished: dict[str, Play] = {}
        self._kept: dict[str, Game] = {}

    def resume(self, step: Step) -> Play:
        """The step's game as it was left, or else its start."""
        return self._unfinished.get(step.id) or referee.begin(step)

    def remember(self, step: Step, play: Play) -> None:
        if step.goal.is_whole_game:
            self._unfinished[step.id] = referee.begin(step) if play.outcome else play

    def keep(self, step: Step, play: Play) -> None:
        """Put it among the recent games, from where it can be finished after a restart."""
        if step.goal.is_whole_game:
            seats = step.position.seats
            levels = {seat: step.opponent or "hard" for seat in seats if seat != play.seat}
            computers = Roster().read(levels, len(seats))
            recent.shared.adopt(game := self._kept.setdefault(step.id, Game(step.position)), "")
            update(game, lambda now: now.at(0).seated(computers).played(*play.moves).promoted())
        if play.outcome:
            self.forget(step)

    def forget(self, step: Step) -> None:
        self._unfinished.pop(step.id, None)
        self._kept.pop(step.id, None)

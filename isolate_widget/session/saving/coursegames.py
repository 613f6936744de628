"""Keeping the whole games that are played for a course's steps, among the recent games."""

from dataclasses import replace
from functools import reduce

from ...game.game import Game, update
from ...game.snapshot import Snapshot
from ...teaching.judging import referee
from ...teaching.judging.attempt import Attempt
from ...teaching.progress.questions import question_of
from ...teaching.step import Step
from ..roster import Roster
from . import recent


class CourseGames:
    """It takes no notice of a step that is not a whole game."""

    def __init__(self, course_key: str) -> None:
        self._course_key = course_key
        self._plays: dict[str, Attempt] = {}
        self._kept: dict[str, Game] = {}

    def resume(self, step: Step) -> Attempt:
        """Give the step's game as it was left, in this kernel or an earlier one, or its start."""
        start = referee.begin(step)
        if step.goal.is_whole_game and step.id not in self._plays:
            last = recent.shared.last_in(self._cell(step))
            if last and last.is_unfinished and last.game.start == step.position:
                self._kept[step.id] = recent.shared.reopen(last, Roster(), last.cell)
                play = reduce(Attempt.after, last.game.moves, start)
                self._plays[step.id] = play.taken_back() if play.awaits_reply else play
        return self._plays.get(step.id, start)

    def remember(self, step: Step, play: Attempt) -> None:
        if step.goal.is_whole_game:
            self._plays[step.id] = referee.begin(step) if play.outcome else play

    def keep(self, step: Step, play: Attempt) -> None:
        """Save the game as a person has left it."""
        if step.goal.is_whole_game:
            seats = step.position.seats
            levels = {seat: step.opponent or "hard" for seat in seats if seat != play.seat}
            computers = Roster().read(levels, len(seats))
            game = self._kept.setdefault(step.id, Game(step.position))
            update(game, lambda now: _as_played(now.seated(computers), play))
            recent.shared.keep(game, self._cell(step), is_played=False)
        if play.outcome:
            self._kept.pop(step.id, None)

    def start_again(self, step: Step) -> None:
        """Leave the step's game among the recent games, no longer as that step's."""
        self.resume(step)
        self.remember(step, referee.begin(step))
        if game := self._kept.pop(step.id, None):
            recent.shared.keep(game, "", is_played=False)

    def _cell(self, step: Step) -> str:
        return f"{self._course_key}_{question_of(step)}"


def _as_played(game: Snapshot, play: Attempt) -> Snapshot:
    """Make the learner's moves the main line. Any that were taken back stay as variations."""
    after = game.at(0).played(*play.moves)
    return replace(after, tree=after.tree.promoted())

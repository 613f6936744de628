"""Saving what is done in a course: the progress, and the whole games of any of its steps."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce

from ...base.locks import defer, defer_first
from ...game.game import Game, update
from ...game.snapshot import Snapshot
from ...teaching.courses import Course
from ...teaching.judging import referee
from ...teaching.judging.attempt import Attempt
from ...teaching.progress.records import Record
from ...teaching.step import Step
from ..players import PlayerMenu
from . import recent, retries


class CourseSaver:
    """A course with its saved work. Making one reads files, and no method does so."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self._attempts: dict[str, Attempt] = {}
        """The whole games that are under way, by the id of their step."""
        self._games: dict[str, Game] = {}
        """The recent games that hold them."""
        for step in course.steps:
            if step.goal.is_whole_game:
                self._resume(step)

    def _resume(self, step: Step) -> None:
        last = recent.shared.last_in(self._cell(step))
        if last and last.is_unfinished and last.game.start == step.position:
            self._games[step.id] = recent.shared.reopen(last, PlayerMenu(), self._cell(step))
            attempt = reduce(Attempt.after, last.game.moves, referee.begin(step))
            self._attempts[step.id] = attempt.taken_back() if attempt.awaits_reply else attempt

    def _cell(self, step: Step) -> str:
        return f"{self.course.store.key}_{self.course.store.questions[step.id]}"

    def step_to_go_on_with(self) -> Step:
        """Choose the step whose game is under way, or else the course's next."""
        under_way = (step for step in self.course.steps if self.attempt_at(step).moves)
        return next(under_way, None) or self.course.next_step(None)

    def attempt_at(self, step: Step) -> Attempt:
        """Give a step's whole game as it was left, or else the step's start."""
        return self._attempts.get(step.id) or referee.begin(step)

    def remember(self, step: Step, attempt: Attempt) -> None:
        """Hold a whole game in memory while other steps are open."""
        if step.goal.is_whole_game:
            self._attempts[step.id] = referee.begin(step) if attempt.outcome else attempt

    def keep_game(self, step: Step, attempt: Attempt) -> None:
        """Save a whole game among the recent games, as a person has left it."""
        self.remember(step, attempt)
        if not step.goal.is_whole_game:
            return
        seats = step.position.seats
        levels = {seat: step.opponent or "hard" for seat in seats if seat != attempt.seat}
        computers = PlayerMenu().read(levels, len(seats))
        game = self._games.setdefault(step.id, Game(step.position))
        update(game, lambda now: _as_played(now.seated(computers), attempt))
        recent.shared.keep(game, self._cell(step), is_played=False)
        if attempt.outcome:
            del self._games[step.id]

    def start_again(self, step: Step) -> None:
        """Leave a step's whole game among the recent games, no longer as that step's."""
        self._attempts.pop(step.id, None)
        if game := self._games.pop(step.id, None):
            recent.shared.keep(game, "", is_played=False)

    def start_over(self) -> None:
        self.course.store.clear()
        self._save_progress()
        for step in self.course.steps:
            self.start_again(step)

    def sign(self, name: str) -> None:
        """Keep the learner's name with their progress."""
        self.course.store.sign(name)
        self._save_progress()

    def note(
        self, step: Step, change: Callable[[Record], Record], *, by_a_person: bool = True
    ) -> None:
        """Change a step's record. A script is told by an error if its file cannot be written."""
        store = self.course.store
        store.update(step, change, by_a_person=by_a_person)
        self._save_progress()
        if store.is_named and not by_a_person:
            defer(store.flush)

    def _save_progress(self) -> None:
        """Save before the board is drawn, since a learner may leave on seeing a step solved."""
        defer_first(partial(retries.shared.save, self.course.store))

    def warning(self) -> str | None:
        return retries.shared.warning(self.course.store, recent.shared)


def _as_played(game: Snapshot, attempt: Attempt) -> Snapshot:
    """Make the learner's moves the main line. Any that were taken back stay as variations."""
    after = game.at(0).played(*attempt.moves)
    return replace(after, tree=after.tree.promoted())

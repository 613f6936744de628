"""The public `Trainer`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from ..base.files import PathLike
from ..rules.move import Move
from ..session.modes.lesson import LessonMode
from ..session.saving.course import CourseSaver
from ..teaching.courses import PuzzleCourse
from ..teaching.judging.feedback import Feedback
from ..teaching.progress.records import Record
from ..teaching.puzzles.puzzle import Puzzle
from . import reruns
from .base import SessionWidget


class Trainer(SessionWidget):
    """A widget that serves puzzles: harder after a clean solution, and easier after trouble.

    A missed puzzle comes back after a few others. Unless it is given puzzles, it has the shipped
    ones, and what the person missed in their recent games. Progress is kept as a `Lesson`'s is.
    """

    def __init__(
        self,
        puzzles: Iterable[Puzzle] | None = None,
        *,
        progress: PathLike | None = None,
        seed: int | None = None,
    ) -> None:
        pool = None if puzzles is None else list(puzzles)
        self._course = PuzzleCourse(pool, progress, seed)
        saver = CourseSaver(self._course)
        super().__init__(lambda session: LessonMode(session, saver), reruns.next_place())

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle that is on the board."""
        return self._course.puzzle

    @property
    def progress(self) -> Mapping[str, Record]:
        """Map the id of each puzzle that has been tried to its record, oldest first."""
        self._course.store.refresh()
        return MappingProxyType(dict(self._course.store.records))

    @property
    def level(self) -> float:
        """The grade that suits the learner now, from 1 to 5."""
        return self._course.level

    def attempt(self, *moves: Move | str | Iterable[Move | str]) -> Feedback:
        """Make the learner's moves, as clicks would."""
        feedback: Feedback = self._session.act(lambda mode: mode.attempt(mode.step, moves))
        return feedback

    def next(self) -> None:
        """Go on to another puzzle. One that is not solved counts as skipped."""
        self._session.act(lambda mode: mode.go_on(by_a_person=False))

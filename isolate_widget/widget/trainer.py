"""The public `Trainer`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import TypeVar

from ..base.files import PathLike
from ..rules.move import Move
from ..session.modes.lesson import LessonMode
from ..teaching.courses import PuzzleCourse
from ..teaching.judging.feedback import Feedback
from ..teaching.progress.records import Record
from ..teaching.puzzles.puzzle import Puzzle
from ..teaching.puzzles.puzzle import puzzles as shipped
from . import reruns
from .base import SessionWidget

Result = TypeVar("Result")


class Trainer(SessionWidget):
    """A widget that serves puzzles: harder after a clean solution, and easier after trouble.

    It draws on the shipped puzzles unless given others. Progress is kept as a `Lesson`'s is.
    """

    def __init__(
        self,
        puzzles: Iterable[Puzzle] | None = None,
        *,
        progress: PathLike | None = None,
        seed: int | None = None,
    ) -> None:
        pool = shipped() if puzzles is None else list(puzzles)
        self._course = course = PuzzleCourse(pool, progress, seed)
        super().__init__(lambda session: LessonMode(session, course), reruns.next_place())

    @property
    def puzzle(self) -> Puzzle:
        """The one on the board."""
        return self._course.puzzle

    @property
    def progress(self) -> Mapping[str, Record]:
        """By the id of each puzzle that has been tried, oldest first."""
        return MappingProxyType(dict(self._course.store.records))

    @property
    def level(self) -> float:
        """The grade that suits the learner now, from 1 to 5."""
        return self._course.level

    def attempt(self, *moves: Move | str | Iterable[Move | str]) -> Feedback:
        """Make the learner's moves, as clicks would."""
        return self._act(lambda mode: mode.attempt(mode.step, moves))

    def next(self) -> None:
        """Go on to another puzzle. One that is not solved counts as skipped."""
        self._act(LessonMode.on_next)

    def _act(self, action: Callable[[LessonMode], Result]) -> Result:
        return self._session.act(lambda mode: LessonMode.for_a_script(mode, action))

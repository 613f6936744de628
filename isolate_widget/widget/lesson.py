"""The public `Lesson`, and the built-in course."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from ..base.errors import IsolateError
from ..base.files import PathLike, read_text, write_atomically
from ..base.words import quoted
from ..drawing.media import saved
from ..drawing.pages import Page
from ..rules.move import Move
from ..session.modes.lesson import LessonMode
from ..session.saving.course import CourseSaver
from ..teaching import lessonfile
from ..teaching.courses import BUILT_IN, StepCourse
from ..teaching.judging import checking
from ..teaching.judging.feedback import Feedback
from ..teaching.progress.records import Record
from ..teaching.step import Step
from ..teaching.worksheet import worksheet
from . import reruns
from .base import SessionWidget


class Lesson(SessionWidget):
    """Steps to be solved on a board. It is a widget, so a cell's last line shows it.

    What a person does on its board is kept in their data folder, under the lesson's title.
    Given the path of a file, `progress` keeps it there, together with a script's attempts.
    """

    def __init__(
        self, title: str, steps: Iterable[Step], *, progress: PathLike | None = None
    ) -> None:
        self._course = StepCourse(title, steps, progress)
        saver = CourseSaver(self._course)
        super().__init__(lambda session: LessonMode(session, saver), reruns.next_place())

    @property
    def title(self) -> str:
        return self._course.title

    @property
    def steps(self) -> tuple[Step, ...]:
        return self._course.steps

    @property
    def progress(self) -> Mapping[str, Record]:
        """Map each step's id to its `.solved`, `.tries`, `.hints`, `.shown` and `.skipped`."""
        self._course.store.refresh()
        return MappingProxyType({step.id: self._course.store[step.id] for step in self.steps})

    def attempt(self, step: str | Step, *answer: Move | str | Iterable[Move | str]) -> Feedback:
        """Do what clicks would: make the learner's moves, or name the cells that answer a question.

        It stops at the first move that solves the step or fails. A wrong answer raises nothing.
        """
        found = self._course.find(step)
        feedback: Feedback = self._session.act(lambda mode: mode.attempt(found, answer))
        return feedback

    def check(self, *, seconds: float = 10) -> list[str]:
        """List what is wrong with any step, such as having no solution. It is empty if all is well.

        Each search may do about `seconds` of work, and the same on every machine. What it could
        not settle is listed too.
        """
        if not (isinstance(seconds, int | float) and seconds > 0):
            raise IsolateError(f"seconds must be a number above 0, not {quoted(seconds)}.")
        return [
            f"Step {number} ({step.id}): {flaw}"
            for number, step in enumerate(self.steps, 1)
            for flaw in checking.flaws(step, seconds)
        ]

    def reset(self) -> None:
        """Forget this lesson's progress."""
        self._session.act(LessonMode.on_start_over)
        self._course.store.flush()

    def worksheet(self, path: PathLike | None = None, *, answers: bool = False) -> Page:
        """Make a printable page of the steps or their answers, and save it if there is a path."""
        return saved(worksheet(self.title, self.steps, answers), path)

    def text(self) -> str:
        """Write the lesson in its file format."""
        return lessonfile.write(self.title, self.steps)

    def save(self, path: PathLike) -> None:
        write_atomically(path, self.text())

    @staticmethod
    def parse(text: str | bytes, *, progress: PathLike | None = None) -> Lesson:
        return Lesson(*lessonfile.read(text), progress=progress)

    @staticmethod
    def load(path: PathLike, *, progress: PathLike | None = None) -> Lesson:
        return Lesson.parse(read_text(path), progress=progress)


def tutorial(progress: PathLike | None = None) -> Lesson:
    """Open the built-in course, from the first tile to a game against the computer."""
    return Lesson.parse(BUILT_IN.read_bytes(), progress=progress)

"""The public `Lesson`, and the built-in course."""

from __future__ import annotations

import copy
from collections import Counter
from collections.abc import Iterable, Mapping
from importlib.resources import files
from types import MappingProxyType
from typing import ClassVar

from ..drawing.sheets import Page
from ..game.files import PathLike, read_text, write_atomically
from ..game.game import LOCK
from ..rules.errors import IsolateError
from ..rules.move import Move
from ..rules.words import listing, quoted
from ..widget.model import Handler
from ..widget.view import Json
from . import lessonfile, referee
from .classroom import Classroom, Feedback
from .progress import Ledger, Record
from .step import Step, one_line
from .worksheet import worksheet


class Lesson(Classroom):
    """Steps to be solved on a board. It is a widget, so a cell's last line shows it.

    Progress is kept in the kernel under the lesson's title, or in the file `progress`.
    """

    def __init__(
        self, title: str, steps: Iterable[Step], *, progress: PathLike | None = None
    ) -> None:
        self._title = one_line(title, "A lesson's title")
        self._steps = _by_id([steps] if isinstance(steps, Step) else steps)
        ledger = Ledger(self._title, progress)
        unsolved = (step for step in self.steps if not ledger[step.id].solved)
        super().__init__(next(unsolved, self.steps[0]), ledger)

    @property
    def title(self) -> str:
        return self._title

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(self._steps.values())

    @property
    def progress(self) -> Mapping[str, Record]:
        """For each step's id: `.solved`, `.tries`, `.hints`, `.shown` and `.skipped`."""
        with LOCK:
            return MappingProxyType({step: self._ledger[step] for step in self._steps})

    def attempt(self, step: str | Step, *answer: Move | str | Iterable[Move | str]) -> Feedback:
        """Do what clicks would: make the learner's moves, or name the cells that answer a question.

        It stops at the first move that solves the step or fails. A wrong answer raises nothing.
        """
        return self._attempt(self._find(step), answer)

    def check(self) -> list[str]:
        """What is wrong with any step, such as having no solution. Empty if all is well."""
        return [
            f"Step {number} ({step.id}): {flaw}"
            for number, step in enumerate(self.steps, 1)
            for flaw in referee.flaws(step)
        ]

    def reset(self) -> None:
        """Forget this lesson's progress."""
        with LOCK:
            self._ledger.clear()
            self._open(self.steps[0])

    def worksheet(self, *, answers: bool = False) -> Page:
        """A printable page of the steps, or its answer sheet. It has `save(path)` and `html()`."""
        return worksheet(self.title, self.steps, answers)

    def text(self) -> str:
        """The lesson in its file format."""
        return lessonfile.write(self.title, self.steps)

    def save(self, path: PathLike) -> None:
        write_atomically(path, self.text())

    @staticmethod
    def parse(text: str | bytes, *, progress: PathLike | None = None) -> Lesson:
        return Lesson(*lessonfile.read(text), progress=progress)

    @staticmethod
    def load(path: PathLike, *, progress: PathLike | None = None) -> Lesson:
        return Lesson.parse(read_text(path), progress=progress)

    def _find(self, step: object) -> Step:
        key = step.id if isinstance(step, Step) else step
        if not isinstance(key, str) or key not in self._steps:
            known = listing(map(repr, self._steps), "or")
            raise IsolateError(f"This lesson has no step {quoted(key)}: try {known}.")
        return self._steps[key]

    def _move_on(self) -> None:
        """After the last step comes the first that is still unsolved."""
        later = self.steps[list(self._steps).index(self._step.id) + 1 :]
        unsolved = [step for step in self.steps if not self._ledger[step.id].solved]
        self._open([*later, *unsolved, self._step][0])

    def _heading(self) -> Json:
        number, count = list(self._steps).index(self._step.id) + 1, len(self._steps)
        solved = [self._ledger[step].solved for step in self._steps]
        return {
            "course": f"{self.title}: {'complete' if all(solved) else f'step {number} of {count}'}",
            "title": self._step.title,
            "steps": [
                [step.id, step.title, done] for step, done in zip(self.steps, solved, strict=True)
            ],
            "current": self._step.id,
            "hasNext": number < count or not all(solved[:-1]),
        }

    _intents: ClassVar[Mapping[str, Handler]] = {
        **Classroom._intents,
        "open": lambda lesson, message: lesson._open(lesson._find(message.get("step", str))),
    }


def _by_id(steps: Iterable[Step]) -> dict[str, Step]:
    """Steps that would share an id are told apart by a number."""
    found, seen = {}, Counter[str]()
    for step in steps if isinstance(steps, Iterable) else [steps]:
        if not isinstance(step, Step):
            raise IsolateError(f"A lesson is made of Steps, not {quoted(step)}.")
        key = step.id
        while step.id in found:
            seen[key] += 1
            step = copy.copy(step)
            vars(step)["id"] = f"{key}-{seen[key] + 1}"
        found[step.id] = step
    if not found:
        raise IsolateError("A lesson needs at least one step.")
    return found


def tutorial(progress: PathLike | None = None) -> Lesson:
    """The built-in course, from the first tile to a game against the computer."""
    course = files(__package__) / "data" / "course.lesson"
    return Lesson.parse(course.read_bytes(), progress=progress)

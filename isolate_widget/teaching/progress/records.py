"""A learner's stored work, and which lesson and step each piece of it belongs to."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ...base.text import title_form
from ..step import Step
from .questions import question_of

_DEFAULT_ID = re.compile(r"(step-\w{6})(-\d+)?")


@dataclass(frozen=True)
class Record:
    """Progress on one step. It stops changing once the step is solved."""

    solved: bool = False
    tries: int = 0
    """Illegal moves, misses and the solution, each counted once."""
    hints: int = 0
    shown: bool = False
    """Whether the learner asked to be shown the solution."""
    skipped: bool = False


@dataclass(frozen=True)
class Entry:
    """A record, with the step that it was made on."""

    step: str
    question: str | None
    """None for work from version 1, until a lesson takes it up."""
    record: Record
    assumed: bool = False
    """Whether the work is from version 1, so that only its id says what it answered."""


Progress = dict[str, tuple[Entry, ...]]
"""By the lesson's title, oldest first."""


def spelling(title: str, known: Iterable[str]) -> str:
    """Find the known title that differs only in case or spacing, or else give this one.

    >>> spelling("CAFE  week1", ["Tea", "Cafe week 1"]), spelling("1 2", ["12"])
    ('Cafe week 1', '1 2')
    """
    return next((other for other in known if title_form(other) == title_form(title)), title)


class Matcher:
    """Finds the work that counts for each step of a lesson."""

    def __init__(self, steps: Iterable[Step]) -> None:
        self._steps = {step.id: step for step in steps}
        self.questions = {key: question_of(step) for key, step in self._steps.items()}

    def match(self, entries: Sequence[Entry]) -> dict[str, Entry]:
        """Find each step's entry. One counts for one step at most, and sure matches go first."""
        free = dict(enumerate(entries))
        found = dict[str, Entry]()
        for claims in (self._unchanged, self._same_question, self._same_id, self._same_default_id):
            for index, entry in list(free.items()):
                if step := next((step for step in claims(entry) if step not in found), None):
                    found[step] = free.pop(index)
        return found

    def renamed(self, entries: Sequence[Entry]) -> list[Entry]:
        """Give the entries, with those that count for a step under its id and question."""
        steps = {entry: step for step, entry in self.match(entries).items()}
        return [
            replace(entry, step=steps[entry], question=self.questions[steps[entry]])
            if entry in steps
            else entry
            for entry in entries
        ]

    def records(self, renamed: Sequence[Entry]) -> dict[str, Record]:
        """Give the records of this lesson's steps as they are now, and of steps that it lacks."""
        return {
            entry.step: entry.record
            for entry in renamed
            if self.questions.get(entry.step, entry.question) == entry.question
        }

    def is_retitled(self, step: str, entry: Entry) -> bool:
        """Say whether work on a question about cells had another title, and so may differ."""
        had_a_title = not _DEFAULT_ID.fullmatch(entry.step)
        return self._steps[step].goal.is_question and had_a_title and entry.step != step

    def _unchanged(self, entry: Entry) -> Iterator[str]:
        if entry.question and self.questions.get(entry.step) == entry.question:
            yield entry.step

    def _same_question(self, entry: Entry) -> Iterator[str]:
        return (step for step, question in self.questions.items() if question == entry.question)

    def _same_id(self, entry: Entry) -> Iterator[str]:
        if not entry.question and entry.step in self.questions:
            yield entry.step

    def _same_default_id(self, entry: Entry) -> Iterator[str]:
        """Match an untitled step by its id, a digest of its position and goal."""
        untitled = _DEFAULT_ID.fullmatch(entry.step)
        if untitled and not entry.question:
            yield from (step for step, key in self._default_ids.items() if key == untitled[1])

    @cached_property
    def _default_ids(self) -> dict[str, str]:
        return {key: Step("", step.position, step.goal).id for key, step in self._steps.items()}

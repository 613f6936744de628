"""What a learner has done on a lesson, kept in a file or in the kernel."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce

from ...base.errors import NotationError
from ...base.files import PathLike, as_path
from ...base.locks import Lock, locked
from ...base.storage import progress_file
from ...base.text import title_form
from ..step import Step
from .progressfile import ProgressFile, progress_text
from .records import Entry, Matcher, Progress, Record, spelling

Change = Callable[[Record], Record]
Entries = tuple[Entry, ...]

_in_kernel: dict[str, Entries] = {}
"""The work that is for no file, by the form of each lesson's title."""


class ProgressStore:
    """The records of one lesson. Ledgers with the same title and file share them.

    With no `path`, a person's work goes to their data folder and a script's stays in the kernel.
    A change is in the records at once, and in the file after `flush`.
    """

    lock = Lock()

    def __init__(self, title: str, steps: Iterable[Step], path: PathLike | None) -> None:
        self._title, self._matcher = title, Matcher(steps)
        self.is_named = path is not None
        """Whether a script has named the file, which then takes the script's attempts too."""
        file = progress_file(_digest(title_form(title))) if path is None else as_path(path)
        if file and self.is_named and not file.parent.is_dir():
            raise FileNotFoundError(f"There is no folder {file.parent} to keep progress in.")
        self._file = ProgressFile(file, makes_its_folder=not self.is_named) if file else None
        if self._file and self.is_named:
            self._file.read()
        self.contents = file.name if file and self.is_named else "Your progress"
        self.key = _digest(title_form(title), file if self.is_named else None)
        """The same for each copy of this learner's lesson, in any kernel."""
        self._unsaved: list[Callable[[Entries], Entries]] = []
        self._sources: tuple[object, ...] = ()
        self._entries: Entries = ()
        self._records: Mapping[str, Record] = {}

    @property
    @locked
    def records(self) -> Mapping[str, Record]:
        """By step id, oldest first. Work on what a step used to ask is left out."""
        stored = self._own(self._stored())
        sources = (stored, self._scripted, *self._unsaved)
        if sources != self._sources:
            entries = (*self._with_unsaved(stored), *self._matcher.renamed(self._scripted))
            self._entries = tuple({(e.step, e.question): e for e in entries}.values())
            self._records = self._matcher.records(self._entries)
            self._sources = sources
        return self._records

    def __getitem__(self, step: str) -> Record:
        return self.records.get(step, Record())

    @locked
    def update(self, step: Step, change: Change, *, by_a_person: bool) -> None:
        """Change a step's record, unless it is solved."""
        is_for_the_file = self._file and (by_a_person or self.is_named)
        is_in_the_kernel = step.id in self._matcher.match(self._scripted)
        if self[step.id].solved and not is_in_the_kernel:
            return
        if is_in_the_kernel or not is_for_the_file:
            changed = self[step.id] if self[step.id].solved else change(self[step.id])
            scripted = self._changed(step.id, lambda _: changed, self._scripted)
            _in_kernel[title_form(self._title)] = scripted
        if is_for_the_file:
            self._unsaved.append(partial(self._changed, step.id, change))

    @locked
    def clear(self) -> None:
        if not self.is_named:
            _in_kernel.pop(title_form(self._title), None)
        if self._file:
            self._file.forget()
            self._unsaved = [lambda entries: ()] if self._own(self._stored()) else []

    @locked
    def flush(self) -> None:
        if self._file and self._unsaved:
            self._file.change(lambda now: self._with(now, self._with_unsaved(self._own(now))))
            self._unsaved = []

    @locked
    def text(self) -> str:
        """Write the records as a progress file, with the work on every lesson that shares it."""
        if self._file:
            self._file.forget()
        return progress_text(self._with(self._stored(), self._entries if self.records else ()))

    @property
    def _scripted(self) -> Entries:
        return () if self.is_named else _in_kernel.get(title_form(self._title), ())

    def _stored(self) -> Progress:
        if not self._file:
            return {}
        with suppress(NotationError, OSError):  # The next `flush` reports it.
            self._file.read()
        return self._file.progress

    def _own(self, progress: Progress) -> Entries:
        return progress.get(spelling(self._title, progress), ())

    def _with(self, progress: Progress, own: Entries) -> Progress:
        return progress | {spelling(self._title, progress): own}

    def _with_unsaved(self, stored: Entries) -> Entries:
        renamed = tuple(self._matcher.renamed(stored))
        return reduce(lambda entries, change: change(entries), self._unsaved, renamed)

    def _changed(self, step: str, change: Change, before: Entries) -> Entries:
        entries, question = self._matcher.renamed(before), self._matcher.questions[step]
        for index, entry in enumerate(entries):
            if (entry.step, entry.question) == (step, question):
                if not entry.record.solved:
                    entries[index] = replace(entry, record=change(entry.record), assumed=False)
                return tuple(entries)
        return (*entries, Entry(step, question, change(Record())))


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(list(map(str, parts))).encode()).hexdigest()[:16]

"""Keeping what a learner has done on a lesson, in a file or in the kernel."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...base import storage
from ...base.errors import NotationError
from ...base.files import PathLike, as_path, exclusively, write_atomically
from ...base.locks import Lock, locked
from ...base.text import title_form
from ..step import Step
from .progressfile import progress_text, read_progress
from .records import Entry, Matcher, Progress, Record, spelling

RecordChange = Callable[[Record], Record]
Entries = tuple[Entry, ...]

_in_kernel: dict[str, Entries] = {}
"""The work that is for no file, by the form of each lesson's title."""


class ProgressStore:
    """The records of one lesson. Stores with the same title and file share them.

    With no `path`, a person's work goes to their data folder and a script's stays in the kernel.
    A change is in the records at once, and in the file after `flush`. If the file vanishes or is
    emptied, that puts back what it last held.
    """

    lock = Lock()

    def __init__(self, title: str, steps: Iterable[Step], path: PathLike | None) -> None:
        self._title = title
        self._matcher = Matcher(steps)
        self.questions = self._matcher.questions
        self.is_named = path is not None
        """Whether a script has named the file, which then takes the script's attempts too."""
        named = None if path is None else as_path(path)
        self._file = named or storage.progress_file(_digest(title_form(title)))
        self.contents = named.name if named else "Your progress"
        self.key = _digest(title_form(title), named)
        """The same for each copy of this learner's lesson, in any kernel."""
        self._stored: Progress = {}
        self._file_state: object = None
        self._unsaved: list[Callable[[Entries], Entries]] = []
        self._sources: tuple[object, ...] = ()
        """What the entries and the records were last worked out from."""
        self._entries: Entries = ()
        self._records: Mapping[str, Record] = {}
        if named:
            if not named.parent.is_dir():
                raise FileNotFoundError(f"There is no folder {named.parent} to keep progress in.")
            self._read(named)
        self.refresh()

    @property
    @locked
    def records(self) -> Mapping[str, Record]:
        """Give the records by step id, oldest first, but none of what a step used to ask."""
        stored = self._own(self._stored)
        sources = (stored, self._scripted, *self._unsaved)
        if sources != self._sources:
            entries = (*self._applied(self._unsaved), *self._matcher.renamed(self._scripted))
            self._entries = tuple({(e.step, e.question): e for e in entries}.values())
            self._records = self._matcher.records(self._entries)
            self._sources = sources
        return self._records

    @locked
    def add(self, step: Step) -> None:
        """Keep the record of one more step."""
        self._matcher.add(step)

    def __getitem__(self, step: str) -> Record:
        return self.records.get(step, Record())

    @locked
    def update(self, step: Step, change: RecordChange, *, by_a_person: bool) -> None:
        """Change a step's record, unless it is solved."""
        record = self[step.id]
        is_for_the_file = self._file and (by_a_person or self.is_named)
        is_in_the_kernel = step.id in self._matcher.match(self._scripted)
        if not record.solved and (is_in_the_kernel or not is_for_the_file):
            scripted = self._changed(step.id, lambda _: change(record), self._scripted)
            _in_kernel[title_form(self._title)] = scripted
        if is_for_the_file:
            self._unsaved.append(partial(self._changed, step.id, change))

    @locked
    def clear(self) -> None:
        if not self.is_named:
            _in_kernel.pop(title_form(self._title), None)
        if self._file:
            self._unsaved.append(lambda entries: ())

    def refresh(self) -> bool:
        """Read the file again if something has changed it, and say whether that is news."""
        before = self._stored
        is_too_slow = self._file_state and storage.drive()
        if self._file and not is_too_slow:
            with suppress(NotationError, OSError):  # The next `flush` reports it.
                self._read(self._file)
        return self._stored != before

    def flush(self) -> None:
        """Write the changes that are waiting, on top of any that another kernel has made."""
        if not (self._file and self._unsaved):
            return
        self._file_state = None  # A coarse clock can hide another kernel's write.
        self.refresh()
        changes = self._unsaved.copy()
        if self._applied(changes) == self._applied([]):
            self._note_saved(self._stored, changes)
            return
        if not self.is_named:
            self._file.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file.parent.mkdir(exist_ok=True)
        with exclusively(self._file):
            self._file_state = None
            self._read(self._file)
            changes = self._unsaved.copy()
            progress = self._with(self._applied(changes))
            write_atomically(self._file, progress_text(progress))
            self._note_saved(progress, changes)

    def text(self) -> str:
        """Write the records as a progress file, with the work on every lesson that shares it."""
        self._file_state = None
        self.refresh()
        return progress_text(self._with(self._entries if self.records else ()))

    def _read(self, file: Path) -> None:
        if not file.exists():
            self._file_state = "absent"
            return
        status = file.stat()
        state = (status.st_ino, status.st_size, status.st_mtime_ns)
        if state != self._file_state:
            self._stored = read_progress(file) or self._stored
            self._file_state = state

    @locked
    def _note_saved(self, progress: Progress, changes: list[Callable[[Entries], Entries]]) -> None:
        self._stored = progress
        self._unsaved = [change for change in self._unsaved if change not in changes]

    @property
    def _scripted(self) -> Entries:
        return () if self.is_named else _in_kernel.get(title_form(self._title), ())

    def _own(self, progress: Progress) -> Entries:
        return progress.get(spelling(self._title, progress), ())

    def _with(self, own: Entries) -> Progress:
        """Give all that is stored, with these entries in the place of this lesson's."""
        return self._stored | {spelling(self._title, self._stored): own}

    def _applied(self, changes: Iterable[Callable[[Entries], Entries]]) -> Entries:
        """Give this lesson's stored entries, as they are after these changes."""
        entries = tuple(self._matcher.renamed(self._own(self._stored)))
        for change in changes:
            entries = change(entries)
        return entries

    def _changed(self, step: str, change: RecordChange, before: Entries) -> Entries:
        entries = self._matcher.renamed(before)
        question = self.questions[step]
        for index, entry in enumerate(entries):
            if (entry.step, entry.question) == (step, question):
                if not entry.record.solved:
                    entries[index] = replace(entry, record=change(entry.record), assumed=False)
                return tuple(entries)
        return (*entries, Entry(step, question, change(Record())))


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(list(map(str, parts))).encode()).hexdigest()[:16]

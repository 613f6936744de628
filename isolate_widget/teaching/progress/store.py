"""Keeping what a learner has done on a lesson, and their name, in a file or in the kernel."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial

from ...base import storage
from ...base.files import PathLike, as_path
from ...base.locks import locked
from ...base.text import title_form
from ..step import Step
from .progressfile import ProgressFile, Signature
from .records import Entry, Matcher, Record, spelling
from .storedfile import StoredFile

RecordChange = Callable[[Record], Record]
Entries = tuple[Entry, ...]

_in_kernel: dict[str, Entries] = {}
"""The work that is for no file, by the form of each lesson's title."""
_no_file = StoredFile(None)
"""It holds the learner's name where boards are to write nothing."""


class ProgressStore:
    """The records of one lesson. Stores with the same title and file share them.

    With no `path`, a person's work goes to their data folder and a script's stays in the kernel.
    A change is in the records at once, and in the file after `flush`.
    """

    lock = StoredFile.lock

    def __init__(self, title: str, steps: Iterable[Step], path: PathLike | None) -> None:
        self._title = title
        self._matcher = Matcher(steps)
        self.questions = self._matcher.questions
        self.is_named = path is not None
        """Whether a script has named the file, which then takes the script's attempts too."""
        named = None if path is None else as_path(path)
        self.contents = named.name if named else "Your progress"
        self.key = _digest(title_form(title), named)
        """The same for each copy of this learner's lesson, in any kernel."""
        self._sources: tuple[object, ...] = ()
        """What the entries and the records were last worked out from."""
        self._entries: Entries = ()
        self._records: Mapping[str, Record] = {}
        if named:
            if not named.parent.is_dir():
                raise FileNotFoundError(f"There is no folder {named.parent} to keep progress in.")
            self._file = self._name_file = StoredFile(named)
            self._file.read()
        else:
            self._file, self._name_file = _files_in_the_data_folder(title)
        self._files = list(dict.fromkeys([self._file, self._name_file]))
        self.refresh()

    @property
    @locked
    def records(self) -> Mapping[str, Record]:
        """Give the records by step id, oldest first, but none of what a step used to ask."""
        sources = (self._own(self._file.content), self._scripted)
        if sources != self._sources:
            entries = (entry for source in sources for entry in self._matcher.renamed(source))
            self._entries = tuple({(e.step, e.question): e for e in entries}.values())
            self._records = self._matcher.records(self._entries)
            self._sources = sources
        return self._records

    @property
    def student(self) -> str:
        """Give the learner's name, which is empty until they have said it."""
        return self._signature.name if self._signature else ""

    @property
    def _signature(self) -> Signature | None:
        return self._name_file.content.signature or self._file.content.signature

    @locked
    def sign(self, name: str) -> None:
        """Put the learner's name to the work. Their id stays if they had given another name."""
        earlier = self._signature
        signature = Signature(name, earlier.id if earlier else secrets.token_hex(8))
        for file in self._files:
            file.change(partial(replace, signature=signature))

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
        is_for_the_file = self._file.path and (by_a_person or self.is_named)
        is_in_the_kernel = step.id in self._matcher.match(self._scripted)
        if not record.solved and (is_in_the_kernel or not is_for_the_file):
            scripted = self._changed(step.id, lambda _: change(record), self._scripted)
            _in_kernel[title_form(self._title)] = scripted
        if is_for_the_file:
            self._file.change(partial(self._edited, partial(self._changed, step.id, change)))

    @locked
    def clear(self) -> None:
        """Forget the work on this lesson, but not the learner's name."""
        if not self.is_named:
            _in_kernel.pop(title_form(self._title), None)
        self._file.change(lambda content: self._edited(lambda _: (), content).restarted())

    def refresh(self) -> bool:
        """Read the files again if something has changed them, and say whether that is news."""
        before = [file.content for file in self._files]
        for file in self._files:
            file.refresh()
        return [file.content for file in self._files] != before

    def reload(self) -> None:
        """Read the files again, even where that is slow."""
        for file in self._files:
            file.reload()

    def flush(self) -> None:
        """Write the changes that are waiting."""
        for file in self._files:
            file.flush()

    @locked
    def handed_in(self) -> ProgressFile:
        """Give the records as a progress file, with the work on every lesson that shares it."""
        return self._with(self._file.content, self._entries if self.records else ())

    @property
    def _scripted(self) -> Entries:
        return () if self.is_named else _in_kernel.get(title_form(self._title), ())

    def _own(self, content: ProgressFile) -> Entries:
        return content.lessons.get(spelling(self._title, content.lessons), ())

    def _with(self, content: ProgressFile, own: Entries) -> ProgressFile:
        """Give a file's content, with these entries in the place of this lesson's."""
        title = spelling(self._title, content.lessons)
        return replace(content, lessons=content.lessons | {title: own})

    def _edited(self, edit: Callable[[Entries], Entries], content: ProgressFile) -> ProgressFile:
        """Edit this lesson's entries in a file. One that needs no edit is left as it was."""
        before = tuple(self._matcher.renamed(self._own(content)))
        after = edit(before)
        return content if after == before else self._with(content, after)

    def _changed(self, step: str, change: RecordChange, before: Entries) -> Entries:
        entries = self._matcher.renamed(before)
        question = self.questions[step]
        for index, entry in enumerate(entries):
            if (entry.step, entry.question) == (step, question):
                if not entry.record.solved:
                    entries[index] = replace(entry, record=change(entry.record), assumed=False)
                return tuple(entries)
        return (*entries, Entry(step, question, change(Record())))


def _files_in_the_data_folder(title: str) -> tuple[StoredFile, StoredFile]:
    """Open the file of a person's work on a lesson, and the one with their name for all lessons."""
    work = storage.progress_file(_digest(title_form(title)))
    name = storage.progress_file("name")
    if not work:
        return _no_file, _no_file
    files = {path: StoredFile(path, is_in_the_data_folder=True) for path in (work, name)}
    return files[work], files[name]


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(list(map(str, parts))).encode()).hexdigest()[:16]

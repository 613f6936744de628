"""What a learner has done, kept in the kernel or in a file."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from ..game import browser
from ..game.files import PathLike, as_path
from ..game.locks import Lock, locked
from ..rules.errors import NotationError
from .progressfile import ProgressFile, progress_text
from .step import Step
from .work import Entry, Matcher, Progress, Record, spelling

__all__ = ["Ledger", "Record"]  # Released pickles of `Record` name this module.

Change = Callable[[Record], Record]

_in_kernel: Progress = {}


class _KernelStore:
    def read(self) -> Progress:
        return _in_kernel

    read_afresh = read

    def change(self, change: Callable[[Progress], Progress]) -> None:
        _in_kernel.update(change(_in_kernel))


class Ledger:
    """The records of one lesson. Ledgers with the same title and file share them."""

    lock = Lock()

    def __init__(self, title: str, steps: Iterable[Step], path: PathLike | None) -> None:
        self._title, self._matcher = title, Matcher(steps)
        if path is None and (drive := browser.drive()):
            path = drive / "my-progress.json"  # A reload ends the kernel.
        self._store = _KernelStore() if path is None else ProgressFile(as_path(path))
        self._stored = self._entries(self._store.read())
        self._unsaved: list[tuple[str, Change]] = []
        self._records: Mapping[str, Record] | None = None

    @property
    @locked
    def records(self) -> Mapping[str, Record]:
        """By step id, oldest first. Work on what a step used to ask is left out."""
        with suppress(NotationError, OSError):  # The next change reports it.
            if (stored := self._entries(self._store.read())) is not self._stored:
                self._stored, self._records = stored, None
        if self._records is None:
            self._records = self._matcher.records(self._with_unsaved(self._stored))
        return self._records

    def __getitem__(self, step: str) -> Record:
        return self.records.get(step, Record())

    @locked
    def update(self, step: Step, change: Change) -> None:
        """Change a step's record, unless it is solved. What cannot be saved now is saved later."""
        if not self[step.id].solved:
            self._unsaved.append((step.id, change))
            self._records = None
        if self._unsaved:
            self._save(self._with_unsaved)

    @locked
    def clear(self) -> None:
        self._save(lambda entries: ())

    @locked
    def text(self) -> str:
        """As a progress file, with the work on every lesson that shares it."""
        now = self._store.read_afresh()
        entries = self._with_unsaved(self._entries(now))
        return progress_text(now | {spelling(self._title, now): entries})

    def _entries(self, progress: Progress) -> tuple[Entry, ...]:
        return progress.get(spelling(self._title, progress), ())

    def _save(self, change: Callable[[tuple[Entry, ...]], tuple[Entry, ...]]) -> None:
        self._store.change(
            lambda now: now | {spelling(self._title, now): change(self._entries(now))}
        )
        self._unsaved, self._records = [], None

    def _with_unsaved(self, stored: tuple[Entry, ...]) -> tuple[Entry, ...]:
        entries = self._matcher.renamed(stored)
        for step, change in self._unsaved:
            question = self._matcher.questions[step]
            keys = [(entry.step, entry.question) for entry in entries]
            if (step, question) not in keys:
                entries.append(Entry(step, question, change(Record())))
            elif not (entry := entries[index := keys.index((step, question))]).record.solved:
                entries[index] = replace(entry, record=change(entry.record), assumed=False)
        return tuple(entries)

"""What a learner has done, kept in the kernel or in a file."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ..game.files import PathLike, as_path, read_text, write_atomically
from ..rules.errors import NotationError
from .step import Step

FORMAT = "isolate-progress"
VERSION = 1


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


Records = dict[str, dict[str, Record]]
"""By the lesson's title, and then by the step's id."""

_in_kernel: Records = {}


class Ledger:
    """The records of one lesson. Ledgers with the same title and file are the same."""

    def __init__(self, title: str, path: PathLike | None) -> None:
        self._title = title
        self._path = None if path is None else as_path(path)
        self.records = self._all().setdefault(title, {})

    def _all(self) -> Records:
        if self._path is None:
            return _in_kernel
        if not self._path.parent.is_dir():
            raise FileNotFoundError(f"There is no folder {self._path.parent} to keep progress in.")
        return read_progress(self._path) if self._path.exists() else {}

    def __getitem__(self, step: str) -> Record:
        return self.records.get(step, Record())

    def update(self, step: Step, change: Callable[[Record], Record]) -> None:
        """Change a step's record, unless it is solved."""
        if not self[step.id].solved:
            self._store(step.id, change(self[step.id]))

    def _store(self, step: str, record: Record) -> None:
        """The file is read again first, so that what other lessons wrote to it is kept."""
        self.records[step] = record
        everything = self._all()
        stored = everything.setdefault(self._title, {})
        if not stored.get(step, Record()).solved:
            stored[step] = record
        stored.update({key: value for key, value in self.records.items() if key not in stored})
        self.records = stored
        self._write(everything)

    def clear(self) -> None:
        everything = self._all()
        self.records = everything.setdefault(self._title, {})
        self.records.clear()
        self._write(everything)

    def _write(self, everything: Records) -> None:
        if self._path:
            content = {"format": FORMAT, "version": VERSION, "lessons": everything}
            write_atomically(self._path, json.dumps(content, indent=1, default=asdict) + "\n")


def read_progress(path: Path) -> Records:
    try:
        text = read_text(path)
        return _records(json.loads(text)) if text.strip() else {}
    except (ValueError, RecursionError) as error:
        raise NotationError(f"{path.name} cannot be read as a progress file: {error}") from None


def _records(content: Any) -> Records:
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise ValueError(f'it does not say "format": "{FORMAT}".')
    if content.get("version") != VERSION:
        raise ValueError(f"it has version {content.get('version')!r}, and only {VERSION} is known.")
    return {
        title: {step: _record(step, values) for step, values in _mapping(steps, title).items()}
        for title, steps in _mapping(content.get("lessons"), "lessons").items()
    }


def _mapping(value: object, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{name!r} should hold a mapping.")
    return value


def _record(step: str, values: object) -> Record:
    kinds = {name: type(default) for name, default in asdict(Record()).items()}
    for name, value in (given := _mapping(values, step)).items():
        if not isinstance(value, int) or type(value) is not kinds.get(name) or value < 0:
            raise ValueError(f"the step {step!r} has {name!r} set to {value!r}.")
    return Record(**given)

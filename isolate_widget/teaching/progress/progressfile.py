"""Reading and writing progress as JSON. docs/grading.md has the format."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from ...base.errors import NotationError
from ...base.files import MAX_FILE_BYTES, read_text
from ...base.text import is_fence
from ...base.words import quoted
from .records import Entry, Progress, Record, spelling

FORMAT = "isolate-progress"
VERSION = 2

_MOST_COUNTED = 10**9
_NOT_VISIBLE_ASCII = bytes([*range(33), *range(127, 256)])
_RECORD_FIELDS = {name: type(default) for name, default in asdict(Record()).items()}


def progress_text(progress: Progress) -> str:
    lessons = {title: list(map(_fields, entries)) for title, entries in progress.items()}
    return json.dumps({"format": FORMAT, "version": VERSION, "lessons": lessons}, indent=1) + "\n"


def _fields(entry: Entry) -> dict[str, object]:
    assumed = {"assumed": True} if entry.assumed else {}
    return {"step": entry.step, "question": entry.question, **assumed, **asdict(entry.record)}


def resembles_progress(path: Path) -> bool:
    """Say whether this is a progress file or what is left of one, in any encoding."""
    with path.open("rb") as file:
        compact = file.read(MAX_FILE_BYTES).translate(None, _NOT_VISIBLE_ASCII).decode()
    names_format = re.search(rf"format\W?:\W?{FORMAT}", compact, re.IGNORECASE)
    return bool(names_format) or f'{{"format":"{FORMAT}"'.startswith(compact)


def read_progress(path: Path) -> Progress:
    """Read a progress file. Titles that differ only in case or spacing become one."""
    try:
        lines = ["" if is_fence(line) else line for line in read_text(path).split("\n")]
        return _progress(_json(lines)) if "".join(lines).strip() else {}
    except (ValueError, RecursionError) as error:
        raise NotationError(f"{path.name} cannot be read as a progress file: {error}") from None


def _json(lines: list[str]) -> object:
    try:
        return json.loads("\n".join(lines), object_pairs_hook=_unique)
    except json.JSONDecodeError as error:
        line = quoted(lines[error.lineno - 1].strip())
        raise ValueError(f"line {error.lineno}, {line}, is not JSON ({error.msg}).") from None


def _whole(value: object) -> object:
    """Read a count, which other programs may write as 2.0 or as "2"."""
    digits = re.fullmatch(r"([0-9]{1,10})(\.0+)?", str(value))
    return int(digits[1]) if digits else value


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ValueError(f"{quoted(key)} is given twice.")
    return dict(pairs)


def _progress(content: Any) -> Progress:
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise ValueError(f'it does not say "format": "{FORMAT}".')
    if (version := _whole(content.get("version"))) not in (1, VERSION):
        raise ValueError(f"it has version {quoted(version)}, and only 1 and {VERSION} are known.")
    progress: Progress = {}
    for given, steps in _mapping(content.get("lessons"), "lessons").items():
        entries = (_entries_1 if version == 1 else _entries_2)(steps, given)
        title = spelling(given, progress)
        progress[title] = _combined([*progress.get(title, ()), *entries])
    return progress


def _entries_1(steps: object, title: str) -> Iterator[Entry]:
    for step, fields in _mapping(steps, title).items():
        yield Entry(step, None, _record(step, _mapping(fields, step)), assumed=True)


def _entries_2(steps: object, title: str) -> Iterator[Entry]:
    if not isinstance(steps, list):
        raise ValueError(f"{quoted(title)} should hold a list.")
    for number, fields in enumerate(steps, 1):
        match fields:
            case {"step": str(step), "question": str() | None as question, **rest}:
                assumed = rest.pop("assumed", False) is not False or not question
                yield Entry(step, question or None, _record(step, rest), assumed)
            case _:
                raise ValueError(f'entry {number} of {quoted(title)} needs "step" and "question".')


def _mapping(value: object, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{quoted(name)} should hold a mapping.")
    return value


def _record(step: str, fields: dict[Any, Any]) -> Record:
    fields = {name: _whole(value) for name, value in fields.items()}
    for name, value in fields.items():
        if type(value) is not _RECORD_FIELDS.get(name) or not 0 <= value <= _MOST_COUNTED:
            raise ValueError(f"the step {quoted(step)} has {quoted(name)} set to {quoted(value)}.")
    return Record(**fields)


def _combined(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """Add up the entries, so that there is one for each step and question."""
    found: dict[object, Entry] = {}
    for entry in entries:
        key = (entry.step, entry.question)
        if earlier := found.get(key):
            record = _sum(earlier.record, entry.record)
            assumed = earlier.assumed or entry.assumed
            entry = replace(entry, record=record, assumed=assumed)
        found[key] = entry
    return tuple(found.values())


def _sum(first: Record, second: Record) -> Record:
    solved = first.solved or second.solved
    return Record(
        solved=solved,
        tries=first.tries + second.tries,
        hints=first.hints + second.hints,
        shown=first.shown or second.shown,
        skipped=(first.skipped or second.skipped) and not solved,
    )

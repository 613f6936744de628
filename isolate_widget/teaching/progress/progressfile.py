"""Reading and writing progress as JSON. docs/grading.md has the format."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from ...base.errors import NotationError
from ...base.files import MAX_FILE_BYTES
from ...base.text import decode, is_fence
from ...base.words import quoted
from .records import Entry, Progress, Record, spelling

FORMAT = "isolate-progress"
VERSION = 2

_MOST_COUNTED = 10**9
_FENCE_LIKE = re.compile(r"^[ \t]*[`~].*", re.MULTILINE)
_NOT_VISIBLE_ASCII = bytes([*range(33), *range(127, 256)])
_RECORD_FIELDS = {name: type(default) for name, default in asdict(Record()).items()}


@dataclass(frozen=True)
class Signature:
    """The name that a student gave, and a random id that tells them from others of that name."""

    name: str
    id: str


@dataclass(frozen=True)
class ProgressFile:
    """What a progress file holds."""

    lessons: Progress = field(default_factory=dict)
    signature: Signature | None = None
    restarts: int = 0
    """How often a lesson has been started over since the file was signed."""

    def restarted(self) -> "ProgressFile":
        """Count a start over, so that the gradebook does not take the new work for another's."""
        return replace(self, restarts=self.restarts + 1) if self.signature else self


def progress_text(content: ProgressFile) -> str:
    """Write a progress file."""
    fields: dict[str, object] = {"format": FORMAT, "version": VERSION}
    if content.signature:
        fields["student"] = asdict(content.signature) | {"restarts": content.restarts}
    fields["lessons"] = {title: list(map(_fields, work)) for title, work in content.lessons.items()}
    return json.dumps(fields, indent=1) + "\n"


def _fields(entry: Entry) -> dict[str, object]:
    assumed = {"assumed": True} if entry.assumed else {}
    return {"step": entry.step, "question": entry.question, **assumed, **asdict(entry.record)}


def resembles_progress(start: bytes) -> bool:
    """Say whether these bytes begin a progress file or what is left of one, in any encoding."""
    compact = start.translate(None, _NOT_VISIBLE_ASCII).decode()
    if re.search(rf"format\W?:\W?{FORMAT}", compact, re.IGNORECASE):
        return True
    return bool(compact) and f'{{"format":"{FORMAT}"'.startswith(compact)


def read_progress(path: Path) -> ProgressFile:
    """Read a progress file from a disk."""
    with path.open("rb") as file:
        return parse_progress(file.read(MAX_FILE_BYTES + 1), path.name)


def parse_progress(data: bytes, name: str) -> ProgressFile:
    """Read the bytes of a named file. Titles that differ only in case or spacing become one."""
    try:
        if len(data) > MAX_FILE_BYTES:
            raise ValueError(f"The file is too large: the limit is {MAX_FILE_BYTES:,} bytes.")
        text = _FENCE_LIKE.sub(lambda line: "" if is_fence(line[0]) else line[0], decode(data))
        return _content(_json(text)) if text.strip() else ProgressFile()
    except (ValueError, RecursionError) as error:
        raise NotationError(f"{name} cannot be read as a progress file: {error}") from None


def _json(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_unique)
    except json.JSONDecodeError as error:
        line = quoted(text.split("\n")[error.lineno - 1].strip())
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


def _content(content: Any) -> ProgressFile:
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise ValueError(f'it does not say "format": "{FORMAT}".')
    if (version := _whole(content.get("version"))) not in (1, VERSION):
        raise ValueError(f"it has version {quoted(version)}, and only 1 and {VERSION} are known.")
    progress: Progress = {}
    for given, steps in _mapping(content.get("lessons"), "lessons").items():
        entries = (_entries_1 if version == 1 else _entries_2)(steps, given)
        title = spelling(given, progress)
        progress[title] = _combined([*progress.get(title, ()), *entries])
    return _signed(progress, content.get("student"))


def _signed(progress: Progress, student: object) -> ProgressFile:
    match student:
        case None:
            return ProgressFile(progress)
        case {"name": str(name), "id": str(key), **rest} if key:
            restarts = _whole(rest.get("restarts", 0))
            if not isinstance(restarts, int):
                raise ValueError(f'"restarts" is set to {quoted(restarts)}.')
            signature = Signature(name.strip(), key) if name.strip() else None
            return ProgressFile(progress, signature, restarts)
    raise ValueError('"student" needs a "name" and an "id".')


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

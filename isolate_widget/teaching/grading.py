"""A folder of students' progress files as one table."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ..drawing.sheets import Table, Value
from ..game.files import PathLike, as_path
from ..rules.errors import NotationError
from .progress import Record, Records, read_progress

if TYPE_CHECKING:
    from ..widget.lesson import Lesson

_TOTALS = ("student", "lesson", "solved", "tries", "hints", "shown", "problem")


def gradebook(folder: PathLike, lesson: Lesson | None = None) -> Table:
    """A row for each student and lesson, from the .json files in a folder and those below it.

    A student is named by their file. Given a lesson, only it is counted, with a column for each
    step. A file that cannot be read gets a row that says why.
    """
    root = as_path(folder)
    if not root.is_dir():
        raise FileNotFoundError(f"There is no folder {root}.")
    steps = [step.id for step in lesson.steps] if lesson else []
    rows = [
        row
        for path in sorted(root.rglob("*"))
        if path.suffix.lower() == ".json" and not _is_hidden(path.relative_to(root))
        for row in _rows(path.relative_to(root).with_suffix("").as_posix(), path, lesson)
    ]
    return Table(
        [*_TOTALS, *(f"step: {step}" for step in steps)],
        [[*row, *[None] * (len(_TOTALS) + len(steps) - len(row))] for row in rows],
    )


def _is_hidden(path: Path) -> bool:
    """Such as Jupyter's checkpoints, which would count a student twice."""
    return any(part.startswith(".") for part in path.parts)


def _rows(student: str, path: Path, lesson: Lesson | None) -> Iterator[list[Value]]:
    try:
        lessons: Records = read_progress(path) or {"": {}}
    except (NotationError, OSError) as error:
        yield [student, None, None, None, None, None, str(error)]
        return
    if lesson:
        done = lessons.get(lesson.title, {})
        lessons = {lesson.title: {step.id: done.get(step.id, Record()) for step in lesson.steps}}
    for title, steps in lessons.items():
        totals = [sum(getattr(record, name) for record in steps.values()) for name in _TOTALS[2:6]]
        yield [student, title, *totals, None, *(map(_standing, steps.values()) if lesson else ())]


def _standing(record: Record) -> str:
    if record.solved:
        return "solved after being shown" if record.shown else "solved"
    return "skipped" if record.skipped else "tried" if record != Record() else ""

"""A class's hand-ins as one table.

`archives` finds the files and `handins` reads them. `students` sorts them by person, by what
`likeness` makes of each pair, and `grades` counts each person's work.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from ...base.files import PathLike, as_path
from ...base.words import listing, quoted
from ...drawing.tables import Table, Value
from ..step import Step
from ..worksheet import step_heading
from .classlist import ClassList, read_class_list
from .grades import Grader, StudentGrade, grades_of_every_lesson
from .handins import legible, read_hand_ins
from .platforms import is_receipt
from .records import Matcher, Record
from .students import students_of

_TOTALS = ("solved", "tries", "hints", "shown")
_SUMMED = (*_TOTALS, "skipped")


class LessonLike(Protocol):
    """What the gradebook needs of a lesson's widget."""

    @property
    def title(self) -> str: ...

    @property
    def steps(self) -> Sequence[Step]: ...


@dataclass(frozen=True, repr=False)
class Gradebook(Table):
    """A table with a row for each student and lesson. A step's column is `step: <id>`."""

    titled: Table
    """The table as it is shown: with the worksheet's numbers and titles, and any `note`."""
    by_step: Table
    """A table with a row for each step of the lesson, the hardest first."""
    ignored: tuple[str, ...]
    """The files that are not progress files."""
    scores: Table
    """The class list's own rows and columns, with the number of steps solved in each lesson."""

    def _parts(self) -> Sequence[str | Table]:
        parts: list[str | Table] = [self.titled]
        if self.by_step:
            parts += ["\nSteps, hardest first:", self.by_step]
        if self.ignored:
            parts.append(f"\nNot progress files: {listing(self.ignored)}.")
        return parts


def gradebook(
    folder: PathLike,
    lesson: LessonLike | None = None,
    *,
    students: PathLike | Iterable[str] | None = None,
) -> Gradebook:
    """Tabulate the progress files in a folder or a zip, with a row for each student and lesson.

    Given a lesson, only work on its questions as they now stand is counted, with a column for each
    step. `students` is a class list: names, or the path of a CSV file. `problem` says what could
    not be read or counted, and where it is in doubt whose work a file is.
    """
    if lesson is not None and not hasattr(lesson, "steps"):
        raise TypeError(f"Expected a Lesson, such as Lesson.load(path), not {quoted(lesson)}.")
    class_list = None if students is None else read_class_list(students)
    files = read_hand_ins(as_path(folder))
    people = students_of(files, class_list)
    steps = lesson.steps if lesson else ()
    if lesson:
        grader = Grader(people, lesson.title, Matcher(steps))
        grades = list(map(grader.grade, people))
        titles = [lesson.title]
    else:
        grades = list(grades_of_every_lesson(people))
        titles = list(dict.fromkeys(grade.lesson for grade in grades if grade.lesson))
    class_list = class_list or ClassList([])
    whole = _whole(grades, steps, class_list)
    others = (file for file in files if not (file.is_progress or is_receipt(file.path)))
    return Gradebook(
        whole.columns,
        whole.values,
        _titled(grades, steps),
        _by_step(grades, steps),
        tuple(legible(str(file.short_path)) for file in others),
        _scores(grades, titles, class_list),
    )


def _whole(grades: Sequence[StudentGrade], steps: Sequence[Step], class_list: ClassList) -> Table:
    """Make the table that programs read, with any columns of the class list first."""
    ours = ["student", "lesson", *_TOTALS, "problem", *(f"step: {step.id}" for step in steps)]
    blank = [None] * len(class_list.columns)
    rows = [
        [
            *(grade.student.listed.cells if grade.student.listed else blank),
            *_totals(grade),
            _problem(grade),
            *_standings(grade, steps),
        ]
        for grade in grades
    ]
    return Table([*_apart_from(ours, class_list.columns), *ours], rows)


def _scores(grades: Sequence[StudentGrade], titles: Sequence[str], class_list: ClassList) -> Table:
    """Make the table that goes back into a platform, which has no row that it does not know."""
    solved = {
        (grade.student.listed, grade.lesson): _sums(grade.records.values(), ["solved"])[0]
        for grade in grades
    }
    ours = list(map(legible, titles))
    rows: list[list[Value]] = [
        [*(row.cells or [row.name]), *(solved.get((row, title)) for title in titles)]
        for row in class_list.students
    ]
    return Table([*_apart_from(ours, class_list.columns or ["student"]), *ours], rows)


def _apart_from(ours: Collection[str], columns: Iterable[str]) -> list[str]:
    """Rename any column of a class list whose heading is taken, so that no key hides another."""
    headings: list[str] = []
    for column in columns:
        heading = column
        while heading in ours or heading in headings:
            heading = f"{heading} (list)".strip()
        headings.append(heading)
    return headings


def _titled(grades: Sequence[StudentGrade], steps: Sequence[Step]) -> Table:
    """Make the table that is shown, with the steps' headings in place of their ids."""
    headings = [step_heading(number, step) for number, step in enumerate(steps, 1)]
    columns = ["student", "lesson", *_TOTALS, *headings, "problem"]
    rows = [[*_totals(grade), *_standings(grade, steps), _problem(grade)] for grade in grades]
    notes = [_paragraph([*grade.student.notes, *grade.notes]) for grade in grades]
    if any(notes):
        columns.append("note")
        for row, note in zip(rows, notes, strict=True):
            row.append(note)
    return Table(columns, rows)


def _totals(grade: StudentGrade) -> list[Value]:
    """Return a row's first cells: the student, the lesson and the sums of the records."""
    name = legible(grade.student.name)
    if grade.lesson is None:
        return [name, None, *[None] * len(_TOTALS)]
    return [name, legible(grade.lesson), *_sums(grade.records.values(), _TOTALS)]


def _problem(grade: StudentGrade) -> str | None:
    return _paragraph([*grade.student.problems, *grade.problems])


def _paragraph(sentences: Iterable[str]) -> str | None:
    return legible(" ".join(sentences)) or None


def _standings(grade: StudentGrade, steps: Sequence[Step]) -> list[str | None]:
    """Return the word in each step's column."""
    return [None if grade.lesson is None else _standing(grade, step) for step in steps]


def _standing(grade: StudentGrade, step: Step) -> str:
    record = grade.records.get(step.id, Record())
    if record == Record():
        return "changed" if step.id in grade.changed else ""
    if record.solved:
        return "solved after being shown" if record.shown else "solved"
    return "skipped" if record.skipped else "tried"


def _by_step(grades: Sequence[StudentGrade], steps: Sequence[Step]) -> Table:
    """Sum the class's records for each step, the hardest first."""
    rows = [
        (step_heading(number, step), [g.records[step.id] for g in grades if step.id in g.records])
        for number, step in enumerate(steps, 1)
    ]
    rows.sort(key=lambda row: _difficulty(row[1]), reverse=True)
    return Table(
        ["step", "students", *_SUMMED],
        [[heading, len(records), *_sums(records, _SUMMED)] for heading, records in rows],
    )


def _difficulty(records: Sequence[Record]) -> tuple[float, ...]:
    """Return the share who did not find the answer, and the mean of their misses and hints."""
    if not records:
        return ()
    stuck = sum(record.shown or not record.solved for record in records)
    effort = sum(record.tries - record.solved + record.hints for record in records)
    return stuck / len(records), effort / len(records)


def _sums(records: Collection[Record], fields: Iterable[str]) -> list[int]:
    return [sum(getattr(record, name) for record in records) for name in fields]

"""A folder of students' progress files as one table."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from ...base.errors import NotationError
from ...base.files import PathLike, as_path
from ...base.text import loose_form
from ...base.words import listing, quoted
from ...drawing.tables import Table, Value
from ..step import Step
from ..worksheet import step_heading
from .progressfile import read_progress, resembles_progress
from .records import Entry, Matcher, Progress, Record, spelling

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

    def _parts(self) -> Sequence[str | Table]:
        parts: list[str | Table] = [self.titled]
        if self.by_step:
            parts += ["\nSteps, hardest first:", self.by_step]
        if self.ignored:
            parts.append(f"\nNot progress files: {listing(self.ignored)}.")
        return parts


@dataclass(frozen=True)
class _Grade:
    """One student's work on one lesson."""

    student: str
    lesson: str | None = None
    """The lesson's title, or None if the file cannot be read."""
    problems: Sequence[str] = ()
    records: Mapping[str, Record] = field(default_factory=dict)
    changed: Collection[str] = ()
    """The steps of which only an earlier form was worked on."""
    note: str | None = None

    def totals(self) -> list[Value]:
        """Return the row's first cells: the student, the lesson and the sums of the records."""
        if self.lesson is None:
            return [self.student, None, *[None] * len(_TOTALS)]
        title = self.lesson.encode(errors="backslashreplace").decode()  # JSON allows half a letter.
        return [self.student, title, *_sums(self.records.values(), _TOTALS)]

    def problem(self) -> str | None:
        return " ".join(self.problems) or None

    def standing(self, step: Step) -> str | None:
        """Return the word in a step's column."""
        if self.lesson is None:
            return None
        record = self.records.get(step.id, Record())
        if record == Record():
            return "changed" if step.id in self.changed else ""
        if record.solved:
            return "solved after being shown" if record.shown else "solved"
        return "skipped" if record.skipped else "tried"


def gradebook(folder: PathLike, lesson: LessonLike | None = None) -> Gradebook:
    """Tabulate the progress files in and below a folder, with a row for each student and lesson.

    A student is named by their file. Given a lesson, only work on its questions as they now stand
    is counted, with a column for each step. `problem` says what could not be read or counted.
    """
    if lesson is not None and not hasattr(lesson, "steps"):
        raise TypeError(f"Expected a Lesson, such as Lesson.load(path), not {quoted(lesson)}.")
    root = as_path(folder)
    if not root.is_dir():
        raise FileNotFoundError(f"There is no folder {root}.")
    submissions, ignored = _collect(root)
    steps = lesson.steps if lesson else ()
    if lesson:
        matcher = Matcher(steps)
        grades = [_grade(submission, lesson.title, matcher) for submission in submissions]
    else:
        grades = list(_grades_of_every_lesson(submissions))
    return Gradebook(
        ["student", "lesson", *_TOTALS, "problem", *(f"step: {step.id}" for step in steps)],
        [[*grade.totals(), grade.problem(), *map(grade.standing, steps)] for grade in grades],
        _titled(grades, steps),
        _by_step(grades, steps),
        tuple(ignored),
    )


def _grade(submission: _Submission, title: str, matcher: Matcher) -> _Grade:
    """Grade one file against a lesson, and say what in it was not counted."""
    progress = submission.progress
    if progress is None:
        return _Grade(submission.student, problems=submission.problems)
    own = _filed_under(title, progress, matcher)
    entries = progress.get(own, ())
    counted = matcher.match(entries)
    redone = {step for step, entry in counted.items() if entry.record.solved and entry.step == step}
    lost = dict.fromkeys(e.step for e in entries if e not in counted.values())
    changed = [step for step in lost if step in matcher.questions and step not in redone]
    problems = [*submission.problems, *_misfiled(progress, own, matcher, counted)]
    if counted and own != spelling(title, progress):
        problems.append(f"Counted: work under the title {quoted(own)}, whose accents differ.")
    if changed:
        problems.append(f"Not counted: work on an earlier form of {_numbered(changed, matcher)}.")
    if gone := [step for step in lost if step not in matcher.questions]:
        problems.append(f"Not counted: work on {_named(gone)}, since changed or removed.")
    notes = []
    if assumed := [step for step, entry in counted.items() if entry.assumed]:
        notes += [
            f"Version 1 progress: whether {_numbered(assumed, matcher)} changed is not known."
        ]
    if retitled := [step for step, entry in counted.items() if matcher.is_retitled(step, entry)]:
        notes += [f"Work under another title counts for {_numbered(retitled, matcher)}."]
    records = {step: entry.record for step, entry in counted.items()}
    return _Grade(submission.student, title, problems, records, changed, " ".join(notes) or None)


def _filed_under(title: str, progress: Progress, matcher: Matcher) -> str:
    """Find a lesson's title in a file. One with other accents will do if it has the same steps."""
    own = spelling(title, progress)
    near = (other for other in progress if loose_form(other) == loose_form(title))
    candidates = [own] if progress.get(own) else [own, *near]
    return max(candidates, key=lambda other: len(matcher.match(progress.get(other, ()))))


def _misfiled(
    progress: Progress, own: str, matcher: Matcher, counted: Mapping[str, Entry]
) -> Iterator[str]:
    """Report work that may be under the wrong title. Other lessons may share the file."""
    others = {name: entries for name, entries in progress.items() if name != own and entries}
    solved = {step for step, entry in counted.items() if entry.record.solved}
    if progress and not progress.get(own):
        elsewhere = f", only on {_named(others)}" if others else ""
        yield f"No work on this lesson{elsewhere}."
    elif titles := [name for name in others if matcher.match(others[name]).keys() - solved]:
        yield f"Not counted: work on this lesson's steps under the title {_named(titles)}."


def _grades_of_every_lesson(submissions: Sequence[_Submission]) -> Iterator[_Grade]:
    """Grade each title in each file. With no lesson, an edit shows only where files differ."""
    questions = defaultdict[str, defaultdict[str, set[str]]](lambda: defaultdict(set))
    for submission in submissions:
        for title, entries in (submission.progress or {}).items():
            asked = questions[spelling(title, questions)]
            for entry in entries:
                if entry.question:
                    asked[entry.step].add(entry.question)
    for submission in submissions:
        if not submission.progress:
            lesson = None if submission.progress is None else ""
            yield _Grade(submission.student, lesson, submission.problems)
        for given, entries in (submission.progress or {}).items():
            title = spelling(given, questions)
            problems = list(submission.problems)
            records = {entry.step: entry.record for entry in entries}
            if varied := [step for step in records if len(questions[title][step]) > 1]:
                problems.append(f"The question of {_named(varied)} changed: pass the lesson.")
            yield _Grade(submission.student, title, problems, records)


def _titled(grades: Sequence[_Grade], steps: Sequence[Step]) -> Table:
    """Make the table that is shown, with the steps' headings in place of their ids."""
    headings = [step_heading(number, step) for number, step in enumerate(steps, 1)]
    columns = ["student", "lesson", *_TOTALS, *headings, "problem"]
    rows = [[*grade.totals(), *map(grade.standing, steps), grade.problem()] for grade in grades]
    if any(grade.note for grade in grades):
        columns.append("note")
        for row, grade in zip(rows, grades, strict=True):
            row.append(grade.note)
    return Table(columns, rows)


def _by_step(grades: Sequence[_Grade], steps: Sequence[Step]) -> Table:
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


def _numbered(steps: Collection[str], matcher: Matcher) -> str:
    numbers = [str(n) for n, step in enumerate(matcher.questions, 1) if step in steps]
    noun = "steps" if len(numbers) > 1 else "step"
    return f"{noun} {listing(numbers)}"


def _named(names: Iterable[str]) -> str:
    return listing(map(quoted, names))


@dataclass(frozen=True)
class _Submission:
    """One student's file, as it was read."""

    student: str
    progress: Progress | None
    """What the file holds, or None if it cannot be read."""
    problems: tuple[str, ...]


def _collect(root: Path) -> tuple[list[_Submission], list[str]]:
    """Read the progress files in and below a folder, and list the names of the other files."""
    files = sorted(path.relative_to(root) for path in _files(root))
    ours = {file: _student(file) for file in files if _is_submission(root / file)}
    counts = Counter(ours.values())
    found = [_submission(root, file, name, counts[name] > 1) for file, name in ours.items()]
    return found, [_legible(file.as_posix()) for file in files if file not in ours]


def _files(root: Path) -> Iterator[Path]:
    """Yield the files in and below a folder, and any folder that cannot be entered.

    Hidden ones are left out, since they hold copies, such as Jupyter's checkpoints.
    """
    for path in root.iterdir():
        if path.name.startswith("."):
            continue
        try:
            if path.is_dir() and not path.is_symlink():
                yield from list(_files(path))
            else:
                yield path
        except OSError:
            yield path


def _is_submission(path: Path) -> bool:
    """Say whether a path gets a row. One that cannot be opened does, as it may hold work."""
    try:
        if path.exists() and not path.is_file():
            return path.is_dir() and not path.is_symlink()
        return path.suffix.lower() == ".json" or resembles_progress(path)
    except OSError:
        return True


def _student(file: Path) -> str:
    """Name a file's student. Mail programs and editors make `name.json.txt` of `name.json`."""
    name = file.with_suffix("")
    if name.suffix.lower() == ".json" and file.suffix.lower() != ".json":
        name = name.with_suffix("")
    return name.as_posix()


def _submission(root: Path, file: Path, name: str, is_shared: bool) -> _Submission:
    """Read one student's file. `is_shared` says that another file gives the same name."""
    problems = []
    progress = None
    if is_shared and file.suffix != ".json":
        problems.append(f"Another file is also named {name}: is this student counted twice?")
        name = file.as_posix()
    if _legible(name) != name:
        problems.append("The file's name is not UTF-8: rename it.")
    try:
        progress = read_progress(root / file)
        if not progress:
            problems.append("The file is empty.")
    except NotationError as error:
        problems.append(str(error))
    except OSError as error:
        problems.append(f"{file.name} cannot be opened: {error.strerror}.")
    return _Submission(_legible(name), progress, tuple(map(_legible, problems)))


def _legible(text: str) -> str:
    """Spell out any bytes of a file's name that are not UTF-8."""
    return os.fsencode(text).decode("utf-8", "backslashreplace")

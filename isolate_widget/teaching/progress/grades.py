"""Grading each student's work, and saying what in it was not counted."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ...base.text import loose_form
from ...base.words import counted as how_many
from ...base.words import listing, quoted
from .merging import merged
from .records import Entry, Matcher, Progress, Record, is_default_id, spelling
from .students import Student


@dataclass(frozen=True)
class StudentGrade:
    """One student's work on one lesson."""

    student: Student
    lesson: str | None = None
    """The lesson's title, or None if they have no file that can be read."""
    records: Mapping[str, Record] = field(default_factory=dict)
    changed: Collection[str] = ()
    """The steps of which only an earlier form was worked on."""
    problems: Sequence[str] = ()
    notes: Sequence[str] = ()


class Grader:
    """Grades a class against a lesson's questions as they now stand.

    What the lesson used to be is not known, so that is worked out from the whole class's files.
    """

    def __init__(self, students: Sequence[Student], title: str, matcher: Matcher) -> None:
        self._title = title
        self._matcher = matcher
        self._work = {student: merged(student.work, matcher) for student in students}
        self._former_titles = self._find_former_titles()
        self._narrowest: dict[str, list[str]] = {}
        """For each untitled step that is gone, the fewest steps that a file says it may be."""
        for progress in self._work.values():
            for old, steps in _successors(self._own_entries(progress), matcher).items():
                if steps:
                    self._narrowest[old] = min(self._narrowest.get(old, steps), steps, key=len)

    def grade(self, student: Student) -> StudentGrade:
        """Count a student's work, and say what was left out."""
        if not student.work:
            return StudentGrade(student)
        matcher = self._matcher
        progress = self._work[student]
        entries = self._own_entries(progress)
        counted = matcher.match(entries)
        edits = self._edits(entries)
        lost = dict.fromkeys(
            edits.get(e.step, e.step) for e in entries if e not in counted.values()
        )
        redone = {step for step, e in counted.items() if e.record.solved and e.step == step}
        changed = [step for step in lost if step in matcher.questions and step not in redone]
        problems = list(self._title_problems(progress, counted))
        if changed:
            steps = _numbered(changed, matcher)
            problems.append(f"Not counted: work on an earlier form of {steps}.")
        if gone := [step for step in lost if step not in matcher.questions]:
            problems.append(f"Not counted: work on {_named(gone)}, since changed or removed.")
        records = {step: entry.record for step, entry in counted.items()}
        notes = list(_notes(counted, matcher))
        return StudentGrade(student, self._title, records, changed, problems, notes)

    def _own_title(self, progress: Progress) -> str:
        """Find the lesson's title in a file. One with other accents will do, given its steps."""
        own = spelling(self._title, progress)
        near = (other for other in progress if loose_form(other) == loose_form(self._title))
        candidates = [own] if progress.get(own) else [own, *near]
        return max(candidates, key=lambda other: len(self._matcher.match(progress.get(other, ()))))

    def _own_entries(self, progress: Progress) -> tuple[Entry, ...]:
        return progress.get(self._own_title(progress), ())

    def _find_former_titles(self) -> set[str]:
        """Find the titles that this lesson has gone by, as against lessons that share its steps.

        Somebody worked under such a title in place of this one, and nobody did other steps there.
        """
        in_its_place = set[str]()
        with_other_steps = set()
        for progress in self._work.values():
            if not self._own_entries(progress):
                in_its_place.update(map(loose_form, progress))
            for title, entries in progress.items():
                if len(self._matcher.match(entries)) < len(entries):
                    with_other_steps.add(loose_form(title))
        return (in_its_place - with_other_steps) | {loose_form(self._title)}

    def _title_problems(self, progress: Progress, counted: Mapping[str, Entry]) -> Iterator[str]:
        """Report work that may be under the wrong title. Other lessons may share the file."""
        own = self._own_title(progress)
        others = [title for title, entries in progress.items() if title != own and entries]
        solved = {step for step, entry in counted.items() if entry.record.solved}
        former = [title for title in others if loose_form(title) in self._former_titles]
        if progress and not progress.get(own):
            elsewhere = f", only on {_titles(others)}" if others else ""
            yield f"No work on this lesson{elsewhere}."
        elif titles := [t for t in former if self._matcher.match(progress[t]).keys() - solved]:
            yield f"Not counted: work on this lesson's steps under the title {_titles(titles)}."
        if counted and own != spelling(self._title, progress):
            yield f"Counted: work under the title {quoted(own)}, whose accents differ."

    def _edits(self, entries: Sequence[Entry]) -> dict[str, str]:
        """Give the step that each edited, untitled step has become, where there is one."""
        edits: dict[str, str] = {}
        for old, steps in _successors(entries, self._matcher).items():
            likely = [step for step in steps if step in self._narrowest[old]] or steps
            if free := [step for step in likely if step not in edits.values()]:
                edits[old] = free[0]
        return edits


def _notes(counted: Mapping[str, Entry], matcher: Matcher) -> Iterator[str]:
    """Say which work was counted although its question may have changed."""
    if assumed := [step for step, entry in counted.items() if entry.assumed]:
        yield f"Version 1 progress: whether {_numbered(assumed, matcher)} changed is not known."
    if retitled := [step for step, entry in counted.items() if matcher.is_retitled(step, entry)]:
        yield f"Work under another title counts for {_numbered(retitled, matcher)}."


def _successors(entries: Sequence[Entry], matcher: Matcher) -> dict[str, list[str]]:
    """List the steps that each untitled one may have become, the likeliest first.

    An edit gives such a step a new id, so only its place between the others says which it is.
    """
    steps = list(matcher.questions)
    places = {entry: steps.index(step) for step, entry in matcher.match(entries).items()}
    found = {}
    for index, entry in enumerate(entries):
        if entry in places or entry.step in steps or not is_default_id(entry.step):
            continue
        before = [places[other] for other in entries[:index] if other in places]
        after = [places[other] for other in entries[index:] if other in places]
        start = before[-1] + 1 if before else 0
        gap = range(start, after[0]) if after else [*range(start, len(steps)), *range(start)]
        open_steps = [steps[place] for place in gap if place not in before]
        found[entry.step] = sorted(open_steps, key=lambda step: not is_default_id(step))
    return found


def grades_of_every_lesson(students: Sequence[Student]) -> Iterator[StudentGrade]:
    """Grade each title of each student. With no lesson, an edit shows only where files differ."""
    work = {student: merged(student.work, Matcher(())) for student in students}
    questions = defaultdict[str, defaultdict[str, set[str]]](lambda: defaultdict(set))
    for progress in work.values():
        for title, entries in progress.items():
            asked = questions[spelling(title, questions)]
            for entry in entries:
                if entry.question:
                    asked[entry.step].add(entry.question)
    for student, progress in work.items():
        if not progress:
            yield StudentGrade(student, "" if student.work else None)
        for given, entries in progress.items():
            title = spelling(given, questions)
            records = {entry.step: entry.record for entry in entries}
            problems = []
            if varied := [step for step in records if len(questions[title][step]) > 1]:
                problems.append(f"The question of {_named(varied)} changed: pass the lesson.")
            yield StudentGrade(student, title, records, problems=problems)


def _numbered(steps: Collection[str], matcher: Matcher) -> str:
    numbers = [str(n) for n, step in enumerate(matcher.questions, 1) if step in steps]
    noun = "steps" if len(numbers) > 1 else "step"
    return f"{noun} {listing(numbers)}"


def _named(steps: Collection[str]) -> str:
    """Name steps that have no number. The id of an untitled one would mean nothing."""
    names = [quoted(step) for step in steps if not is_default_id(step)]
    if untitled := len(steps) - len(names):
        names.append(how_many(untitled, "untitled step"))
    return listing(names)


def _titles(titles: Iterable[str]) -> str:
    return listing(map(quoted, titles))

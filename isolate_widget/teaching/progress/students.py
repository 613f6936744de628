"""Sorting a class's files by student, and giving each student their row of the class list."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from ...base.words import listing, quoted
from .classlist import ClassList, ListedStudent
from .handins import HandIn
from .likeness import Evidence, Likeness, is_unnamed
from .merging import amount_of
from .names import are_alike, name_form, natural_order
from .platforms import is_receipt
from .records import Progress

_MOST_NAMED = 4


@dataclass(eq=False)
class Student:
    """One person, with all that they handed in."""

    files: list[HandIn]
    name: str = ""
    listed: ListedStudent | None = None
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def work(self) -> list[Progress]:
        """Give the work in each of their files that can be read."""
        return [file.content.lessons for file in self.files if file.content]


def students_of(files: Sequence[HandIn], class_list: ClassList | None) -> list[Student]:
    """Tell a class's students apart, and put them in natural order."""
    evidence = Evidence(files, class_list)
    students = _with_progress(files, evidence)
    students += _with_no_progress(files, students, evidence)
    signers = Counter(mark for one in students for mark in {f.signature for f in one.files})
    for student in students:
        _leave_out_others_work(student)
        has_a_copy = any(file.signature and signers[file.signature] > 1 for file in student.files)
        student.name = student.name or _name(student, has_a_copy)
    if class_list:
        students += _enrol(students, class_list, evidence)
    for student in students:
        _describe_files(student)
    _flag_others_names(students)
    return sorted(students, key=lambda student: (natural_order(student.name), student.name))


def _with_progress(files: Sequence[HandIn], evidence: Evidence) -> list[Student]:
    """Group the progress files, and all that came through a platform.

    The most work goes first, so that an early file which two people's could continue joins neither.
    """
    bundles = defaultdict[Hashable, list[HandIn]](list)
    for file in sorted(files, key=_amount_in, reverse=True):
        if file.is_progress or file.account:
            bundles[file.account or file].append(file)
    students = []
    by_clue = defaultdict[Hashable, dict[Student, None]](dict)
    doubts = []
    for bundle in bundles.values():
        keys = dict.fromkeys(key for file in bundle for key in evidence.clues(file))
        related = {other: None for key in keys for other in by_clue[key]}
        found = {other: _likeness(bundle, other.files, evidence) for other in related}
        same = [other for other in found if found[other] is Likeness.SAME]
        student = same[0] if len(same) == 1 else Student([])
        if not student.files:
            students.append(student)
        student.files += bundle
        for key in keys:
            by_clue[key][student] = None
        for other, likeness in found.items():
            is_open = likeness in (Likeness.SAME, Likeness.IN_DOUBT)
            if other is not student and (is_open or _share_an_id(bundle, other.files)):
                doubts.append((student, other))
    _flag(doubts)
    return students


def _amount_in(file: HandIn) -> tuple[int, ...]:
    return amount_of(file.content.lessons) if file.content else ()


def _likeness(first: list[HandIn], second: list[HandIn], evidence: Evidence) -> Likeness:
    """Compare two groups of files. Any pair that speaks against joining them decides."""
    found = {evidence.compare(one, other) for one in _telling(first) for other in _telling(second)}
    order = (Likeness.DIFFERENT, Likeness.IN_DOUBT, Likeness.SAME, Likeness.UNRELATED)
    return min(found, key=order.index)


def _telling(files: list[HandIn]) -> list[HandIn]:
    """Choose the files that say most about whose they are."""
    return [file for file in files if file.content] or files[:1]


def _share_an_id(first: list[HandIn], second: list[HandIn]) -> bool:
    """Say whether files come from one browser or one copied file, so that work may have passed."""
    ids = {file.signature.id for file in first if file.signature}
    return any(file.signature and file.signature.id in ids for file in second)


def _flag(doubts: Iterable[tuple[Student, Student]]) -> None:
    others = defaultdict[Student, dict[HandIn, None]](dict)
    for first, second in doubts:
        others[first][second.files[0]] = None
        others[second][first.files[0]] = None
    for student, files in others.items():
        student.problems.append(
            f"In doubt: {student.files[0].short_path} may be the work of the same student as "
            f"{_paths(files)}."
        )


def _with_no_progress(
    files: Sequence[HandIn], students: Sequence[Student], evidence: Evidence
) -> list[Student]:
    """Find those who handed in only a notebook, or only other files under a listed name."""
    placed = {file: student for student in students for file in student.files}
    listed = {row for file in placed for row in evidence.candidates[file]}
    names = {name_form(str(file.original)) for file in placed}
    names |= {name_form(file.signature.name) for file in placed if file.signature}
    in_folder = defaultdict[PurePosixPath, set[Student]](set)
    for file, student in placed.items():
        for folder in file.original.parents[:-1]:
            in_folder[folder].add(student)
    found = dict[Hashable, Student]()
    for file in files:
        if file in placed or file.is_empty or listed.intersection(evidence.candidates[file]):
            continue
        places = [file.original, *file.original.parents[:-1]]
        own = [place for place in places if not in_folder[place]] or places
        is_beside_progress = any(len(in_folder[place]) == 1 for place in places)
        is_accounted_for = is_beside_progress or any(name_form(str(p)) in names for p in own)
        if evidence.candidates[file] or (
            file.path.suffix.lower() == ".ipynb" and not is_accounted_for
        ):
            key = tuple(evidence.candidates[file]) or own[-1]
            found.setdefault(key, Student([], str(own[-1]))).files.append(file)
    return list(found.values())


def _leave_out_others_work(student: Student) -> None:
    """Flag an account that has several people's files, and keep those that have its own name."""
    account = student.files[0].account
    signed = {file: file.signature for file in student.files if file.signature}
    ids = {signature.id for signature in signed.values()}
    names = sorted({signature.name for signature in signed.values()})
    if not account or len(ids) < 2 or all(are_alike(name, names[0]) for name in names):
        return
    own = {mark.id for mark in signed.values() if are_alike(mark.name, account.name)}
    if others := [file for file, mark in signed.items() if own and mark.id not in own]:
        student.files = [file for file in student.files if file not in others]
        student.problems.append(f"Not counted: {_paths(others)}, in another student's name.")
    elif not own:
        student.problems.append(f"In doubt: the files are signed {listing(map(quoted, names))}.")


def _name(student: Student, has_a_copy: bool) -> str:
    """Choose a platform's full name, or else the name in the file, a username or the path."""
    account = next((file.account for file in student.files if file.account), None)
    signature = next((file.signature for file in student.files if file.signature), None)
    if account and (account.is_full_name or has_a_copy or not signature):
        return account.name
    if signature:
        return signature.name
    return min((file.stem for file in student.files), key=lambda stem: (len(stem), stem))


def _enrol(students: Sequence[Student], class_list: ClassList, evidence: Evidence) -> list[Student]:
    """Give students their rows of the list, and return the listed ones who are left over."""
    claims = defaultdict[tuple[ListedStudent, ...], list[Student]](list)
    for student in students:
        rows = {row: None for file in student.files for row in evidence.candidates[file]}
        claims[tuple(rows)].append(student)
    for student in claims.pop((), []):
        student.problems.append("Not on the class list.")
    free = dict.fromkeys(class_list.students)
    disputed = defaultdict[ListedStudent, list[HandIn]](list)
    for claimed, claimants in sorted(claims.items(), key=lambda claim: len(claim[0])):
        sure = [student for student in claimants if _has_listed_account(student, class_list)]
        owners = sure or claimants
        is_no_choice = len({(row.name, row.cells) for row in claimed}) == 1
        if is_no_choice and len(owners) <= len(claimed):
            for student, row in zip(owners, claimed, strict=False):
                student.listed = row
                student.name = row.name
                free.pop(row, None)
        for student in (student for student in claimants if not student.listed):
            names = listing((quoted(row.name) for row in claimed), "or")
            student.problems.append(f"In doubt: this may be {names} of the class list.")
            for row in claimed:
                disputed[row].append(student.files[0])
    absent = {row: Student([], row.name, row) for row in free}
    for row, student in absent.items():
        doubt = f"In doubt: {_paths(disputed[row])} may be this student's."
        student.problems.append(doubt if disputed[row] else "Handed in nothing.")
    return list(absent.values())


def _has_listed_account(student: Student, class_list: ClassList) -> bool:
    return any(file.account and class_list.with_account(file.account) for file in student.files)


def _describe_files(student: Student) -> None:
    """Say what is wrong with a student's files, and which were put together."""
    progress = [file for file in student.files if file.is_progress]
    student.problems[:0] = dict.fromkeys(problem for file in progress for problem in file.problems)
    if student.files and not progress:
        others = [file for file in student.files if not is_receipt(file.path)]
        only = f", only {_paths(others)}" if others else ""
        student.problems.insert(0, f"Handed in no progress file{only}.")
    read = [file for file in progress if file.content]
    if len(read) > 1:
        student.notes.append(f"One student's {len(read)} files: {_paths(read)}.")
        if not student.listed and any(map(is_unnamed, read)):
            student.problems.append(
                f"In doubt: {_paths(read)} are taken for one student's, only because the work in "
                "one continues the other's."
            )


def _flag_others_names(students: Sequence[Student]) -> None:
    """Tell of a file that is signed with another name. A classmate's name is a problem."""
    everyone = {name_form(student.name) for student in students}
    for student in students:
        typed = dict.fromkeys(file.signature.name for file in student.files if file.signature)
        for name in (name for name in typed if not are_alike(name, student.name)):
            if name_form(name) in everyone:
                student.problems.append(
                    f"In doubt: it is signed {quoted(name)}, who has a row too."
                )
            else:
                student.notes.append(f"Signed {quoted(name)}.")


def _paths(files: Iterable[HandIn]) -> str:
    paths = sorted((str(file.short_path) for file in files), key=len)
    if len(paths) > _MOST_NAMED:
        paths[_MOST_NAMED - 1 :] = [f"{len(paths) - _MOST_NAMED + 1} others"]
    return listing(paths)

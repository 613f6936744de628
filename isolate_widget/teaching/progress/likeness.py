"""Deciding whether two hand-ins are from one student."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from enum import Enum, auto

from ...base.text import title_form
from .classlist import ClassList, ListedStudent
from .handins import HandIn
from .merging import amount_of, continues
from .names import are_alike, name_form
from .progressfile import ProgressFile

_NOBODYS_NAMES = ("my-progress", "progress", "Your Name")
"""What a file is called when its student has not named it."""

Candidates = Mapping[HandIn, Sequence[ListedStudent]]
"""For each file, the rows of the class list that it may belong to."""


class Likeness(Enum):
    SAME = auto()
    IN_DOUBT = auto()
    DIFFERENT = auto()
    UNRELATED = auto()


def candidates_for(file: HandIn, class_list: ClassList) -> list[ListedStudent]:
    """Look a file up in a class list: by its account, or else by the name in it and its path."""
    typed = file.signature.name if file.signature else ""
    by_name = class_list.called(typed)
    if account := file.account:
        is_another = account.is_full_name and not {*name_form(typed)} <= {*name_form(account.name)}
        return class_list.with_account(account) or ([] if is_another else by_name)
    places = [file.original.name, *reversed(file.path.parent.parts), *file.original.parent.parts]
    by_path = next(filter(None, map(class_list.called, places)), [])
    return [student for student in by_name if student in by_path] or [*by_name, *by_path]


def clues(file: HandIn, candidates: Candidates) -> Iterator[Hashable]:
    """Yield keys of which two files share at least one, unless they are unrelated."""
    yield from candidates[file]
    yield from _names(file)
    yield name_form(str(file.original))
    if file.signature:
        yield file.signature.id


def compare(first: HandIn, second: HandIn, candidates: Candidates) -> Likeness:
    """Compare two files by the surest evidence that both have."""
    if first.account and second.account:
        if first.account == second.account:
            return Likeness.SAME
        is_one_download = first.account.download == second.account.download
        if is_one_download or not are_alike(first.account.name, second.account.name):
            return Likeness.DIFFERENT
        if first.account.login and first.account.login == second.account.login:
            return Likeness.SAME
    rows = {*candidates[first], *candidates[second]}
    if candidates[first] and candidates[second]:
        if len(rows) == 1:
            return Likeness.SAME
        if not set(candidates[first]) & set(candidates[second]):
            return Likeness.DIFFERENT
    if first.content and second.content and first.signature and second.signature:
        is_one_listed = bool(candidates[first]) != bool(candidates[second])
        return _by_signature(first.content, second.content, is_one_listed)
    return _by_work(first, second) if _share_a_name(first, second) else Likeness.UNRELATED


def _by_signature(first: ProgressFile, second: ProgressFile, is_one_listed: bool) -> Likeness:
    """Compare signed files. An id alone is no proof: files are copied, and computers shared."""
    assert first.signature
    assert second.signature
    is_one_name = are_alike(first.signature.name, second.signature.name)
    if first.signature.id != second.signature.id:
        return Likeness.IN_DOUBT if is_one_name else Likeness.DIFFERENT
    if first.restarts != second.restarts:
        return Likeness.SAME if is_one_name else Likeness.DIFFERENT
    if is_one_line_of_work(first, second):
        return Likeness.SAME if is_one_name or is_one_listed else Likeness.IN_DOUBT
    return Likeness.IN_DOUBT if is_one_name else Likeness.DIFFERENT


def _by_work(first: HandIn, second: HandIn) -> Likeness:
    """Compare files that share a name, of which at least one has no id."""
    if is_unnamed(first) or is_unnamed(second):
        if not (first.content and second.content):
            return Likeness.UNRELATED
        if not is_one_line_of_work(first.content, second.content):
            return Likeness.DIFFERENT
        return Likeness.SAME if _is_added_to(first.content, second.content) else Likeness.IN_DOUBT
    if first.content and second.content and not is_one_line_of_work(first.content, second.content):
        return Likeness.IN_DOUBT
    return Likeness.SAME


def is_one_line_of_work(first: ProgressFile, second: ProgressFile) -> bool:
    """Say whether the work in either file continues that in the other."""
    return continues(first.lessons, second.lessons) or continues(second.lessons, first.lessons)


def _is_added_to(first: ProgressFile, second: ProgressFile) -> bool:
    """Say whether one file has some work, and the other has all of its lessons and more work."""
    earlier, later = sorted([first.lessons, second.lessons], key=amount_of)
    has_its_lessons = {*map(title_form, earlier)} <= {*map(title_form, later)}
    return has_its_lessons and amount_of({}) < amount_of(earlier) < amount_of(later)


def is_unnamed(file: HandIn) -> bool:
    """Say whether a file has only a name that anybody's might have."""
    return file.original.name in _NOBODYS_NAMES and not (file.signature or file.account)


def _share_a_name(first: HandIn, second: HandIn) -> bool:
    if first.original == second.original:
        return True
    return any(
        _names(one) & {*_names(other), name_form(str(other.original))}
        for one, other in [(first, second), (second, first)]
    )


def _names(file: HandIn) -> set[tuple[str, ...]]:
    return {name_form(source.name) for source in (file.account, file.signature) if source}

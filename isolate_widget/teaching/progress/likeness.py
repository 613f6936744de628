"""Deciding whether two hand-ins are from one student."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise, starmap

from ...base.text import title_form
from .classlist import ClassList, ListedStudent
from .handins import HandIn
from .merging import amount_of, continues
from .names import are_alike, name_form
from .platforms import Account
from .progressfile import ProgressFile, Signature

_NOBODYS_NAMES = ("my-progress", "progress", "Your Name")
"""What a file is called when its student has not named it."""


class Likeness(Enum):
    SAME = auto()
    IN_DOUBT = auto()
    DIFFERENT = auto()
    UNRELATED = auto()


class Evidence:
    """What a class's files and its list say about whose each file is."""

    def __init__(self, files: Sequence[HandIn], class_list: ClassList | None) -> None:
        self.candidates = {f: _look_up(f, class_list) if class_list else [] for f in files}
        """For each file, the rows of the class list that it may belong to."""
        self._copied = _copied_signatures(file.content for file in files if file.content)

    def clues(self, file: HandIn) -> Iterator[Hashable]:
        """Yield keys of which two files share at least one, unless they are unrelated."""
        yield from self.candidates[file]
        yield from _names(file)
        yield name_form(str(file.original))
        if file.signature:
            yield file.signature.id

    def compare(self, first: HandIn, second: HandIn) -> Likeness:
        """Compare two files by the surest evidence that both have."""
        return (
            _by_account(first.account, second.account)
            or _by_list(self.candidates[first], self.candidates[second])
            or self._by_signature(first, second)
            or _by_work(first, second)
        )

    def _by_signature(self, first: HandIn, second: HandIn) -> Likeness | None:
        """Compare signed files. An id alone is no proof: files are copied, and computers shared."""
        if not (first.content and first.signature and second.content and second.signature):
            return None
        is_one_name = are_alike(first.signature.name, second.signature.name)
        is_one_id = first.signature.id == second.signature.id
        if first.signature in self._copied and first.original != second.original:
            is_one_id = False
        if is_one_id and first.content.restarts != second.content.restarts:
            return Likeness.SAME if is_one_name else Likeness.DIFFERENT
        if is_one_id and _is_one_line_of_work(first.content, second.content):
            is_corrected = bool(self.candidates[first]) != bool(self.candidates[second])
            return Likeness.SAME if is_one_name or is_corrected else Likeness.IN_DOUBT
        return Likeness.IN_DOUBT if is_one_name else Likeness.DIFFERENT


def _look_up(file: HandIn, class_list: ClassList) -> list[ListedStudent]:
    """Find a file in a class list: by its account, or else by the name in it and its path."""
    typed = file.signature.name if file.signature else ""
    by_name = class_list.called(typed)
    if account := file.account:
        is_another = account.is_full_name and not {*name_form(typed)} <= {*name_form(account.name)}
        return class_list.with_account(account) or ([] if is_another else by_name)
    places = [file.original.name, *reversed(file.path.parent.parts), *file.original.parent.parts]
    by_path = next(filter(None, map(class_list.called, places)), [])
    return [student for student in by_name if student in by_path] or [*by_name, *by_path]


def _copied_signatures(files: Iterable[ProgressFile]) -> set[Signature | None]:
    """Find the signatures whose work went on in two ways, as when a teacher's file is given out."""
    lines = defaultdict[tuple[Signature | None, int], list[ProgressFile]](list)
    for file in sorted(files, key=lambda file: amount_of(file.lessons)):
        lines[file.signature, file.restarts].append(file)
    return {
        signature
        for (signature, _), line in lines.items()
        if not all(starmap(_is_one_line_of_work, pairwise(line)))
    }


def _by_account(first: Account | None, second: Account | None) -> Likeness | None:
    """Compare accounts. Moodle numbers a student afresh in the download of each assignment."""
    if not (first and second):
        return None
    if first == second:
        return Likeness.SAME
    if first.download == second.download or not are_alike(first.name, second.name):
        return Likeness.DIFFERENT
    return Likeness.SAME if first.login and first.login == second.login else None


def _by_list(first: list[ListedStudent], second: list[ListedStudent]) -> Likeness | None:
    if not (first and second):
        return None
    if set(first).isdisjoint(second):
        return Likeness.DIFFERENT
    return Likeness.SAME if len({*first, *second}) == 1 else None


def _by_work(first: HandIn, second: HandIn) -> Likeness:
    """Compare files of which at least one has no id. Only those that share a name are related."""
    if not _share_a_name(first, second):
        return Likeness.UNRELATED
    if is_unnamed(first) or is_unnamed(second):
        if not (first.content and second.content):
            return Likeness.UNRELATED
        if not _is_one_line_of_work(first.content, second.content):
            return Likeness.DIFFERENT
        return Likeness.SAME if _is_added_to(first.content, second.content) else Likeness.IN_DOUBT
    if first.content and second.content and not _is_one_line_of_work(first.content, second.content):
        return Likeness.IN_DOUBT
    return Likeness.SAME


def _is_one_line_of_work(first: ProgressFile, second: ProgressFile) -> bool:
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

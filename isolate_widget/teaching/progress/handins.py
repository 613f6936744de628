"""The files that a class handed in, each with what it says about whose it is."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from ...base.errors import NotationError
from ...base.text import decode
from .archives import FoundFile, files_in
from .names import without_copy_mark
from .platforms import Account, account_of, is_receipt, with_receipt
from .progressfile import ProgressFile, Signature, parse_progress

_NOT_UTF_8 = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True, eq=False)
class HandIn:
    """One file, as it was read."""

    path: PurePosixPath
    short_path: PurePosixPath
    """The path without the folders that only wrap all that a zip holds."""
    account: Account | None
    is_progress: bool
    """Whether it was meant as a progress file, or may hold one and cannot be opened."""
    is_empty: bool = False
    content: ProgressFile | None = None
    """What it holds, or None if no progress can be read from it."""
    problems: tuple[str, ...] = ()

    @property
    def signature(self) -> Signature | None:
        return self.content.signature if self.content else None

    @cached_property
    def folder(self) -> PurePosixPath:
        """Give the folder that it is in, with each zip named as the folder it would unpack to."""
        parts = self.short_path.parent.parts
        return PurePosixPath(*(re.sub(r"(?i)(?<=.)\.zip$", "", part) for part in parts))

    @cached_property
    def stem(self) -> str:
        """Give its path without its extension. Mail programs make `a.json.txt` of `a.json`."""
        name = PurePosixPath(self.path.stem)
        if name.suffix.lower() == ".json" and self.path.suffix.lower() != ".json":
            name = PurePosixPath(name.stem)
        return str(self.folder / name)

    @cached_property
    def original(self) -> PurePosixPath:
        """Give its stem as it was before it or its zip was named as a second copy."""
        return PurePosixPath(*map(without_copy_mark, PurePosixPath(self.stem).parts))


def read_hand_ins(source: Path) -> list[HandIn]:
    """Read every file in a folder or a zip."""
    hand_ins = []
    named: dict[Account | None, Account] = {}
    for file in files_in(source):
        hand_in = _read(file)
        hand_ins.append(hand_in)
        if hand_in.account and is_receipt(file.path):
            with suppress(NotationError):
                named[hand_in.account] = with_receipt(hand_in.account, decode(file.data))
    return [replace(file, account=named.get(file.account, file.account)) for file in hand_ins]


def _read(file: FoundFile) -> HandIn:
    name = file.path.name
    hand_in = HandIn(file.path, file.short_path, account_of(file.path), is_progress=True)
    if file.error:
        return replace(hand_in, problems=(f"{name} cannot be opened: {file.error}",))
    if not file.may_hold_progress:
        return replace(hand_in, is_progress=False, is_empty=not file.data)
    problems = []
    if _NOT_UTF_8.search(hand_in.stem):
        problems.append("The file's name is not UTF-8: rename it.")
    try:
        content = parse_progress(file.data, name)
    except NotationError as error:
        return replace(hand_in, problems=(*problems, str(error)))
    if not content.lessons:
        problems.append(f"The file {name} is empty.")
    return replace(hand_in, content=content, problems=tuple(problems))


def legible(text: str) -> str:
    """Spell out the bytes of a file's name that are not UTF-8, and JSON's halves of letters."""
    spelled = _NOT_UTF_8.sub(lambda byte: f"\\x{ord(byte[0]) & 0xFF:x}", text)
    return spelled.encode(errors="backslashreplace").decode()

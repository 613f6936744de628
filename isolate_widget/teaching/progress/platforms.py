"""Reading who handed a file in from the name that Moodle, Canvas or Blackboard gave it."""

import re
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

_MOODLE = re.compile(r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+")
_BLACKBOARD = re.compile(r"(?P<prefix>.+_(?P<login>[^_]+))_attempt_\d{4}(-\d\d){5}")
_CANVAS = re.compile(
    r"(?P<login>[^\W\d][^\sA-Z]*?)(_LATE|_late)?_(?P<id>\d+)_"
    r"(\d{3,}_.*\.\w+|\d{5,}_.+|(text|link)\.html)$"  # Not a folder such as `cs_101_2026_fall`.
)
_DATE_AND_TIME = re.compile(r"\D+_20\d\d[01]\d[0-3]\d_[0-2]\d{3}(\d\d)?_")
"""A name such as `progress_20260102_101112_a.json`, which would pass for one of Canvas's."""
_RECEIPT = re.compile(r"^[^:\n]+: (?P<name>.+) \((?P<login>[^()\n]+)\)\s*$", re.MULTILINE)


@dataclass(frozen=True)
class Account:
    """The student whose hand-in a platform says that a file is."""

    download: PurePosixPath
    """The folder or zip that has the hand-ins of the whole class."""
    key: str
    """What tells the student from the others in that download."""
    login: str
    """What the platform's list of the class calls them: a username or a number."""
    columns: tuple[str, ...]
    """The headings under which that list has the `login`."""
    name: str
    is_full_name: bool = False
    """Whether `name` is as people write it, and not a username or the like."""


def account_of(path: PurePosixPath) -> Account | None:
    """Find the account that a file's name gives, or that of a folder or a zip round it."""
    places = [*reversed(path.parents), path]
    return next(filter(None, map(_account_named_by, places)), None)


def _account_named_by(place: PurePosixPath) -> Account | None:
    if found := _MOODLE.match(place.name):
        login = f"Participant {found['id']}" if found["id"] else ""
        is_anonymous = found["name"] == "Participant"
        name = login if is_anonymous and login else found["name"]
        key = found["id"] or name
        return Account(place.parent, key, login, ("identifier",), name, not is_anonymous)
    if found := _BLACKBOARD.match(place.name):
        return Account(place.parent, found["prefix"], found["login"], ("username",), found["login"])
    if (found := _CANVAS.match(place.name)) and not _DATE_AND_TIME.match(place.name):
        return Account(place.parent, found["id"], found["id"], ("id",), found["login"])
    return None


def is_receipt(path: PurePosixPath) -> bool:
    """Say whether this is the text that Blackboard puts beside the files of each attempt."""
    return path.suffix == ".txt" and bool(_BLACKBOARD.fullmatch(path.stem))


def with_receipt(account: Account, receipt: str) -> Account:
    """Take the full name and the username from a receipt's `Name: Student One (student1)`."""
    found = _RECEIPT.match(receipt)
    if not found:
        return account
    return replace(account, login=found["login"], name=found["name"], is_full_name=True)

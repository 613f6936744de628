"""What people write about a game: comments, arrows, marks and tags."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..rules.cells import Cell
from ..rules.errors import IsolateError
from ..rules.move import Moves
from ..rules.words import quoted

MAX_TEXT = 100_000
TAG_NAME = r"[A-Za-z][A-Za-z0-9_]{0,39}"
_OWN_TAGS = re.compile(r"isolate|start|result|player\d+", re.IGNORECASE)


class Annotation(NamedTuple):
    comment: str = ""
    arrows: Moves = Moves()
    marks: tuple[Cell, ...] = ()


def checked_text(text: object, what: str) -> str:
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        raise IsolateError(f"{what} is text of up to {MAX_TEXT:,} characters, not {quoted(text)}.")
    return text


def checked_tags(tags: Mapping[str, str]) -> dict[str, str]:
    names = set()
    for name, value in tags.items():
        if not isinstance(name, str) or not re.fullmatch(TAG_NAME, name):
            raise IsolateError(
                f"A tag's name is one word of letters and digits, not {quoted(name)}."
            )
        if _OWN_TAGS.fullmatch(name):
            raise IsolateError(
                f"The tag {name} is written from the game itself, so it cannot be set."
            )
        if name.lower() in names:
            raise IsolateError(f"The tag {name} is given twice.")
        names.add(name.lower())
        checked_text(value, f"The tag {name}")
    return dict(tags)

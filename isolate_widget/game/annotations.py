"""What people write about a game: comments, arrows, marks, glyphs and tags."""

import re
from collections.abc import Callable, Mapping
from functools import partialmethod
from typing import Any, NamedTuple

from ..base.errors import IsolateError, NotationError
from ..base.text import plain
from ..base.words import listing, quoted
from ..rules.cells import Cell
from ..rules.move import Moves, cells_of
from ..rules.position import Position, state_of
from ..rules.refusals import off_the_board

MAX_TEXT = 100_000
_MAX_POINTERS = 500
GLYPHS = ("!", "?", "!!", "??", "!?", "?!")
TAG_NAME = r"[A-Za-z][A-Za-z0-9_]{0,39}"
_OWN_TAGS = re.compile(r"isolate|start|result|player\d+", re.IGNORECASE)


class Annotation(NamedTuple):
    comment: str = ""
    arrows: Moves = Moves()
    marks: tuple[Cell, ...] = ()

    def check(self, position: Position) -> None:
        if len(self.arrows) + len(self.marks) > _MAX_POINTERS:
            raise NotationError(f"A position has at most {_MAX_POINTERS} arrows and marks.")
        for cell in [*cells_of(self.arrows), *self.marks]:
            if reason := off_the_board(state_of(position), cell):
                raise NotationError(reason)


class Tags(dict[str, str]):
    """A dictionary that keeps its values as text, and reports each change."""

    def __init__(
        self, tags: Mapping[str, str], changed: Callable[[dict[str, str]], object]
    ) -> None:
        super().__init__(tags)
        self._changed = changed

    def _change(self, method: str, /, *arguments: Any, **options: Any) -> Any:
        result = getattr(super(), method)(*arguments, **options)
        super().update({name: str(value) for name, value in self.items()})
        self._changed(dict(self))
        return result

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (dict(self),)


for _method in "__setitem__ __delitem__ __ior__ update setdefault pop popitem clear".split():  # noqa: SIM905
    setattr(Tags, _method, partialmethod(Tags._change, _method))


def read_glyph(text: object) -> str:
    """Read a glyph such as "!?", or the empty text for none."""
    glyph = plain(text, "a glyph", 100).replace(" ", "") if isinstance(text, str) else None
    if glyph is None or glyph not in ("", *GLYPHS):
        raise NotationError(f"{quoted(text)} is not a glyph: use {listing(GLYPHS, 'or')}.")
    return glyph


def checked_text(text: object, what: str) -> str:
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        raise IsolateError(f"{what} is text of up to {MAX_TEXT:,} characters, not {quoted(text)}.")
    return text


def tag_problems(tags: Mapping[str, str]) -> dict[str, str]:
    """Say, for each tag that a record cannot hold, why not."""
    problems = {}
    seen: set[str] = set()
    for name, value in tags.items():
        try:
            _check_tag(name, value, seen)
        except IsolateError as error:
            problems[name] = str(error)
        else:
            seen.add(name.lower())
    return problems


def _check_tag(name: object, value: object, earlier: set[str]) -> None:
    if not isinstance(name, str) or not re.fullmatch(TAG_NAME, name):
        raise IsolateError(f"A tag's name is one word of letters and digits, not {quoted(name)}.")
    if _OWN_TAGS.fullmatch(name):
        raise IsolateError(f"The tag {name} is written from the game itself, so it cannot be set.")
    if name.lower() in earlier:
        raise IsolateError(f"The tag {name} is given twice.")
    checked_text(value, f"The tag {name}")

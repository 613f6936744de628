"""A game's tags, and its words and comments in the order of play, and how many they are."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ...base.errors import NotationError
from ...base.text import simplified
from ...rules.notation.movelist import entries
from ...rules.notation.movetable import role_of
from ...rules.notation.movewords import MOVE, words
from ...rules.notation.tables import BARS, SEPARATORS
from .scanning import Token
from .writing import MAX_ENTRIES, MAX_RECORD, TOO_LONG, TOO_MANY

_SURELY_TOO_MANY = MAX_ENTRIES + MAX_ENTRIES // 50
"""An estimate may count titles and headings, so it is given some room."""
_MAX_PIECES = 4 * MAX_ENTRIES
"""Even a game at the limit, double-spaced with a line for each number and move, has no more."""
_MAX_WORDS_IN_A_LINE = 3 * MAX_ENTRIES
_LONGEST_HEADINGS = 1_000
_LETTER = re.compile(r"[^\W\d]")


class GameSize:
    """A running estimate of a game's size, by which one far over a limit is refused early.

    It errs low, since the layout is not known yet. `tags_and_body` counts exactly.
    """

    def __init__(self) -> None:
        self._characters = self._pieces = self._entries = 0
        self._unplayed_columns = 0
        """How many of a table's columns may mention moves that were not played."""

    def add(self, piece: Token, may_be_headings: bool) -> None:
        self._characters += piece.size
        self._pieces += 1
        if may_be_headings:
            headings = re.split(f"[{SEPARATORS}{BARS}]", piece.text[:_LONGEST_HEADINGS])
            unplayed = sum(role_of(heading) in ("comment", "other") for heading in headings)
            self._unplayed_columns = max(self._unplayed_columns, unplayed)
        if piece.kind == "text":
            self._entries += self._entries_in(simplified(piece.text))
        elif piece.kind in ("tag", "comment"):
            self._entries += 1

    def excess(self) -> str:
        """Say which limit the game has passed, if any."""
        if self._characters > MAX_RECORD:
            return TOO_LONG
        return TOO_MANY if self._entries > _SURELY_TOO_MANY or self._pieces > _MAX_PIECES else ""

    def _entries_in(self, line: str) -> int:
        found = list(islice(words(line), _MAX_WORDS_IN_A_LINE))
        if len(found) == _MAX_WORDS_IN_A_LINE:
            return len(found)
        if count := sum(1 for word in found if word[0] in "()$" or MOVE.fullmatch(word)):
            return math.ceil(count / (1 + self._unplayed_columns))
        return 1 if _LETTER.search(line) else 0


def tags_and_body(pieces: Sequence[Token]) -> tuple[dict[str, Token], list[Token]]:
    """The tags are under their names in lower case."""
    tags: dict[str, Token] = {}
    for piece in pieces:
        if piece.kind == "fault":
            raise NotationError(piece.text)
        if piece.kind == "tag" and tags.setdefault(piece.name.lower(), piece) is not piece:
            raise piece.error("this tag is given twice.")
    start = next((index for index, piece in enumerate(pieces) if piece.kind == "tag"), 0)
    body = [piece for piece in pieces[:start] if piece.kind == "comment"]
    for token in _tokens(pieces[start:], may_have_title=not tags):
        if len(tags) + len(body) > MAX_ENTRIES:
            raise token.error(f"this {TOO_MANY}")
        body.append(token)
    return tags, body


def _tokens(pieces: Sequence[Token], may_have_title: bool) -> Iterator[Token]:
    """Comments are held back while the layout is recognised, so that nothing in them counts."""
    comments: dict[str, Token] = {}
    parts: dict[int, list[str]] = {}
    for piece in pieces:
        if piece.kind == "comment":
            comments[key := f"{{{len(comments)}}}"] = piece
            parts.setdefault(piece.line, []).append(key)
        elif piece.kind == "text":
            parts.setdefault(piece.line, []).append(piece.text)

    def as_written(found: re.Match[str]) -> str:
        return comments.pop(found[0]).text if found[0] in comments else found[0]

    lines = [(number, "".join(texts)) for number, texts in parts.items()]
    for line, text, is_comment in entries(lines, may_have_title=may_have_title):
        if is_comment:
            prose = re.sub(r"\{\d+\}", as_written, text)
            yield Token(line, "comment", " ".join(map(str.strip, prose.split("\n"))))
        else:
            yield from (comments.pop(word, Token(line, "word", word)) for word in words(text))
    for comment in comments.values():
        raise comment.error("this comment is in a column that has neither moves nor comments.")

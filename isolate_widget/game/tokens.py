"""A game's tags, and its words and comments in the order of play."""

import re
from collections.abc import Iterator, Sequence

from ..rules.errors import NotationError
from ..rules.movelist import entries
from ..rules.movewords import words
from .scanning import Token
from .writing import MAX_ENTRIES, TOO_MANY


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

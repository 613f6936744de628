"""Where one game of a record ends and the next starts."""

import re
from collections.abc import Iterable, Iterator

from ...base.text import simplified
from ...rules.notation.movelist import is_title
from ...rules.notation.movewords import words
from .lines import Line
from .scanning import Token, scan
from .tokens import GameSize

_NUMBERED = re.compile(r"\W*\d+[.):,;\s]\D")
_WORDLIKE = re.compile(r"[\w()]")


def split(lines: Iterable[Line]) -> Iterator[list[Token]]:
    """Give the pieces of each game. Text with nothing in it has one game, of no pieces.

    A game that is too large is given as one fault as soon as that is known, and its rest is
    passed over only if the next game is asked for.
    """
    pieces = scan(lines)
    game = _Pieces([])
    while piece := next(pieces, None):
        if piece.name and (end := game.end_before(piece)) is not None:
            yield game.pieces[:end]
            game = _Pieces(game.pieces[end:])
        game.add(piece)
        if cause := game.size.excess():
            yield [Token(piece.line, "fault", f"Line {piece.line}: This {cause}")]
            if not (first := game.skip_rest(pieces)):
                return
            game = _Pieces([first])
    yield game.pieces


class _Pieces:
    """A game as it is gathered: any titles and comments, then its tags, and then its body."""

    def __init__(self, pieces: list[Token]) -> None:
        self.pieces: list[Token] = []
        self._tags: dict[str, int] = {}
        """Where each one first is."""
        self._paragraph = 0
        """Where the pieces since the last blank line start."""
        self._last_move = -1
        self._has_body = False
        self.size = GameSize()
        for piece in pieces:
            self.add(piece)

    def add(self, piece: Token) -> None:
        has_words = piece.kind == "text" and _has_words(piece.text)
        is_moves = (
            not is_title(piece.text) if has_words else piece.kind == "fault" and not piece.name
        )
        follows_tags = bool(self._tags) and (has_words or piece.kind == "comment")
        self._has_body |= is_moves or follows_tags
        if is_moves:
            self._last_move = len(self.pieces)
        if piece.name:
            self._tags.setdefault(piece.name.lower(), len(self.pieces))
        self.pieces.append(piece)
        if piece.kind == "gap":
            self._paragraph = len(self.pieces)
        self.size.add(piece, may_be_headings=has_words and self._last_move < 0)

    def skip_rest(self, pieces: Iterator[Token]) -> Token | None:
        """Pass over the rest of this game, and give the next one's first tag."""
        has_body = self._has_body
        for piece in pieces:
            name = piece.name.lower()
            if name and (has_body or (name == "isolate" and name in self._tags)):
                return piece
            has_body = has_body or piece.kind in ("text", "comment")
        return None

    def end_before(self, tag: Token) -> int | None:
        """How many of the pieces are this game's, if the tag belongs to the next one."""
        name = tag.name.lower()
        if self._has_body:
            return self._end_of_body(name)
        if name not in self._tags:
            return None
        # A game with no moves ends where its tags are given again.
        if self._tags[name] < self._paragraph:
            return self._paragraph
        return len(self.pieces) if name == "isolate" else None

    def _end_of_body(self, next_tag: str) -> int:
        """Before any closing paragraphs that introduce the next game.

        Those are titles, and a comment that stands right on the tags and apart from the moves.
        """
        # Two saved records may be joined with no blank line, and the first have only a comment.
        end, keeps_comment = len(self.pieces), self._last_move < 0 and next_tag == "isolate"
        for index in range(end - 1, max(self._last_move, *self._tags.values(), 0), -1):
            kind, text = self.pieces[index].kind, self.pieces[index].text
            if kind == "text" and _NUMBERED.match(text):
                break
            if kind == "comment" and (index < self._paragraph or keeps_comment):
                break
            if kind == "gap":
                end = index
        return end


def _has_words(text: str) -> bool:
    """Whether it has more than numbers and punctuation."""
    return any(_WORDLIKE.search(word) for word in words(simplified(text)))

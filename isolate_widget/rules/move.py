"""Moves and their text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import total_ordering
from typing import Any, SupportsIndex, overload

from ..base.errors import IsolateError, NotationError
from ..base.text import plain
from ..base.words import quoted
from .cells import FILES, Cell, Direction, direction_between, distance_between, read_cell
from .colours import COLOUR_NAMES
from .notation.lines import TextLine, lines_of
from .notation.moves import MOVE, Passage, passages, titles, words

_FORMS = "write R@c3 to place, a3-d3 to slide, or pass"
_PLACEMENT_PARTS = (True, False, True)
_SLIDE_PARTS = (False, True, True)
_PASS_PARTS = (False, False, False)
_MAX_MOVE_TEXT = 1_000
_MAX_LIST_TEXT = 10_000_000


@total_ordering
@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Move:
    """A placement, a slide or a pass.

    A placement has a `colour` and a `target`. A slide has the `origin` of the tile that is pushed
    and the `target` where that tile stops. A pass has none of them.

    >>> move = Move.parse("A3 - D3")
    >>> str(move), move.origin, move.target
    ('a3-d3', 'a3', 'd3')
    """

    colour: str | None = None
    origin: Cell | None = None
    target: Cell | None = None

    def __post_init__(self) -> None:
        has_parts = (self.colour is not None, self.origin is not None, self.target is not None)
        if has_parts not in (_PLACEMENT_PARTS, _SLIDE_PARTS, _PASS_PARTS):
            raise NotationError("A move has a target with either a colour or an origin.")
        if self.colour is not None and self.colour not in COLOUR_NAMES:
            raise NotationError(f"{quoted(self.colour)} is not a colour: use R, Y, B or G.")
        for end in ("origin", "target"):
            if (name := getattr(self, end)) is not None:
                object.__setattr__(self, end, read_cell(name))

    @staticmethod
    def parse(text: str) -> Move:
        """Read `R@c3`, `a3-d3` or `pass`."""
        lines = lines_of(plain(text, "a move", _MAX_MOVE_TEXT))
        moves = [move_and_glyph(word)[0] for _, line in lines for word in words(line)]
        if len(moves) != 1:
            raise NotationError(f"{quoted(text)} is not one move: {_FORMS}.")
        return moves[0]

    @property
    def direction(self) -> Direction | None:
        """The way that a slide goes. None for a placement or a pass."""
        return direction_between(self.origin, self.target) if self.origin and self.target else None

    @property
    def distance(self) -> int | None:
        """How many cells a slide goes. None for a placement or a pass."""
        return distance_between(self.origin, self.target) if self.origin and self.target else None

    def __lt__(self, other: Move) -> bool:
        """Moves sort as their texts do, but with a10 after a9."""
        return _order(self) < _order(other) if isinstance(other, Move) else NotImplemented

    def __str__(self) -> str:
        if self.colour:
            return f"{self.colour}@{self.target}"
        return f"{self.origin}-{self.target}" if self.origin else "pass"

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"


PASS = Move()


def _order(move: Move) -> tuple[bool, str, list[tuple[int, int]]]:
    return move == PASS, move.colour or "slide", [(cell.x, cell.y) for cell in cells_of([move])]


class Moves(tuple[Move, ...]):
    """A tuple of moves in which a move can be looked for by its text too."""

    __slots__ = ()

    def __contains__(self, move: object) -> bool:
        try:
            return super().__contains__(as_move(move))
        except NotationError:
            return False

    @overload
    def __getitem__(self, index: SupportsIndex) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> Moves: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Move | Moves:
        if isinstance(index, slice):
            return Moves(tuple.__getitem__(self, index))
        return tuple.__getitem__(self, index)

    def index(self, move: Any, *bounds: SupportsIndex) -> int:
        move = as_move(move)
        try:
            return super().index(move, *bounds)
        except ValueError:
            raise IsolateError(f"{move} is not among these moves.") from None

    def count(self, move: Any) -> int:
        return super().count(as_move(move)) if move in self else 0

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"<Moves: {self or 'none'}>"


def cells_of(moves: Iterable[Move]) -> list[Cell]:
    """Return the cells that the moves name."""
    return [cell for move in moves for cell in (move.origin, move.target) if cell]


def as_move(move: object) -> Move:
    """Return a move that is given as itself or as its text."""
    if isinstance(move, Move):
        return move
    if isinstance(move, str):
        return Move.parse(move)
    raise NotationError(f"{quoted(move)} is not a move: {_FORMS}.")


def read_moves(text: str | bytes) -> Moves:
    """Read the moves of a list or a table. Glyphs and a table's comments are passed over."""
    text = plain(text, "a list of moves", _MAX_LIST_TEXT)
    lines = lines_of(text)
    listed = [passage for passage in passages(lines) if passage.text]
    if not listed:  # Words with no move below them are not a title, so they must be refused.
        listed = [Passage(*line) for line in lines]
    moves: list[Move] = []
    for passage in listed:
        if passage.is_comment:
            continue
        try:
            moves += (move_and_glyph(word)[0] for word in words(passage.text))
        except NotationError as error:
            where = f"Line {passage.line}: " if len(text.splitlines()) > 1 else ""
            raise NotationError(f"{where}{error}") from None
    return Moves(moves)


def read_titles(text: str | bytes) -> Sequence[TextLine]:
    """Return the lines that `read_moves` passes over as titles."""
    lines = lines_of(plain(text, "a list of moves", _MAX_LIST_TEXT))
    return titles(lines) if len(lines) > 1 else ()


def move_and_glyph(word: str) -> tuple[Move, str]:
    """Read one plain word, such as `Y@c4!?`."""
    found = MOVE.fullmatch(word)
    if not found or (found["origin"] or "a")[0].lower() not in FILES:
        raise NotationError(f"{quoted(word)} is not a move: {_FORMS}.")
    move = PASS
    if found["colour"]:
        move = Move(colour=found["colour"][0].upper(), target=read_cell(found["cell"]))
    elif found["origin"]:
        move = Move(origin=read_cell(found["origin"]), target=read_cell(found["target"]))
    return move, found["glyph"] or ""

"""Laying out a tree of boards, so that it is no wider than a page however many leaves it has.

A board's branches stand side by side beneath it. Those that do not fit go on in further rows,
each of which hangs from a trunk on the left.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ..rules.history import History
from .board import BoardShapes
from .overlay import Overlay
from .palette import FAINT_INK, FRAME, INK, PAPER, POINTER
from .shapes import Box, Picture, Point, Shape, Text, Tile, shifted, text_width, wrapped, zoomed

_MARGIN = 14
_GAP = 10
_DROP = 12
"""How far a row's bar is from what is above it, and from its boards."""
_INDENT = 16
"""The room for a trunk."""
_BOARD_SIDE = 102
_ROOT_SIDE = 168
_COMMENT_WIDTH = 150
_COMMENT_LINES = 8
_TEXT = 11.5
_LINE = 14
_BRANCH = "#a39a8b"


@dataclass
class Card:
    """A board in a tree, with its words and the branches that are drawn from it."""

    history: History
    overlay: Overlay
    moves: str
    """The moves that lead here, which are written above the board."""
    colours: str
    """The colours of the seat that `status` is about."""
    status: str
    value: str = ""
    comment: str = ""
    is_best: bool = False
    children: list[Card] = field(default_factory=list)
    folded: int = 0
    """How many more branches it has."""


@dataclass(frozen=True)
class _Block:
    """The shapes of a subtree, which is joined to its parent at `stem` on its top edge."""

    width: float
    height: float
    stem: float
    shapes: list[Shape]
    is_best: bool = False


def tree_picture(root: Card, heading: str, note: str, widest: int) -> Picture:
    """Draw a tree, with a heading above it and a note below."""
    tree = _subtree(root, widest - 2 * _MARGIN, is_root=True)
    width = max(tree.width + 2 * _MARGIN, 340)
    above = _lines(heading, width / 2, _MARGIN, width - 2 * _MARGIN, INK)
    top = _MARGIN + len(above) * _LINE + 6
    below = _lines(note, width / 2, top + tree.height + 6, width - 2 * _MARGIN, FAINT_INK)
    height = top + tree.height + len(below) * _LINE + 6 + _MARGIN
    paper = Box(0.5, 0.5, width - 1, height - 1, 10, PAPER, FRAME, 1)
    shapes = [shifted(shape, (width - tree.width) / 2, top) for shape in tree.shapes]
    description = f"A game tree of Isolate from {root.history.position}"
    return Picture(width, height, [paper, *above, *shapes, *below], description)


def _subtree(card: Card, room: float, is_root: bool = False) -> _Block:
    own = _card(card, is_root)
    has_forks = len(card.children) + bool(card.folded) > 1
    blocks = [_subtree(child, room - _INDENT * has_forks) for child in card.children]
    if card.folded:
        blocks.append(_folded(card.folded))
    return _joined(own, _rows(blocks, room - _INDENT)) if blocks else own


def _rows(blocks: Sequence[_Block], room: float) -> list[list[_Block]]:
    rows: list[list[_Block]] = []
    for block in blocks:
        if not rows or sum(other.width + _GAP for other in rows[-1]) + block.width > room:
            rows.append([])
        rows[-1].append(block)
    return rows


def _joined(parent: _Block, rows: list[list[_Block]]) -> _Block:
    """Hang rows of subtrees beneath their parent, which stands over the middle of the first."""
    first_bar = parent.height + _DROP
    bar = first_bar
    placed: list[tuple[_Block, float, float]] = []
    """Each subtree, with its left edge and the height of its row's bar."""
    for row in rows:
        left: float = _INDENT if len(rows) > 1 else 0
        for block in row:
            placed.append((block, left, bar))
            left += block.width + _GAP
        bar += max(block.height for block in row) + 2 * _DROP + _GAP
    stems = [left + block.stem for block, left, _ in placed[: len(rows[0])]]
    stem = (stems[0] + stems[-1]) / 2
    shapes = [shifted(shape, stem - parent.stem, 0) for shape in parent.shapes]
    for block, left, bar in sorted(placed, key=lambda place: place[0].is_best):
        trunk = [(2, first_bar), (2, bar)] if bar > first_bar else []
        end = left + block.stem
        way = [(stem, parent.height), (stem, first_bar), *trunk, (end, bar), (end, bar + _DROP)]
        shapes += _branch(way, block.is_best)
        shapes += (shifted(shape, left, bar + _DROP) for shape in block.shapes)
    overhang = max(0, parent.stem - stem)
    right = max(stem - parent.stem + parent.width, *(x + block.width for block, x, _ in placed))
    height = max(y + _DROP + block.height for block, _, y in placed)
    shapes = [shifted(shape, overhang, 0) for shape in shapes]
    return _Block(right + overhang, height, stem + overhang, shapes, parent.is_best)


def _branch(way: Sequence[Point], is_best: bool) -> Iterator[Shape]:
    """Draw a line through some points, each of which is level with the last or beneath it."""
    half, colour = (1.6, POINTER) if is_best else (0.6, _BRANCH)
    for (x, y), (to_x, to_y) in pairwise(way):
        width, height = abs(to_x - x) + 2 * half, to_y - y + 2 * half
        yield Box(min(x, to_x) - half, y - half, width, height, half, colour)


def _card(card: Card, is_root: bool) -> _Block:
    """Draw the moves, the board, who is to move with the value, and then any comment."""
    board = BoardShapes(card.history, replace(card.overlay, coordinates=is_root))
    across, down = board.geometry.extent
    zoom = max((_ROOT_SIDE if is_root else _BOARD_SIDE) / max(across, down), 0.3)
    across, down = across * zoom, down * zoom
    width = max(across + (30 if is_root else 8), _COMMENT_WIDTH if card.comment else 110)
    middle = width / 2
    ink = POINTER if card.is_best else INK
    moves = [replace(line, bold=True) for line in _lines(card.moves, middle, 0, width - 8, ink)]
    top: float = len(moves) * _LINE + 6
    left = middle - across / 2
    shapes: list[Shape] = [*moves]
    if card.is_best:
        shapes.append(Box(left - 4, top - 4, across + 8, down + 8, 6, POINTER))
    shapes += (shifted(zoomed(shape, zoom), left, top) for shape in board.shapes())
    top += down + (15 if is_root else 5)
    shapes += _status(card, middle, top)
    top += _LINE + 2
    comment = _lines(card.comment, middle, top, width, FAINT_INK)
    return _Block(width, top + len(comment) * _LINE + 3, middle, shapes + comment, card.is_best)


def _status(card: Card, middle: float, top: float) -> Iterator[Shape]:
    """Draw on one line a seat's tiles, what it does here, and the value on a tag."""
    words_width = text_width(card.status, 10.5)
    tag_width = text_width(card.value, _TEXT) + 10 if card.value else 0
    x = middle - (13 * len(card.colours) + 2 + words_width + 4 + tag_width) / 2
    for colour in card.colours:
        yield Tile(x, top + 1, 13, colour)
        x += 13
    yield Text(x + 2, top + 11.5, card.status, 10.5, FAINT_INK)
    if card.value:
        x += words_width + 6
        yield Box(x, top, tag_width, 15, 7.5, POINTER if card.is_best else INK)
        yield Text(x + tag_width / 2, top + 11.5, card.value, _TEXT, PAPER, "middle", bold=True)


def _folded(count: int) -> _Block:
    words = f"{count} more"
    width = text_width(words, _TEXT) + 16
    tag = Box(0, 1, width, 20, 10, PAPER, _BRANCH, 1)
    return _Block(width, 22, width / 2, [tag, Text(width / 2, 15, words, _TEXT, INK, "middle")])


def _lines(words: str, middle: float, top: float, width: float, ink: str) -> list[Text]:
    return [
        Text(middle, top + number * _LINE - 1, line, _TEXT, ink, "middle")
        for number, line in enumerate(wrapped(words, width, _TEXT, _COMMENT_LINES), 1)
    ]

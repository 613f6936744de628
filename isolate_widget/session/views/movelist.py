"""A game's moves in the order in which they are read: each variation after the move it replaces."""

import itertools
from collections.abc import Callable, Iterator

from ...game.snapshot import Snapshot
from ...game.tree import Node
from ..protocol import MoveListView, MoveView

_PAGE = 100
"""A live list holds three pages of moves, with the cursor's in the middle."""
_MOST_ASIDE = 300

NO_MOVES = MoveListView(first=0, last=0, cursor=0, length=0, canUndo=False, canRedo=False, moves=[])


def move_list(game: Snapshot) -> MoveListView:
    """Only the moves near the cursor, so that a view stays small however large the game is."""
    cursor = game.history.number
    first = max(1, (cursor // _PAGE - 1) * _PAGE + 1)
    last = first + 3 * _PAGE - 1
    nearby = game.tree.back_to(first - 1).cursor
    current, aside = {node.serial for node in nearby.ahead()}, itertools.count()

    def is_listed(node: Node, depth: int) -> bool:
        is_near = node.history.number <= last
        return is_near and (not depth or node.serial in current or next(aside) < _MOST_ASIDE)

    return {
        "first": first,
        "last": last,
        "cursor": cursor,
        "length": game.end.history.number,
        "canUndo": game.history.before is not None,
        "canRedo": game.can_redo,
        "moves": list(_in_reading_order(nearby, is_listed)),
    }


def every_move(root: Node) -> list[MoveView]:
    return list(_in_reading_order(root, lambda *_: True))


def _in_reading_order(root: Node, is_listed: Callable[[Node, int], bool]) -> Iterator[MoveView]:
    """The depth counts the variations that a node is in. What follows an unlisted one is too."""
    waiting = [(root, 0, False)]
    while waiting:
        node, depth, opens = waiting.pop()
        if opens:
            yield _move_view(node, depth, True)
        if node.children and is_listed(main := node.children[0], depth):
            yield _move_view(main, depth, False)
            waiting.append((main, depth, False))
        others = [other for other in node.children[1:] if is_listed(other, depth + 1)]
        waiting += ((other, depth + 1, True) for other in reversed(others))


def _move_view(node: Node, depth: int, opens: bool) -> MoveView:
    effect, end = node.history.effect, node.history.outcome
    text = str(effect.move) if effect else "resigned" if end and end.winner else "draw agreed"
    seat = effect.seat if effect else 3 - end.winner if end and end.winner else 0
    taken = "".join(effect.isolated.values()) if effect else ""
    number, is_noted = node.history.number if effect else 0, any(node.annotation)
    return node.serial, number, text, node.glyph, seat, taken, is_noted, depth, opens

"""The tree of moves with a cursor in it, as an immutable value."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from ..base.errors import NotationError
from ..rules.history import Event, History
from ..rules.move import Moves
from ..rules.position import Position
from ..rules.state import Outcome
from .annotations import Annotation

Tour = list[tuple[Event, bool, Annotation, str, bool] | None]
"""Each node's event, whether redo leads to it, its notes, its glyph and whether a board chose it.

None is a step back.
"""


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Node:
    """A moment of the game, with its notes and all that has been played from it."""

    history: History
    annotation: Annotation = Annotation()  # noqa: RUF009
    glyph: str = ""
    is_automatic: bool = False
    """Whether the board chose this placement for its seat."""
    children: tuple[Node, ...] = ()
    """The main line first, then its variations."""
    onward: int = 0
    """Which child was visited last. Redo leads to it."""
    serial: int = field(default_factory=itertools.count().__next__)
    """Tells this moment from every other, in any game. Changed copies keep it."""

    def with_child(self, index: int, child: Node) -> Node:
        return replace(self, children=(*self.children[:index], child, *self.children[index + 1 :]))

    def ahead(self) -> Iterator[Node]:
        """Give the nodes that redo would replay."""
        node = self
        while node.children:
            node = node.children[node.onward]
            yield node

    def walk(self) -> Iterator[Node]:
        """Give this node and all that follow it, a main line before its variations."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children)

    def main_end(self) -> Node:
        node = self
        while node.children:
            node = node.children[0]
        return node


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Tree:
    """A tree seen from its cursor. A change touches only that, and `back` folds it upwards."""

    cursor: Node
    parent: Tree | None = None
    is_on_main_line: bool = field(init=False)

    def __post_init__(self) -> None:
        above = self.parent
        is_main = not above or (above.is_on_main_line and not above.cursor.onward)
        object.__setattr__(self, "is_on_main_line", is_main)

    @staticmethod
    def starting_at(position: Position) -> Tree:
        return Tree(Node(History.starting_at(position)))

    def path(self, most: int = -1) -> list[Node]:
        """List the nodes to the cursor, or the last so many. Those above may have old children."""
        nodes = [self.cursor]
        tree = self
        while tree.parent and len(nodes) != most:
            tree = tree.parent
            nodes.append(tree.cursor)
        return nodes[::-1]

    def passes(self, serial: int) -> bool:
        """Say whether the node with this serial is on the path to the cursor."""
        return any(node.serial == serial for node in self.path())

    def route(self) -> list[int]:
        """List which child each step from the start to the cursor takes."""
        return [node.onward for node in self.path()[:-1]]

    def back(self) -> Tree:
        """Go one step nearer the start, if there is one."""
        if not self.parent:
            return self
        above = self.parent.cursor
        if above.children[above.onward] is self.cursor:
            return self.parent
        return Tree(above.with_child(above.onward, self.cursor), self.parent.parent)

    def forward(self, index: int | None = None) -> Tree:
        """Go one step on, if there is one: to this child, or else as redo would."""
        node = self.cursor
        if index is not None and index != node.onward:
            return Tree(node.children[index], Tree(replace(node, onward=index), self.parent))
        return Tree(node.children[node.onward], self) if node.children else self

    def at_start(self) -> Tree:
        tree = self
        while tree.parent:
            tree = tree.back()
        return tree

    def back_to(self, number: int) -> Tree:
        """Go back to where this many moves have been played, before any ending declared there."""
        tree = self
        while tree.parent and tree.parent.cursor.history.number >= number:
            tree = tree.back()
        return tree

    def along(self, route: Iterable[int | None]) -> Tree:
        tree = self
        for index in route:
            tree = tree.forward(index)
        return tree

    def after(self, event: Event) -> Tree:
        """Follow the event, adding a node unless it has been played from here before."""
        node = self.cursor
        for index, child in enumerate(node.children):
            if child.history.event == event:
                return self.forward(index)
        children = (*node.children, Node(node.history.after(event)))
        grown = replace(node, children=children, onward=len(node.children))
        return Tree(grown, self.parent).forward()

    def annotated(self, annotation: Annotation, glyph: str | None = None) -> Tree:
        """Put these notes at the cursor, and this glyph if one is given."""
        node = self.cursor
        annotation.check(node.history.position)
        if glyph and not node.history.effect:
            raise NotationError("A glyph is a verdict on a move, and no move has led here.")
        glyph = node.glyph if glyph is None else glyph
        return Tree(replace(node, annotation=annotation, glyph=glyph), self.parent)

    def placing(self) -> Iterator[Node]:
        """Give the placements of the main line."""
        node = self.at_start().cursor
        while node.children and node.history.position.hand:
            node = node.children[0]
            if node.history.effect:
                yield node

    def marked_automatic(self) -> Tree:
        return Tree(replace(self.cursor, is_automatic=True), self.parent)

    def everywhere(self) -> Iterator[Tree]:
        """Put the cursor on each node in turn, a main line before its variations."""
        waiting = [self.at_start()]
        while waiting:
            tree = waiting.pop()
            yield tree
            waiting += map(tree.forward, reversed(range(len(tree.cursor.children))))

    def find(self, serial: int) -> Tree | None:
        """Put the cursor on the node that has this serial, if there is one."""
        if self.cursor.serial == serial:
            return self
        return next((tree for tree in self.everywhere() if tree.cursor.serial == serial), None)

    def placed_like(self, other: Tree) -> Tree:
        """Take the cursor and the current line of a tree that this one has grown from."""
        route = other.route()
        ahead = [other.cursor, *other.cursor.ahead()][:-1]
        end = self.at_start().along([*route, *(node.onward for node in ahead)])
        return end.at_start().along(route)

    def at_main_end(self) -> Tree:
        """Go to the end of the cursor's own main line."""
        tree = self
        while tree.cursor.children:
            tree = tree.forward(0)
        return tree

    def with_main_line_ahead(self) -> Tree:
        return self.at_main_end().at_start().along(self.route())

    def promoted(self) -> Tree:
        """Make the path to the cursor the main line."""
        if self.is_on_main_line:
            return self
        tree = self.at_start()
        for index in self.route():
            others = list(tree.cursor.children)
            node = replace(tree.cursor, children=(others.pop(index), *others), onward=0)
            tree = Tree(node, tree.parent).forward()
        return tree

    def up_to_cursor(self) -> Tree:
        """Keep only the moves that lead to the cursor, with no glyphs and only its own notes."""
        *earlier, here = self.path()
        node = Node(here.history, here.annotation, serial=here.serial)
        for above in reversed(earlier):
            node = Node(above.history, children=(node,), serial=above.serial)
        return Tree(node).at_main_end()

    def pruned(self) -> Tree:
        """Delete the cursor's node and all that follows it, and go one step back."""
        if not self.parent:
            return self
        above = self.parent.cursor
        children = above.children[: above.onward] + above.children[above.onward + 1 :]
        return Tree(replace(above, children=children, onward=0), self.parent.parent)

    def tour(self) -> Tour:
        """List every step into a node and back out of it, which describes the whole tree."""
        tour: Tour = []
        root = self.at_start().cursor
        stack = [(root, enumerate(root.children))]
        while stack:
            node, branches = stack[-1]
            if branch := next(branches, None):
                index, child = branch
                is_onward = index == node.onward
                notes = (child.annotation, child.glyph, child.is_automatic)
                tour.append((child.history.event, is_onward, *notes))
                stack.append((child, enumerate(child.children)))
            else:
                tour.append(None)
                stack.pop()
        return tour

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle a flat tour of the tree, since a long game is deeper than Python's stack."""
        root, *later = self.path()
        return _retrace, (root.history.position, root.annotation, self.tour(), len(later) + 1)


def _retrace(start: Position, notes: Annotation, tour: Tour, depth: int) -> Tree:
    """Make a pickled tree again. Stored pickles name this function, so it stays here."""
    tree = Tree.starting_at(start).annotated(notes)
    chosen = [0]
    for step in tour:
        if step is None:
            tree = Tree(replace(tree.cursor, onward=chosen.pop()), tree.parent).back()
            continue
        event, is_onward, annotation = step[:3]  # Older pickles stop here, or after the glyph.
        if is_onward:
            chosen[-1] = len(tree.cursor.children)
        chosen.append(0)
        tree = tree.after(event).annotated(annotation, *step[3:4])
        if any(step[4:]):
            tree = tree.marked_automatic()
    return tree.along([None] * (depth - 1))


class GameNode:
    """A place in a game, on any of its lines, as it was when the walk began."""

    __slots__ = ("_node",)

    def __init__(self, node: Node) -> None:
        self._node = node

    @property
    def moves(self) -> Moves:
        """The moves from the start to here."""
        return self._node.history.moves

    @property
    def position(self) -> Position:
        return self._node.history.position

    @property
    def outcome(self) -> Outcome | None:
        return self._node.history.outcome

    @property
    def annotation(self) -> Annotation:
        return self._node.annotation

    @property
    def glyph(self) -> str:
        """The verdict on the move that led here, such as "!?"."""
        return self._node.glyph

    def __repr__(self) -> str:
        return f"<GameNode: {self.moves or 'the start'}>"

"""The tree of moves, and a cursor in it."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..rules.colours import in_order
from ..rules.errors import IllegalMoveError, NotationError
from ..rules.move import Move, cells_of
from ..rules.position import Effect, Position, repetition_key, state_of
from ..rules.refusals import game_over, off_the_board
from ..rules.state import Outcome
from .annotations import Annotation

Event = Move | Outcome
"""What leads from one node to the next: a move, or an ending that the players declare."""

REPETITIONS = 3
_NO_NOTES = Annotation()
_MAX_POINTERS = 500

Tour = list[tuple[Event, bool, Annotation] | None]


@dataclass(eq=False, repr=False, slots=True)
class Node:
    """A moment of the game."""

    position: Position
    piles: tuple[str, ...]
    outcome: Outcome | None
    effect: Effect | None = None
    """The move that led here. The start and a declared ending have none."""
    parent: Node | None = None
    number: int = 0
    """How many moves led here."""
    children: dict[Event, Node] = field(default_factory=dict)
    """The main line first, then its variations."""
    onward: Node | None = None
    """The child visited last, to which redo leads."""
    annotation: Annotation = _NO_NOTES
    serial: int = field(default_factory=itertools.count().__next__)
    """Tells this node from every other, in any game."""

    def ancestry(self) -> list[Node]:
        """The nodes from the start to this one."""
        nodes = [self]
        while nodes[-1].parent:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def line_ahead(self) -> Iterator[Node]:
        node = self.onward
        while node:
            yield node
            node = node.onward


class Tree:
    def __init__(self, start: Position) -> None:
        self.path = [Node(start, ("",) * len(start.seats), start.outcome)]
        """The nodes from the start to the cursor."""
        self.edits = 0
        """Counts the changes that need not move the cursor."""
        self.is_playing_on = False
        """Whether the cursor came here by a move being played, and not by looking around."""
        self._seen = Counter([repetition_key(start)])

    @property
    def root(self) -> Node:
        return self.path[0]

    @property
    def cursor(self) -> Node:
        return self.path[-1]

    def line(self) -> list[Node]:
        """The path, and all that redo would replay."""
        return [*self.path, *self.cursor.line_ahead()]

    def times_seen(self, position: Position) -> int:
        """How often the position has come up on the path."""
        return self._seen[repetition_key(position)]

    def advance(self, event: Event) -> None:
        """Follow the event, adding a node unless it has been played from here before."""
        node = self.cursor
        if node.outcome:
            raise IllegalMoveError(game_over(node.outcome))
        if event not in node.children:
            node.children[event] = self._grow(node, event)
        node.onward = node.children[event]
        self.forward()
        self.is_playing_on = True

    def follow(self, line: list[Node]) -> None:
        """Make this line, which starts at the root, the current one, and go to its start."""
        while self.back():
            pass
        for node, onward in itertools.pairwise(line):
            node.onward = onward

    def advance_all(self, events: list[Event]) -> None:
        """Follow all the events, or leave the tree as it was."""
        trail: list[tuple[Node, Node | None, int]] = []
        depth, was_playing_on = len(self.path), self.is_playing_on
        try:
            for event in events:
                trail.append((self.cursor, self.cursor.onward, len(self.cursor.children)))
                self.advance(event)
        except BaseException as error:
            while len(self.path) > depth:
                self.back()
            self.is_playing_on = was_playing_on
            for node, onward, branches in trail:
                node.onward = onward
                if len(node.children) > branches:
                    node.children.popitem()
            if isinstance(error, IllegalMoveError) and len(events) > 1:
                culprit = f"Move {len(trail)} of {len(events)}, {events[len(trail) - 1]}"
                raise IllegalMoveError(f"{culprit}: {error} None was played.") from None
            raise

    def annotate(self, annotation: Annotation) -> None:
        ends = cells_of(annotation.arrows)
        if len(annotation.arrows) + len(annotation.marks) > _MAX_POINTERS:
            raise NotationError(f"A position has at most {_MAX_POINTERS} arrows and marks.")
        for cell in [*ends, *annotation.marks]:
            if reason := off_the_board(state_of(self.cursor.position), cell):
                raise NotationError(reason)
        self.cursor.annotation = annotation
        self.edits += 1

    def promote(self) -> None:
        """Make the path to the cursor the main line."""
        for node, chosen in itertools.pairwise(self.path):
            node.children = dict(sorted(node.children.items(), key=lambda b: b[1] is not chosen))
        self.edits += 1

    def prune(self) -> bool:
        """Delete the cursor's node with all that follows it, and step back."""
        doomed = self.cursor
        if not self.back():
            return False
        node = self.cursor
        node.children = {
            event: child for event, child in node.children.items() if child is not doomed
        }
        node.onward = next(iter(node.children.values()), None)
        return True

    def forward(self) -> bool:
        node = self.cursor.onward
        if node:
            self.is_playing_on = False
            self.path.append(node)
            self._seen[repetition_key(node.position)] += 1
        return node is not None

    def back(self) -> bool:
        if len(self.path) == 1:
            return False
        self.is_playing_on = False
        self._seen[repetition_key(self.path.pop().position)] -= 1
        return True

    def _grow(self, parent: Node, event: Event) -> Node:
        if isinstance(event, Outcome):
            return Node(parent.position, parent.piles, event, None, parent, parent.number)
        effect = parent.position.preview(event)
        outcome = effect.position.outcome
        if not outcome and self.times_seen(effect.position) + 1 >= REPETITIONS:
            outcome = Outcome(None, "repetition")
        piles = tuple(
            in_order([*pile, *effect.isolated.values()]) if seat == effect.seat else pile
            for seat, pile in enumerate(parent.piles, 1)
        )
        return Node(effect.position, piles, outcome, effect, parent, parent.number + 1)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle a flat tour of the tree, since a long game is deeper than Python's stack."""
        tour: Tour = []
        stack = [(self.root, iter(self.root.children.items()))]
        while stack:
            node, branches = stack[-1]
            if branch := next(branches, None):
                event, child = branch
                tour.append((event, child is node.onward, child.annotation))
                stack.append((child, iter(child.children.items())))
            else:
                tour.append(None)
                stack.pop()
        return _retrace, (self.root.position, self.root.annotation, tour, len(self.path))


def _retrace(start: Position, notes: Annotation, tour: Tour, depth: int) -> Tree:
    tree = Tree(start)
    tree.root.annotation, chosen = notes, []
    for step in tour:
        if step is None:
            tree.back()
            continue
        event, is_onward, annotation = step
        tree.advance(event)
        tree.cursor.annotation = annotation
        if is_onward:
            chosen.append((tree.path[-2], tree.cursor))
    tree.is_playing_on = False
    for node, onward in chosen:
        node.onward = onward
    while len(tree.path) < depth:
        tree.forward()
    return tree

"""What `Game.walk` gives."""

from __future__ import annotations

from ..rules.move import Moves
from ..rules.position import Position
from ..rules.state import Outcome
from .annotations import Annotation
from .tree import Node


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

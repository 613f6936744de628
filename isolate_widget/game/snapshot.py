"""All of a game at one instant. It never changes, so it is read with no lock."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

from ..base.arguments import whole_number
from ..base.errors import IllegalMoveError, IsolateError
from ..rules.cells import Cell
from ..rules.history import Event, History
from ..rules.move import Move, Moves
from ..rules.notation.lines import TextLine
from ..rules.notation.movers import check_titles
from ..rules.position import Position, state_of
from ..rules.state import Outcome
from .annotations import Annotation, checked_text
from .names import Computer, NamesLike, default_name, read_names, with_computers
from .records import writing
from .tree import Node, Tree

new_serial = itertools.count().__next__

Item = TypeVar("Item")
Titles = dict[int, Sequence[TextLine]]
"""The titles in some texts of moves, by how many moves came before them."""
Use = Literal["playing", "studying", "replaying"]
"""A game is studied if it was opened or its main line was chosen.

One whose ending was taken back is replayed.
"""


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Snapshot:
    """A game's state. A method named like a change gives a changed copy, or else this one."""

    tree: Tree
    start: Position
    given_names: tuple[str, ...]
    tags: Mapping[str, str]
    use: Use = "playing"
    computers: Mapping[int, Computer] = field(default_factory=dict)
    is_playing_on: bool = False
    """Whether the cursor came here by a move being played, and not by looking around."""
    serial: int = field(default_factory=new_serial)
    """The same for every snapshot of one game."""
    chosen: int | None = None
    """How many moves of the main line were chosen by promoting it, if it was."""
    reached: Tree | None = None
    """The place that play has reached, however far the cursor has strayed from it."""
    taken_back_to: int | None = None
    """The serial of a node whose sequel was taken back by agreement, so that redo stops there."""
    draft: Position | None = None
    """What a person has painted in the editor, while the game waits behind it."""

    @staticmethod
    def starting_at(start: Position, names: NamesLike | None = None) -> Snapshot:
        return Snapshot(Tree.starting_at(start), start, read_names(names, len(start.seats)), {})

    @property
    def node(self) -> Node:
        """The one at the cursor."""
        return self.tree.cursor

    @property
    def history(self) -> History:
        return self.tree.cursor.history

    @property
    def names(self) -> dict[int, str]:
        return {seat: name or default_name(seat) for seat, name in enumerate(self.given_names, 1)}

    @property
    def variations(self) -> Moves:
        return Moves(n.history.effect.move for n in self.node.children if n.history.effect)

    @property
    def is_on_main_line(self) -> bool:
        return self.tree.is_on_main_line

    @property
    def end(self) -> Node:
        """Where the current line ends."""
        return [self.node, *self.ahead()][-1]

    @property
    def is_over(self) -> bool:
        """Whether the current line has an ending, wherever the cursor is on it."""
        return self.end.history.outcome is not None

    @property
    def is_blank(self) -> bool:
        """Whether it has neither a move nor a note."""
        return not (self.tree.parent or self.node.children or any(self.node.annotation))

    @property
    def has_commentary(self) -> bool:
        """Whether there is a note, a glyph or a variation anywhere in it."""
        nodes = self.tree.at_start().cursor.walk()
        return any(any(node.annotation) or node.glyph or node.children[1:] for node in nodes)

    @property
    def can_redo(self) -> bool:
        return bool(self.node.children) and self.node.serial != self.taken_back_to

    @property
    def is_looking_back(self) -> bool:
        return self.can_redo and not self.is_playing_on

    def ahead(self) -> Iterator[Node]:
        """Give the nodes that redo would replay."""
        node = self.node
        while node.children and node.serial != self.taken_back_to:
            node = node.children[node.onward]
            yield node

    def path(self, most: int = -1) -> list[Node]:
        return self.tree.path(most)

    def line(self) -> list[Node]:
        """List the nodes of the current line: those to the cursor, and those that redo replays."""
        return [*self.tree.path(), *self.ahead()]

    def contents(self) -> tuple[list[Event | None], list[object]]:
        """Give all but the cursor, to compare: first the moves of every line, and then the rest."""
        tour = self.tree.tour()
        notes = [self.path()[0].annotation, *(step and step[2:] for step in tour)]
        events = [step and step[0] for step in tour]
        return events, [notes, self.given_names, self.tags, self.computers]

    def record(self) -> str:
        return writing.write(self.tree, self.given_names, self.tags)

    def played(self, *events: Event, titles: Titles | None = None) -> Snapshot:
        """Play all the events or none. Titles must agree about who is to move."""
        tree = self.tree
        for number, event in enumerate(events, 1):
            if titles and (above := titles.get(number - 1)):
                check_titles(above, state_of(tree.cursor.history.position))
            try:
                tree = tree.after(event)
            except IllegalMoveError as error:
                if len(events) == 1:
                    raise
                culprit = f"Move {number} of {len(events)}, {event}"
                raise IllegalMoveError(f"{culprit}: {error} None was played.") from None
        return self._playing_at(tree) if events else self

    def playing_on(self) -> Snapshot:
        """Let play go on from the cursor, wherever it is."""
        return self._playing_at(self.tree)

    def _playing_at(self, tree: Tree) -> Snapshot:
        stop = self._stop_beyond(tree)
        return replace(self, tree=tree, is_playing_on=True, reached=tree, taken_back_to=stop)

    def _stop_beyond(self, tree: Tree) -> int | None:
        """Give the node at which redo stops, unless the game has now gone on past it."""
        stop = self.taken_back_to
        has_passed = stop is not None and tree.parent and tree.parent.passes(stop)
        return None if has_passed else stop

    def cut_short(self) -> Snapshot:
        """End the current line at the cursor and play on there. What followed stays in the tree."""
        return replace(self.playing_on(), taken_back_to=self.node.serial)

    def played_on_a_board(self, event: Event) -> Snapshot:
        """Play a move or an ending. In a game that is being played, its line becomes main."""
        after = self.played(event)
        if not self._gives_way_to(after):
            return after
        tree = after.tree.promoted()
        if self.chosen is None:
            return replace(after, tree=tree, use="playing")
        return replace(after, tree=tree, chosen=min(self.chosen, self.history.number))

    def _gives_way_to(self, after: Snapshot) -> bool:
        """Say whether the main line is to go through a move that was made here on a board.

        A finished game keeps its result until a line that replays its ending has one too.
        A studied one keeps the moves that it came with, or that were chosen.
        """
        main_end = (self.tree if self.is_on_main_line else self.tree.at_start()).cursor.main_end()
        if main_end.history.outcome:
            return self.use == "replaying" and after.history.outcome is not None
        if self.use != "studying":
            return True
        is_past_the_choice = self.chosen is not None and self.history.number >= self.chosen
        return self.is_on_main_line and (is_past_the_choice or not self.can_redo)

    def with_line(
        self, moves: list[Move], titles: Titles, at: int | None, comment: str
    ) -> Snapshot:
        """Add a variation after so many moves. The cursor and the current line stay."""
        at = self.history.number if at is None else at
        fork = self.at(at).tree.back_to(at)
        tree = replace(self, tree=fork).played(*moves, titles=titles).tree
        if comment:
            tree = tree.annotated(tree.cursor.annotation._replace(comment=comment))
        return replace(self, tree=tree.placed_like(self.tree))

    def taken_back(self, steps: int) -> Snapshot:
        """Step back, as a player does who may mean to move again."""
        back = self.stepped(-steps)
        is_own_ending = self.use == "playing" and self.history.outcome and self.is_on_main_line
        return replace(back, use="replaying") if is_own_ending else back

    def resignation(self, seat: int) -> Outcome:
        """Make the ending in which this seat gives up."""
        if len(self.given_names) != 2:
            raise IllegalMoveError("Only one of two players can resign; more can agree a draw.")
        return Outcome(3 - whole_number(seat, "The seat that resigns", least=1, most=2), "resigned")

    def stepped(self, steps: int) -> Snapshot:
        """Go so many nodes along the current line, or back if negative, as far as it goes."""
        tree = self.tree
        for _ in range(abs(steps)):
            if steps < 0:
                tree = tree.back()
            elif tree.cursor.serial != self.taken_back_to:
                tree = tree.forward()
        return self._looking_at(tree)

    def at(self, number: int) -> Snapshot:
        """Go to after this many moves of the current line, and any ending declared there."""
        numbers = [node.history.number for node in self.line()]
        number = whole_number(number, "The move to go to", most=numbers[-1])
        return self.stepped(sum(other <= number for other in numbers) - len(self.path()))

    def visiting(self, node: int) -> Snapshot:
        """Go to the node that has this serial, from where redo follows that node's own line."""
        return self._looking_at(self._found(node).with_main_line_ahead())

    def _found(self, node: int) -> Tree:
        if not (tree := self.tree.find(node)):
            raise IsolateError("That move is no longer in the game.")
        return tree

    def pruned(self) -> Snapshot:
        """Delete the cursor's node and all after it. Play that had passed it is set back."""
        after = self._looking_at(self.tree.pruned())
        if after is not self and self.reached and self.reached.passes(self.node.serial):
            return replace(after, reached=after.tree)
        return after

    def _looking_at(self, tree: Tree) -> Snapshot:
        if tree is self.tree:
            return self
        # Whoever returns to the game's own ending has given up replaying it.
        is_back = self.use == "replaying" and tree.cursor.history.outcome
        return replace(self, tree=tree, is_playing_on=False, use="playing" if is_back else self.use)

    def promoted(self) -> Snapshot:
        """Choose the cursor's line as the main one, which no move on a board then replaces."""
        if self.is_on_main_line:
            return self
        tree = self.tree.promoted()
        return replace(
            self,
            tree=tree,
            use="studying",
            chosen=tree.cursor.main_end().history.number,
            reached=tree if self.is_playing_on else self._end_of_play(tree),
            taken_back_to=self._stop_beyond(tree),
        )

    def _end_of_play(self, tree: Tree) -> Tree:
        """Follow a cursor's own main line, as far as it has not been taken back."""
        while tree.cursor.children and tree.cursor.serial != self.taken_back_to:
            tree = tree.forward(0)
        return tree

    def annotated(self, annotation: Annotation, glyph: str | None = None) -> Snapshot:
        return replace(self, tree=self.tree.annotated(annotation, glyph))

    def annotated_at(self, node: int, change: Callable[[Snapshot], Snapshot]) -> Snapshot:
        """Change the notes on the node that has this serial, wherever the cursor is."""
        tree = change(replace(self, tree=self._found(node))).tree
        is_here = node == self.node.serial
        return replace(self, tree=tree if is_here else tree.placed_like(self.tree))

    def commented(self, text: str) -> Snapshot:
        return self.annotated(
            self.node.annotation._replace(comment=checked_text(text, "A comment"))
        )

    def pointing_at(self, target: Move | Cell) -> Snapshot:
        """Add an arrow or a mark, or take it away if it is there already."""
        comment, arrows, marks = self.node.annotation
        if isinstance(target, Move):
            return self.annotated(Annotation(comment, Moves(_toggled(arrows, target)), marks))
        return self.annotated(Annotation(comment, arrows, _toggled(marks, target)))

    def seated(self, computers: Mapping[int, Computer]) -> Snapshot:
        """Seat these computers, which name their seats unless the game is over."""
        named = with_computers(self.given_names, computers, self.computers)
        names = self.given_names if self.is_over and not self.is_blank else named
        return replace(self, computers=computers, given_names=names)

    def renamed(self, names: NamesLike) -> Snapshot:
        given = read_names(names, len(self.given_names))
        return replace(self, given_names=with_computers(given, self.computers, ()))


def _toggled(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    return tuple(other for other in items if other != item) if item in items else (*items, item)

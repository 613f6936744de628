"""The goal that is answered by picking cells."""

from dataclasses import dataclass

from ...base.words import counted, listing
from ...rules.cells import Cell
from ...rules.colours import COLOUR_NAMES, in_order, named
from ...rules.position import Position, state_of
from ...rules.refusals import off_the_board
from ..judging.attempt import Attempt
from .goal import MET, Answer, Goal, Hint, Ruling

_MOST_REASONS = 3


@dataclass(frozen=True, repr=False)
class Cells(Goal):
    cells: frozenset[Cell]
    is_question, task = True, "pick the right cells"

    def judge(self, play: Attempt, is_last: bool) -> Ruling:
        return Ruling(False, "This step is answered with cells, not with a move.")

    def judge_answer(self, position: Position, picked: frozenset[Cell]) -> Ruling:
        if wrong := sorted(picked - self.cells):
            told, rest = wrong[:_MOST_REASONS], wrong[_MOST_REASONS:]
            reasons = [
                off_the_board(state_of(position), cell)
                or f"{cell} is not right: {self._why_not(position, cell)}."
                for cell in told
            ]
            more = [f"Look again at {listing(rest)} too."] if rest else []
            return Ruling(False, " ".join([*reasons, *more]))
        if missing := len(self.cells - picked):
            return Ruling(
                False, f"{'Right so far. ' * bool(picked)}Find {counted(missing, 'more cell')}."
            )
        return MET

    def _why_not(self, position: Position, cell: Cell) -> str:
        """What the right cells have in common that this one lacks."""
        tiles, right = position.tiles, self.cells
        beside = [other for other in cell.neighbours if other in tiles]
        touching = {
            other for other in position.cells if not tiles.keys().isdisjoint(other.neighbours)
        }
        if cell not in tiles:
            if right and right <= tiles.keys():
                return "it has no tile"
            if right and right <= touching and not beside:
                return "it shares no side with a tile"
            return "this empty cell is not one that the question asks for"
        if right and right.isdisjoint(tiles):
            return "it already has a tile"
        if right == tiles.keys() - touching:
            return f"it shares a side with {listing(sorted(beside))}, so it is not isolated"
        for row in position.rows():
            if right == {row[0], row[-1]}:
                return (
                    "it is in the middle of the row"
                    if cell in row
                    else "it is not in the right row"
                )
            if right == set(row[1:-1]) != set():
                return (
                    "it is at the end of the row" if cell in row else "it is not in the right row"
                )
        # One tile that is alone in its colour is more often chance than the point.
        colours = in_order({tiles[other] for other in right if other in tiles})
        if len(right) > 1 and right == {other for other in tiles if tiles[other] in colours}:
            return f"it is {COLOUR_NAMES[tiles[cell]]}, not {named(colours, 'or')}"
        counts = {other: sum(n in tiles for n in other.neighbours) for other in tiles}
        for wanted in range(1, 5):
            if right and right == {other for other in tiles if counts[other] == wanted}:
                return f"it has {counted(len(beside), 'neighbour')}"
        return f"this {COLOUR_NAMES[tiles[cell]]} tile is not one that the question asks for"

    def hints(self) -> list[Hint]:
        examples = [Hint(f"{cell} is one of them.", cell) for cell in sorted(self.cells)[:1]]
        return [Hint(f"The answer is {counted(len(self.cells), 'cell')}."), *examples]

    def answer(self) -> Answer:
        return Answer(listing(sorted(self.cells)) or "none", marks=sorted(self.cells))

    def __repr__(self) -> str:
        return f"cells('{' '.join(sorted(self.cells))}')"

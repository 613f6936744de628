"""The goals that need no engine. The package's functions make them, and say what each means."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...base.words import counted, listing
from ...drawing.captions import tiles_in_words
from ...rules.cells import Cell
from ...rules.colours import COLOUR_NAMES, in_order, named
from ...rules.move import Move, Moves
from ...rules.position import Position, state_of
from ...rules.refusals import off_the_board
from ..judging.attempt import Attempt
from .goal import MET, OPEN, Goal, Hint, ModelAnswer, Ruling

_MOST_REASONS = 3
"""How many wrong cells get a reason each."""
_FORFEIT = Ruling(False, "You isolated enough tiles, but your opponent won.", is_forfeit=True)


@dataclass(frozen=True, repr=False)
class AnyMove(Goal):
    task = "make a move"
    role = "formality"

    def judge(self, attempt: Attempt, is_last: bool) -> Ruling:
        return MET

    def __repr__(self) -> str:
        return "any_move()"


def _difference(move: Move, wanted: Sequence[Move]) -> str:
    """Say how a move differs from those that are wanted, without giving one away."""
    if move.colour and any(other.colour and other.target == move.target for other in wanted):
        return f"{move.target} is the right cell, but not for {COLOUR_NAMES[move.colour]}."
    if move.colour:
        return f"That is legal, but the tile is wanted on another cell than {move.target}."
    if not move.origin:
        return "A pass is not the move that this step asks for."
    pushes = [other for other in wanted if other.origin == move.origin]
    if not pushes:
        return f"That is legal, but {move.origin} is not the tile to push."
    distances = [other.distance or 0 for other in pushes if other.direction == move.direction]
    if not distances:
        return f"{move.origin} is the right tile, but {move.direction} is the wrong way."
    fault = "stops too soon" if max(distances) > (move.distance or 0) else "goes too far"
    return f"That is the right push, but it {fault}."


@dataclass(frozen=True, repr=False)
class OneOf(Goal):
    moves: Moves
    task = "make the move in question"

    @property
    def named_moves(self) -> Moves:
        return self.moves

    def judge(self, attempt: Attempt, is_last: bool) -> Ruling:
        if any(effect.move in self.moves for effect in attempt.own):
            return MET
        return Ruling(False, _difference(attempt.own[-1].move, self.moves)) if is_last else OPEN

    def __repr__(self) -> str:
        return f"one_of('{self.moves}')"


@dataclass(frozen=True, repr=False)
class InOrder(Goal):
    moves: Moves
    task = "make the moves in question"

    @property
    def named_moves(self) -> Moves:
        return self.moves

    def judge(self, attempt: Attempt, is_last: bool) -> Ruling:
        for effect, wanted in zip(attempt.own, self.moves, strict=False):
            if effect.move != wanted:
                return Ruling(False, _difference(effect.move, [wanted]))
        if len(attempt.own) >= len(self.moves):
            return MET
        return Ruling(False, "That was your last move, and more were needed.") if is_last else OPEN

    def __repr__(self) -> str:
        return f"in_order('{self.moves}')"


@dataclass(frozen=True, repr=False)
class Isolate(Goal):
    count: int
    colours: str
    exactly: bool
    counts_tiles = True

    @property
    def task(self) -> str:
        return f"isolate {self._wanted}"

    @property
    def _wanted(self) -> str:
        tiles = counted(self.count, f"{named(self.colours, 'or')} tile".strip())
        return f"exactly {tiles}" if self.exactly else tiles

    def judge(self, attempt: Attempt, is_last: bool) -> Ruling:
        taken = sum(not self.colours or colour in self.colours for colour in attempt.taken)
        if taken == self.count or (taken > self.count and not self.exactly):
            # A goal that names a colour may ask for the very tile that loses.
            return _FORFEIT if attempt.is_lost and not self.colours else MET
        if taken < self.count and not is_last:
            return OPEN
        did = tiles_in_words(attempt.just_taken) or "no tile"
        if len(attempt.taken) > len(attempt.just_taken):
            did += f". So far you have isolated {tiles_in_words(attempt.taken)}"
        return Ruling(False, f"That isolated {did}. The goal is {self._wanted}.")

    def __repr__(self) -> str:
        colour = f", colour='{self.colours}'" if self.colours else ""
        exactly = ", exactly=True" if self.exactly else ""
        return f"isolate({self.count}{colour}{exactly})"


@dataclass(frozen=True, repr=False)
class Spare(Goal):
    colours: str
    role = "restraint"
    counts_tiles = True

    @property
    def task(self) -> str:
        return f"isolate no {named(self.colours, 'or')} tile"

    def judge(self, attempt: Attempt, is_last: bool) -> Ruling:
        for who, taken in (("That", attempt.just_taken), ("An earlier move", attempt.taken)):
            lost = [colour for colour in self.colours if colour in taken]
            if lost:
                return Ruling(
                    False, f"{who} isolated {named(lost)}, which had to stay on the board."
                )
        return MET if is_last else OPEN

    def __repr__(self) -> str:
        return f"spare('{self.colours}')"


@dataclass(frozen=True, repr=False)
class Draw(Goal):
    task = "draw the game"

    def judge(self, attempt: Attempt, is_last: bool) -> Ruling:
        if attempt.outcome and not attempt.outcome.winner:
            return MET
        if not is_last:
            return OPEN
        if attempt.outcome and attempt.outcome.winner:
            winner = attempt.voice.who(attempt.outcome.winner)
            result = f"{winner} won, so you lost" if attempt.is_lost else "you won it"
            return Ruling(False, f"That did not draw the game: {result}.")
        if attempt.just_taken:
            return Ruling(False, "That did not draw: isolating a tile starts the count again.")
        return Ruling(False, "That did not draw: the game can go on.")

    def __repr__(self) -> str:
        return "draw()"


@dataclass(frozen=True, repr=False)
class PickCells(Goal):
    cells: frozenset[Cell]
    is_question = True
    task = "pick the right cells"

    def judge(self, attempt: Attempt, is_last: bool) -> Ruling:
        return Ruling(False, "This step is answered with cells, not with a move.")

    def judge_answer(self, position: Position, picked: frozenset[Cell]) -> Ruling:
        if wrong := sorted(picked - self.cells):
            reasons = [
                off_the_board(state_of(position), cell)
                or f"{cell} is not right: {self._why_not(position, cell)}."
                for cell in wrong[:_MOST_REASONS]
            ]
            if rest := wrong[_MOST_REASONS:]:
                reasons.append(f"Look again at {listing(rest)} too.")
            return Ruling(False, " ".join(reasons))
        if missing := self.cells - picked:
            find = f"Find {counted(len(missing), 'more cell')}."
            return Ruling(False, f"Right so far. {find}" if picked else find)
        return MET

    def _why_not(self, position: Position, cell: Cell) -> str:
        """Say what the right cells have in common that this one lacks."""
        tiles = position.tiles
        right = self.cells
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
            ends = {row[0], row[-1]}
            if right and right in (ends, set(row) - ends):
                if cell not in row:
                    return "it is not in the right row"
                place = "at the end" if cell in ends else "in the middle"
                return f"it is {place} of the row"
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

    def answer(self) -> ModelAnswer:
        return ModelAnswer(listing(sorted(self.cells)) or "none", marks=sorted(self.cells))

    def __repr__(self) -> str:
        return f"cells('{' '.join(sorted(self.cells))}')"

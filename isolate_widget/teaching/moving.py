"""Goals that can be judged from the moves alone."""

from dataclasses import dataclass

from ..drawing.captions import tiles_in_words
from ..rules.cells import Cell
from ..rules.colours import named
from ..rules.move import Moves
from ..rules.words import counted, listing
from .conditions import MET, NOT_IT, OPEN, Goal, Ruling
from .play import Play


@dataclass(frozen=True, repr=False)
class AnyMove(Goal):
    def judge(self, play: Play, is_last: bool) -> Ruling:
        return MET

    def __repr__(self) -> str:
        return "any_move()"


@dataclass(frozen=True, repr=False)
class OneOf(Goal):
    moves: Moves

    def judge(self, play: Play, is_last: bool) -> Ruling:
        if any(effect.move in self.moves for effect in play.own):
            return MET
        return Ruling(False, NOT_IT) if is_last else OPEN

    def __repr__(self) -> str:
        return f"one_of('{self.moves}')"


@dataclass(frozen=True, repr=False)
class Isolate(Goal):
    count: int
    colours: str
    exactly: bool

    def judge(self, play: Play, is_last: bool) -> Ruling:
        taken = sum(colour in (self.colours or play.taken) for colour in play.taken)
        if taken == self.count or (taken > self.count and not self.exactly):
            return MET
        if taken < self.count and not is_last:
            return OPEN
        wanted = counted(self.count, f"{named(self.colours, 'or')} tile".strip())
        did = tiles_in_words(play.taken) or "no tile"
        return Ruling(
            False, f"That isolated {did}. The goal is {'exactly ' * self.exactly}{wanted}."
        )

    def __repr__(self) -> str:
        colour = f", colour='{self.colours}'" if self.colours else ""
        return f"isolate({self.count}{colour}{', exactly=True' * self.exactly})"


@dataclass(frozen=True, repr=False)
class Spare(Goal):
    colours: str

    def judge(self, play: Play, is_last: bool) -> Ruling:
        if lost := [colour for colour in self.colours if colour in play.taken]:
            return Ruling(False, f"That isolated {named(lost)}, which had to stay on the board.")
        return MET

    def __repr__(self) -> str:
        return f"spare('{self.colours}')"


@dataclass(frozen=True, repr=False)
class Draw(Goal):
    def judge(self, play: Play, is_last: bool) -> Ruling:
        if play.outcome and not play.outcome.winner:
            return MET
        return Ruling(False, "That did not draw the game.") if is_last else OPEN

    def __repr__(self) -> str:
        return "draw()"


@dataclass(frozen=True, repr=False)
class Cells(Goal):
    """A question, which is answered by picking cells and not by a move."""

    cells: frozenset[Cell]
    is_question = True

    def judge(self, play: Play, is_last: bool) -> Ruling:
        return Ruling(False, "This step is answered with cells, not with a move.")

    def judge_answer(self, picked: frozenset[Cell]) -> Ruling:
        if wrong := sorted(picked - self.cells):
            return Ruling(
                False, f"{listing(wrong)} {'is' if len(wrong) == 1 else 'are'} not right."
            )
        if missing := len(self.cells - picked):
            return Ruling(
                False, f"{'Right so far. ' * bool(picked)}Find {counted(missing, 'more cell')}."
            )
        return MET

    def __repr__(self) -> str:
        return f"cells('{' '.join(sorted(self.cells))}')"

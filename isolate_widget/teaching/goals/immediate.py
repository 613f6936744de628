"""Goals that can be judged from the moves alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...base.words import counted
from ...drawing.captions import tiles_in_words
from ...rules.colours import COLOUR_NAMES, named
from ...rules.move import Move, Moves
from ..judging.attempt import Attempt
from .goal import MET, OPEN, Goal, Ruling

_FORFEIT = Ruling(False, "You isolated enough tiles, but your opponent won.", is_forfeit=True)


@dataclass(frozen=True, repr=False)
class AnyMove(Goal):
    task, role = "make a move", "formality"

    def judge(self, play: Attempt, is_last: bool) -> Ruling:
        return MET

    def __repr__(self) -> str:
        return "any_move()"


def _difference(move: Move, wanted: Sequence[Move]) -> str:
    """How a move differs from those that are wanted, without giving one away."""
    if move.colour and any(other.colour and other.target == move.target for other in wanted):
        return f"{move.target} is the right cell, but not for {COLOUR_NAMES[move.colour]}."
    if move.colour:
        return f"That is legal, but the tile is wanted on another cell than {move.target}."
    if not move.origin:
        return "A pass is not the move that this step asks for."
    if not (pushes := [other for other in wanted if other.origin == move.origin]):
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

    def judge(self, play: Attempt, is_last: bool) -> Ruling:
        if any(effect.move in self.moves for effect in play.own):
            return MET
        return Ruling(False, _difference(play.own[-1].move, self.moves)) if is_last else OPEN

    def __repr__(self) -> str:
        return f"one_of('{self.moves}')"


@dataclass(frozen=True, repr=False)
class InOrder(Goal):
    moves: Moves
    task = "make the moves in question"

    @property
    def named_moves(self) -> Moves:
        return self.moves

    def judge(self, play: Attempt, is_last: bool) -> Ruling:
        for effect, wanted in zip(play.own, self.moves, strict=False):
            if effect.move != wanted:
                return Ruling(False, _difference(effect.move, [wanted]))
        if len(play.own) >= len(self.moves):
            return MET
        return Ruling(False, "That was your last move, and more were needed.") if is_last else OPEN

    def __repr__(self) -> str:
        return f"in_order('{self.moves}')"


@dataclass(frozen=True, repr=False)
class Isolate(Goal):
    count: int
    colours: str
    exactly: bool

    @property
    def task(self) -> str:
        return f"isolate {self._wanted}"

    @property
    def _wanted(self) -> str:
        tiles = counted(self.count, f"{named(self.colours, 'or')} tile".strip())
        return f"exactly {tiles}" if self.exactly else tiles

    def judge(self, play: Attempt, is_last: bool) -> Ruling:
        taken = sum(colour in (self.colours or play.taken) for colour in play.taken)
        if taken == self.count or (taken > self.count and not self.exactly):
            # A goal that names a colour may ask for the very tile that loses.
            return _FORFEIT if play.is_lost and not self.colours else MET
        if taken < self.count and not is_last:
            return OPEN
        did = tiles_in_words(play.just_taken) or "no tile"
        if len(play.taken) > len(play.just_taken):
            did += f", so your pile has {tiles_in_words(play.taken)} in all"
        return Ruling(False, f"That isolated {did}. The goal is {self._wanted}.")

    def __repr__(self) -> str:
        colour = f", colour='{self.colours}'" if self.colours else ""
        return f"isolate({self.count}{colour}{', exactly=True' * self.exactly})"


@dataclass(frozen=True, repr=False)
class Spare(Goal):
    colours: str
    role = "restraint"

    @property
    def task(self) -> str:
        return f"isolate no {named(self.colours, 'or')} tile"

    def judge(self, play: Attempt, is_last: bool) -> Ruling:
        for who, taken in (("That", play.just_taken), ("An earlier move", play.taken)):
            if lost := [colour for colour in self.colours if colour in taken]:
                return Ruling(
                    False, f"{who} isolated {named(lost)}, which had to stay on the board."
                )
        return MET if is_last else OPEN

    def __repr__(self) -> str:
        return f"spare('{self.colours}')"


@dataclass(frozen=True, repr=False)
class Draw(Goal):
    task = "draw the game"

    def judge(self, play: Attempt, is_last: bool) -> Ruling:
        if play.outcome and not play.outcome.winner:
            return MET
        if not is_last:
            return OPEN
        if play.outcome:
            return Ruling(False, "That did not draw the game: it has been won.")
        if play.just_taken:
            return Ruling(False, "That did not draw: isolating a tile starts the count again.")
        return Ruling(False, "That did not draw: the game can go on.")

    def __repr__(self) -> str:
        return "draw()"

"""A learner's try at a step, so far."""

from __future__ import annotations

from dataclasses import dataclass

from ..game.game import Game
from ..game.tree import REPETITIONS
from ..rules.move import Move, Moves
from ..rules.position import Effect, Position, repetition_key
from ..rules.state import Outcome


@dataclass(frozen=True)
class Play:
    start: Position
    effects: tuple[Effect, ...] = ()
    """The learner's moves and the replies."""
    against_script: bool = False
    """Whether the replies are the author's, and so perhaps not the best."""

    @property
    def seat(self) -> int:
        """The learner's."""
        return self.start.turn

    @property
    def position(self) -> Position:
        return self.effects[-1].position if self.effects else self.start

    @property
    def outcome(self) -> Outcome | None:
        if self.position.outcome:
            return self.position.outcome
        line = [self.start, *(effect.position for effect in self.effects)]
        keys = list(map(repetition_key, line[-self.position.quiet - 1 :]))
        return Outcome(None, "repetition") if keys.count(keys[-1]) >= REPETITIONS else None

    @property
    def moves(self) -> Moves:
        return Moves(effect.move for effect in self.effects)

    @property
    def own(self) -> list[Effect]:
        return [effect for effect in self.effects if effect.seat == self.seat]

    @property
    def taken(self) -> str:
        """The tiles that the learner has isolated."""
        return "".join(colour for effect in self.own for colour in effect.isolated.values())

    @property
    def turns_spent(self) -> int:
        return sum(effect.position.turn != self.seat for effect in self.own)

    @property
    def awaits_reply(self) -> bool:
        return self.position.turn != self.seat and not self.outcome

    def after(self, move: Move) -> Play:
        return Play(self.start, (*self.effects, self.position.preview(move)), self.against_script)

    def as_game(self) -> Game:
        game = Game(self.start)
        game.play(self.moves)
        return game

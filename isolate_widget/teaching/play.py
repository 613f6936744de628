"""A learner's try at a step, so far."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ..game.game import Game
from ..rules.history import History
from ..rules.move import Move, Moves
from ..rules.position import Effect, Position
from ..rules.state import Outcome


@dataclass(frozen=True)
class Play:
    history: History
    seat: int
    """The learner's."""
    against_script: bool = False
    """Whether the replies are the author's, and so perhaps not the best."""

    @property
    def position(self) -> Position:
        return self.history.position

    @property
    def outcome(self) -> Outcome | None:
        return self.history.outcome

    @property
    def effects(self) -> list[Effect]:
        """The learner's moves and the replies."""
        return [moment.effect for moment in self.history.moments() if moment.effect]

    @property
    def moves(self) -> Moves:
        return self.history.moves

    @property
    def own(self) -> list[Effect]:
        return [effect for effect in self.effects if effect.seat == self.seat]

    @property
    def taken(self) -> str:
        """The tiles that the learner has isolated."""
        return self.history.piles[self.seat - 1]

    @property
    def turns_spent(self) -> int:
        return sum(effect.position.turn != self.seat for effect in self.own)

    @property
    def awaits_reply(self) -> bool:
        return self.position.turn != self.seat and not self.outcome

    def after(self, move: Move) -> Play:
        return replace(self, history=self.history.after(move))

    def as_game(self) -> Game:
        game = Game(self.history.moments()[0].position)
        game.play(self.moves)
        return game

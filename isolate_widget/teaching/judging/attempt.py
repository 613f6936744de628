"""A learner's try at a step, so far."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import takewhile

from ...game.game import Game
from ...rules.history import History
from ...rules.move import Move, Moves
from ...rules.position import Effect, Position
from ...rules.state import Outcome


@dataclass(frozen=True)
class Attempt:
    history: History
    seat: int
    """The learner's."""
    scripted: int = 0
    """How many replies are the author's, and so perhaps not the best."""

    @property
    def against_script(self) -> bool:
        return len(self.replies) < self.scripted

    @property
    def position(self) -> Position:
        return self.history.position

    @property
    def outcome(self) -> Outcome | None:
        return self.history.outcome

    @property
    def is_lost(self) -> bool:
        """Whether another seat has won."""
        return self.outcome is not None and self.outcome.winner not in (None, self.seat)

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
    def just_taken(self) -> str:
        """Those that the learner's last move isolated."""
        return "".join(self.own[-1].isolated.values())

    @property
    def replies(self) -> Moves:
        return Moves(effect.move for effect in self.effects if effect.seat != self.seat)

    @property
    def latest_replies(self) -> Moves:
        """Those that followed the learner's last move."""
        since = takewhile(lambda effect: effect.seat != self.seat, reversed(self.effects))
        return Moves(effect.move for effect in since)[::-1]

    @property
    def turns_spent(self) -> int:
        return sum(effect.position.turn != self.seat for effect in self.own)

    @property
    def awaits_reply(self) -> bool:
        return self.position.turn != self.seat and not self.outcome

    def after(self, move: Move) -> Attempt:
        return replace(self, history=self.history.after(move))

    def taken_back(self) -> Attempt:
        """As it was before the learner's last move, if there is one."""
        steps = len(self.latest_replies) + 2
        return replace(self, history=self.history.moments(steps)[0])

    def as_game(self) -> Game:
        game = Game(self.history.moments()[0].position)
        game.play(self.moves)
        return game

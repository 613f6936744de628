"""A learner's try at a step, so far."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import takewhile

from ...coach.words import Voice, doing, several
from ...game.game import Game
from ...rules.history import History
from ...rules.move import Move, Moves
from ...rules.position import Effect, Position
from ...rules.state import Outcome


@dataclass(frozen=True)
class Attempt:
    """The moves that a learner has made at a step, with the other seats' replies."""

    history: History
    seat: int
    """The learner's seat."""
    scripted: int = 0
    """How many of the replies are the author's choice, and so perhaps not the best defence."""

    @property
    def against_script(self) -> bool:
        """Whether the next reply is the author's choice, so that a win need not be forced."""
        return len(self.replies) < self.scripted

    @property
    def start(self) -> Position:
        return self.history.moments()[0].position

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
        """What each move did, the replies included."""
        return [moment.effect for moment in self.history.moments() if moment.effect]

    @property
    def moves(self) -> Moves:
        return self.history.moves

    @property
    def own(self) -> list[Effect]:
        """What each of the learner's moves did."""
        return [effect for effect in self.effects if effect.seat == self.seat]

    @property
    def taken(self) -> str:
        """The tiles that the learner has isolated, as their colours' letters."""
        return self.history.piles[self.seat - 1]

    @property
    def just_taken(self) -> str:
        """The tiles that the learner's last move isolated."""
        return "".join(self.own[-1].isolated.values())

    @property
    def replies(self) -> Moves:
        return Moves(effect.move for effect in self.effects if effect.seat != self.seat)

    @property
    def latest_replies(self) -> Moves:
        """The replies that followed the learner's last move."""
        since = takewhile(lambda effect: effect.seat != self.seat, reversed(self.effects))
        return Moves(effect.move for effect in since)[::-1]

    @property
    def turns_spent(self) -> int:
        """How many turns the learner has ended."""
        return sum(effect.position.turn != self.seat for effect in self.own)

    @property
    def turn_number(self) -> int:
        """Which of the learner's turns is under way, or won the game. The first is 1."""
        return self.turns_spent + 1

    @property
    def awaits_reply(self) -> bool:
        return self.position.turn != self.seat and not self.outcome

    @property
    def voice(self) -> Voice:
        return Voice.to(self.seat, self.position)

    def the_answer(self) -> str:
        """Say who replied to the learner's last move and how, as the start of a sentence."""
        first, *more = self.effects[-len(self.latest_replies) :]
        rest = f", with {several(len(more), 'move')} to follow" if more else ""
        return f"{self.voice.opening(first.seat)} answers by {doing(first.move)}{rest}"

    def after(self, move: Move) -> Attempt:
        return replace(self, history=self.history.after(move))

    def taken_back(self) -> Attempt:
        """Return the attempt as it was before the learner's last move, if there is one."""
        steps = len(self.latest_replies) + 2
        return replace(self, history=self.history.moments(steps)[0])

    def as_game(self) -> Game:
        game = Game(self.start)
        game.play(self.moves)
        return game

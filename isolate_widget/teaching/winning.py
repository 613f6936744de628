"""Goals that need the engine."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..drawing.captions import reason, seat_names
from ..rules.move import Move
from ..rules.words import counted
from . import oracle
from .conditions import MET, OPEN, Goal, Ruling
from .play import Play

_LONGEST_GAME = 10_000


def _ending(play: Play) -> Ruling:
    """For a game that is over, and not won."""
    assert play.outcome
    result = "gave the game away" if play.outcome.winner else "drew the game"
    return Ruling(
        False, f"That {result}. {reason(play.position, play.outcome, seat_names(play.position))}"
    )


def _winning_line(play: Play, seat: int, turns: int) -> tuple[Move, ...]:
    """How another seat wins from here, against the best defence."""
    position, line = play.position, []
    while not position.outcome:
        attacking = position.turn == seat
        move = (
            oracle.winning_moves(position, turns)[0]
            if attacking
            else oracle.stubborn_move(position, seat, turns)
        )
        line.append(move)
        position = position.play(move)
        turns -= attacking and position.turn != seat
    return tuple(line)


@dataclass(frozen=True, repr=False)
class Win(Goal):
    within: int

    @property
    def turns(self) -> int:
        return self.within

    def judge(self, play: Play, is_last: bool) -> Ruling:
        left, position = self.within - play.turns_spent, play.position
        if play.outcome:
            return MET if play.outcome.winner == play.seat else _ending(play)
        if not is_last and left > 0:
            if play.against_script or oracle.turns_to_win(position, play.seat, left):
                return OPEN
            if not play.awaits_reply:
                return Ruling(False, f"From there no moves force a win {self._deadline}.")
        if play.awaits_reply and oracle.turns_to_win(position, position.turn, 1):
            return Ruling(
                False, "That lets your opponent win.", _winning_line(play, position.turn, 1)
            )
        if is_last or left <= 0:
            return Ruling(
                False,
                "That ended your turn with no win." if play.awaits_reply else "That did not win.",
            )
        defended = play
        while defended.awaits_reply:
            defended = defended.after(oracle.stubborn_move(defended.position, play.seat, left))
        defence = defended.moves[len(play.effects) :]
        return Ruling(
            False, f"After {' '.join(map(str, defence))} there is no win {self._deadline}.", defence
        )

    @property
    def _deadline(self) -> str:
        return "on this turn" if self.within == 1 else f"within the {counted(self.within, 'turn')}"

    def candidates(self, play: Play) -> Sequence[Move]:
        if play.against_script:
            return super().candidates(play)
        return oracle.winning_moves(play.position, self.within - play.turns_spent)

    def __repr__(self) -> str:
        return f"win({self.within})"


@dataclass(frozen=True, repr=False)
class AvoidLosing(Goal):
    horizon: int

    @property
    def turns(self) -> int:
        return 1

    def judge(self, play: Play, is_last: bool) -> Ruling:
        if play.outcome:
            return MET if play.outcome.winner in (None, play.seat) else _ending(play)
        if not play.awaits_reply and not is_last:
            return OPEN
        for seat in play.position.seats:
            if seat != play.seat and (
                turns := oracle.turns_to_win(play.position, seat, self.horizon)
            ):
                when = "on their next turn" if turns == 1 else f"in {turns} turns"
                return Ruling(
                    False, f"That lets your opponent win {when}.", _winning_line(play, seat, turns)
                )
        return MET

    def __repr__(self) -> str:
        return f"avoid_losing({self.horizon})"


@dataclass(frozen=True, repr=False)
class Finish(Goal):
    @property
    def turns(self) -> int:
        return _LONGEST_GAME

    def judge(self, play: Play, is_last: bool) -> Ruling:
        return MET if play.outcome else Ruling(False, "The game is not over.") if is_last else OPEN

    def candidates(self, play: Play) -> Sequence[Move]:
        return [oracle.level_move(play.position, "hard")]

    def __repr__(self) -> str:
        return "finish()"

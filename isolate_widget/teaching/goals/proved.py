"""Goals that need the engine."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...base.words import counted
from ...drawing.captions import reason, seat_names, tiles_in_words
from ...rules.move import Move
from ..judging import oracle
from ..judging.attempt import Attempt
from .goal import IN_REACH, MET, OPEN, Goal, Ruling

_LONGEST_GAME = 10_000


def _ending(play: Attempt) -> Ruling:
    """For a game that is over, and not won."""
    assert play.outcome
    why = reason(play.position, play.outcome, seat_names(play.position))
    if play.latest_replies:
        result = "won" if play.outcome.winner else "drew"
        return Ruling(False, f"The reply {play.latest_replies} {result} the game. {why}")
    return Ruling(
        False, f"That {'gave the game away' if play.outcome.winner else 'drew the game'}. {why}"
    )


def _what_is_left(play: Attempt) -> str:
    left = play.position.remaining(play.seat)
    tiles = "".join(colour * count for colour, count in left.items())
    return f"you still have {tiles_in_words(tiles)} to clear"


def _lets_them_win(play: Attempt, seat: int, turns: int) -> Ruling:
    when = "on their next turn" if turns == 1 else f"in {turns} turns"
    line = oracle.winning_line(play.position, seat, turns)
    return Ruling(False, f"That lets your opponent win {when}.", line)


@dataclass(frozen=True, repr=False)
class Win(Goal):
    within: int
    resumes = True

    @property
    def task(self) -> str:
        return f"win {self._deadline}"

    @property
    def turns(self) -> int:
        return self.within

    def judge(self, play: Attempt, is_last: bool) -> Ruling:
        left, position = self.within - play.turns_spent, play.position
        if play.outcome:
            return MET if play.outcome.winner == play.seat else _ending(play)
        if not is_last and left > 0:
            if play.against_script:
                return OPEN
            if oracle.turns_to_win(position, play.seat, left):
                return IN_REACH
            if play.latest_replies:
                line = f"{play.own[-1].move} and the reply {play.latest_replies}"
                return Ruling(False, f"After {line}, there is no win {Win(left)._deadline}.")
        if play.awaits_reply and oracle.turns_to_win(position, position.turn, 1):
            return Ruling(
                False,
                "That lets your opponent win.",
                oracle.winning_line(position, position.turn, 1),
            )
        miss = self._miss(play, left, is_last)
        return replace(miss, why=f"{miss.why} {self._worth(play, left)}".strip())

    def _miss(self, play: Attempt, left: int, is_last: bool) -> Ruling:
        if is_last or left <= 0:
            over = "ended your turn" if play.awaits_reply else "was your last move"
            return Ruling(False, f"That {over}, and {_what_is_left(play)}.")
        if not play.awaits_reply:
            return Ruling(False, f"From there no moves force a win {self._deadline}.")
        defended = play
        while defended.awaits_reply:
            defended = defended.after(oracle.stubborn_move(defended.position, play.seat, left))
        defence = defended.moves[len(play.effects) :]
        return Ruling(
            False, f"After {' '.join(map(str, defence))} there is no win {self._deadline}.", defence
        )

    def _worth(self, play: Attempt, left: int) -> str:
        """What a miss comes to with best play, if the endgame tables know."""
        if play.latest_replies or not (known := oracle.look_up(play.position)):
            return ""
        if not known.winner:
            return "With best play, your move only draws."
        if known.winner != play.seat:
            return f"With best play, your move loses in {counted(known.turns, 'turn')}."
        if known.turns <= left:
            return ""
        return f"Your move still wins, but it takes {play.turns_spent + known.turns} turns in all."

    @property
    def _deadline(self) -> str:
        return "on this turn" if self.within == 1 else f"within {counted(self.within, 'turn')}"

    def reply(self, play: Attempt) -> Move:
        return oracle.stubborn_move(play.position, play.seat, self.within - play.turns_spent)

    def candidates(self, play: Attempt) -> Sequence[Move]:
        if play.against_script:
            return super().candidates(play)
        return oracle.winning_moves(play.position, self.within - play.turns_spent)

    def __repr__(self) -> str:
        return f"win({self.within})"


@dataclass(frozen=True, repr=False)
class AvoidLosing(Goal):
    horizon: int
    task = "stop your opponent from winning"

    @property
    def turns(self) -> int:
        return 1

    def judge(self, play: Attempt, is_last: bool) -> Ruling:
        if play.outcome:
            return _ending(play) if play.is_lost else MET
        if not play.awaits_reply and not is_last:
            return OPEN
        for seat in play.position.seats:
            if seat != play.seat and (
                turns := oracle.turns_to_win(play.position, seat, self.horizon)
            ):
                return _lets_them_win(play, seat, turns)
        return MET

    def __repr__(self) -> str:
        return f"avoid_losing({self.horizon})"


@dataclass(frozen=True, repr=False)
class HoldDraw(Goal):
    task, resumes = "hold the draw", True
    looks_to_the_end = True

    @property
    def turns(self) -> int:
        return 1

    def judge(self, play: Attempt, is_last: bool) -> Ruling:
        if play.outcome:
            return _ending(play) if play.is_lost else MET
        rival = 3 - play.seat
        if turns := oracle.turns_to_win_ever(play.position, rival):
            return _lets_them_win(play, rival, turns)
        return MET if play.turns_spent or is_last else IN_REACH

    def candidates(self, play: Attempt) -> Sequence[Move]:
        position = play.position
        return [
            move
            for move in position.legal_moves()
            if oracle.turns_to_win_ever(position.play(move), 3 - play.seat) is None
        ]

    def __repr__(self) -> str:
        return "hold_draw()"


@dataclass(frozen=True, repr=False)
class Finish(Goal):
    task, is_whole_game = "finish the game", True

    @property
    def turns(self) -> int:
        return _LONGEST_GAME

    def judge(self, play: Attempt, is_last: bool) -> Ruling:
        if play.outcome:
            return MET
        return (
            Ruling(False, "That was your last move, and the game goes on.") if is_last else IN_REACH
        )

    def candidates(self, play: Attempt) -> Sequence[Move]:
        best = oracle.level_move(play.position, "hard")
        return sorted(play.position.legal_moves(), key=lambda move: move != best)

    def __repr__(self) -> str:
        return "finish()"

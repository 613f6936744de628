"""The goals that need the engine. The package's functions make them, and say what each means."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...drawing.captions import reason, seat_names, tiles_in_words
from ...engine.proof import say_deadline, say_result, say_wait
from ...rules.move import Move
from ..judging import oracle
from ..judging.attempt import Attempt
from .goal import IN_REACH, MET, OPEN, Goal, Ruling

_LONGEST_GAME = 10_000


def _ending(attempt: Attempt) -> Ruling:
    """Explain a game that has ended with no win for the learner."""
    assert attempt.outcome
    why = reason(attempt.position, attempt.outcome, seat_names(attempt.position))
    if attempt.latest_replies:
        result = "won" if attempt.outcome.winner else "drew"
        return Ruling(False, f"The reply {attempt.latest_replies} {result} the game. {why}")
    result = "gave the game away" if attempt.outcome.winner else "drew the game"
    return Ruling(False, f"That {result}. {why}")


def _what_is_left(attempt: Attempt) -> str:
    left = attempt.position.remaining(attempt.seat)
    tiles = "".join(colour * count for colour, count in left.items())
    return f"you still have {tiles_in_words(tiles)} to clear"


def _other_of_two(seat: int) -> int:
    return 3 - seat


def _lets_them_win(attempt: Attempt, seat: int, turns: int) -> Ruling:
    """Explain a miss after which another seat can force a win, and show that win."""
    line = oracle.winning_line(attempt.position, seat, turns)
    return Ruling(False, f"That lets your opponent win {say_wait(turns)}.", line, loses_in=turns)


@dataclass(frozen=True, repr=False)
class Win(Goal):
    within: int
    resumes = True

    @property
    def task(self) -> str:
        return f"win {say_deadline(self.within)}"

    @property
    def turns(self) -> int:
        return self.within

    def judge(self, attempt: Attempt, is_last: bool) -> Ruling:
        if attempt.outcome:
            return MET if attempt.outcome.winner == attempt.seat else _ending(attempt)
        position = attempt.position
        left = self._turns_left(attempt)
        if not is_last and left > 0:
            if attempt.against_script:
                return OPEN
            if oracle.turns_to_win(position, attempt.seat, left):
                return IN_REACH
            if attempt.latest_replies:
                line = f"{attempt.own[-1].move} and the reply {attempt.latest_replies}"
                return Ruling(False, f"After {line}, there is no win {say_deadline(left)}.")
        if attempt.awaits_reply and oracle.turns_to_win(position, position.turn, 1):
            sequel = oracle.winning_line(position, position.turn, 1)
            return Ruling(False, "That lets your opponent win.", sequel, loses_in=1)
        miss = self._miss(attempt, left, is_last)
        return replace(miss, why=f"{miss.why} {self._worth(attempt, left)}".strip())

    def _miss(self, attempt: Attempt, left: int, is_last: bool) -> Ruling:
        """Explain why there is no win in the turns that are left, and show any defence."""
        if is_last or left <= 0:
            over = "ended your turn" if attempt.awaits_reply else "was your last move"
            return Ruling(False, f"That {over}, and {_what_is_left(attempt)}.")
        deadline = say_deadline(self.within)
        if not attempt.awaits_reply:
            return Ruling(False, f"From there no moves force a win {deadline}.")
        defended = attempt
        while defended.awaits_reply:
            defended = defended.after(self.reply(defended))
        defence = defended.latest_replies
        return Ruling(False, f"After {defence} there is no win {deadline}.", defence)

    def _worth(self, attempt: Attempt, left: int) -> str:
        """Say what a miss comes to with best play, if the endgame tables know."""
        if attempt.latest_replies:
            return ""
        known = oracle.look_up(attempt.position)
        if not known:
            return ""
        if not known.winner:
            return "With best play, your move only draws."
        if known.winner != attempt.seat:
            return f"With best play, your move {say_result('loss', known.turns)}."
        if known.turns <= left:
            return ""
        total = attempt.turns_spent + known.turns
        return f"Your move still {say_result('win', total)}, which is too slow."

    def reply(self, attempt: Attempt) -> Move:
        return oracle.stubborn_move(attempt.position, attempt.seat, self._turns_left(attempt))

    def candidates(self, attempt: Attempt) -> Sequence[Move]:
        if attempt.against_script:
            return super().candidates(attempt)
        return oracle.winning_moves(attempt.position, self._turns_left(attempt))

    def _turns_left(self, attempt: Attempt) -> int:
        return self.within - attempt.turns_spent

    def __repr__(self) -> str:
        return f"win({self.within})"


@dataclass(frozen=True, repr=False)
class AvoidLosing(Goal):
    horizon: int
    task = "stop your opponent from winning"
    turns = 1

    def judge(self, attempt: Attempt, is_last: bool) -> Ruling:
        if attempt.outcome:
            return _ending(attempt) if attempt.is_lost else MET
        if not attempt.awaits_reply and not is_last:
            return OPEN
        for seat in attempt.position.seats:
            if seat == attempt.seat:
                continue
            if turns := oracle.turns_to_win(attempt.position, seat, self.horizon):
                return _lets_them_win(attempt, seat, turns)
        return MET

    def __repr__(self) -> str:
        return f"avoid_losing({self.horizon})"


@dataclass(frozen=True, repr=False)
class HoldDraw(Goal):
    task = "hold the draw"
    turns = 1
    resumes = True
    looks_to_the_end = True

    def judge(self, attempt: Attempt, is_last: bool) -> Ruling:
        if attempt.outcome:
            return _ending(attempt) if attempt.is_lost else MET
        rival = _other_of_two(attempt.seat)
        if turns := oracle.turns_to_win_ever(attempt.position, rival):
            return _lets_them_win(attempt, rival, turns)
        return MET if attempt.turns_spent or is_last else IN_REACH

    def candidates(self, attempt: Attempt) -> Sequence[Move]:
        position = attempt.position
        return [
            move
            for move in position.legal_moves()
            if oracle.turns_to_win_ever(position.play(move), _other_of_two(attempt.seat)) is None
        ]

    def __repr__(self) -> str:
        return "hold_draw()"


@dataclass(frozen=True, repr=False)
class Finish(Goal):
    task = "finish the game"
    turns = _LONGEST_GAME
    is_whole_game = True

    def judge(self, attempt: Attempt, is_last: bool) -> Ruling:
        if attempt.outcome:
            return MET
        if is_last:
            return Ruling(False, "That was your last move, and the game goes on.")
        return IN_REACH

    def candidates(self, attempt: Attempt) -> Sequence[Move]:
        best = oracle.level_move(attempt.position, "hard")
        return sorted(attempt.position.legal_moves(), key=lambda move: move != best)

    def __repr__(self) -> str:
        return "finish()"

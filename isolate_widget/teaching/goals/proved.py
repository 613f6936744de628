"""The goals that need the engine. The package's functions make them, and say what each means."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...base.words import listing
from ...coach.wins import ForcedWin
from ...coach.words import lets_win, several
from ...drawing.captions import reason, seat_names
from ...engine.proof import say_deadline, say_result, say_wait
from ...rules.colours import COLOUR_NAMES
from ...rules.history import History
from ...rules.move import Move
from ..judging import oracle
from ..judging.attempt import Attempt
from .goal import IN_REACH, MET, OPEN, Goal, Ruling

_LONGEST_GAME = 10_000
_TOO_SLOW = "you cannot win in time"


def _ending(attempt: Attempt) -> Ruling:
    """Explain a game that has ended with no win for the learner."""
    assert attempt.outcome
    why = reason(attempt.position, attempt.outcome, seat_names(attempt.position))
    if attempt.latest_replies:
        result = "That wins the game, so you lose" if attempt.is_lost else "That draws the game"
        return Ruling(False, f"{attempt.the_answer()}. {result}. {why}")
    result = "gave the game away, so you lose" if attempt.is_lost else "drew the game"
    return Ruling(False, f"That {result}. {why}")


def _what_is_left(attempt: Attempt) -> str:
    """Say what the learner has still to clear. With two colours, either will do."""
    left = attempt.position.remaining(attempt.seat)
    ways = sorted((count, f"{COLOUR_NAMES[colour]} tile") for colour, count in left.items())
    return f"to win you must still clear {listing((several(*way) for way in ways), 'or')}"


def _other_of_two(seat: int) -> int:
    return 3 - seat


def _lets_them_win(attempt: Attempt, seat: int, turns: int) -> Ruling:
    """Explain a miss after which another seat can force a win, and show that win."""
    line = oracle.winning_line(attempt.position, seat, turns)
    win = ForcedWin(History.starting_at(attempt.position), seat, turns, line)
    words = f"That lets {attempt.voice.who(seat)} win {say_wait(turns)}."
    if line and win.is_one_run:
        words = lets_win(win, attempt.voice, "That lets")
    return Ruling(False, words, line, loses_in=turns)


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
                return Ruling(False, f"{attempt.the_answer()}, and then {_TOO_SLOW}.")
        if attempt.awaits_reply and oracle.turns_to_win(position, position.turn, 1):
            return _lets_them_win(attempt, position.turn, 1)
        miss = self._miss(attempt, left, is_last)
        return replace(miss, why=f"{miss.why} {self._worth(attempt, left)}".strip())

    def _miss(self, attempt: Attempt, left: int, is_last: bool) -> Ruling:
        """Explain why there is no win in the turns that are left, and show any defence."""
        if is_last or left <= 0:
            over = "ended your turn" if attempt.awaits_reply else "was your last move"
            return Ruling(False, f"That {over}, and {_what_is_left(attempt)}.")
        deadline = say_deadline(self.within)
        if not attempt.awaits_reply:
            return Ruling(False, f"From there you cannot force a win {deadline}.")
        defended = attempt
        while defended.awaits_reply:
            defended = defended.after(self.reply(defended))
        defence = defended.latest_replies
        return Ruling(False, f"{defended.the_answer()}, and then {_TOO_SLOW}.", defence)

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
        position = attempt.position
        turns = self._turns_left(attempt)
        shortest = oracle.winning_line(position, attempt.seat, turns, first_turn_only=True)[:1]
        return sorted(oracle.winning_moves(position, turns), key=lambda move: move not in shortest)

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

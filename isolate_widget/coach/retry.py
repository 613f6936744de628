"""Ruling on a second try at one of a story's moments."""

from ..rules.history import History
from . import words
from .reasons import explained, find
from .story import Moment
from .wins import ForcedWin, win_this_turn
from .words import Voice


def judge_retry(moment: Moment, after: History, voice: Voice) -> tuple[bool | None, str]:
    """Rule on a move in a second try at a moment. Any that works is right, and None means go on."""
    why = explained(after, voice)
    goes_on = bool(after.effect and after.effect.extra_move and not after.outcome)
    if wins := find(why, "wins"):
        return (None, f"Yes, go on! {wins}") if goes_on else (True, str(why))
    helps_again = moment.kind == "helps" and find(why, "helps") and not find(why, "clears")
    lost = [win for seat in after.position.seats if (win := _loss_to(seat, after))]
    if lost:
        return False, words.lets_win(lost[0], voice)
    if moment.kind == "misses" or helps_again or (moment.kind == "allows" and find(why, "allows")):
        return False, str(why)
    if goes_on:
        return None, "Good so far. Now finish the turn safely."
    return True, f"That works. {why}" if why.reasons else "That works: nobody can win at once now."


def _loss_to(seat: int, after: History) -> ForcedWin | None:
    return win_this_turn(after, seat) if after.effect and seat != after.effect.seat else None

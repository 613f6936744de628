"""A puzzle's main line, and the grade and themes that follow from it."""

import bisect
import math
from collections.abc import Sequence
from itertools import pairwise

from ...engine.solver import MAX_TURNS
from ...rules.history import History
from ...rules.move import Move
from ...rules.position import Effect, Position, state_of
from ..judging import oracle
from ..judging.attempt import Attempt
from .puzzle import THEMES, Puzzle

_GRADE_FLOORS = (5.5, 9, 13, 18)
_POINTS_PER_TURN = 2


def main_line(position: Position, turns: int) -> Attempt:
    """The most direct win, against the most stubborn defence."""
    play = Attempt(History.starting_at(position), position.turn)
    while not play.outcome:
        left, now = turns - play.turns_spent, play.position
        play = play.after(
            oracle.stubborn_move(now, play.seat, left)
            if play.awaits_reply
            else oracle.winning_moves(now, left)[0]
        )
    return play


def win_puzzle(line: Attempt, turns: int) -> Puzzle:
    start = line.history.moments()[0].position
    points, now, left = float(_POINTS_PER_TURN * (turns - 1)), start, turns
    for effect in line.effects:
        if effect.seat == line.seat:
            points += _move_points(now, oracle.winning_moves(now, left))
            left -= effect.position.turn != line.seat
        now = effect.position
    unbanned = _without_the_ban(line)
    needs_ban = unbanned and oracle.turns_to_win(unbanned, line.seat, turns - 1) is None
    return Puzzle(start, turns, _grade(points), _themes(line, ban=needs_ban), line.moves)


def draw_puzzle(position: Position, move: Move, slowest_loss: int) -> Puzzle:
    """For the one move that holds a draw, which ends the turn."""
    line = Attempt(History.starting_at(position), position.turn).after(move)
    points = _POINTS_PER_TURN * (slowest_loss - 1) + _move_points(position, [move])
    unbanned = _without_the_ban(line)
    needs_ban = unbanned and oracle.turns_to_win(unbanned, unbanned.turn, MAX_TURNS)
    return Puzzle(position, 1, _grade(points), _themes(line, ban=needs_ban, draw=True), line.moves)


def _grade(points: float) -> int:
    return 1 + bisect.bisect(_GRADE_FLOORS, points)


def _move_points(position: Position, good: Sequence[Move]) -> float:
    """One move's share: a point, more if few moves work, and more if wrong ones tempt."""

    def appeal(effect: Effect) -> int:
        own = position.seats[effect.seat]
        return sum(2 if colour in own else 1 for colour in effect.isolated.values())

    appeals = {move: appeal(position.preview(move)) for move in position.legal_moves()}
    bar = max(1, *(appeals[move] for move in good))
    tempting = sum(appeals[move] >= bar for move in appeals if move not in good)
    return 1 + math.log2(len(appeals) / len(good)) / 2 + math.log2(1 + tempting)


def _without_the_ban(line: Attempt) -> Position | None:
    """The position after the first turn, if the row could be pushed back."""
    handed_over = next((e.position for e in line.own if e.position.turn != line.seat), None)
    return handed_over and Position(state_of(handed_over)._replace(ban=None))


def _themes(line: Attempt, **proved: object) -> tuple[str, ...]:
    """Those that the moves show, and those that took a proof."""
    start, own = line.history.moments()[0].position, line.own
    rivals = "".join(colours for seat, colours in start.seats.items() if seat != line.seat)
    has = proved | {
        "placing": start.hand,
        "run": any(a.extra_move and b.extra_move for a, b in pairwise(own)),
        "double": any(len(effect.isolated) > 1 for effect in own),
        "quiet": not start.hand and not own[0].isolated,
        "sacrifice": any(colour in rivals for colour in line.taken),
        "gift": line.effects[-1].seat != line.seat,
        "endgame": not start.hand and len(start.tiles) <= 6,
    }
    return tuple(theme for theme in THEMES if has.get(theme))

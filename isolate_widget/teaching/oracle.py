"""What lessons ask of the engine."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from ..engine.backends import build_for
from ..engine.bestplay import BestPlay, best_play
from ..engine.endgames.verdicts import Verdict, look_up, perfect_move
from ..engine.levels import LEVELS
from ..engine.player import choose
from ..engine.running import Limits
from ..engine.solver import least_turns
from ..game.game import history_of
from ..rules.errors import IsolateError
from ..rules.move import Move
from ..rules.position import Position

_SECONDS = 30
"""For one proof."""
_BEST_PLAY_SECONDS = 2
"""Outside the tables, a draw that is not proved soon is seldom proved at all."""

_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Inside it, searches raise `TimeoutError` once they have had so long."""
    token = _deadline.set(time.monotonic() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def is_out_of_time() -> bool:
    return time.monotonic() >= _deadline.get()


def check_time() -> None:
    if is_out_of_time():
        raise TimeoutError


@contextmanager
def _untimed_while_compiling(position: Position) -> Iterator[None]:
    began, is_ready = time.monotonic(), build_for(position.size).done.is_set()
    yield
    if not is_ready:
        _deadline.set(_deadline.get() + time.monotonic() - began)


@lru_cache(maxsize=4096)
def turns_to_win(position: Position, seat: int, most: int) -> int | None:
    """The least turns, up to `most`, in which the seat can force a win. It need not be to move."""
    if known := look_up(position):
        return known.turns if known.winner == seat and known.turns <= most else None
    seconds = min(_SECONDS, max(_deadline.get() - time.monotonic(), 0.001))
    try:
        with _untimed_while_compiling(position):
            return least_turns(position, seat, most, Limits(seconds))
    except TimeoutError:
        if seconds < _SECONDS:
            raise
        raise IsolateError(
            f"A win in {most} turns is too deep to judge in this position."
        ) from None


def verdict(position: Position) -> Verdict:
    """How a game for two seats ends with best play, however long that takes."""
    if len(position.seats) != 2:
        raise IsolateError("A draw can be proved only in a game for two seats.")
    if known := look_up(position):
        return known
    proved = _best_play(position)
    winners = {"win": position.turn, "loss": 3 - position.turn}
    return Verdict(winners.get(proved.result or ""), proved.turns or 0)


def best_line(position: Position) -> tuple[Move, ...]:
    """To the end of a game that a seat wins, against the defence that holds out longest."""
    line = []
    while not position.outcome:
        line.append(perfect_move(position) or _best_play(position).best_moves[0])
        position = position.play(line[-1])
    return tuple(line)


@lru_cache(maxsize=4096)
def _best_play(position: Position) -> BestPlay:
    check_time()
    with _untimed_while_compiling(position):
        proved = best_play(position, seconds=_BEST_PLAY_SECONDS)
    if not proved.result:
        raise IsolateError(
            "Whether this position is a draw cannot be proved. That needs the endgame tables, "
            "which cover two seats of two colours each, with up to six tiles on a 6\u00d76 board."
        )
    return proved


def winning_moves(position: Position, turns: int) -> list[Move]:
    """The moves that keep a forced win within so many turns, the most direct first."""
    seat, ranks = position.turn, {}
    for effect in map(position.preview, position.legal_moves()):
        spent = effect.position.turn != seat
        if (needed := turns_to_win(effect.position, seat, turns - spent)) is not None:
            ranks[effect.move] = (
                needed + spent,
                _run_length(effect.position, seat) if not spent and needed <= 1 else 0,
            )
    return sorted(ranks, key=ranks.__getitem__)


def _run_length(position: Position, seat: int) -> int:
    """0 if the seat has won, 1 if its next move can win, and otherwise 2."""
    outcomes = (position.play(move).outcome for move in position.legal_moves())
    return 0 if position.outcome else 1 if any(o and o.winner == seat for o in outcomes) else 2


def stubborn_move(position: Position, attacker: int, turns: int) -> Move:
    """A defence that escapes a win within `turns` if any does, or else one that holds out longest.

    Among those that hold out equally, it leaves the attacker the fewest ways to go on.
    """
    after = {move: position.play(move) for move in position.legal_moves()}
    needed = {move: turns_to_win(next_one, attacker, turns) for move, next_one in after.items()}
    if escapes := [move for move, count in needed.items() if count is None]:
        best = perfect_move(position) or level_move(position, "hard")
        return best if best in escapes else escapes[0]
    longest = max(count or 0 for count in needed.values())

    def ways_on(move: Move) -> int:
        return len(winning_moves(after[move], longest)) if after[move].turn == attacker else 99

    return min((move for move in needed if needed[move] == longest), key=ways_on)


@lru_cache(maxsize=4096)
def level_move(position: Position, level: str) -> Move:
    """Always the same move, even once the engine is compiled, so that a way found stays open."""
    with _untimed_while_compiling(position):
        return choose(history_of(position), LEVELS[level], Limits(), 0)

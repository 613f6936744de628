"""Judging each move of a game."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from ..game.game import Game, history_of
from ..rules.history import History
from ..rules.move import Move
from ..rules.position import Position
from ..rules.state import Outcome
from ..rules.words import quoted
from .analysis import Line, best_lines, certain_shares
from .backends import Backend, backend_for
from .running import Limits
from .solver import MAX_TURNS, solve_within

Verdict = Literal["best", "good", "mistake", "missed win", "allowed win"]

NODES_PER_MOVE = 400_000
_UNCOMPILED_SECONDS = 0.15
_MISTAKE = 0.15
"""The loss in a seat's share that makes a move a mistake."""


@dataclass(frozen=True)
class Judgement:
    """What the engine thinks of one move."""

    number: int
    seat: int
    move: Move
    verdict: Verdict
    better: Line | None
    """What the seat should have played, unless the move was best or good."""
    shares: tuple[float, ...]
    """How the prospects divide among the seats after the move."""
    winner: int | None
    """The seat that is proved to win after the move."""

    @property
    def proved(self) -> bool:
        """Whether the verdict rests on a proved win, and not on an estimate."""
        return self.verdict in ("missed win", "allowed win")

    def __str__(self) -> str:
        advice = f"; better was {self.better.moves}" if self.better else ""
        return f"{self.number}. {self.move}: {self.verdict}{advice}"

    def __repr__(self) -> str:
        return f"<Judgement {self}>"


def review(
    game: Game,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> list[Judgement]:
    """A judgement of each of `game.moves`.

    `seconds` or `nodes` is the effort for each move. `progress(done, total)` follows each.
    """
    if not isinstance(game, Game):
        raise TypeError(f"Expected a Game, not {quoted(game)}.")
    limits = Limits(seconds, NODES_PER_MOVE if seconds is None and nodes is None else nodes)
    backend = backend_for(game.start.size)
    return judge_all(backend, history_of(game), limits, progress or (lambda *_: None))


def judge_all(
    backend: Backend, end: History, limits: Limits, progress: Callable[[int, int], object]
) -> list[Judgement]:
    if not backend.is_compiled and limits.seconds is None:
        limits = Limits(_UNCOMPILED_SECONDS, limits.nodes, 1, limits.cancelled)
    replay, moves, judgements = end.moments()[0], end.moves, []
    best = best_lines(backend, replay, limits, 1)
    for number, move in enumerate(moves, 1):
        if limits.cancelled.is_set():
            break
        before, advice = replay.position, best[0]
        replay = replay.after(move)
        best = best_lines(backend, replay, limits, 1)
        winner = replay.outcome.winner if replay.outcome else best[0].winner
        shares = best[0].shares if best else certain_shares(len(before.seats), winner)

        seat = before.turn
        verdict: Verdict = "good"
        if move == advice.move:
            verdict = "best"
        elif advice.winner == seat != winner:
            verdict = "missed win"
        elif winner not in (None, seat):
            turns = (best[0].turns if best else None) or 1
            if _escapes(backend, before, advice, turns, limits):
                verdict = "allowed win"
        elif advice.shares[seat - 1] - shares[seat - 1] > _MISTAKE:
            verdict = "mistake"
        better = None if verdict in ("best", "good") else advice
        judgements.append(Judgement(number, seat, move, verdict, better, shares, winner))
        progress(number, len(moves))
    return judgements


def decisive_move(judgements: list[Judgement], outcome: Outcome | None) -> int | None:
    """The number of the move on which the game turned, if any stands out.

    That is the last proved fault that its seat did not recover from, or else the costliest mistake,
    or else the move from which on the win is proved.
    """
    winner = outcome and outcome.winner
    faults = [(j, j.better) for j in judgements if j.better and j.seat != winner]
    if proved := [j for j, _ in faults if j.proved]:
        return proved[-1].number
    if faults:
        losses = {j.number: best.shares[j.seat - 1] - j.shares[j.seat - 1] for j, best in faults}
        return max(losses, key=losses.__getitem__)
    won = list(takewhile(lambda j: winner and j.winner == winner, reversed(judgements)))
    return won[-1].number if won else None


def _escapes(backend: Backend, position: Position, line: Line, turns: int, limits: Limits) -> bool:
    """Whether the line avoids a defeat as quick as the one that the game's move allowed."""
    seat = position.turn
    for move in line.moves:
        if position.turn == seat and not position.outcome:
            position = position.play(move)
    if line.proved or position.outcome:
        return (line.winner or (position.outcome and position.outcome.winner)) in (None, seat)
    if position.turn == seat:
        return True
    return not solve_within(backend, history_of(position), min(turns, MAX_TURNS), limits).wins

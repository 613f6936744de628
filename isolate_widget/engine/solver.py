"""Asking who wins with best play, and how soon."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..base.arguments import whole_number
from ..game.game import Game, history_of
from ..rules.history import History
from ..rules.move import Moves
from ..rules.position import Position
from .jit.linking import Backend
from .jit.waiting import in_full
from .proof import Proof, say_result, say_ruled_out
from .search.proving import proof_run, prove, with_best_moves, with_line
from .search.running import Limits
from .search.workspace import Workspace

MAX_TURNS = 25
"""The most turns that `solve` and a lesson's goal may ask about."""


@dataclass(frozen=True)
class Solution:
    """What `solve` found."""

    wins: bool | None
    """Whether the seat to move can force a win in the turns asked, or None if time ran out."""
    turns: int | None = None
    """The least number of turns in which it can win."""
    first_moves: Moves = Moves()  # noqa: RUF009
    """Every move that wins in that many turns."""
    line: Moves = Moves()  # noqa: RUF009
    """One way to the win, against a defence that holds out as long as any."""
    horizon: int | None = field(default=None, compare=False)
    """With no win found, the turns within which there is none. A longer one may exist."""

    def __str__(self) -> str:
        if self.wins is None:
            return "unknown"
        if self.wins:
            return f"{say_result('win', self.turns or 0)}: {self.line}"
        return say_ruled_out("win", self.horizon, "in")


def solve(position: Position | Game, turns: int = 2, *, seconds: float | None = 10) -> Solution:
    """Find whether the seat to move can force a win by the end of its `turns`-th turn.

    A turn is a seat's whole run of moves. All the other seats defend together. It minds the quiet
    limit and, given a `Game`, repetition.
    """
    history = history_of(position)
    limits = Limits(seconds)
    turns = whole_number(turns, "turns", least=1, most=MAX_TURNS)
    return _solve(history, turns, limits)


def solve_within(position: Position, turns: int, limits: Limits) -> Solution:
    """Do as `solve` does, within any limits, such as a number of nodes."""
    return _solve(History.starting_at(position), turns, limits)


def _solve(history: History, turns: int, limits: Limits) -> Solution:
    if history.outcome:
        has_won = history.outcome.winner == history.position.turn
        return Solution(has_won, 0 if has_won else None)

    def question(backend: Backend, limits: Limits) -> Proof:
        run = proof_run(backend, history, turns, limits)
        return run.on_first(lambda space: _win_with_moves(space, turns))

    proof = in_full(history.position.size, question, limits)
    if proof.winner:
        return Solution(True, proof.turns, proof.best_moves, proof.line)
    return Solution(False if proof.settles(turns) else None, horizon=proof.horizon)


def _win_with_moves(space: Workspace, most: int) -> Proof:
    proof = prove(space, [space.hero], most)
    if not proof.winner:
        return proof
    try:
        return with_line(space, with_best_moves(space, proof))
    except TimeoutError:
        return Proof(None, horizon=proof.turns - 1)


def forced_win(history: History, seat: int, most: int, limits: Limits) -> Proof:
    """Look for a seat's forced win, whoever is to move, within `most` turns and the limits."""
    if history.outcome:
        return Proof(seat if history.outcome.winner == seat else None)

    def question(backend: Backend, limits: Limits) -> Proof:
        run = proof_run(backend, history, most, limits)
        return run.on_first(lambda space: prove(space, [seat - 1], most))

    return in_full(history.position.size, question, limits)


def least_turns(position: Position, seat: int, most: int, limits: Limits) -> int | None:
    """Return the turns in which a seat forces a win, or None. It may raise `TimeoutError`."""
    proof = forced_win(History.starting_at(position), seat, most, limits)
    if not proof.settles(most):
        raise TimeoutError
    return proof.turns if proof.winner else None

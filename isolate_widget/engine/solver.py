"""Asking who wins with best play, and how soon."""

from __future__ import annotations

import time
from dataclasses import dataclass, field, replace
from functools import partial

from ..base.arguments import whole_number
from ..base.words import listing
from ..drawing.answers import Answer, names_of
from ..drawing.captions import Names
from ..drawing.overlay import Overlay
from ..game.game import Game, history_of
from ..rules.history import History
from ..rules.move import Moves
from ..rules.position import Position
from .jit.builds import in_full
from .jit.linking import Backend
from .proof import (
    DRAW,
    ENDLESS,
    GameResult,
    Proof,
    say_result,
    say_result_for,
    say_ruled_out,
    sentence,
)
from .search.deepening import proof_of_score
from .search.lines import with_line
from .search.proving import (
    MOST_TURNS,
    QUICK_TURNS,
    in_legal_order,
    proof_run,
    prove,
    prove_draw,
    with_best_moves,
)
from .search.running import Limits, Run
from .search.workspace import Workspace

MAX_TURNS = 25
"""The most turns that `solve` and a lesson's goal may ask about."""
_WITH_THE_LINE = 4
"""How many times its limits a question may take, once it is known that there is a line to find."""


@dataclass(frozen=True)
class Solution(Answer):
    """What `solve` found."""

    wins: bool | None
    """Whether the seat to move can force a win in the turns asked, or None if time ran out."""
    turns: int | None = None
    """The least number of turns in which it can win."""
    first_moves: Moves = Moves()  # noqa: RUF009
    """Every move that wins in that many turns."""
    line: Moves = Moves()  # noqa: RUF009
    """The shortest way to the win, against a defence that holds out as long as any."""
    horizon: int | None = field(default=None, compare=False)
    """With no win found, the turns within which there is none. A longer one may exist."""
    position: Position = field(kw_only=True, repr=False, compare=False)
    """The position that was asked about."""
    names: Names = field(kw_only=True, repr=False, compare=False)
    """What the players are called, by seat."""

    def __str__(self) -> str:
        if self.wins is None:
            return "unknown"
        if self.wins:
            return f"{say_result('win', self.turns or 0)}: {self.line}"
        return say_ruled_out("win", self.horizon, "in")

    def _sentence(self) -> str:
        name = self.names[self.position.turn]
        none_so_soon = sentence(name, f"has {say_ruled_out('win', self.horizon)}")
        if self.wins is None:
            return f"Time ran out. {none_so_soon}" if self.horizon else "Time ran out."
        if not self.wins:
            return none_so_soon
        words = [say_result_for(name, "win", self.turns)]
        if self.line:
            words.append(f"The line is {self.line}.")
        if others := [str(move) for move in self.first_moves if move not in self.line[:1]]:
            words.append(f"Starting with {listing(others, 'or')} wins as soon.")
        return " ".join(words)

    def _overlay(self) -> Overlay:
        return Overlay.read(arrows=self.line[:1])


def solve(position: Position | Game, turns: int = 2, *, seconds: float | None = 10) -> Solution:
    """Find whether the seat to move can force a win by the end of its `turns`-th turn.

    A turn is a seat's whole run of moves. All the other seats defend together. It minds the quiet
    limit and, given a `Game`, repetition.
    """
    history = history_of(position)
    limits = Limits(seconds)
    turns = whole_number(turns, "turns", least=1, most=MAX_TURNS)
    return _solve(history, turns, limits, names_of(position))


def solve_within(position: Position, turns: int, limits: Limits) -> Solution:
    """Do as `solve` does, within any limits, such as a number of nodes."""
    return _solve(History.starting_at(position), turns, limits, names_of(position))


def _solve(history: History, turns: int, limits: Limits, names: Names) -> Solution:
    position = history.position
    solution = partial(Solution, position=position, names=names)
    if history.outcome:
        has_won = history.outcome.winner == position.turn
        return solution(has_won, 0 if has_won else None)

    def question(backend: Backend, limits: Limits) -> Proof:
        run = proof_run(backend, history, turns, limits)
        return run.on_first(lambda space: _win_with_moves(space, turns))

    proof = in_full(position.size, question, limits)
    if proof.winner:
        return solution(True, proof.turns, proof.best_moves, proof.line)
    return solution(False if proof.settles(turns) else None, horizon=proof.horizon)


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


def shortest_win(history: History, seat: int, most: int, limits: Limits) -> Proof:
    """Do as `forced_win` does, and add the line. A win whose line is not found is not given."""
    if history.outcome:
        return forced_win(history, seat, most, limits)
    return in_full(history.position.size, partial(win_with_line, history, seat, most), limits)


def win_with_line(
    history: History, seat: int, most: int, backend: Backend, limits: Limits
) -> Proof:
    """Answer `shortest_win` on this backend."""
    run = proof_run(backend, history, most, limits)
    win = run.on_first(lambda space: prove(space, [seat - 1], most))
    if not win.winner:
        return win
    try:
        return run.on_first(lambda space: with_line(space, win), _WITH_THE_LINE)
    except TimeoutError:
        return Proof(None, horizon=win.turns - 1)


_DRAW_NODES = 1_000_000
"""The most to spend on a draw outside the tables. Few of those can be proved at all."""


@dataclass(frozen=True)
class BestPlay(Answer):
    """What `best_play` proved."""

    result: GameResult | None
    """The result for the seat to move, or None if it is not proved."""
    turns: int | None = None
    """How many turns of its own the winner needs."""
    best_moves: Moves = Moves()  # noqa: RUF009
    """Every move that keeps both the result and the turns."""
    position: Position = field(kw_only=True, repr=False, compare=False)
    """The position that was asked about."""
    names: Names = field(kw_only=True, repr=False, compare=False)
    """What the players are called, by seat."""

    def __str__(self) -> str:
        if self.result is None:
            return "not proved"
        verdict = say_result(self.result, self.turns)
        return f"{verdict}: {self.best_moves}" if self.best_moves else verdict

    def _sentence(self) -> str:
        if self.result is None:
            return "No result was proved in the time."
        verdict = say_result_for(self.names[self.position.turn], self.result, self.turns)
        moves = listing(map(str, self.best_moves), "or")
        return f"{verdict} The best move is {moves}." if moves else verdict

    def _overlay(self) -> Overlay:
        return Overlay.read(arrows=self.best_moves)


def best_play(position: Position | Game, *, seconds: float | None = 1) -> BestPlay:
    """Find the result for the seat to move, if the tables or a search can prove it in time.

    It minds the quiet limit and, given a `Game`, repetition. Among three or four seats, a win is
    one that all the others together cannot stop.

    >>> print(best_play(Position.parse("....../....../BBY.../....R./....GR/...... RY,BG 2 - - 0")))
    wins in 2 turns: e3-e2
    """
    history = history_of(position)
    limits = Limits(seconds)
    if history.outcome:
        proof = Proof(history.outcome.winner)
    else:
        proof = in_full(history.position.size, partial(_prove_result, history), limits)
    turns = proof.turns if proof.winner else None
    result = proof.result_for(history.position.turn)
    names = names_of(position)
    return BestPlay(result, turns, proof.best_moves, position=history.position, names=names)


def _prove_result(history: History, backend: Backend, limits: Limits) -> Proof:
    """Try the cheapest proofs first: the tables, a quick win, a draw, and then a slow win."""
    run = proof_run(backend, history, MOST_TURNS, limits)
    return (
        _from_the_tables(run.spaces[0])
        or run.on_first(lambda space: _win_of_any_seat(space, QUICK_TURNS))
        or _draw(history, run)
        or run.on_first(lambda space: _win_of_any_seat(space, MOST_TURNS))
        or Proof(None, horizon=0)
    )


def _from_the_tables(space: Workspace) -> Proof | None:
    """Return the result between two seats if no move needs a search, and otherwise None."""
    position = space.position
    if len(position.seats) > 2:
        return None
    proofs = {}
    for move in space.root_children()[0]:
        score = space.known_score(move)
        if score is None:
            return None
        proofs[move] = proof_of_score(position, score, 0 if move.seat == space.hero else 1)

    def preference(proof: Proof) -> tuple[int, int]:
        """Rank the quickest win first, then a draw, and then the slowest loss."""
        if proof.winner == position.turn:
            return 1, -proof.turns
        return (-1, proof.turns) if proof.winner else (0, 0)

    best = max(proofs.values(), key=preference)
    best_moves = [move for move, proof in proofs.items() if proof == best]
    return replace(best, best_moves=in_legal_order(space, best_moves))


def _win_of_any_seat(space: Workspace, most: int) -> Proof | None:
    rivals = [seat for seat in range(len(space.position.seats)) if seat != space.hero]
    proof = prove(space, [space.hero, *rivals], most)
    try:
        return with_best_moves(space, proof) if proof.winner else None
    except TimeoutError:
        return None


def _draw(history: History, run: Run) -> Proof | None:
    """Try to prove a draw, in half of the time that the run has left."""
    if history.position.is_dead():
        return replace(DRAW, best_moves=history.position.legal_moves())
    space = run.spaces[0]
    limits = replace(run.limits, nodes=None if space.is_tabled else _DRAW_NODES)
    if limits.seconds is not None:
        left = max(run.began + limits.seconds - time.monotonic(), 0)
        limits = replace(limits, seconds=left / 2)
    return proof_run(space.backend, history, ENDLESS, limits).on_first(prove_draw)

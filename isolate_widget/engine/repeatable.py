"""Searches whose answer and cost are the same on every machine, compiled or not.

Each is bounded by nodes alone, starts from an empty table, and knows only the shipped endgames.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic

from ..rules.history import History
from ..rules.move import Move, Moves
from ..rules.position import Position
from .endgames.files import shipped_tables_only
from .endgames.lookup import look_up
from .jit.builds import Question, T, in_full
from .jit.linking import Backend
from .levels import LEVELS
from .player import choose_with
from .proof import ENDLESS, Proof
from .search.lines import with_line
from .search.proving import MOST_TURNS, QUICK_TURNS, proof_run, prove
from .search.running import Limits, Run

_MOST_ENTRIES = 2**18
"""The table's size. Uncompiled, a larger one takes longer to make than most proofs take."""


@dataclass(frozen=True)
class Costed(Generic[T]):
    """An answer, with the nodes that it took."""

    answer: T
    nodes: int


def level_move(position: Position, level: str, nodes: int) -> Costed[Move]:
    """Return the move that a level plays if it has no more than so many nodes."""
    history = History.starting_at(position)

    def question(backend: Backend, limits: Limits) -> Move:
        return choose_with(backend, history, LEVELS[level], limits, seed=0)

    return _costed(position, question, nodes)


def forced_win(position: Position, seat: int, most: int, nodes: int) -> Costed[Proof]:
    """Look for a seat's forced win within `most` turns, whoever is to move.

    With `ENDLESS` turns, it also tries to prove that there is none of any length.
    """
    with shipped_tables_only():
        known = look_up(position)
    if known and known.winner == seat and known.turns <= most:
        return Costed(known, 0)
    if known or (most == ENDLESS and position.is_dead()):
        return Costed(Proof(None, horizon=most), 0)

    def question(backend: Backend, limits: Limits) -> Proof:
        run = proof_run(backend, History.starting_at(position), most, limits, _MOST_ENTRIES)
        if most == ENDLESS:
            return _win_of_any_length(run, seat - 1)
        return run.on_first(lambda space: prove(space, [seat - 1], most))

    return _costed(position, question, nodes)


def winning_line(
    position: Position, win: Proof, first_turn_only: bool, nodes: int
) -> Costed[Moves]:
    """Find the shortest way to a proved win, or none if that takes more than so many nodes."""

    def question(backend: Backend, limits: Limits) -> Moves:
        run = proof_run(backend, History.starting_at(position), win.turns, limits, _MOST_ENTRIES)
        try:
            return run.on_first(partial(with_line, win=win, first_turn_only=first_turn_only)).line
        except TimeoutError:
            return Moves()

    return _costed(position, question, nodes)


def _win_of_any_length(run: Run, seat: int) -> Proof:
    """Try a quick win, then no win at all with half of the nodes, and then a slow win."""
    quick = run.on_first(lambda space: prove(space, [seat], QUICK_TURNS))
    if quick.winner:
        return quick
    end = run.spaces[0].root_children()[1]
    with suppress(TimeoutError):
        if not run.on_first(lambda space: space.forces_win(space.root, end, seat, ENDLESS), 0.5):
            return Proof(None)
    return run.on_first(lambda space: prove(space, [seat], MOST_TURNS))


def _costed(position: Position, question: Question[T], nodes: int) -> Costed[T]:
    """Ask a question. If the compiled engine takes it over, only its work counts."""

    def counted(backend: Backend, limits: Limits) -> Costed[T]:
        spent: list[int] = []
        answer = question(backend, replace(limits, report_nodes=spent.append))
        return Costed(answer, sum(spent))

    with shipped_tables_only():
        return in_full(position.size, counted, Limits(nodes=nodes))

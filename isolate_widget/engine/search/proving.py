"""The exact search: finding who can force a win, in how few turns, and by which moves.

These functions take seats as a workspace counts them, from 0. A `Proof` counts from 1.
"""

from collections.abc import Sequence
from dataclasses import replace

from ...rules.history import History
from ...rules.move import Moves
from ..jit.linking import Backend
from ..proof import DRAW, ENDLESS, Proof
from .running import Limits, Run
from .workspace import Child, Workspace

QUICK_TURNS = 2
"""A win this short is looked for before a draw is, since it is so cheap to find."""
MOST_TURNS = 300
"""The longest win that is ever looked for."""


def proof_run(
    backend: Backend, history: History, turns: int, limits: Limits, most_entries: int = 2**32
) -> Run:
    """Set up a run for a proof of so many turns. A short one is quicker with a small table."""
    entries = 2 ** min(8 + 4 * turns, 32)
    return Run(backend, history, limits, entries=min(entries, most_entries))


def prove(space: Workspace, seats: Sequence[int], most: int) -> Proof:
    """Find the quickest forced win of any of these seats, within `most` turns and the limits."""
    moves, end = space.root_children()
    moves.sort(key=lambda move: -move.promise)
    return prove_among(space, moves, end, seats, most)


def prove_among(
    space: Workspace,
    moves: Sequence[Child],
    end: int,
    seats: Sequence[int],
    most: int,
    draw_from: int = ENDLESS,
) -> Proof:
    """Find the quickest forced win of any of these seats, if the hero has only these moves.

    It looks one turn further at a time. From `draw_from` turns on, it also tries to prove that
    none of the seats can ever win. If the limits run out, the proof's horizon is how far it got.
    """
    for turns in range(1, most + 1):
        try:
            for seat in seats:
                if _can_force(space, moves, end, seat, turns):
                    return Proof(seat + 1, turns)
            if turns >= draw_from and not any(
                _can_force(space, moves, end, seat, ENDLESS) for seat in seats
            ):
                return DRAW
        except TimeoutError:
            return Proof(None, horizon=turns - 1)
    return Proof(None, horizon=most)


def _can_force(space: Workspace, moves: Sequence[Child], end: int, seat: int, turns: int) -> bool:
    if seat == space.hero:
        return any(_keeps_win(space, move, end, turns) for move in moves)
    return all(space.forces_win(move, end, seat, turns) for move in moves)


def _keeps_win(space: Workspace, move: Child, end: int, turns: int) -> bool:
    """Say whether a move of the hero's wins within `turns`, counting the turn it is part of."""
    if move.seat != space.hero and turns != ENDLESS:
        turns -= 1
    return space.forces_win(move, end, space.hero, turns)


def prove_draw(space: Workspace) -> Proof | None:
    """Prove that neither of two seats can ever force a win, and find the moves that hold.

    Return None if that is not so, or if the limits run out.
    """
    moves, end = space.root_children()
    rival = 1 - space.hero
    try:
        if len(space.position.seats) > 2 or _can_force(space, moves, end, space.hero, ENDLESS):
            return None
        safe = [move for move in moves if not space.forces_win(move, end, rival, ENDLESS)]
    except TimeoutError:
        return None
    return replace(DRAW, best_moves=in_legal_order(space, safe)) if safe else None


def with_best_moves(space: Workspace, win: Proof) -> Proof:
    """Add to a win the hero's quickest ways to it, or its longest defences against it.

    Raise `TimeoutError` if the limits run out.
    """
    assert win.winner
    winner = win.winner - 1
    best, end = space.root_children()
    if winner == space.hero:
        best = [move for move in best if _keeps_win(space, move, end, win.turns)]
    elif win.turns > 1:
        best = [move for move in best if not space.forces_win(move, end, winner, win.turns - 1)]
    return replace(win, best_moves=in_legal_order(space, best))


def in_legal_order(space: Workspace, children: Sequence[Child]) -> Moves:
    """Return the moves to these children of the root, in the order of `legal_moves`."""
    found = set(map(space.move, children))
    return Moves(move for move in space.position.legal_moves() if move in found)

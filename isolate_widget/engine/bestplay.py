"""How a position ends if every seat plays its best."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from ..base.words import counted
from ..game.game import Game, history_of
from ..rules.history import History
from ..rules.move import Moves
from ..rules.position import Position
from .jit.builds import Backend
from .jit.waiting import in_full
from .search.deepening import turns_to_the_end
from .search.running import Limits
from .search.workspace import Workspace
from .solver import in_legal_order, proof_run, wins_after

DRAWN = "a draw with best play"
MOST_TURNS = 300
ENDLESS = 100_000
"""So many turns that only the end of the game ends a line."""

QUICK_TURNS = 2
_DRAW_NODES = 1_000_000
"""For a draw that the tables do not help with. Few of those can be proved at all."""


@dataclass(frozen=True)
class BestPlay:
    """What `best_play` proved."""

    result: Literal["win", "draw", "loss"] | None
    """For the seat to move, or None if it is not proved."""
    turns: int | None = None
    """How many turns of its own the winner needs."""
    best_moves: Moves = Moves()  # noqa: RUF009
    """Every move that keeps both the result and the turns."""

    def __str__(self) -> str:
        if self.result is None:
            return "not proved"
        if self.turns is None:
            verdict = DRAWN
        else:
            verb = "wins" if self.result == "win" else "loses"
            verdict = f"{verb} in {counted(self.turns, 'turn')}"
        return f"{verdict}: {self.best_moves}" if self.best_moves else verdict


def best_play(position: Position | Game, *, seconds: float | None = 1) -> BestPlay:
    """The result for the seat to move, if the endgame tables or a search can prove it in time.

    It minds the quiet limit and, given a `Game`, repetition. Among three or four seats, a win is
    one that all the others together cannot stop.

    >>> print(best_play(Position.parse("....../....../BBY.../....R./....GR/...... RY,BG 2 - - 0")))
    wins in 2 turns: e3-e2
    """
    history, limits = history_of(position), Limits(seconds)
    if outcome := history.outcome:
        if outcome.winner is None:
            return BestPlay("draw")
        return BestPlay("win" if outcome.winner == history.position.turn else "loss", 0)
    return in_full(history.position.size, lambda *how: _prove(history, *how), limits)


def _prove(history: History, backend: Backend, limits: Limits) -> BestPlay:
    run = proof_run(backend, history, MOST_TURNS, limits)

    def tried(way: Callable[[Workspace], BestPlay | None]) -> BestPlay | None:
        with contextlib.suppress(TimeoutError):
            return run.on_first(way)
        return None

    def as_a_draw() -> BestPlay | None:
        if history.position.is_dead():
            return BestPlay("draw", None, history.position.legal_moves())
        left = limits.seconds and max(run.began + limits.seconds - time.monotonic(), 0)
        nodes = None if run.spaces[0].is_tabled else _DRAW_NODES
        return prove_draw(history, backend, replace(limits, seconds=left and left / 2, nodes=nodes))

    return (
        _known(run.spaces[0])
        or tried(lambda space: _decided(space, QUICK_TURNS))
        or as_a_draw()
        or tried(lambda space: _decided(space, MOST_TURNS))
        or BestPlay(None)
    )


def _known(space: Workspace) -> BestPlay | None:
    """If no move needs a search."""
    children = space.root_children()[0]
    scores = [score for score in map(space.known_score, children) if score is not None]
    if len(scores) < len(children) or len(space.position.seats) > 2:
        return None
    results = [
        (score > 0, score and turns_to_the_end(space.position, score, child.seat != space.hero))
        for child, score in zip(children, scores, strict=True)
    ]
    # The quickest win, or else a draw, or else the slowest loss.
    wins, turns = max(results, key=lambda r: (r[0], not r[1], -r[1] if r[0] else r[1]))
    best = [child for child, own in zip(children, results, strict=True) if own == (wins, turns)]
    result: Literal["win", "draw", "loss"] = "win" if wins else "loss" if turns else "draw"
    return BestPlay(result, turns or None, in_legal_order(space, best))


def _decided(space: Workspace, most: int) -> BestPlay | None:
    """If some seat forces a win within so many turns."""
    children, end = space.root_children()
    rivals = [seat for seat in range(len(space.position.seats)) if seat != space.hero]
    for turns in range(1, most + 1):
        if best := [
            child for child in children if wins_after(space, child, end, space.hero, turns)
        ]:
            return BestPlay("win", turns, in_legal_order(space, best))
        for rival in rivals:
            if all(space.forces_win(child, end, rival, turns) for child in children):
                sooner = [
                    c for c in children if turns > 1 and space.forces_win(c, end, rival, turns - 1)
                ]
                best = [child for child in children if child not in sooner]
                return BestPlay("loss", turns, in_legal_order(space, best))
    return None


def prove_draw(history: History, backend: Backend, limits: Limits) -> BestPlay | None:
    """None if it is no draw, or if the limits ran out."""
    with contextlib.suppress(TimeoutError):
        return proof_run(backend, history, ENDLESS, limits).on_first(_drawn)
    return None


def _drawn(space: Workspace) -> BestPlay | None:
    """If neither of two seats can ever force a win."""
    children, end = space.root_children()
    if len(space.position.seats) > 2:
        return None
    if any(space.forces_win(child, end, space.hero, ENDLESS) for child in children):
        return None
    safe = [c for c in children if not space.forces_win(c, end, 1 - space.hero, ENDLESS)]
    return BestPlay("draw", None, in_legal_order(space, safe)) if safe else None

"""Counting move sequences, to test and time the engine's move making."""

from ..base.arguments import whole_number
from ..game.game import history_of
from ..rules.position import Position
from .jit.builds import in_full
from .jit.linking import Backend
from .search.running import Limits, Run

_MAX_LENGTH = 24


def perft(position: Position, depth: int) -> int:
    """Count the sequences of exactly `depth` moves, with repetition ignored."""
    history = history_of(position)
    depth = whole_number(depth, "depth", most=_MAX_LENGTH)

    def count(backend: Backend, limits: Limits) -> int:
        run = Run(backend, history, limits, knows_endgames=False, entries=1)
        return run.on_first(lambda space: space.sequences(depth))

    return in_full(history.position.size, count, Limits()) if depth else 1

"""Counting move sequences, to test and time the engine's move making."""

from ..game.game import history_of
from ..rules.numbers import whole_number
from ..rules.position import Position
from .backends import backend_for
from .running import Limits, Run
from .workspace import Workspace

_MAX_LENGTH = 24


def perft(position: Position, depth: int) -> int:
    """The number of sequences of exactly `depth` moves, with repetition ignored."""
    history = history_of(position)
    depth = whole_number(depth, "depth", most=_MAX_LENGTH)
    backend = backend_for(history.position.size)

    def count(space: Workspace) -> int:
        return backend.sequences(space.memory, space.root, space.root + backend.record, depth)

    return Run(backend, history, Limits()).on_all(count)[0] if depth else 1

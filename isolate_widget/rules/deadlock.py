"""Telling when no tile can ever be isolated again."""

from . import playing, sliding
from .cells import Cell
from .endings import winner
from .state import State

Shape = frozenset[Cell]
"""The cells that have a tile, whatever its colour."""

_MOST_SHAPES = 1500


def shapes_if_dead(state: State) -> frozenset[Shape]:
    """Every shape that the tiles can still take, if none isolates a tile. Otherwise, nothing.

    Bans and the quiet limit are ignored, which only adds slides. Placing, a won game and a search
    that grows too large give nothing. So a dead position may go unnoticed, but a live one is never
    called dead.
    """
    if state.hand or winner(state):
        return frozenset()
    waiting, seen = [state], {frozenset(state.tiles)}
    while waiting:
        state = waiting.pop()._replace(ban=None)
        for move in sliding.slides(state):
            after = playing.play(state, move)
            if after.isolated or len(seen) > _MOST_SHAPES:
                return frozenset()
            if (shape := frozenset(after.state.tiles)) not in seen:
                seen.add(shape)
                waiting.append(after.state)
    return frozenset(seen)

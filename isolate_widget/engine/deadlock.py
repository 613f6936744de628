"""Telling when no tile can ever be isolated again."""

from ..rules import playing, sliding
from ..rules.cells import Cell
from ..rules.position import Position, state_of

Shape = frozenset[Cell]

_MOST_SHAPES = 1500


def dead_shapes(position: Position) -> frozenset[Shape]:
    """Every shape that the tiles can still take, if none isolates a tile. Otherwise, nothing.

    Bans are ignored, which only adds slides, and a search that grows too large gives nothing. So a
    dead position may go unnoticed, but a live one is never called dead.
    """
    if position.phase != "sliding":
        return frozenset()
    waiting = [state_of(position)._replace(ban=None)]
    seen = {frozenset(position.tiles)}
    while waiting:
        state = waiting.pop()
        for move in sliding.slides(state):
            after = playing.play(state, move)
            if after.isolated or len(seen) > _MOST_SHAPES:
                return frozenset()
            if (shape := frozenset(after.state.tiles)) not in seen:
                seen.add(shape)
                waiting.append(after.state._replace(ban=None))
    return frozenset(seen)

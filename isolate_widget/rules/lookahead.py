"""Two short searches that need no engine: for a win on this turn, and for a dead position."""

import math

from . import playing, sliding
from .cells import Cell
from .endings import outcome, winner
from .state import State

Outline = frozenset[Cell]
"""The cells that have a tile, whatever its colour."""

_MOST_SHAPES = 1500


def shapes_if_dead(state: State) -> frozenset[Outline]:
    """Return every shape that the tiles can still take, or nothing if a tile can be isolated.

    Bans and the quiet limit are ignored, which only adds slides. Placing, a won game and a search
    that grows too large give nothing. So a dead position may go unnoticed, but a live one is never
    called dead.
    """
    if state.hand or winner(state):
        return frozenset()
    waiting = [state]
    seen = {frozenset(state.tiles)}
    while waiting:
        state = waiting.pop()._replace(ban=None)
        for move in sliding.slides(state):
            after = playing.play(state, move)
            if after.isolated or len(seen) > _MOST_SHAPES:
                return frozenset()
            shape = frozenset(after.state.tiles)
            if shape not in seen:
                seen.add(shape)
                waiting.append(after.state)
    return frozenset(seen)


def may_win_this_turn(state: State, most_states: float = math.inf) -> bool:
    """Say whether the mover has a run of slides that wins. If there are too many to try, yes."""
    seen: set[object] = set()
    waiting = [state]
    while waiting:
        if len(seen) >= most_states:
            return True
        before = waiting.pop()
        for move in sliding.slides(before):
            after = playing.play(before, move)
            ending = outcome(after.state)
            if ending and ending.winner == state.turn:
                return True
            tiles = frozenset(after.state.tiles.items())
            if not ending and after.state.turn == state.turn and tiles not in seen:
                seen.add(tiles)
                waiting.append(after.state)
    return False

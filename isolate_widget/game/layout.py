"""Placing the tiles for players who would rather start sliding."""

import random
from collections.abc import Callable
from dataclasses import replace

from ..rules.lookahead import may_win_this_turn
from ..rules.move import Move
from ..rules.position import Position, state_of
from .snapshot import Snapshot

_TRIES = 60
_POSITIONS_PER_TRY = 150


def placing_the_rest(position: Position) -> Callable[[Snapshot], Snapshot]:
    """Make the change that places the rest of the hand, in a game that is at this position.

    The layout is found now, so that the search holds no game's lock.
    """
    placements = fair_placements(position, random.Random())

    def placed(game: Snapshot) -> Snapshot:
        for move in placements:
            game = game.played_on_a_board(move)
            game = replace(game, tree=game.tree.marked_automatic())
        return game

    return placed


def fair_placements(position: Position, rng: random.Random) -> list[Move]:
    """Place the rest of the hand at random, so that the first slider has no win on that turn.

    Tiles that are already down may allow nothing fair, and then any layout is given.
    """
    for _ in range(_TRIES):
        moves = []
        laid = position
        while laid.phase == "placing":
            moves.append(rng.choice(laid.legal_moves() if laid.tiles else _central(laid)))
            laid = laid.play(moves[-1])
        if not laid.outcome and not may_win_this_turn(state_of(laid), _POSITIONS_PER_TRY):
            break
    return moves


def _central(position: Position) -> list[Move]:
    """List the first placements near the middle, so that the layout has room on every side."""
    width, height = position.size
    middle = {
        cell
        for cell in position.cells
        if max(abs(2 * cell.x + 1 - width), abs(2 * cell.y + 1 - height)) <= 1
    }
    return [move for move in position.legal_moves() if move.target in middle]

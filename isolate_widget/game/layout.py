"""Placing the tiles for players who would rather start sliding."""

import random
from dataclasses import replace

from ..rules.move import Move
from ..rules.position import Position
from .snapshot import Snapshot

_TRIES = 60
_POSITIONS_PER_TRY = 150


def with_tiles_placed(game: Snapshot) -> Snapshot:
    """With the rest of the hand played as on a board, and marked as no player's choice."""
    for move in fair_placements(game.history.position, random.Random()):
        game = game.played_on_a_board(move)
        game = replace(game, tree=game.tree.marked_automatic())
    return game


def fair_placements(position: Position, rng: random.Random) -> list[Move]:
    """Random placements for the rest of the hand that leave the first slider no win on that turn.

    Tiles that are already down may allow nothing fair, and then any layout is given.
    """
    for _ in range(_TRIES):
        moves, laid = [], position
        while laid.phase == "placing":
            moves.append(rng.choice(laid.legal_moves() if laid.tiles else _central(laid)))
            laid = laid.play(moves[-1])
        if not laid.outcome and not _may_win_this_turn(laid):
            break
    return moves


def _central(position: Position) -> list[Move]:
    """First placements near the middle, so that the layout has room on every side."""
    width, height = position.size
    return [
        move
        for move in position.legal_moves()
        if (cell := move.target)
        and max(abs(2 * cell.x + 1 - width), abs(2 * cell.y + 1 - height)) <= 1
    ]


def _may_win_this_turn(position: Position) -> bool:
    """False only if every run of extra moves was followed to its end without a win."""
    seen, waiting = {position}, [position]
    while waiting and len(seen) <= _POSITIONS_PER_TRY:
        current = waiting.pop()
        for effect in map(current.preview, current.legal_moves()):
            outcome = effect.position.outcome
            if outcome and outcome.winner == position.turn:
                return True
            if effect.extra_move and effect.position not in seen:
                seen.add(effect.position)
                waiting.append(effect.position)
    return bool(waiting)

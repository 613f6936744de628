"""What the endgame tables say of a position, with no search."""

from typing import NamedTuple

from ...rules.history import History
from ...rules.move import Move
from ...rules.position import Position
from ..core.endgames import MAX_TILES, MOST_TILES
from ..jit.builds import build_for
from ..search.deepening import turns_to_the_end
from ..search.running import Limits
from ..solver import proof_run
from .files import tables_for


class Verdict(NamedTuple):
    """How a game ends with best play."""

    winner: int | None
    turns: int = 0
    """How many turns of its own the winner still needs."""


def look_up(position: Position) -> Verdict | None:
    """None if the tables lack the position, or if the quiet limit might cut its win short."""
    if position.outcome:
        return Verdict(position.outcome.winner)
    if not is_tabled(position):
        return None
    backend, history = build_for(position.size).backend, History.starting_at(position)
    space = proof_run(backend, history, 0, Limits()).spaces[0]
    if (score := space.known_score(space.root)) is None:
        return None
    if not score:
        return Verdict(None)
    winner = position.turn if score > 0 else 3 - position.turn
    return Verdict(winner, turns_to_the_end(position, score))


def is_known_draw(position: Position) -> bool:
    """Repetition turns no draw into a win, so this holds in any game that comes to the position."""
    return look_up(position) == Verdict(None)


def is_tabled(position: Position) -> bool:
    """It costs far less than setting up a look-up that finds nothing."""
    tiles = len(position.tiles)
    data = tables_for(position) if tiles <= MAX_TILES else None
    return data is not None and tiles <= memoryview(data).cast("q")[MOST_TILES]


def perfect_move(position: Position) -> Move | None:
    """The first that keeps the verdict: the quickest win, or a draw, or the slowest loss."""
    if not (verdict := look_up(position)):
        return None
    moves = position.legal_moves()
    return next(move for move in moves if _verdict_before(position, move) == verdict)


def _verdict_before(position: Position, move: Move) -> Verdict | None:
    """The position's verdict if this move were its only one."""
    after = position.play(move)
    if not (verdict := look_up(after)) or not verdict.winner:
        return verdict
    is_spent = verdict.winner == position.turn != after.turn
    return Verdict(verdict.winner, max(verdict.turns + is_spent, 1))

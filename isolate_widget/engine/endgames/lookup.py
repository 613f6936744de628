"""Reading a position's result from the endgame tables, with no search."""

from ...rules.history import History
from ...rules.move import Move
from ...rules.position import Position
from ..core.endgames import MAX_TILES, MOST_TILES
from ..jit.builds import build_for
from ..proof import Proof
from ..search.deepening import proof_of_score
from ..search.proving import proof_run
from ..search.running import Limits
from .files import tables_for


def look_up(position: Position) -> Proof | None:
    """Return how the game ends with best play.

    Return None if the tables lack the position, or if the quiet limit might cut its win short.
    """
    if position.outcome:
        return Proof(position.outcome.winner)
    if not is_tabled(position):
        return None
    backend = build_for(position.size).backend
    space = proof_run(backend, History.starting_at(position), 0, Limits()).spaces[0]
    score = space.known_score(space.root)
    return None if score is None else proof_of_score(position, score)


def is_tabled(position: Position) -> bool:
    """Say whether the tables hold a position. This costs far less than a look-up that fails."""
    tiles = len(position.tiles)
    data = tables_for(position) if tiles <= MAX_TILES else None
    return data is not None and tiles <= memoryview(data).cast("q")[MOST_TILES]


def perfect_move(position: Position) -> Move | None:
    """Return the first move that wins soonest, or else draws, or else loses latest, if tabled."""
    best = look_up(position)
    if not best:
        return None
    return next(move for move in position.legal_moves() if _result_of(position, move) == best)


def _result_of(position: Position, move: Move) -> Proof | None:
    """Return how the game would end if this move were the only one."""
    after = position.play(move)
    proof = look_up(after)
    if not proof or not proof.winner:
        return proof
    ends_winners_turn = proof.winner == position.turn and after.turn != position.turn
    turns = proof.turns + 1 if ends_winners_turn else proof.turns
    return Proof(proof.winner, max(turns, 1))

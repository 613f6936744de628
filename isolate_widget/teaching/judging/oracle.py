"""What lessons ask of the engine. Every machine gives the same answers, at the same cost."""

from functools import lru_cache

from ...base.errors import IsolateError
from ...engine import repeatable
from ...engine.endgames import lookup
from ...engine.endgames.files import shipped_tables_only
from ...engine.proof import ENDLESS, Proof, say_win
from ...rules.move import Move, Moves
from ...rules.position import Position
from . import budget

_WIN_NODES = 20_000_000
_DRAW_NODES = 4_000_000
"""The limit for a draw. Outside the tables, one that is not proved soon is seldom proved."""
_REPLY_NODES = 200_000
"""The limit for a reply. Only `expert` would take more: without numba, most of a minute."""

_cached_forced_win = lru_cache(maxsize=4096)(repeatable.forced_win)
_cached_winning_line = lru_cache(maxsize=4096)(repeatable.winning_line)
_cached_level_move = lru_cache(maxsize=4096)(repeatable.level_move)


class UnprovedError(IsolateError):
    """A position needs a longer proof than a lesson allows."""


def _prove(position: Position, seat: int, most: int, most_nodes: int) -> Proof:
    found = _cached_forced_win(position, seat, most, budget.nodes_allowed(most_nodes))
    budget.spend_on_question((position, seat, most), found.nodes)
    return found.answer


def turns_to_win(position: Position, seat: int, most: int) -> int | None:
    """Return the least turns, up to `most`, in which a seat can force a win, whoever moves."""
    proof = _prove(position, seat, most, _WIN_NODES)
    if not proof.settles(most):
        raise UnprovedError(f"A {say_win(most)} is too deep to judge in this position.")
    return proof.turns if proof.winner else None


def turns_to_win_ever(position: Position, seat: int) -> int | None:
    """Return the least turns in which one of two seats can force a win, or None if it never can."""
    if len(position.seats) != 2:
        raise IsolateError("A draw can be proved only in a game for two seats.")
    proof = _prove(position, seat, ENDLESS, _DRAW_NODES)
    if not proof.settles(ENDLESS):
        raise UnprovedError(
            "Whether this position is a draw cannot be proved. That needs the endgame tables, "
            "which cover two seats of two colours each, with up to six tiles on a 6\u00d76 board."
        )
    return proof.turns if proof.winner else None


def look_up(position: Position) -> Proof | None:
    """Return how the game ends with best play, if the shipped tables say."""
    budget.spend_on_question(position, 0)
    with shipped_tables_only():
        return lookup.look_up(position)


def winning_line(
    position: Position, seat: int, turns: int, *, first_turn_only: bool = False
) -> Moves:
    """Return a seat's shortest win against the longest defence, if it has one that can be found."""
    least = None if position.outcome else turns_to_win(position, seat, turns)
    if not least:
        return Moves()
    question = position, Proof(seat, least), first_turn_only
    found = _cached_winning_line(*question, budget.nodes_allowed(_WIN_NODES))
    budget.spend_on_question(question, found.nodes)
    return found.answer


def winning_moves(position: Position, turns: int) -> list[Move]:
    """Return the moves that keep a forced win within so many turns, the quickest first."""
    seat = position.turn
    ranks = {}
    for effect in map(position.preview, position.legal_moves()):
        spent = 0 if effect.position.turn == seat else 1
        needed = turns_to_win(effect.position, seat, turns - spent)
        if needed is not None:
            ranks[effect.move] = needed + spent
    return sorted(ranks, key=ranks.__getitem__)


def stubborn_move(position: Position, attacker: int, turns: int) -> Move:
    """Return a defence that escapes a win within `turns`, or else one that holds out longest.

    Among those that hold out equally, it leaves the attacker the fewest ways to go on.
    """
    after = {move: position.play(move) for move in position.legal_moves()}
    needed = {move: turns_to_win(next_one, attacker, turns) for move, next_one in after.items()}
    if escapes := [move for move, count in needed.items() if count is None]:
        with shipped_tables_only():
            best = lookup.perfect_move(position) or level_move(position, "hard")
        return best if best in escapes else escapes[0]
    longest = max(count or 0 for count in needed.values())

    def ways_on(move: Move) -> int:
        return len(winning_moves(after[move], longest)) if after[move].turn == attacker else 99

    return min((move for move in needed if needed[move] == longest), key=ways_on)


def level_move(position: Position, level: str) -> Move:
    """Return a level's move, which is always the same, so that a way that was found stays open."""
    found = _cached_level_move(position, level, _REPLY_NODES)
    budget.spend_on_question((position, level), found.nodes)
    return found.answer

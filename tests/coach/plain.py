"""Searches that use only the rules, and are too simple to be wrong."""

from functools import lru_cache

from isolate_widget import Position
from isolate_widget.rules.position import state_of


@lru_cache(maxsize=200_000)
def wins(position, seat, turns):
    """Say whether a seat can force a win within so many of its turns, against all the others."""
    if position.outcome:
        return position.outcome.winner == seat
    if not turns:
        return False
    after = map(position.play, position.legal_moves())
    if position.turn == seat:
        return any(wins(next_one, seat, turns - (next_one.turn != seat)) for next_one in after)
    return all(wins(next_one, seat, turns) for next_one in after)


def fewest_moves(position):
    """Count the moves of the mover's shortest win on this turn."""
    seat = position.turn
    reached = {position}
    for count in range(1, 20):
        after = {here.play(move) for here in reached for move in here.legal_moves()}
        if any(there.outcome and there.outcome.winner == seat for there in after):
            return count
        reached = {there for there in after if there.turn == seat}
    return None


def with_the_move(position, seat):
    """Give a seat the move, as if nothing had been done, or None if the rules cannot."""
    if position.outcome:
        return None
    given = Position(state_of(position)._replace(turn=seat, ban=None))
    return None if given.problems() or given.outcome else given


def threatens(position, seat):
    given = with_the_move(position, seat)
    return given is not None and wins(given, seat, 1)


def played(position, line):
    for move in line:
        position = position.play(move)
    return position

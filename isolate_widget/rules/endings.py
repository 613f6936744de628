"""The endings that a position alone can show."""

from .sliding import is_blocked
from .state import Outcome, State


def winner(state: State) -> int | None:
    """Return the first seat, counting from the mover, that has a colour with no tile left."""
    left = {*state.tiles.values(), *state.hand}
    if left.issuperset("".join(state.seats)):
        return None
    return next(
        seat for seat in state.seats_from(state.turn) if not left.issuperset(state.seats[seat - 1])
    )


def outcome(state: State) -> Outcome | None:
    """Return the first ending that applies, if any does."""
    if seat := winner(state):
        return Outcome(seat, "cleared")
    if state.hand:
        return None
    if is_blocked(state):
        return Outcome(None, "blocked")
    if state.rules.quiet_limit is not None and state.quiet >= state.rules.quiet_limit:
        return Outcome(None, "quiet")
    return None

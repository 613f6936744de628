"""Settling wins of the tables so long that the quiet limit or repetition might turn them to draws.

Alpha-beta cannot go so deep. The exact search can, since the tables cut off every slower line.
"""

from contextlib import suppress

from ..bestplay import ENDLESS, MOST_TURNS
from ..solver import wins_after
from .deepening import Candidate, score_of_turns
from .workspace import Child, Workspace


def is_in_doubt(space: Workspace, child: Child) -> bool:
    return space.is_tabled and space.known_score(child) is None


def with_proofs(space: Workspace, candidates: list[Candidate], lines: int) -> list[Candidate]:
    """The moves, best first, of which the first `lines` are settled as far as the limits allow."""
    end = space.root_children()[1]
    doubtful = {
        c.child for c in candidates if is_in_doubt(space, c.child) and not (c.is_won or c.is_lost)
    }
    with suppress(TimeoutError):
        while candidate := next((c for c in candidates[:lines] if c.child in doubtful), None):
            candidate.score = _exact_score(space, candidate.child, end)
            candidate.is_exact, candidate.depth = True, max(candidate.depth, 1)
            candidate.is_drawn = not candidate.score
            doubtful.remove(candidate.child)
            # A move that was never reached stays ahead of one that is proved to lose.
            candidates = sorted(candidates, key=lambda c: -c.score if c.depth else 0)
    return candidates


def _exact_score(space: Workspace, child: Child, end: int) -> int:
    """0 for a draw. One endless search proves that, but it may circle if no quiet limit is near."""
    limit = space.position.rules.quiet_limit or 2 * MOST_TURNS
    turns_to_the_limit = (limit - space.position.quiet) // 2
    for turns in range(1, MOST_TURNS + 1):
        if wins_after(space, child, end, space.hero, turns):
            return score_of_turns(True, turns)
        if space.forces_win(child, end, 1 - space.hero, turns):
            return score_of_turns(False, turns)
        if turns >= turns_to_the_limit and _is_drawn(space, child, end):
            return 0
    raise TimeoutError


def _is_drawn(space: Workspace, child: Child, end: int) -> bool:
    return not any(space.forces_win(child, end, seat, ENDLESS) for seat in (0, 1))

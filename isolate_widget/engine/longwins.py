"""Proving wins of the tables that are so long that the quiet limit or repetition might spoil them.

Alpha-beta cannot go so deep. The exact search can, since the tables cut off every slower line.
"""

from contextlib import suppress

from .bestplay import MOST_TURNS
from .deepening import Candidate, score_of_turns
from .solver import wins_after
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
            doubtful.remove(candidate.child)
            # A move that was never reached stays ahead of one that is proved to lose.
            candidates = sorted(candidates, key=lambda c: -c.score if c.depth else 0)
    return candidates


def _exact_score(space: Workspace, child: Child, end: int) -> int:
    for turns in range(1, MOST_TURNS + 1):
        if wins_after(space, child, end, space.hero, turns):
            return score_of_turns(True, turns)
        if space.forces_win(child, end, 1 - space.hero, turns):
            return score_of_turns(False, turns)
    return 0

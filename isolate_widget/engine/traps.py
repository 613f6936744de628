"""Choosing, among moves that are about equal, the one that is hardest to answer."""

from .core import layout
from .core.alphabeta import PROVED, TURN_DEPTH
from .deepening import Candidate, score_of
from .workspace import Workspace

_GAIN = 150
"""A reply is a mistake if it leaves the hero this much better off."""
_POWER = 2


def trickiest(space: Workspace, candidates: list[Candidate], end: int, deepest: int) -> Candidate:
    """The candidate after which the most replies go wrong, and the less obviously the better.

    All of them are probed to the same depth, which grows until the limits run out.
    """
    enough = min(candidates[0].score + _GAIN, PROVED)
    danger = [0.0] * len(candidates)
    mistakes: set[tuple[int, int]] = set()
    for depth in range(0, deepest + 1, TURN_DEPTH):
        found = danger.copy()
        for index, candidate in enumerate(candidates):
            space.memory[layout.PATH + 1] = space.backend.key(space.memory, candidate.child.at)
            replies, out = space.children(candidate.child.at, end)
            for reply in replies:
                if (index, reply.code) in mistakes:
                    continue
                if score_of(space, reply, out, 2, depth, enough, enough + 1) > enough:
                    mistakes.add((index, reply.code))
                    found[index] += (1 + depth / TURN_DEPTH) ** _POWER / len(replies)
                if space.stopped:
                    return candidates[danger.index(max(danger))]
        danger = found
    return candidates[danger.index(max(danger))]

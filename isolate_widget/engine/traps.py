"""Choosing, among moves that are about equal, the one that is hardest to answer."""

from .core.alphabeta import PROVED, TURN_DEPTH
from .deepening import Candidate
from .workspace import Child, Workspace

_GAIN = 150
"""A reply is a mistake if it leaves the hero this much better off."""
_POWER = 2
_MOST_RIVAL_MOVES = 4


def trickiest(space: Workspace, candidates: list[Candidate], end: int, deepest: int) -> Child:
    """The move after which the most replies go wrong, and the less obviously the better.

    All of them are probed to the same depth, which grows until the limits run out.
    """
    enough = min(candidates[0].score + _GAIN, PROVED)
    danger = [0.0] * len(candidates)
    mistakes: set[tuple[int, int]] = set()
    for depth in range(0, deepest + 1, TURN_DEPTH):
        found = danger.copy()
        for index, candidate in enumerate(candidates):
            space.enter(candidate.child, 1)
            replies, out = space.children(candidate.child, end)
            for reply in replies:
                if (index, reply.code) in mistakes:
                    continue
                if space.score(reply, out, 2, depth, enough, enough + 1) > enough:
                    mistakes.add((index, reply.code))
                    found[index] += (1 + depth / TURN_DEPTH) ** _POWER / len(replies)
                if space.stopped:
                    return candidates[danger.index(max(danger))].child
        danger = found
    return candidates[danger.index(max(danger))].child


def hardest_to_hold(space: Workspace, draws: list[Child], end: int) -> Child:
    """Of moves that the tables call drawn, the one after which the rival is likeliest to lose."""
    best = draws[0]
    for depth in range(1, _MOST_RIVAL_MOVES + 1):
        chances = [space.pressure(child, end, depth) for child in draws]
        if space.stopped:
            break
        best = draws[chances.index(max(chances))]
    return best

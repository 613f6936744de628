"""Setting traps with moves that are about equal, and avoiding the rival's traps."""

from ..core.alphabeta import PROVED, TURN_DEPTH
from ..core.pressure import TEMPTATION
from .deepening import Candidate, changes_to_the_end
from .proving import prove_among
from .workspace import Child, Workspace

_GAIN = 150
"""A reply is a mistake if it leaves the hero this much better off."""
_HIDDEN = 7
"""A mistake that takes this many changes of seat to show looks like any other move."""
_POWER = 3
_MOST_RIVAL_MOVES = 4
_MOST_RIVAL_TURNS = 6


def trickiest(space: Workspace, candidates: list[Candidate], end: int, deepest: int) -> Child:
    """Return the move after which a short-sighted rival is likeliest to go wrong.

    All of their replies are probed to the same depth, which grows until the limits run out.
    """
    enough = min(candidates[0].score + _GAIN, PROVED)
    mistakes: dict[Child, dict[int, float]] = {candidate.child: {} for candidate in candidates}
    best = candidates[0].child
    for depth in range(0, deepest + 1, TURN_DEPTH):
        chances = {}
        for child, known in mistakes.items():
            space.enter(child, 1)
            replies, out = space.children(child, end)
            for reply in replies:
                if reply.code not in known:
                    score = space.score(reply, out, 2, depth, enough, enough + 1)
                    if space.stopped:
                        return best
                    if score > enough:
                        known[reply.code] = _appeal(reply) * _disguise(score, depth)
            sound = sum(_appeal(reply) for reply in replies if reply.code not in known)
            wrong = sum(known.values())
            chances[child] = wrong / (wrong + sound) if wrong else 0
        best = max(chances, key=chances.__getitem__)
    return best


def _appeal(reply: Child) -> int:
    return TEMPTATION if reply.removes_own else 1


def _disguise(score: int, depth: int) -> float:
    """Rate how sound a mistake looks, from 0 to 1. One that the tables find may lie far deeper."""
    changes = changes_to_the_end(score) if score > PROVED else 0
    return min((max(changes, depth // TURN_DEPTH) + 1) / _HIDDEN, 1) ** _POWER


def hardest_to_hold(space: Workspace, draws: list[Child], end: int) -> Child:
    """Return the drawn move after which a short-sighted rival is likeliest to lose."""
    best = draws[0]
    for depth in range(1, _MOST_RIVAL_MOVES + 1):
        chances = [space.pressure(child, end, depth) for child in draws]
        if space.stopped:
            break
        best = draws[chances.index(max(chances))]
    return best


def first_safe(space: Workspace, moves: list[Child], end: int) -> Child:
    """Return the first move that is not proved to lose within the limits, or else the first.

    The exact search counts turns, not moves, so it sees at once past a long run of removals that
    would use up the depth of alpha-beta.
    """
    for move in moves:
        if not prove_among(space, [move], end, [1 - space.hero], _MOST_RIVAL_TURNS).winner:
            return move
    return moves[0]

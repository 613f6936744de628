"""Iterative deepening over the moves of the position being searched."""

from __future__ import annotations

from dataclasses import dataclass

from .core.alphabeta import INFINITY, PROVED, TURN_COST, TURN_DEPTH, WIN, further
from .workspace import Child, Workspace

MAX_DEPTH = 48


@dataclass
class Candidate:
    child: Child
    score: int = -INFINITY
    """For the hero. It is exact for the leading moves, and an upper bound for the rest."""
    depth: int = 0


def score_of(space: Workspace, child: Child, out: int, ply: int, depth: int, low: int, high: int) -> int:
    """The hero's score in a position, exact if it lies between `low` and `high`."""
    sign = 1 if child.seat == space.hero else -1
    alpha, beta = sorted([sign * low, sign * high])
    return sign * space.kernel.search(space.memory, space.table, child.at, out, ply, depth, alpha, beta)


def deepen(
    space: Workspace,
    candidates: list[Candidate],
    end: int,
    depths: range,
    *,
    lines: int = 1,
    margin: int = 0,
) -> list[Candidate]:
    """The candidates, best first, searched deeper until the depths or the limits run out.

    The scores of the best `lines` moves are exact, and so is any within `margin` of those.
    """
    for depth in depths:
        scores: list[int] = []
        for candidate in candidates:
            floor = scores[lines - 1] - margin if len(scores) >= lines else -INFINITY
            score = _score(space, candidate, end, depth, max(floor, -INFINITY))
            if space.stopped:
                return _after_interruption(candidates, len(scores))
            candidate.score, candidate.depth = score, depth
            scores = sorted([*scores, score], reverse=True)
            if score >= WIN - 1 and lines == 1:
                return _ranked(candidates)
        candidates = _ranked(candidates)
        if all(_is_settled(candidate.score, depth) for candidate in candidates[:lines]):
            break
    return candidates


def _score(space: Workspace, candidate: Candidate, end: int, depth: int, floor: int) -> int:
    child = candidate.child
    cost = 1 if child.seat == space.hero else 1 + TURN_COST
    depth = max(depth - (1 if child.removes else TURN_DEPTH), 0)
    low = max(further(floor, -cost), -INFINITY)
    if floor > -INFINITY and (bound := score_of(space, child, end, 1, depth, low, low + 1)) <= low:
        return further(bound, cost)
    return further(score_of(space, child, end, 1, depth, low, INFINITY), cost)


def _ranked(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.score)


def _after_interruption(candidates: list[Candidate], finished: int) -> list[Candidate]:
    """Moves that the last pass reached come first, unless it found that they all lose."""
    reached, rest = _ranked(candidates[:finished]), candidates[finished:]
    return [*rest, *reached] if reached and reached[0].score < -PROVED else [*reached, *rest]


def _is_settled(score: int, depth: int) -> bool:
    """Whether the score is proved, and a deeper search is unlikely to find a quicker end."""
    return abs(score) > PROVED and depth >= TURN_DEPTH * ((WIN - abs(score)) // TURN_COST)

"""Iterative deepening over the moves of the position being searched."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass

from ...rules.position import Position
from ..core.alphabeta import INFINITY, PROVED, TURN_COST, TURN_DEPTH, WIN, further
from .running import Run
from .workspace import Child, Workspace

MAX_DEPTH = 90


@dataclass
class Candidate:
    child: Child
    score: int = -INFINITY
    """For the hero."""
    is_exact: bool = False
    """True for the leading moves. For the rest, the score is only an upper bound."""
    depth: int = 0
    is_drawn: bool = False
    """Whether the exact search has shown that neither seat can force a win after it."""

    @property
    def is_lost(self) -> bool:
        return self.depth > 0 and self.score < -PROVED

    @property
    def is_won(self) -> bool:
        """A move that is known only to be no better than some win may be no win at all."""
        return self.is_exact and self.score > PROVED


def changes_to_the_end(score: int) -> int:
    """The changes of seat that a proved score counts."""
    return (WIN - abs(score)) // TURN_COST


def turns_to_the_end(position: Position, score: int, extra_changes: int = 0) -> int:
    """The most turns of its own that the winner needs, from a proved score for the seat to move.

    A seat that is given its last tile wins as its next turn would have begun.
    """
    changes = changes_to_the_end(score) + extra_changes
    # A seat with nothing to place is skipped, so then any two may follow one another.
    round_length = 2 if position.hand else len(position.seats)
    return math.ceil(changes / round_length) + 1 if score > 0 else changes // 2 + 1


def score_of_turns(wins: bool, turns: int) -> int:
    """The score of one of two seats, if the winner needs so many turns of its own."""
    return WIN - 1 - 2 * (turns - 1) * TURN_COST if wins else (2 * turns - 1) * TURN_COST - WIN


def depths_for(position: Position, count: int) -> range:
    """The first depth reaches the end of placing, since there is nothing to judge before that."""
    first = max(1, TURN_DEPTH * len(position.hand))
    return range(first, first + count)


def ranked(
    run: Run, depths: range, rng: random.Random, until: float, *, lines: int = 1, margin: int = 0
) -> list[Candidate]:
    """The moves, best first, searched deeper until the depths or this part of the limits run out.

    The scores of the best `lines` moves are exact, and so is any within `margin` of those.
    Extra threads search the same moves in other orders, and help through the shared table.
    """
    orders = {space: random.Random(rng.random()) for space in run.spaces}

    def search(space: Workspace) -> list[Candidate]:
        children, end = space.root_children()
        order, blindness = orders[space], space.style.blindness
        order.shuffle(children)
        seen = [child for child in children if order.random() * 256 >= blindness * child.distance]
        seen = sorted(seen or children, key=lambda child: -child.promise)
        candidates = _deepen(space, list(map(Candidate, seen)), end, depths, lines, margin)
        space.follow_runs(space.style.run_limit)
        return candidates

    return run.on_all(search, until)[0]


def _deepen(
    space: Workspace, candidates: list[Candidate], end: int, depths: range, lines: int, margin: int
) -> list[Candidate]:
    are_known = all(space.known_score(candidate.child) is not None for candidate in candidates)
    for depth in depths:
        # Short runs first, so that even a wild position has an answer at once.
        space.follow_runs(2 * (depth - depths.start + 1))
        scores: list[int] = []
        for candidate in candidates:
            floor = scores[lines - 1] - margin if len(scores) >= lines else -INFINITY
            score = _score(space, candidate, end, depth, max(floor, -INFINITY))
            if space.stopped:
                return _after_interruption(candidates, len(scores))
            candidate.score, candidate.is_exact, candidate.depth = score, score > floor, depth
            scores = sorted([*scores, score], reverse=True)
            if score >= WIN - 1 and lines == 1:
                return _best_first(candidates)
        candidates = _best_first(candidates)
        if are_known or all(
            _is_settled(candidate.score, depth) for candidate in candidates[:lines]
        ):
            break
    return candidates


def _score(space: Workspace, candidate: Candidate, end: int, depth: int, floor: int) -> int:
    child = candidate.child
    cost = 1 if child.seat == space.hero else TURN_COST
    depth = max(depth - (1 if child.removes else TURN_DEPTH), 0)
    low = max(further(floor, -cost), -INFINITY)
    if floor > -INFINITY and (bound := space.score(child, end, 1, depth, low, low + 1)) <= low:
        return further(bound, cost)
    return further(space.score(child, end, 1, depth, low, INFINITY), cost)


def _best_first(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.score)


def _after_interruption(candidates: list[Candidate], finished: int) -> list[Candidate]:
    """Moves that the last pass reached come first, and all that are proved to lose come last."""
    ordered = [*_best_first(candidates[:finished]), *candidates[finished:]]
    return sorted(ordered, key=lambda other: -other.score if other.is_lost else -INFINITY)


def _is_settled(score: int, depth: int) -> bool:
    """Whether the score is proved, and a deeper search is unlikely to find a quicker end."""
    return abs(score) > PROVED and depth >= TURN_DEPTH * changes_to_the_end(score)

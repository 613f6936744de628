"""Ranking the moves by alpha-beta search, with iterative deepening."""

from __future__ import annotations

import math
import random
from collections.abc import Collection
from dataclasses import dataclass

from ...rules.move import Move
from ...rules.position import Position
from ..core.alphabeta import INFINITY, PROVED, TURN_COST, TURN_DEPTH, WIN, further
from ..proof import DRAW, Proof
from .running import Run
from .workspace import Child, Workspace

MAX_DEPTH = 90


@dataclass
class Candidate:
    """A move from the root, with what the search has found out about it so far."""

    child: Child
    score: int = -INFINITY
    """The score for the hero."""
    is_exact: bool = False
    """Whether the score is exact, as for the leading moves, and not only an upper bound."""
    depth: int = 0
    is_drawn: bool = False
    """Whether the exact search has shown that neither seat can force a win after it."""

    @property
    def is_lost(self) -> bool:
        return self.depth > 0 and self.score < -PROVED

    @property
    def is_won(self) -> bool:
        """Whether it is proved to win. A score that is only an upper bound proves no win."""
        return self.is_exact and self.score > PROVED


def changes_to_the_end(score: int) -> int:
    """Return how often the seat to move changes before the end, by a proved score."""
    return (WIN - abs(score)) // TURN_COST


def proof_of_score(position: Position, score: int, extra_changes: int = 0) -> Proof:
    """Turn a proved score for the seat to move into a proof. Only a win is proved among three.

    A seat that is given its last tile wins as its next turn would have begun.
    """
    if score == 0:
        return DRAW
    changes = changes_to_the_end(score) + extra_changes
    if score < 0:
        return Proof(3 - position.turn, changes // 2 + 1)
    # A seat with nothing to place is skipped, so then any two may follow one another.
    round_length = 2 if position.hand else len(position.seats)
    return Proof(position.turn, math.ceil(changes / round_length) + 1)


def score_of_proof(position: Position, proof: Proof) -> int:
    """Turn a win or a draw between two seats into a score for the seat to move."""
    if not proof.winner:
        return 0
    if proof.winner == position.turn:
        return WIN - 1 - 2 * (proof.turns - 1) * TURN_COST
    return (2 * proof.turns - 1) * TURN_COST - WIN


def depths_for(position: Position, count: int) -> range:
    """Return the depths to search. The first ends the placing, as nothing can be judged sooner."""
    first = max(1, TURN_DEPTH * len(position.hand))
    return range(first, first + count)


def ranked(
    run: Run,
    depths: range,
    rng: random.Random,
    until: float,
    *,
    lines: int = 1,
    margin: int = 0,
    left_out: Collection[Move] = (),
) -> list[Candidate]:
    """Return the moves, best first, searched until the depths or this part of the limits run out.

    The scores of the best `lines` moves are exact, and so is any within `margin` of those.
    Extra threads search the same moves in other orders, and help through the shared table.
    """
    # A float as a seed gives other numbers on a 32-bit Python, such as that in a browser.
    orders = {space: random.Random(int(rng.random() * 2**61)) for space in run.spaces}

    def search(space: Workspace) -> list[Candidate]:
        children, end = space.root_children()
        if left_out:
            children = [child for child in children if space.move(child) not in left_out]
        order = orders[space]
        blindness = space.style.blindness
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
            candidate.score = score
            candidate.is_exact = score > floor
            candidate.depth = depth
            scores = sorted([*scores, score], reverse=True)
            if score >= WIN - 1 and lines == 1:
                return _best_first(candidates)
        candidates = _best_first(candidates)
        leading = candidates[:lines]
        if are_known or all(_is_settled(candidate.score, depth) for candidate in leading):
            break
    return candidates


def _score(space: Workspace, candidate: Candidate, end: int, depth: int, floor: int) -> int:
    """Return the hero's score after a move. One at or below `floor` is only an upper bound."""
    child = candidate.child
    cost = 1 if child.seat == space.hero else TURN_COST
    depth = max(depth - (1 if child.removes else TURN_DEPTH), 0)
    low = max(further(floor, -cost), -INFINITY)
    if floor > -INFINITY:
        bound = space.score(child, end, 1, depth, low, low + 1)
        if bound <= low:
            return further(bound, cost)
    return further(space.score(child, end, 1, depth, low, INFINITY), cost)


def _best_first(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.score)


def _after_interruption(candidates: list[Candidate], finished: int) -> list[Candidate]:
    """Sort the moves that the last pass reached first, and all that are proved to lose last."""
    ordered = [*_best_first(candidates[:finished]), *candidates[finished:]]
    return sorted(ordered, key=lambda other: -other.score if other.is_lost else -INFINITY)


def _is_settled(score: int, depth: int) -> bool:
    """Say whether a score is proved, and a deeper search is unlikely to find a quicker end."""
    return abs(score) > PROVED and depth >= TURN_DEPTH * changes_to_the_end(score)

"""The best lines of a position, with their scores."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass

from ..game.game import Game, history_of
from ..rules.history import History
from ..rules.move import Move, Moves
from ..rules.numbers import whole_number
from ..rules.position import Position
from ..rules.words import counted
from .backends import Backend, backend_for
from .core.alphabeta import PROVED, TURN_COST, WIN
from .deepening import MAX_DEPTH, Candidate, depths_for, ranked
from .running import Limits, Run
from .sampler import Sample, sample
from .workspace import Child, Workspace

_SCORE_SCALE = 450
_SUREST_ESTIMATE = 0.95
_LONGEST_ESTIMATED_LINE = 8
_EXACT_HAND = 3
_BEFORE_SAMPLING = 0.25


@dataclass(frozen=True)
class Line:
    """A move, the play that may follow it, and how good that is."""

    moves: Moves
    score: float
    """For the seat to move, from -1 to 1. Only a proved result reaches either end."""
    shares: tuple[float, ...]
    """How the prospects divide among the seats, in seat order. They add up to 1."""
    winner: int | None = None
    """The seat that is proved to win after this move."""
    turns: int | None = None
    """How many turns of its own that seat needs at the most."""

    @property
    def move(self) -> Move:
        return self.moves[0]

    @property
    def proved(self) -> bool:
        return self.winner is not None

    @property
    def verdict(self) -> str:
        """Such as "wins in 2 turns", or an estimate such as "+0.25"."""
        if self.turns is None:
            return f"{self.score:+.2f}"
        result = "wins" if self.score > 0 else "loses"
        return f"{result} in {counted(self.turns, 'turn')}" if self.turns else f"{result} at once"

    def __str__(self) -> str:
        return f"{self.verdict}: {self.moves}"

    def __repr__(self) -> str:
        return f"<Line {self}>"


def analyse(
    position: Position | Game,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    lines: int = 3,
    threads: int = 1,
) -> list[Line]:
    """The best lines, best first, or none if the game is over.

    It takes a second unless told otherwise. With `nodes` alone, on one thread, it repeats exactly.
    """
    history = history_of(position)
    limits = Limits(1.0 if seconds is None and nodes is None else seconds, nodes, threads)
    lines = whole_number(lines, "lines", least=1)
    return best_lines(backend_for(history.position.size), history, limits, lines)


def best_lines(backend: Backend, history: History, limits: Limits, count: int) -> list[Line]:
    if history.outcome:
        return []
    position, rng = history.position, random.Random(0)
    run = Run(backend, history, limits)
    space, is_duel = run.spaces[0], len(position.seats) == 2
    found: list[Line] = []
    if len(position.hand) <= _EXACT_HAND:
        depths = depths_for(position, MAX_DEPTH)
        candidates = ranked(run, depths, rng, 1 if is_duel else _BEFORE_SAMPLING, lines=count)
        # Among three or four, a search that has the others band together proves only wins.
        found = [_searched(space, c) for c in candidates[:count] if is_duel or c.score > PROVED]
        if is_duel:
            return found
        found = [line for line in found if line.proved]
    if len(found) < count:
        known = {line.move for line in found}
        others = [
            _sampled(space, s) for s in sample(run, rng) if space.move(s.line[0]) not in known
        ]
        found += sorted(others[: count - len(found)], key=lambda line: -line.score)
    return found


def certain_shares(seats: int, winner: int | None) -> tuple[float, ...]:
    return tuple(float(seat == winner) if winner else 1 / seats for seat in range(1, seats + 1))


def _searched(space: Workspace, candidate: Candidate) -> Line:
    position, score = space.position, candidate.score if candidate.depth else 0
    seats, limit = len(position.seats), position.rules.quiet_limit
    changes = (WIN - abs(score)) // TURN_COST
    moves = Moves(map(space.move, _expected_play(space, candidate.child)))
    # The table forgets the quiet count, so a win that the limit might cut short is no proof.
    if abs(score) > PROVED and (not limit or changes < limit - position.quiet):
        winner = position.turn if score > 0 else 3 - position.turn
        if score > 0:
            turns = math.ceil(changes / (2 if position.hand else seats)) + 1
        else:
            turns = changes and changes // 2 + 1
        return Line(moves, math.copysign(1, score), certain_shares(seats, winner), winner, turns)
    lead = _SUREST_ESTIMATE * math.tanh(score / _SCORE_SCALE)
    shares = tuple((1 + (lead if seat == position.turn else -lead)) / 2 for seat in (1, 2))
    return Line(Moves(moves[:_LONGEST_ESTIMATED_LINE]), lead, shares)


def _expected_play(space: Workspace, first: Child) -> list[Child]:
    """Follow the table's best moves, until it has none or they go round in a circle."""
    backend, memory = space.backend, space.memory
    line, end, seen = [first], space.root_children()[1], set()
    while (key := backend.key(memory, line[-1].at)) not in seen and len(line) < MAX_DEPTH // 2:
        seen.add(key)
        code = backend.stored_move(memory, space.table, line[-1].at)
        children, end = space.children(line[-1].at, end)
        if not (chosen := [child for child in children if child.code == code]):
            break
        line += chosen
    return line


def _sampled(space: Workspace, found: Sample) -> Line:
    total, even = sum(found.rewards), 1 / len(found.rewards)
    shares = tuple(reward / total if total else even for reward in found.rewards)
    lead = shares[space.hero] - even
    score = _SUREST_ESTIMATE * lead / (1 - even if lead > 0 else even)
    return Line(Moves(map(space.move, found.line)), score, shares)

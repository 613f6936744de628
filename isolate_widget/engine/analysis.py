"""The best lines of a position, with their scores."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass
from functools import partial

from ..base.arguments import whole_number
from ..base.words import counted
from ..game.game import Game, history_of
from ..rules.history import History
from ..rules.move import Move, Moves
from ..rules.position import Position
from .bestplay import DRAWN, prove_draw
from .core.alphabeta import TURN_COST, WIN, further
from .endgames.verdicts import is_known_draw, is_tabled
from .jit.builds import Backend
from .jit.waiting import Answer, Question, in_full, in_time
from .search.deepening import MAX_DEPTH, Candidate, depths_for, ranked, turns_to_the_end
from .search.longwins import is_in_doubt, with_proofs
from .search.running import Limits, Run
from .search.sampler import Sample, sample
from .search.workspace import Child, Workspace

_SCORE_SCALE = 450
_SUREST_ESTIMATE = 0.95
_LONGEST_ESTIMATED_LINE = 8
_LONGEST_LINE = 100
_EXACT_HAND = 3
_BEFORE_SAMPLING = 0.25
_BEFORE_PROOFS = 0.3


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
    drawn: bool = False
    """Whether the game is proved to be a draw after this move, with best play."""

    @property
    def move(self) -> Move:
        return self.moves[0]

    @property
    def proved(self) -> bool:
        """Whether it is proved to have a winner."""
        return self.winner is not None

    @property
    def verdict(self) -> str:
        """Such as "wins in 2 turns" or "a draw with best play", or an estimate such as "+0.25"."""
        if self.drawn:
            return DRAWN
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
    return best_lines(history, limits, lines)


def best_lines(history: History, limits: Limits, count: int) -> list[Line]:
    return _ask(
        history, lambda backend, limits: _best_lines(backend, history, limits, count), limits
    )


def is_proved_draw(history: History, best: Line, limits: Limits) -> bool:
    """Whether neither seat can force a win. That the best line found is drawn is not enough."""
    if is_known_draw(history.position):
        return True
    if not (best.drawn and is_tabled(history.position)):
        return False
    return bool(_ask(history, partial(prove_draw, history), limits))


def _ask(history: History, question: Question[Answer], limits: Limits) -> Answer:
    ask = in_full if limits.seconds is None else in_time
    return ask(history.position.size, question, limits)


def _best_lines(backend: Backend, history: History, limits: Limits, count: int) -> list[Line]:
    if history.outcome:
        return []
    position, rng = history.position, random.Random(0)
    run = Run(backend, history, limits)
    space, is_duel = run.spaces[0], len(position.seats) == 2
    found: list[Line] = []
    if len(position.hand) <= _EXACT_HAND:
        candidates = _candidates(run, rng, 1 if is_duel else _BEFORE_SAMPLING, count)
        # Among three or four, a search that has the others band together proves only wins.
        found = [_searched(space, c) for c in candidates[:count] if is_duel or c.is_won]
        if is_duel:
            return found
    if len(found) < count:
        known = {line.move for line in found}
        others = [
            _sampled(space, s) for s in sample(run, rng) if space.move(s.line[0]) not in known
        ]
        found += sorted(others[: count - len(found)], key=lambda line: -line.score)
    return found


def _candidates(run: Run, rng: random.Random, until: float, count: int) -> list[Candidate]:
    first = run.spaces[0]
    depths = depths_for(first.position, MAX_DEPTH)
    if any(is_in_doubt(first, child) for child in first.root_children()[0]):
        guesses = ranked(run, depths, rng, _BEFORE_PROOFS, lines=count)
        return run.on_first(lambda space: with_proofs(space, guesses, count))
    return ranked(run, depths, rng, until, lines=count)


def certain_shares(seats: int, winner: int | None) -> tuple[float, ...]:
    return tuple(float(seat == winner) if winner else 1 / seats for seat in range(1, seats + 1))


def _searched(space: Workspace, candidate: Candidate) -> Line:
    position, score = space.position, candidate.score if candidate.depth else 0
    moves = Moves(map(space.move, _expected_play(space, candidate.child)))
    seats = len(position.seats)
    if candidate.is_won or candidate.is_lost:
        winner = position.turn if score > 0 else 3 - position.turn
        is_given_away = score < 0 and WIN + score < TURN_COST
        turns = 0 if is_given_away else turns_to_the_end(position, score)
        return Line(moves, math.copysign(1, score), certain_shares(seats, winner), winner, turns)
    moves = Moves(moves[:_LONGEST_ESTIMATED_LINE])
    if candidate.is_drawn or space.known_score(candidate.child) == 0:
        return Line(moves, 0.0, certain_shares(seats, None), drawn=True)
    lead = _SUREST_ESTIMATE * math.tanh(score / _SCORE_SCALE)
    shares = tuple((1 + (lead if seat == position.turn else -lead)) / 2 for seat in (1, 2))
    return Line(moves, lead, shares)


def _expected_play(space: Workspace, first: Child) -> list[Child]:
    """Follow the best moves that are known, until there is none or they go round in a circle."""
    line, end, seen = [first], space.root_children()[1], set()
    while (key := space.key(line[-1])) not in seen and len(line) < _LONGEST_LINE:
        seen.add(key)
        children, end = space.children(line[-1], end)
        if not (chosen := _best_known(space, line[-1], children)):
            break
        line.append(chosen)
    return line


def _best_known(space: Workspace, parent: Child, children: list[Child]) -> Child | None:
    if space.known_score(parent) is None:
        code = space.stored_move(parent)
        return next((child for child in children if child.code == code), None)
    sign = 1 if parent.seat == space.hero else -1
    scores = {
        child: sign * further(score, 1 if child.seat == parent.seat else TURN_COST)
        for child in children
        if (score := space.known_score(child)) is not None
    }
    return max(scores, key=scores.__getitem__, default=None)


def _sampled(space: Workspace, found: Sample) -> Line:
    total, even = sum(found.rewards), 1 / len(found.rewards)
    shares = tuple(reward / total if total else even for reward in found.rewards)
    lead = shares[space.hero] - even
    score = _SUREST_ESTIMATE * lead / (1 - even if lead > 0 else even)
    return Line(Moves(map(space.move, found.line)), score, shares)

"""Finding the best lines of a position, with their scores."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from typing import Any

from ..base.arguments import whole_number
from ..drawing.answers import names_of
from ..drawing.captions import Names, prospects
from ..drawing.tables import Report, Table
from ..game.game import Game, history_of
from ..rules.history import History
from ..rules.move import Move, Moves
from ..rules.position import Position, state_of
from ..rules.transforms import own_symmetries
from .core.alphabeta import TURN_COST, WIN, further
from .endgames.lookup import is_tabled, look_up
from .jit.builds import Question, T, in_full, in_time
from .jit.linking import Backend
from .proof import DRAW, ENDLESS, Proof, say_result, sentence
from .search.deepening import (
    MAX_DEPTH,
    Candidate,
    depths_for,
    proof_of_score,
    ranked,
    score_of_proof,
)
from .search.proving import MOST_TURNS, proof_run, prove_among, prove_draw
from .search.running import Limits, Run
from .search.sampler import Sample, sample
from .search.workspace import Child, Workspace
from .solver import win_with_line

_SCORE_SCALE = 450
_SUREST_ESTIMATE = 0.95
_LONGEST_ESTIMATED_LINE = 8
_LONGEST_LINE = 100
_SHOWN_MOVES = 8
_DOUBT = 40
"""A sampled move is rated as if it had had this many more samples, all of them even."""
_FOR_A_SHORTEST_WIN = 0.2
"""The further part of its time that an analysis gives to proving a line's win again."""
_EXACT_HAND = 3
"""With no more than this many tiles to place, moves are searched and not only sampled."""
# The parts of the limits that alpha-beta gets when another search is to follow it.
_BEFORE_SAMPLING = 0.25
_BEFORE_PROOFS = 0.3


@dataclass(frozen=True)
class Line:
    """A move, the play that may follow it, and how good that is."""

    moves: Moves
    score: float
    """The worth to the seat to move, from -1 to 1. Only a proved result reaches either end."""
    shares: tuple[float, ...]
    """How the prospects divide among the seats, in seat order. They add up to 1."""
    winner: int | None = None
    """The seat that is proved to win after this move."""
    turns: int | None = None
    """How many turns of its own that seat needs at the most."""
    drawn: bool = False
    """Whether the game is proved to be a draw after this move, with best play."""
    position: Position = field(kw_only=True, repr=False, compare=False)
    """The position from which the moves are played."""

    @property
    def move(self) -> Move:
        return self.moves[0]

    @property
    def proved(self) -> bool:
        """Whether it is proved to have a winner."""
        return self.winner is not None

    @property
    def verdict(self) -> str:
        """The result in words, such as "wins in 2 turns", or an estimate such as "+0.25"."""
        if self.drawn:
            return say_result("draw")
        if self.turns is None:
            return f"{self.score:+.2f}"
        return say_result("win" if self.score > 0 else "loss", self.turns or None)

    def __str__(self) -> str:
        return f"{self.verdict}: {self.moves}"

    def __repr__(self) -> str:
        return f"<Line {self}>"


class Lines(Report, list[Line]):
    """The list that `analyse` returns, which shows itself as a sentence and a table."""

    def __init__(self, lines: Iterable[Line], names: Names) -> None:
        super().__init__(lines)
        self._names = names

    def to_pandas(self) -> Any:
        """Make a DataFrame with a row for each line."""
        columns = ("move", "verdict", "score", "winner", "turns", "drawn", "moves")
        rows = [
            (str(x.move), x.verdict, x.score, x.winner, x.turns, x.drawn, str(x.moves))
            for x in self
        ]
        return Table(columns, rows).to_pandas()

    def _parts(self) -> Sequence[str | Table]:
        if not self:
            return ["The game is over, so there are no lines."]
        best = max(self, key=lambda line: line.score)
        name = self._names[best.position.turn]
        if best.drawn:
            outlook = f"It leads to {best.verdict}."
        elif best.proved:
            outlook = sentence(name, best.verdict)
        else:
            outlook = f"{prospects(best.shares, self._names)}, by the engine's estimate."
        rows = [(str(line.move), line.verdict, opening_of(line)) for line in self]
        table = Table(("move", "verdict", "line"), rows)
        return [f"The best move for {name} is {best.move}. {outlook}", table]


def opening_of(line: Line) -> str:
    """Write as many of a line's moves as fit in a table, with an ellipsis for any more."""
    more = " \u2026" if len(line.moves) > _SHOWN_MOVES else ""
    return f"{line.moves[:_SHOWN_MOVES]}{more}"


def analyse(
    position: Position | Game,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    lines: int = 3,
    threads: int = 1,
) -> Lines:
    """Return the best lines, best first, or none if the game is over.

    It takes a second unless told otherwise. With `nodes` alone, on one thread, it repeats exactly.
    """
    history = history_of(position)
    limits = Limits(1.0 if seconds is None and nodes is None else seconds, nodes, threads)
    lines = whole_number(lines, "lines", least=1)
    return Lines(best_lines(history, limits, lines), names_of(position))


def best_lines(history: History, limits: Limits, count: int) -> list[Line]:
    """Return the `count` best lines that can be found within the limits."""
    return _ask(history, partial(_best_lines, history, count), limits)


def is_proved_draw(history: History, best: Line, limits: Limits) -> bool:
    """Say whether neither seat can force a win. A drawn best line alone does not prove it."""
    # Repetition turns no draw into a win, so the tables' draw holds in any game.
    if look_up(history.position) == DRAW:
        return True
    if not (best.drawn and is_tabled(history.position)):
        return False

    def question(backend: Backend, limits: Limits) -> Proof | None:
        return proof_run(backend, history, ENDLESS, limits).on_first(prove_draw)

    return _ask(history, question, limits) is not None


def _ask(history: History, question: Question[T], limits: Limits) -> T:
    ask = in_full if limits.seconds is None else in_time
    return ask(history.position.size, question, limits)


def _best_lines(history: History, count: int, backend: Backend, limits: Limits) -> list[Line]:
    if history.outcome:
        return []
    twins = _twins(history)
    lines = _distinct_lines(Run(backend, history, limits), count, twins)
    lines = _with_shortest_wins(history, lines, backend, limits)
    everyone = []
    for line in lines:
        images = [image for move, image in twins.values() if move == line.move]
        everyone += [line, *(replace(line, moves=Moves(map(f, line.moves))) for f in images)]
    return list({line.move: line for line in everyone}.values())[:count]


def _twins(history: History) -> dict[Move, tuple[Move, Callable[[Move], Move]]]:
    """Map each move that a symmetry makes equal to an earlier one to that move and symmetry."""
    position = history.position
    if any(moment.times_seen > 1 for moment in history.moments(position.quiet + 1)):
        return {}  # A move that repeats a position is not equal to its mirror image.
    symmetries = own_symmetries(state_of(position))
    twins: dict[Move, tuple[Move, Callable[[Move], Move]]] = {}
    for move in position.legal_moves():
        if move not in twins:
            twins |= {image(move): (move, image) for image in symmetries if image(move) != move}
    return twins


def _distinct_lines(run: Run, count: int, left_out: Collection[Move]) -> list[Line]:
    rng = random.Random(0)
    space = run.spaces[0]
    is_duel = len(space.position.seats) == 2
    found: list[Line] = []
    if len(space.position.hand) <= _EXACT_HAND:
        candidates = _candidates(run, rng, 1 if is_duel else _BEFORE_SAMPLING, count, left_out)
        # Among three or four, a search that has the others band together proves only wins.
        found = [_searched(space, c) for c in candidates[:count] if is_duel or c.is_won]
        if is_duel:
            return list(_in_order(found))
    if len(found) < count:
        known = {line.move for line in found}
        samples = [s for s in sample(run, rng, left_out) if space.move(s.line[0]) not in known]
        found += _in_order([_sampled(space, s) for s in samples[: count - len(found)]])
    return found


def _in_order(lines: list[Line]) -> Iterator[Line]:
    """Estimate no move above one that the search prefers, having looked at that more closely."""
    above = None
    for line in lines:
        if line.proved or line.drawn:
            yield line
        else:
            above = replace(above, moves=line.moves) if above and line.score > above.score else line
            yield above


def _with_shortest_wins(
    history: History, lines: list[Line], backend: Backend, limits: Limits
) -> list[Line]:
    """Give each proved line the shortest way to its win, and put the mover's shortest first."""
    mover = history.position.turn
    if limits.seconds:
        limits = replace(limits, seconds=limits.seconds * _FOR_A_SHORTEST_WIN)

    def shortened(line: Line, before: Moves) -> Line:
        start = reduce(History.after, before, history)
        if not (line.winner and line.turns) or start.outcome:
            return line
        win = win_with_line(start, line.winner, line.turns, backend, limits)
        spent = line.winner == mover != start.position.turn
        shorter = replace(line, moves=Moves([*before, *win.line]), turns=win.turns + spent)
        return shorter if win.winner else line

    best = [shortened(line, Moves()) for line in lines[:1] if line.winner == mover]
    others = [line for line in lines if not best or line.move != best[0].move]
    found = best + [shortened(line, line.moves[:1]) for line in others]
    won = [line for line in found if line.winner == mover]
    won.sort(key=lambda line: (line.turns, len(line.moves) if line.turns == 1 else 0))
    return won + [line for line in found if line.winner != mover]


def _candidates(
    run: Run, rng: random.Random, until: float, count: int, left_out: Collection[Move]
) -> list[Candidate]:
    """Rank the moves by alpha-beta, and by the exact search where a tabled win is in doubt."""
    first = run.spaces[0]
    depths = depths_for(first.position, MAX_DEPTH)
    if any(_is_in_doubt(first, child) for child in first.root_children()[0]):
        guesses = ranked(run, depths, rng, _BEFORE_PROOFS, lines=count, left_out=left_out)
        return run.on_first(lambda space: with_proofs(space, guesses, count))
    return ranked(run, depths, rng, until, lines=count, left_out=left_out)


def _is_in_doubt(space: Workspace, child: Child) -> bool:
    """Say whether the quiet limit or repetition might spoil the tables' win after a move."""
    return space.is_tabled and space.known_score(child) is None


def with_proofs(space: Workspace, candidates: list[Candidate], lines: int) -> list[Candidate]:
    """Settle the doubts about the best `lines` moves as far as the limits allow, and sort again.

    Alpha-beta cannot go so deep. The exact search can, since the tables cut off every slower line.
    """
    position = space.position
    seats = space.hero, 1 - space.hero
    end = space.root_children()[1]
    doubtful = {
        c.child for c in candidates if _is_in_doubt(space, c.child) and not (c.is_won or c.is_lost)
    }
    # The search for a draw may go round in circles, so it waits until the quiet limit is near.
    quiet_limit = position.rules.quiet_limit or 2 * MOST_TURNS
    draw_from = (quiet_limit - position.quiet) // 2
    while waiting := [c for c in candidates[:lines] if c.child in doubtful]:
        candidate = waiting[0]
        proof = prove_among(space, [candidate.child], end, seats, MOST_TURNS, draw_from)
        if not proof.settles(ENDLESS):
            break
        candidate.score = score_of_proof(position, proof)
        candidate.is_exact = True
        candidate.is_drawn = proof == DRAW
        candidate.depth = max(candidate.depth, 1)
        doubtful.remove(candidate.child)
        # A move that was never reached stays ahead of one that is proved to lose.
        candidates = sorted(candidates, key=lambda c: -c.score if c.depth else 0)
    return candidates


def certain_shares(seats: int, winner: int | None) -> tuple[float, ...]:
    """Return the shares of a proved result: all to the winner, or equal ones for a draw."""
    return tuple(float(seat == winner) if winner else 1 / seats for seat in range(1, seats + 1))


def _searched(space: Workspace, candidate: Candidate) -> Line:
    """Make the line for a move that alpha-beta has scored."""
    position = space.position
    seats = len(position.seats)
    score = candidate.score if candidate.depth else 0
    moves = Moves(map(space.move, _expected_play(space, candidate.child)))
    if candidate.is_won or candidate.is_lost:
        proof = proof_of_score(position, score)
        is_given_away = score < 0 and WIN + score < TURN_COST
        turns = 0 if is_given_away else proof.turns
        shares = certain_shares(seats, proof.winner)
        return Line(moves, math.copysign(1, score), shares, proof.winner, turns, position=position)
    moves = Moves(moves[:_LONGEST_ESTIMATED_LINE])
    if candidate.is_drawn or space.known_score(candidate.child) == 0:
        return Line(moves, 0.0, certain_shares(seats, None), drawn=True, position=position)
    lead = _SUREST_ESTIMATE * math.tanh(score / _SCORE_SCALE)
    shares = tuple((1 + (lead if seat == position.turn else -lead)) / 2 for seat in (1, 2))
    return Line(moves, lead, shares, position=position)


def _expected_play(space: Workspace, first: Child) -> list[Child]:
    """Follow the best moves that are known, until there is none or they go round in a circle."""
    line = [first]
    end = space.root_children()[1]
    seen = set()
    while space.key(line[-1]) not in seen and len(line) < _LONGEST_LINE:
        seen.add(space.key(line[-1]))
        children, end = space.children(line[-1], end)
        chosen = _best_known(space, line[-1], children)
        if not chosen:
            break
        line.append(chosen)
    return line


def _best_known(space: Workspace, parent: Child, children: list[Child]) -> Child | None:
    """Return the best move from a position by the endgame tables, or else by the last search."""
    if space.known_score(parent) is None:
        code = space.stored_move(parent)
        return next((child for child in children if child.code == code), None)
    sign = 1 if parent.seat == space.hero else -1
    scores = {}
    for child in children:
        score = space.known_score(child)
        if score is not None:
            scores[child] = sign * further(score, 1 if child.seat == parent.seat else TURN_COST)
    return max(scores, key=scores.__getitem__, default=None)


def _sampled(space: Workspace, found: Sample) -> Line:
    """Make the line for a move that Monte Carlo tree search has rated."""
    total = sum(found.rewards)
    even = 1 / len(found.rewards)
    trust = found.visits / (found.visits + _DOUBT) if total else 0
    shares = tuple(even + trust * (reward / (total or 1) - even) for reward in found.rewards)
    lead = shares[space.hero] - even
    score = _SUREST_ESTIMATE * lead / (1 - even if lead > 0 else even)
    return Line(Moves(map(space.move, found.line)), score, shares, position=space.position)

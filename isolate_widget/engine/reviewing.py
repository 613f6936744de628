"""Judging each move of a game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from typing import Any, Literal

from ..base.words import counted, listing, quoted
from ..drawing.captions import Names
from ..drawing.tables import Report, Table
from ..game.game import Game, snapshot_of
from ..game.tree import Node
from ..rules.history import History
from ..rules.move import Move
from ..rules.state import Outcome
from .analysis import Line, best_lines, certain_shares, is_proved_draw, opening_of
from .jit.builds import will_be_compiled
from .search.running import Limits
from .solver import MAX_TURNS, forced_win

MoveQuality = Literal["best", "good", "mistake", "missed win", "allowed win"]

NODES_PER_MOVE = 400_000
_UNCOMPILED_SECONDS = 0.15
_MISTAKE = 0.15
"""The loss in a seat's share that makes a move a mistake."""
_PROOF_EFFORT = 5
"""How many times a move's effort goes into the proof that it was a fault."""


@dataclass(frozen=True)
class Judgement:
    """What the engine thinks of one move."""

    number: int
    seat: int
    move: Move
    verdict: MoveQuality
    better: Line | None
    """What the seat should have played, unless the move was best or good."""
    shares: tuple[float, ...]
    """How the prospects divide among the seats after the move."""
    winner: int | None
    """The seat that is proved to win after the move."""
    turns: int | None = None
    """How many turns of its own that seat needs at the most."""
    drawn: bool = False
    """Whether the game is proved to be a draw after the move, with best play."""
    horizon: int | None = None
    """For how many turns a proved verdict was followed, or None if to the end of the game.

    For so long there is no forced win after a missed win, or no forced defeat after the move that
    was better than an allowed win.
    """

    @property
    def proved(self) -> bool:
        """Whether the verdict rests on proof, up to its `horizon`, and not on an estimate."""
        return self.verdict in ("missed win", "allowed win")

    def __str__(self) -> str:
        advice = f"; better was {self.better.moves}" if self.better else ""
        return f"{self.number}. {self.move}: {self.verdict}{advice}{_reach(self)}"

    def __repr__(self) -> str:
        return f"<Judgement {self}>"


def _reach(judgement: Judgement) -> str:
    return f" (looking {counted(judgement.horizon, 'turn')} ahead)" if judgement.horizon else ""


class Judgements(Report, list[Judgement]):
    """The list that `review` returns, which shows itself as a sentence and a table."""

    def __init__(self, judgements: Iterable[Judgement], names: Names) -> None:
        super().__init__(judgements)
        self._names = names

    def to_pandas(self) -> Any:
        """Make a DataFrame with a row for each move, and each seat's share after it."""
        columns = ["number", "seat", "player", "move", "verdict", "better"]
        columns += ["proved", "horizon", "winner", "turns", "drawn"]
        columns += [f"share_{seat}" for seat in self._names]
        rows = []
        for j in self:
            better = str(j.better.moves) if j.better else None
            move = (j.number, j.seat, self._names[j.seat], str(j.move), j.verdict, better)
            rows.append((*move, j.proved, j.horizon, j.winner, j.turns, j.drawn, *j.shares))
        return Table(columns, rows).to_pandas()

    def _parts(self) -> Sequence[str | Table]:
        if not self:
            return ["There are no moves to review."]
        verdicts = Counter(j.verdict for j in self if j.better)
        faults = listing(counted(count, verdict) for verdict, count in verdicts.items())
        rows = []
        for j in self:
            better = opening_of(j.better) if j.better else None
            rows.append((j.number, self._names[j.seat], str(j.move), j.verdict + _reach(j), better))
        table = Table(("number", "player", "move", "verdict", "better"), rows)
        return [f"In {counted(len(self), 'move')} the engine found {faults or 'no fault'}.", table]


def review(
    game: Game,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Judgements:
    """Judge each of `game.moves`.

    `seconds` or `nodes` is the effort for each move. `progress(done, total)` follows each.
    """
    if not isinstance(game, Game):
        raise TypeError(f"Expected a Game, not {quoted(game)}.")
    limits = Limits(seconds, NODES_PER_MOVE if seconds is None and nodes is None else nodes)
    now = snapshot_of(game)
    judgements = []
    for judgement in judge_each(now.path(), limits):
        judgements.append(judgement)
        if progress:
            progress(judgement.number, now.history.number)
    return Judgements(judgements, now.names)


def judge_each(line: list[Node], limits: Limits) -> Iterator[Judgement]:
    """Judge each move of a line. Nobody is blamed for a tile that a board placed for them."""
    end = line[-1].history
    automatic = {node.history.number for node in line if node.is_automatic}
    if limits.seconds is None and not will_be_compiled(end.position.size):
        limits = replace(limits, seconds=_UNCOMPILED_SECONDS)
    moments = [moment for moment in end.moments() if moment.effect or not moment.before]
    best = best_lines(moments[0], limits, 1)
    for before, after in pairwise(moments):
        if limits.cancelled.is_set():
            return
        advice = best[0]
        best = best_lines(after, limits, 1)
        judgement = _judge(before, after, advice, best[0] if best else None, limits)
        if judgement.better and after.number in automatic:
            judgement = replace(judgement, verdict="good", better=None, horizon=None)
        yield judgement


def _judge(
    before: History, after: History, advice: Line, sequel: Line | None, limits: Limits
) -> Judgement:
    """Judge the move between two moments, from the best line before it and the best after it."""
    assert after.effect
    seat = after.effect.seat
    move = after.effect.move
    if sequel:
        winner = sequel.winner
        turns = sequel.turns
        drawn = not winner and is_proved_draw(after, sequel, limits)
    else:
        winner = after.outcome.winner if after.outcome else None
        turns = 0 if winner else None
        drawn = not winner
    seats = len(after.position.seats)
    shares = sequel.shares if sequel and not drawn else certain_shares(seats, winner)
    good = Judgement(after.number, seat, move, "good", None, shares, winner, turns, drawn)

    if move == advice.move:
        return replace(good, verdict="best")
    if advice.winner == seat and winner != seat:
        return _judge_missed_win(good, advice, after, limits)
    if winner and winner != seat:
        return _judge_allowed_win(good, advice, before.after(advice.move), limits)
    if advice.shares[seat - 1] - shares[seat - 1] > _MISTAKE:
        return replace(good, verdict="mistake", better=advice)
    return good


def _judge_missed_win(good: Judgement, advice: Line, after: History, limits: Limits) -> Judgement:
    """Judge a move that seems to give up a forced win, by proving whether the win is gone."""
    missed = replace(good, verdict="missed win", better=advice)
    if good.winner or good.drawn:
        return missed
    proof = forced_win(after, good.seat, MAX_TURNS, _for_a_proof(limits))
    if proof.winner:
        shares = certain_shares(len(good.shares), proof.winner)
        return replace(good, shares=shares, winner=proof.winner, turns=proof.turns)
    if proof.settles(advice.turns or 0):
        return replace(missed, horizon=proof.horizon)
    return replace(missed, verdict="mistake")


def _judge_allowed_win(
    good: Judgement, advice: Line, instead: History, limits: Limits
) -> Judgement:
    """Judge a move after which a rival wins, by proving whether the advice would have held."""
    assert good.winner
    allowed = replace(good, verdict="allowed win", better=advice)
    if instead.outcome or advice.winner or advice.drawn:
        is_lost_anyway = instead.outcome.winner if instead.outcome else advice.winner
        return good if is_lost_anyway else allowed
    proof = forced_win(instead, good.winner, MAX_TURNS, _for_a_proof(limits))
    if proof.winner:
        return good
    if proof.settles(good.turns or 1):
        return replace(allowed, horizon=proof.horizon)
    return replace(allowed, verdict="mistake")


def _for_a_proof(limits: Limits) -> Limits:
    if limits.nodes:
        limits = replace(limits, nodes=_PROOF_EFFORT * max(limits.nodes, NODES_PER_MOVE))
    if limits.seconds:
        limits = replace(limits, seconds=_PROOF_EFFORT * limits.seconds)
    return limits


def decisive_move(judgements: list[Judgement], outcome: Outcome | None) -> int | None:
    """Return the number of the move on which the game turned, if any stands out.

    That is the last proved fault that its seat did not recover from, or else the costliest mistake,
    or else the move from which on the win is proved. A proved fault of the winner's cancels all
    the faults before it.
    """
    winner = outcome.winner if outcome else None
    since = max((j.number for j in judgements if j.proved and j.seat == winner), default=0)
    faults = [(j, j.better) for j in judgements[since:] if j.better and j.seat != winner]
    if proved := [j for j, _ in faults if j.proved]:
        return proved[-1].number
    if faults:
        losses = {j.number: best.shares[j.seat - 1] - j.shares[j.seat - 1] for j, best in faults}
        return max(losses, key=losses.__getitem__)
    won = list(takewhile(lambda j: j.winner == winner, reversed(judgements)))
    return won[-1].number if winner and won else None

"""Proving or refuting a forced win."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from ..base.arguments import whole_number
from ..base.words import counted
from ..game.game import Game, history_of
from ..rules.history import History
from ..rules.move import Move, Moves
from ..rules.position import Position
from .jit.builds import Backend
from .jit.waiting import in_full
from .search.running import Limits, Run
from .search.workspace import Child, Workspace

MAX_TURNS = 25


@dataclass(frozen=True)
class Solution:
    """What `solve` found."""

    wins: bool | None
    """Whether the seat to move can force a win in the turns asked, or None if time ran out."""
    turns: int | None = None
    """The least number of turns in which it can."""
    first_moves: Moves = Moves()  # noqa: RUF009
    """Every move that wins in that many turns."""
    line: Moves = Moves()  # noqa: RUF009
    """One way to the win, against a defence that holds out as long as any."""
    horizon: int | None = field(default=None, compare=False)
    """If it found none, the turns within which there is no forced win. A longer one may exist."""

    def __str__(self) -> str:
        if self.wins:
            return f"wins in {counted(self.turns or 0, 'turn')}: {self.line}"
        if self.wins is None:
            return "unknown"
        return (
            f"no forced win in {counted(self.horizon, 'turn')}" if self.horizon else "no forced win"
        )


class Outlook(NamedTuple):
    """What is proved of one seat: it has no win within `horizon` turns, and may have one next."""

    horizon: int
    wins_next: bool


def solve(position: Position | Game, turns: int = 2, *, seconds: float | None = 10) -> Solution:
    """Whether the seat to move can force a win by the end of its `turns`-th turn.

    A turn is a seat's whole run of moves. All the other seats defend together. Repetition is
    ignored, and the quiet limit is not.
    """
    history, limits = history_of(position), Limits(seconds)
    turns = whole_number(turns, "turns", least=1, most=MAX_TURNS)
    if outcome := history.outcome:
        won = outcome.winner == history.position.turn
        return Solution(won, 0 if won else None)
    return solve_within(history.position, turns, limits)


def solve_within(position: Position, turns: int, limits: Limits) -> Solution:
    def question(backend: Backend, limits: Limits) -> Solution:
        run = proof_run(backend, History.starting_at(position), turns, limits)
        return run.on_first(lambda space: _solve(space, turns))

    return in_full(position.size, question, limits)


def outlook(history: History, seat: int, most: int, limits: Limits) -> Outlook:
    """Look for a seat's forced win, whoever is to move, for `most` turns or until the limits."""

    def question(backend: Backend, limits: Limits) -> Outlook:
        run = proof_run(backend, history, most, limits)
        return run.on_first(lambda space: outlook_in(space, seat - 1, most))

    return in_full(history.position.size, question, limits)


def least_turns(position: Position, seat: int, most: int, limits: Limits) -> int | None:
    """The turns in which a seat forces a win, whoever is to move. May raise `TimeoutError`."""
    if position.outcome:
        return 0 if position.outcome.winner == seat else None
    horizon, wins_next = outlook(History.starting_at(position), seat, most, limits)
    if not wins_next and horizon < most:
        raise TimeoutError
    return horizon + 1 if wins_next else None


def proof_run(
    backend: Backend, history: History, turns: int, limits: Limits, most_entries: int = 2**32
) -> Run:
    """A short proof is quicker with a small table, whose pages are few."""
    return Run(backend, history, limits, entries=min(2 ** min(8 + 4 * turns, 32), most_entries))


def wins_after(space: Workspace, child: Child, out: int, seat: int, turns: int) -> bool:
    """Whether a move of the seat's keeps a win within `turns`, counting the turn it is part of."""
    return space.forces_win(child, out, seat, turns - (child.seat != seat))


def in_legal_order(space: Workspace, children: list[Child]) -> Moves:
    found = set(map(space.move, children))
    return Moves(move for move in space.position.legal_moves() if move in found)


def outlook_in(space: Workspace, seat: int, most: int) -> Outlook:
    """Look for the forced win of a seat, counted from 0, one turn further at a time."""
    children, end = space.root_children()
    children.sort(key=lambda child: -child.promise)

    def wins(turns: int) -> bool:
        if seat == space.hero:
            return any(wins_after(space, child, end, seat, turns) for child in children)
        return all(space.forces_win(child, end, seat, turns) for child in children)

    for horizon in range(most):
        try:
            if wins(horizon + 1):
                return Outlook(horizon, True)
        except TimeoutError:
            return Outlook(horizon, False)
    return Outlook(most, False)


def _solve(space: Workspace, most: int) -> Solution:
    horizon, wins_next = outlook_in(space, space.hero, most)
    if not wins_next:
        return Solution(False if horizon == most else None, horizon=horizon)
    children, end = space.root_children()
    try:
        winners = [c for c in children if wins_after(space, c, end, space.hero, horizon + 1)]
        line = Moves(_line(space, horizon + 1))
    except TimeoutError:
        return Solution(None, horizon=horizon)
    return Solution(True, horizon + 1, in_legal_order(space, winners), line)


def _line(space: Workspace, turns: int) -> list[Move]:
    line, seat, hero = [], space.hero, space.hero
    children, end = space.root_children()
    while children:
        if seat == hero:
            children.sort(key=lambda child: -child.promise)
            chosen = next(child for child in children if wins_after(space, child, end, hero, turns))
            turns -= chosen.seat != hero
        else:
            lasts = [_turns_needed(space, child, end, turns) for child in children]
            turns = max(lasts)
            chosen = children[lasts.index(turns)]
        line.append(space.move(chosen))
        seat = chosen.seat
        children, end = space.children(chosen, end)
    return line


def _turns_needed(space: Workspace, child: Child, out: int, most: int) -> int:
    """By the hero, who is known to need no more than `most`."""
    return next((n for n in range(most) if space.forces_win(child, out, space.hero, n)), most)

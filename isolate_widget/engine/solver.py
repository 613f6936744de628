"""Proving or refuting a forced win."""

from __future__ import annotations

from dataclasses import dataclass

from ..game.game import Game, history_of
from ..rules.history import History
from ..rules.move import Move, Moves
from ..rules.numbers import whole_number
from ..rules.position import Position
from .backends import Backend, backend_for
from .running import Limits, Run
from .workspace import Child, Workspace

MAX_TURNS = 25


@dataclass(frozen=True)
class Solution:
    """What `solve` found."""

    wins: bool | None
    """Whether the seat to move can force a win, or None if time ran out."""
    turns: int | None = None
    """The least number of turns in which it can."""
    first_moves: Moves = Moves()  # noqa: RUF009
    """Every move that wins in that many turns."""
    line: Moves = Moves()  # noqa: RUF009
    """One way to the win, against a defence that holds out as long as any."""

    def __str__(self) -> str:
        if self.wins:
            return f"wins in {self.turns} turn{'s' * (self.turns != 1)}: {self.line}"
        return "unknown" if self.wins is None else "no forced win"


def solve(position: Position | Game, turns: int = 2, *, seconds: float | None = 10) -> Solution:
    """Whether the seat to move can force a win by the end of its `turns`-th turn.

    A turn is a seat's whole run of moves. All the other seats defend together. Repetition is
    ignored, and the quiet limit is not.
    """
    history, limits = history_of(position), Limits(seconds)
    turns = whole_number(turns, "turns", least=1, most=MAX_TURNS)
    return solve_within(backend_for(history.position.size), history, turns, limits)


def solve_within(backend: Backend, history: History, turns: int, limits: Limits) -> Solution:
    if outcome := history.outcome:
        won = outcome.winner == history.position.turn
        return Solution(won, 0 if won else None)
    try:
        return _run(backend, history, turns, limits).on_all(lambda space: _solve(space, turns))[0]
    except TimeoutError:
        return Solution(None)


def least_turns(
    backend: Backend, position: Position, seat: int, most: int, limits: Limits
) -> int | None:
    """The turns in which a seat forces a win, whoever is to move. May raise `TimeoutError`."""
    if position.outcome:
        return 0 if position.outcome.winner == seat else None

    def search(space: Workspace) -> int | None:
        space.hero = seat - 1
        root, out = (
            Child(space.root, 0, position.turn - 1, False, None),
            space.root + backend.record,
        )
        return next((turns for turns in range(1, most + 1) if _wins(space, root, out, turns)), None)

    return _run(backend, history_of(position), most, limits).on_all(search)[0]


def _run(backend: Backend, history: History, turns: int, limits: Limits) -> Run:
    """A short proof is quicker with a small table, whose pages are few."""
    return Run(backend, history, limits, entries=2 ** (8 + 4 * turns))


def _solve(space: Workspace, most: int) -> Solution:
    children, end = space.root_children()
    for turns in range(1, most + 1):
        if winners := [child for child in children if _wins_after(space, child, end, turns)]:
            found = set(map(space.move, winners))
            first_moves = Moves(move for move in space.position.legal_moves() if move in found)
            return Solution(True, turns, first_moves, Moves(_line(space, turns)))
    return Solution(False)


def _wins(space: Workspace, child: Child, out: int, turns: int) -> bool:
    if child.winner is not None or not turns:
        return child.winner == space.hero
    wins = space.backend.proof(space.memory, space.table, child.at, out, space.hero, turns)
    if space.stopped:
        raise TimeoutError
    return wins


def _wins_after(space: Workspace, child: Child, out: int, turns: int) -> bool:
    """Whether a move of the hero's keeps a win within `turns`, counting the turn it is part of."""
    return _wins(space, child, out, turns - (child.seat != space.hero))


def _line(space: Workspace, turns: int) -> list[Move]:
    line, seat = [], space.hero
    children, end = space.root_children()
    while children:
        if seat == space.hero:
            children.sort(key=lambda child: -child.promise)
            chosen = next(child for child in children if _wins_after(space, child, end, turns))
            turns -= chosen.seat != space.hero
        else:
            lasts = [next(n for n in range(turns + 1) if _wins(space, c, end, n)) for c in children]
            turns = max(lasts)
            chosen = children[lasts.index(turns)]
        line.append(space.move(chosen))
        seat = chosen.seat
        children, end = space.children(chosen.at, end)
    return line

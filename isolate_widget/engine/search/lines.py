"""The shortest way to a proved win: the fewest turns, and in each of them the fewest moves."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from ...rules.move import Move, Moves
from ..proof import Proof
from .workspace import Child, Workspace

Choose = Callable[[Sequence[Child], int], Sequence[Child]]
"""Given a position's children and where they end, it returns those that the mover may play."""


def with_line(space: Workspace, win: Proof, *, first_turn_only: bool = False) -> Proof:
    """Add to a win the shortest way to it, against the defence that holds out for most turns.

    Raise `TimeoutError` if the limits run out.
    """
    assert win.winner
    winner = win.winner - 1
    turns = win.turns

    def needed(child: Child, out: int) -> int:
        return next((n for n in range(turns) if space.forces_win(child, out, winner, n)), turns)

    def attack(children: Sequence[Child], out: int) -> Sequence[Child]:
        if at_once := [child for child in children if child.winner == winner]:
            return at_once
        return [c for c in children if space.forces_win(c, out, winner, turns - (c.seat != winner))]

    def defend(children: Sequence[Child], out: int) -> Sequence[Child]:
        lasts = [needed(child, out) for child in children]
        longest = max(lasts)
        return [child for child, count in zip(children, lasts, strict=True) if count == longest]

    line: list[Move] = []
    here = space.root
    while here.winner is None and not (first_turn_only and line):
        is_attacking = here.seat == winner
        moves, here = _shortest_turn(space, here, attack if is_attacking else defend)
        line += moves
        if here.winner is None:
            turns = needed(here, here.at + space.backend.record)
    return replace(win, line=Moves(line))


def _shortest_turn(space: Workspace, start: Child, choose: Choose) -> tuple[list[Move], Child]:
    """Search breadth first for the fewest chosen moves that end the turn, and where they lead."""
    at = space.root.at + space.backend.record
    waiting: deque[tuple[list[int], list[Move]]] = deque([(space.words(start), [])])
    seen = set()
    while True:
        words, moves = waiting.popleft()
        children, end = space.children(space.restore(words, at), at + space.backend.record)
        children.sort(key=lambda child: child.distance)
        for child in choose(children, end):
            line = [*moves, space.move(child)]
            if child.seat != start.seat or child.winner is not None:
                return line, child
            if space.key(child) not in seen:
                seen.add(space.key(child))
                waiting.append((space.words(child), line))

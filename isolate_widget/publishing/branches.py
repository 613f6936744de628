"""The branches of a game tree: those of a position, of a game's variations, and of a solution."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial

from ..base.errors import IsolateError
from ..engine.search.running import Limits
from ..engine.solver import Solution, shortest_win
from ..game.annotations import Annotation
from ..game.game import flattened
from ..game.tree import Node
from ..rules.history import History
from ..rules.move import Move, Moves
from ..rules.position import Position

Choose = Callable[[Position], Iterable[Move | str] | Move | str]

_SECONDS_FOR_AN_ANSWER = 10


@dataclass(eq=False)
class Branch:
    """A moment in a tree. Its children are worked out only when they are asked for."""

    history: History
    moves: str
    """The moves from its parent, with their glyphs."""
    grow: Callable[[], Iterable[Branch]]
    strength: tuple[float, ...] = ()
    """Of two branches from one board, the one with less is folded first."""
    notes: Annotation = field(default_factory=Annotation)
    unexplored: int = 0
    """How many branches of a game lie past the depth that was asked for."""
    value: float | None = None

    @cached_property
    def children(self) -> list[Branch]:
        return list(self.grow())


def of_position(history: History, depth: int, choose: Choose) -> Branch:
    """Follow the chosen moves to a depth. Wins and extra moves count as the strongest."""

    def grow() -> Iterator[Branch]:
        if depth and not history.outcome:
            for move in dict.fromkeys(flattened([choose(history.position)])):
                yield of_position(history.after(move), depth - 1, choose)

    effect = history.effect
    if not effect:
        return Branch(history, "", grow)
    has_won = bool(history.outcome and history.outcome.winner == effect.seat)
    return Branch(history, str(effect.move), grow, (has_won, effect.extra_move))


def of_game(first: Node, depth: int | None, stretch: int) -> Branch:
    """Follow a game's variations. Up to `stretch` plain moves in a row share one board."""
    nodes = [first]
    while len(nodes) < stretch and _is_plain(nodes[-1]) and nodes[-1].history.number != depth:
        nodes.append(nodes[-1].children[0])
    last = nodes[-1]
    is_cut = last.history.number == depth and any(child.history.effect for child in last.children)

    def grow() -> Iterable[Branch]:
        return () if is_cut else (of_game(child, depth, stretch) for child in last.children)

    moves = " ".join(map(_move_text, nodes))
    unexplored = len(last.children) if is_cut else 0
    return Branch(last.history, moves, grow, notes=last.annotation, unexplored=unexplored)


def _is_plain(node: Node) -> bool:
    """Say whether a move has no notes, and one move after it."""
    return bool(node.history.effect and len(node.children) == 1 and not any(node.annotation))


def _move_text(node: Node) -> str:
    history = node.history
    if history.effect:
        return f"{history.effect.move}{node.glyph}"
    return history.outcome.reason if history.before and history.outcome else ""


def of_solution(solution: Solution) -> Branch:
    """Follow the winner's whole turn, then every defence with the quickest answer to it."""
    if not (solution.wins and solution.turns):
        raise IsolateError(f"There is no win to draw: the solution is \u201c{solution}\u201d.")
    start = History.starting_at(solution.position)
    winner = solution.position.turn
    return Branch(start, "", partial(_answer, start, solution.line, winner, solution.turns))


def _answer(history: History, line: Moves, winner: int, turns: int) -> list[Branch]:
    """Make one branch of the winner's first turn in a line."""
    played = []
    for move in line:
        if history.position.turn != winner:
            break
        history = history.after(move)
        played.append(move)
    return [Branch(history, str(Moves(played)), partial(_defences, history, winner, turns))]


def _defences(history: History, winner: int, turns: int) -> Iterator[Branch]:
    """Give each move of a defender's. The longer it holds out, the stronger it is."""
    for move in () if history.outcome else history.position.legal_moves():
        after = history.after(move)
        win = shortest_win(after, winner, turns, Limits(_SECONDS_FOR_AN_ANSWER))
        if not win.winner:
            raise IsolateError(f"The answer to {after.moves} was not found in time.")
        if after.position.turn == winner and not after.outcome:
            grow: Callable[[], Iterable[Branch]] = partial(_answer, after, win.line, winner, turns)
        else:
            grow = partial(_defences, after, winner, turns)
        yield Branch(after, str(move), grow, (win.turns, len(win.line)))

"""`game_tree`: scoring a tree by minimax, and choosing which of its boards are drawn."""

import heapq
import itertools
import math
from collections.abc import Callable
from typing import SupportsFloat

from ..base.arguments import whole_number
from ..base.errors import IsolateError
from ..base.files import PathLike
from ..base.words import counted, listing, quoted
from ..drawing.answers import names_of
from ..drawing.captions import Names
from ..drawing.media import Svg, saved
from ..drawing.overlay import Overlay
from ..drawing.trees import Card, tree_picture
from ..engine.solver import Solution
from ..game.game import Game, history_of, snapshot_of
from ..rules.colours import named
from ..rules.position import Position
from . import branches
from .branches import Branch, Choose

Evaluate = Callable[[Position], SupportsFloat]

_MOST_SCORED = 30_000
_STRETCH = 8
_LAST_MOVE = "#2b2723cc"


def game_tree(
    source: Position | Game | Solution,
    path: PathLike | None = None,
    *,
    depth: int | None = None,
    value: Evaluate | None = None,
    moves: Choose | None = None,
    boards: int = 64,
    width: int = 1180,
) -> Svg:
    """Draw boards joined by their moves: from a position, a game's variations, or a solution's.

    path: where to save it too, as the extension says: .svg, .png or .pdf.
    depth: how many moves to follow. By default it is 1 from a position, and all of a game.
    value: scores a leaf for seat 1. Minimax backs the scores up, and the best line is marked.
    moves: gives the moves to follow from a position, in place of all that are legal.
    boards: the most to draw, up to 200. The weaker branches are folded to keep to it.
    width: the most pixels for a row of boards. With enough, each level of the tree is one row.
    """
    boards = whole_number(boards, "boards", least=1, most=200)
    width = whole_number(width, "width", least=400, most=30_000)
    depth = None if depth is None else whole_number(depth, "depth")
    for name, function in {"value": value, "moves": moves}.items():
        if function is not None and not callable(function):
            raise TypeError(f"{name} must be a function of a position, not {quoted(function)}.")
    root = _root(source, depth, moves, boards)
    if value:
        _back_up(root, value)
    card, folded = _cards(root, boards)
    names = source.names if isinstance(source, Solution) else names_of(source)
    note = _folding_note(folded, boards)
    return saved(Svg.of(tree_picture(card, _heading(root, names), note, width)), path)


def _root(source: object, depth: int | None, moves: Choose | None, boards: int) -> Branch:
    if isinstance(source, Position) or (isinstance(source, Game) and snapshot_of(source).is_blank):
        depth = 1 if depth is None else depth
        return branches.of_position(history_of(source), depth, moves or Position.legal_moves)
    if not isinstance(source, Game | Solution):
        raise TypeError(f"Expected a Position, a Game or what solve gives, not {quoted(source)}.")
    if moves or (depth is not None and isinstance(source, Solution)):
        option = "moves" if moves else "depth"
        kind = type(source).__name__
        raise IsolateError(f"A {kind} has its own moves. To use {option}=, pass its .position.")
    if isinstance(source, Solution):
        return branches.of_solution(source)
    start = snapshot_of(source).tree.at_start().cursor
    is_large = sum(1 for _ in start.walk()) > boards
    return branches.of_game(start, depth, _STRETCH if is_large else 1)


def _back_up(root: Branch, evaluate: Evaluate) -> None:
    """Give every branch its minimax value. Seat 1 takes the highest, and the others the lowest."""
    everyone = [root]
    for branch in everyone:
        everyone += branch.children
        if len(everyone) > _MOST_SCORED:
            raise IsolateError(
                f"The tree has more than {_MOST_SCORED:,} positions to score. "
                "Lower the depth, or follow fewer moves with moves=."
            )
    for branch in reversed(everyone):
        sign = 1 if branch.history.position.turn == 1 else -1
        for child in branch.children:
            child.strength = (sign * (child.value or 0),)
        if branch.children:
            branch.value = _strongest_first(branch)[0].value
        else:
            branch.value = _score(evaluate, branch.history.position)


def _score(evaluate: Evaluate, position: Position) -> float:
    score = evaluate(position)
    if not isinstance(score, SupportsFloat) or math.isnan(score):
        raise IsolateError(f"value must give a number, but gave {quoted(score)} for {position}.")
    return float(score)


def _strongest_first(branch: Branch) -> list[Branch]:
    return sorted(branch.children, key=lambda child: child.strength, reverse=True)


def _best_line(root: Branch) -> list[Branch]:
    line = [] if root.value is None else [root]
    while line and line[-1].children:
        line.append(_strongest_first(line[-1])[0])
    return line


def _chosen(root: Branch, most: int) -> set[Branch]:
    """Choose the branches to draw, each with the strongest line that follows it.

    The choices at the first fork come first, the stronger before the weaker, and then those at the
    second forks, and so on.
    """
    order = itertools.count()
    waiting = [((0, 0), next(order), 0, root)]
    chosen: set[Branch] = set()
    while waiting and len(chosen) < most:
        _, _, forks, branch = heapq.heappop(waiting)
        chosen.add(branch)
        forks += len(branch.children) > 1
        for rank, child in enumerate(_strongest_first(branch)):
            lateness = (forks, rank) if rank else (0, 0)
            heapq.heappush(waiting, (lateness, next(order), forks, child))
    return chosen


def _cards(root: Branch, most: int) -> tuple[Card, int]:
    """Make the cards of the chosen branches, and count the branches that are folded."""
    chosen = _chosen(root, most)
    best = _best_line(root)
    cards = {branch: _card(branch, branch in best) for branch in chosen}
    is_whole = all(chosen.issuperset(branch.children) for branch in chosen)
    for branch, card in cards.items():
        in_order = branch.children if is_whole else _strongest_first(branch)
        card.children = [cards[child] for child in in_order if child in chosen]
        card.folded = len(branch.children) - len(card.children) + branch.unexplored
    return cards[root], sum(card.folded for card in cards.values())


def _card(branch: Branch, is_best: bool) -> Card:
    history = branch.history
    position = history.position
    effect = history.effect
    seat = history.outcome.winner if history.outcome else position.turn
    overlay = Overlay(arrows={effect.move: _LAST_MOVE} if effect and effect.moved else {})
    return Card(
        history,
        overlay.with_notes(branch.notes),
        branch.moves,
        position.seats[seat] if seat else "",
        _status(branch),
        "" if branch.value is None else f"{branch.value + 0:g}".replace("inf", "\u221e"),
        branch.notes.comment,
        is_best,
    )


def _status(branch: Branch) -> str:
    """Say in a word what the seat whose tiles are shown does at this board."""
    history = branch.history
    if history.outcome:
        return "wins" if history.outcome.winner else "draw"
    moves_again = bool(history.effect and history.effect.extra_move)
    if branch.value is not None and branch.children:
        choice = "max" if history.position.turn == 1 else "min"
        return f"{choice} again" if moves_again else choice
    return "again" if moves_again else "to move"


def _heading(root: Branch, names: Names) -> str:
    seats = root.history.position.seats
    first, *others = (f"{names[seat]} ({named(colours)})" for seat, colours in seats.items())
    if root.value is None:
        return f"{first} against {listing(others)}."
    return f"{first} takes the highest value, and {listing(others)} the lowest."


def _folding_note(folded: int, boards: int) -> str:
    if not folded:
        return ""
    branches_are = "1 branch is" if folded == 1 else f"{folded:,} branches are"
    return f"{branches_are} folded away. The strongest are drawn, up to {counted(boards, 'board')}."

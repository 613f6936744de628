"""Goals for a `Step`. Each is a condition, so every move that meets it is accepted.

Combine them with `&`, `|` and `~`:

>>> isolate(2) & ~(spare("R") | win())
isolate(2) & ~(spare('R') | win(1))

Each function here checks its arguments and returns a `Goal`, and a lesson file can call any of
them. The classes are in `immediate` or, if they need the engine, in `proved`.
"""

from collections.abc import Iterable

from ...base.arguments import true_or_false, whole_number
from ...base.errors import IsolateError
from ...engine.solver import MAX_TURNS
from ...game.game import flattened
from ...rules.cells import read_cells
from ...rules.colours import read_colours
from ...rules.move import Move, Moves
from . import immediate, proved
from .goal import Goal


def any_move() -> Goal:
    """Make any legal move."""
    return immediate.AnyMove()


def one_of(*moves: Move | str | Iterable[Move | str]) -> Goal:
    """Make one of these moves."""
    choices = Moves(flattened(moves))
    if not choices:
        raise IsolateError("one_of needs at least one move.")
    return immediate.OneOf(choices)


def in_order(*moves: Move | str | Iterable[Move | str]) -> Goal:
    """Make just these moves, one after another. The step's `moves` must allow as many."""
    line = Moves(flattened(moves))
    if not line:
        raise IsolateError("in_order needs at least one move.")
    return immediate.InOrder(line)


def isolate(count: int = 1, *, colour: str = "", exactly: bool = False) -> Goal:
    """Isolate at least so many tiles: of any colour, or of one such as "R" or "red".

    With no colour, a try that loses the game does not count.
    """
    count = whole_number(count, "The number of tiles", least=1, most=14)
    exactly = true_or_false(exactly, "exactly")
    return immediate.Isolate(count, read_colours(colour, "The colour"), exactly)


def spare(colour: str) -> Goal:
    """Isolate no tile of this colour, or of these colours, in any of the step's moves."""
    colours = read_colours(colour, "The colour")
    if not colours:
        raise IsolateError("spare needs a colour.")
    return immediate.Spare(colours)


def win(turns: int = 1) -> Goal:
    """Win on this turn, or within so many turns."""
    return proved.Win(whole_number(turns, "turns", least=1, most=MAX_TURNS))


def avoid_losing(turns: int = 1) -> Goal:
    """End the turn so that no other seat can force a win within so many turns of its own."""
    return proved.AvoidLosing(whole_number(turns, "turns", least=1, most=MAX_TURNS))


def hold_draw() -> Goal:
    """End the turn so that the other seat cannot force a win, in any number of turns.

    It is for endgames of two seats. Judging a move that cannot be proved raises `IsolateError`.
    """
    return proved.HoldDraw()


def draw() -> Goal:
    """End the game in a draw."""
    return immediate.Draw()


def finish() -> Goal:
    """Play the game to its end, whatever that is."""
    return proved.Finish()


def cells(*names: str | Iterable[str]) -> Goal:
    """Click exactly these cells, in answer to a question."""
    return immediate.PickCells(frozenset(read_cells(names)))

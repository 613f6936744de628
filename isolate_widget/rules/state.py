"""The plain facts of a position, on which the rules are written."""

from typing import Literal, NamedTuple

from .cells import Cell, Direction
from .grid import Grid
from .house import Rules

Tiles = dict[Cell, str]
Phase = Literal["placing", "sliding", "over"]
Reason = Literal["cleared", "blocked", "quiet", "repetition", "agreed", "resigned"]


class Ban(NamedTuple):
    """The end tile that may not be pushed, and the way that it may not go."""

    cell: Cell
    direction: Direction

    def __str__(self) -> str:
        return f"{self.cell}:{self.direction}"


class Outcome(NamedTuple):
    """How a game ended. The winner is a seat, or None for a draw."""

    winner: int | None
    reason: Reason


class State(NamedTuple):
    """The fields of a position. They are never changed: a move makes new `tiles`."""

    grid: Grid
    tiles: Tiles
    seats: tuple[str, ...]
    turn: int
    hand: str
    ban: Ban | None
    quiet: int
    rules: Rules

    @property
    def own_colours(self) -> str:
        return self.seats[self.turn - 1]

    @property
    def next_seat(self) -> int:
        return self.turn % len(self.seats) + 1

    def seats_from(self, first: int) -> list[int]:
        """List every seat in turn order, starting with this one."""
        return [*range(first, len(self.seats) + 1), *range(1, first)]

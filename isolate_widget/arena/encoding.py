"""Games as the numbers that learning libraries want. docs/arena.md describes them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy
from numpy.typing import NDArray

from ..base.errors import IllegalMoveError
from ..base.words import quoted
from ..rules.cells import STEPS
from ..rules.colours import COLOURS, TILES_PER_COLOUR
from ..rules.grid import grid_of
from ..rules.history import REPETITIONS, History
from ..rules.move import PASS, Move
from ..rules.position import Position

PLANES = 18


@cache
def actions(size: tuple[int, int]) -> tuple[Move, ...]:
    """Every move that a board of this size could see: placements, slides, and last the pass."""
    grid = grid_of(*size)
    cells = [cell for line in grid.lines for cell in line]
    placements = [grid.placements[colour][cell] for colour in COLOURS for cell in cells]
    slides = [
        move for cell in cells for lane in grid.lanes[cell].values() for move in lane.slides[:-1]
    ]
    return (*placements, *slides, PASS)


@cache
def numbers(size: tuple[int, int]) -> dict[Move, int]:
    return {move: number for number, move in enumerate(actions(size))}


@dataclass(frozen=True)
class Episode:
    """A game so far, in actions and planes. Copying one costs nothing."""

    history: History

    def __deepcopy__(self, _memo: object) -> Episode:
        return self

    @property
    def position(self) -> Position:
        return self.history.position

    def legal_actions(self) -> list[int]:
        moves = () if self.history.outcome else self.position.legal_moves()
        return sorted(map(numbers(self.position.size).__getitem__, moves))

    def move(self, action: int) -> Move:
        moves = actions(self.position.size)
        if action not in range(len(moves)):
            raise IllegalMoveError(
                f"{quoted(action)} is not an action: they run from 0 to {len(moves) - 1}."
            )
        return moves[int(action)]

    def after(self, action: int) -> Episode:
        return Episode(self.history.after(self.move(action)))

    def returns(self) -> list[float]:
        """1 for the winner, with -1 shared among the others."""
        seats, winner = self.position.seats, self.history.outcome and self.history.outcome.winner
        return [
            0.0 if not winner else 1.0 if seat == winner else -1 / (len(seats) - 1)
            for seat in seats
        ]

    def planes(self, seat: int) -> NDArray[numpy.float32]:
        """Height by width by `PLANES`, with the colours in turn order from this seat's."""
        position, (width, height) = self.position, self.position.size
        count = len(position.seats)
        order = "".join(position.seats[(seat - 1 + step) % count + 1] for step in range(count))
        order += "".join(colour for colour in COLOURS if colour not in order)
        planes = numpy.zeros((height, width, PLANES), numpy.float32)
        for cell, colour in position.tiles.items():
            planes[height - 1 - cell.y, cell.x, order.index(colour)] = 1
        planes[..., 4:8] = [position.hand.count(colour) / TILES_PER_COLOUR for colour in order]
        if ban := position.ban:
            planes[height - 1 - ban.cell.y, ban.cell.x, 8 + list(STEPS).index(ban.direction)] = 1
        planes[..., 12 + (position.turn - seat) % count] = 1
        planes[..., 16] = position.quiet / limit if (limit := position.rules.quiet_limit) else 0
        planes[..., 17] = (self.history.times_seen - 1) / (REPETITIONS - 1)
        return planes

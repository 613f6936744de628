"""What the adapters share: a game as actions, planes and rewards, its start, and the render modes.

docs/arena.md describes the numbers. Legal moves and endings come from `History`, so every house
rule applies without being named here.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy
from numpy.typing import NDArray

from ..base.errors import IllegalMoveError, IsolateError
from ..base.words import listing, quoted
from ..drawing.picture import steady_picture
from ..rules.cells import STEPS
from ..rules.colours import COLOURS, TILES_PER_COLOUR
from ..rules.grid import grid_of
from ..rules.history import REPETITIONS, History
from ..rules.house import Rules
from ..rules.move import PASS, Move
from ..rules.position import Position, playable
from ..rules.seats import DEFAULT_SIDE, Size

PLANES = 18
METADATA: dict[str, Any] = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 2}


@cache
def actions(size: tuple[int, int]) -> tuple[Move, ...]:
    """List every move that a board of this size could see: placements, slides, and the pass."""
    grid = grid_of(*size)
    cells = [cell for line in grid.lines for cell in line]
    placements = [grid.placements[colour][cell] for colour in COLOURS for cell in cells]
    slides = [
        move for cell in cells for lane in grid.lanes[cell].values() for move in lane.slides[:-1]
    ]
    return (*placements, *slides, PASS)


@cache
def numbers(size: tuple[int, int]) -> dict[Move, int]:
    """Map each move to its action's number."""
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
        """Return each seat's reward: 1 for a winner, with -1 shared among the others."""
        seats = self.position.seats
        outcome = self.history.outcome
        if not outcome or not outcome.winner:
            return [0.0] * len(seats)
        return [1.0 if seat == outcome.winner else -1 / (len(seats) - 1) for seat in seats]

    def planes(self, seat: int) -> NDArray[numpy.float32]:
        """Return what a seat observes: height by width by `PLANES`, with its own colours first."""
        position = self.position
        width, height = position.size
        count = len(position.seats)
        order = "".join(position.seats[(seat - 1 + step) % count + 1] for step in range(count))
        order += "".join(colour for colour in COLOURS if colour not in order)
        planes = numpy.zeros((height, width, PLANES), numpy.float32)
        for cell, colour in position.tiles.items():
            planes[height - 1 - cell.y, cell.x, order.index(colour)] = 1
        planes[..., 4:8] = [position.hand.count(colour) / TILES_PER_COLOUR for colour in order]
        if ban := position.ban:
            direction = list(STEPS).index(ban.direction)
            planes[height - 1 - ban.cell.y, ban.cell.x, 8 + direction] = 1
        planes[..., 12 + (position.turn - seat) % count] = 1
        if position.rules.quiet_limit:
            planes[..., 16] = position.quiet / position.rules.quiet_limit
        planes[..., 17] = (self.history.times_seen - 1) / (REPETITIONS - 1)
        return planes


def read_start(
    start: Position | str | None, players: int | None, size: Size | None, rules: Rules | None
) -> Position:
    """Return where each episode begins: at the given position, or else on an empty board."""
    if start is None:
        return Position.start(players, size=DEFAULT_SIDE if size is None else size, rules=rules)
    options = {"players": players, "size": size, "rules": rules}
    if given := [name for name, value in options.items() if value is not None]:
        raise IsolateError(
            f"A start position has its own players, size and rules: leave out {listing(given)}."
        )
    if not isinstance(start, Position | str):
        raise IsolateError(f"start must be a Position or its text, not {quoted(start)}.")
    position = playable(Position.parse(start) if isinstance(start, str) else start)
    if position.outcome:
        raise IsolateError("The start position is a game that is already over.")
    return position


def read_render_mode(mode: str | None) -> str | None:
    modes = METADATA["render_modes"]
    if mode not in (None, *modes):
        raise IsolateError(f"render_mode must be one of {modes}, not {quoted(mode)}.")
    return mode


def rendered(position: Position, mode: str | None) -> Any:
    """Return a position as pixels or as text, or print it, as the render mode asks."""
    if mode == "rgb_array":
        from ..drawing.raster import image_of, on_white

        return numpy.array(on_white(image_of(steady_picture(position))))
    if mode == "human":
        print(position.text())
    return position.text() if mode == "ansi" else None

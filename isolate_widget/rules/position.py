"""`Position`, through which programs use the rules, and the `Effect` of a move."""

from __future__ import annotations

import operator
import random
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Literal

from ..base.arguments import whole_number
from ..base.errors import IllegalMoveError, InvalidPositionError, IsolateError, NotationError
from ..base.words import quoted
from . import editing, endings, lookahead, playing, refusals, sliding, transforms
from .cells import Cell, read_cell
from .colours import read_colour
from .display import Drawable
from .house import Rules
from .move import Move, Moves, as_move
from .notation import positions
from .problems import problems
from .scattering import scattered
from .seats import DEFAULT_SIDE, SeatsLike, Size, remaining, start
from .state import Ban, Outcome, Phase, State


class Position(Drawable):
    """The board, the seats and whose turn it is. Immutable and hashable.

    Make one with `Position.start` or `Position.parse`.

    >>> p = Position.parse("....../....../R...../YG..../B...RY/....BG RY,BG 1 - - 0")
    >>> p["a3"], p.seats[p.turn], p.phase
    ('Y', 'RY', 'sliding')
    >>> str(p.play("a3-b3"))
    '....../....../....../.YG.../....RY/....BG RY,BG 1 - - 0'
    """

    __slots__ = ("_legal_moves", "_outcome", "_problems", "_state")

    def __init__(self, state: State, /, *, _checked: bool = False) -> None:
        if not isinstance(state, State):
            raise TypeError("Make a position with Position.start() or Position.parse(text).")
        self._state = state
        self._problems = () if _checked else tuple(problems(state))
        # Worked out when first asked for. Threads that race to do so store equal values.
        self._outcome: Outcome | Literal["unknown"] | None = "unknown"
        self._legal_moves: Moves | None = None

    @staticmethod
    def start(
        players: int | None = None,
        *,
        size: Size = DEFAULT_SIDE,
        seats: SeatsLike | None = None,
        rules: Rules | None = None,
    ) -> Position:
        """Make an empty board with all 16 tiles in hand, for two players unless told otherwise.

        `size` is a side or `(width, height)`, from 5 to 12. `seats` is like `("RG", "YB")`.
        """
        return playable(Position(start(players, size, seats, rules)))

    @staticmethod
    def parse(
        text: str | bytes,
        *,
        turn: int | None = None,
        seats: SeatsLike | None = None,
        hand: str | None = None,
        rules: Rules | None = None,
    ) -> Position:
        """Read the one-line form or a diagram, even one that has `problems()`.

        `hand` is the tiles still to be placed, such as "RRB", or "rest" for all that are not shown.
        """
        return Position(positions.read(text, turn, seats, hand, rules))

    @staticmethod
    def from_cells(
        tiles: Mapping[str, str],
        *,
        size: Size = DEFAULT_SIDE,
        turn: int | None = None,
        seats: SeatsLike | None = None,
        hand: str | None = None,
        rules: Rules | None = None,
    ) -> Position:
        """Make a position from tiles like `{"a1": "R", "b1": "blue"}`, with a diagram's seats."""
        state = editing.with_tiles(editing.bare(editing.read_grid(size)), tiles)
        return Position(editing.as_diagram(state, turn, seats, hand, rules))

    @staticmethod
    def from_array(
        array: Any,
        *,
        turn: int | None = None,
        seats: SeatsLike | None = None,
        hand: str | None = None,
        rules: Rules | None = None,
    ) -> Position:
        """Make a position from what `to_array` gives, with a diagram's defaults."""
        return Position(editing.as_diagram(editing.from_numbers(array), turn, seats, hand, rules))

    @staticmethod
    def random(
        seed: int | None = None, *, moves: int | None = None, tiles: int | None = None, **start: Any
    ) -> Position:
        """Make a random position, with the board, seats and rules of `Position.start(**start)`.

        It plays so many `moves`, by default the 16 placements, or until the game ends. With `tiles`
        it scatters that many instead, with none in hand, in a game that is not over.

        >>> p = Position.random(1, tiles=7)
        >>> len(p.tiles), p.phase, p.turn
        (7, 'sliding', 1)
        """
        if moves is not None and tiles is not None:
            raise IsolateError("Give either moves or tiles, not both.")
        position = Position.start(**start)
        rng = random.Random(seed)
        if tiles is not None:
            return Position(scattered(position._state, tiles, rng))
        count = len(position.hand) if moves is None else whole_number(moves, "moves")
        for _ in range(count):
            if position.outcome:
                break
            position = position.play(rng.choice(position.legal_moves()))
        return position

    @property
    def size(self) -> tuple[int, int]:
        """The board's width and height."""
        return self._state.grid.width, self._state.grid.height

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell of the board, with or without a tile, in the order a1, a2, ..., b1, ..."""
        return self._state.grid.ordered_cells

    @property
    def tiles(self) -> Mapping[Cell, str]:
        """The colour on each cell that has a tile."""
        return MappingProxyType(self._state.tiles)

    @property
    def seats(self) -> Mapping[int, str]:
        """Each seat's colours, by seat number from 1."""
        return MappingProxyType(dict(enumerate(self._state.seats, 1)))

    @property
    def turn(self) -> int:
        """The seat to move. After a winning slide, the seat that made it."""
        return self._state.turn

    @property
    def hand(self) -> str:
        """The tiles still to be placed, by all the seats together."""
        return self._state.hand

    @property
    def ban(self) -> Ban | None:
        """The `.cell` that may not be pushed in a `.direction` on this move."""
        return self._state.ban

    @property
    def quiet(self) -> int:
        """The slides and passes since the last removal, or since placing ended."""
        return self._state.quiet

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def outcome(self) -> Outcome | None:
        """The `.winner` and the `.reason`, if the position alone shows that the game is over."""
        if self._outcome == "unknown":
            self._outcome = None if self._problems else endings.outcome(self._state)
        return self._outcome

    @property
    def phase(self) -> Phase:
        if self.outcome:
            return "over"
        return "placing" if self._state.hand else "sliding"

    def neighbours(self, cell: str) -> tuple[Cell, ...]:
        """List the cells that share a side with this one, with a tile or not, in `cells` order.

        >>> Position.start().neighbours("a2")
        ('a1', 'a3', 'b2')
        """
        return self._state.grid.neighbours[self._cell(cell)]

    def rows(self) -> tuple[tuple[Cell, ...], ...]:
        """List the cells of each unbroken line of two or more tiles, even one that cannot slide.

        Horizontal rows come first, each from its left end, then vertical ones from the bottom.

        >>> Position.parse("R../BRB").rows()
        (('a1', 'b1', 'c1'), ('a1', 'a2'))
        """
        return sliding.rows(self._state)

    def count(self, colour: str) -> int:
        """Count the tiles of a colour, such as "R" or "red", that are on the board."""
        return operator.countOf(self._state.tiles.values(), read_colour(colour))

    def remaining(self, seat: int) -> dict[str, int]:
        """Count the tiles that each of a seat's colours has left, on the board and in hand.

        >>> Position.start().play("R@c3").remaining(1)
        {'R': 4, 'Y': 4}
        """
        return remaining(self._state, seat)

    def is_dead(self) -> bool:
        """Say whether no tile can ever be isolated again, so that nobody can win.

        The search is bounded: True is certain, but a dead position may be missed. It is False
        while tiles are being placed, once a seat has won, and if the position has `problems()`.
        """
        return bool(dead_shapes(self))

    def problems(self) -> list[str]:
        """List the reasons why the position cannot be played, if there are any."""
        return list(self._problems)

    def legal_moves(self) -> Moves:
        """List the legal moves in a stable order. A finished or unplayable position has none."""
        if self._legal_moves is None:
            has_none = self._problems or self.outcome
            self._legal_moves = Moves(() if has_none else playing.moves(self._state))
        return self._legal_moves

    def is_legal(self, move: Move | str) -> bool:
        return move in self.legal_moves()

    def play(self, move: Move | str) -> Position:
        """Return the position after the move. An illegal one raises `IllegalMoveError`."""
        return Position(self._played(as_move(move)).state, _checked=True)

    def preview(self, move: Move | str) -> Effect:
        """Work out what a legal move would do."""
        move = as_move(move)
        state, moved, isolated = self._played(move)
        after = Position(state, _checked=True)
        return Effect(move, self.turn, moved, isolated, after)

    def _played(self, move: Move) -> playing.MoveResult:
        playable(self)
        if outcome := self.outcome:
            raise IllegalMoveError(refusals.game_over(outcome))
        if reason := refusals.refusal(self._state, move):
            raise IllegalMoveError(reason)
        return playing.play(self._state, move)

    def replace(
        self,
        *,
        tiles: Mapping[str, str | None] | None = None,
        size: Size | None = None,
        turn: int | None = None,
        seats: SeatsLike | None = None,
        hand: str | None = None,
        rules: Rules | None = None,
    ) -> Position:
        """Return a changed copy. `tiles={"a1": "R", "b1": None}` adds one tile and removes one."""
        state = self._state if size is None else editing.resized(self._state, size)
        state = state if tiles is None else editing.with_tiles(state, tiles)
        return Position(editing.with_fields(state, turn, seats, hand, rules))

    def rotated(self, quarters: int = 1) -> Position:
        """Return the position turned clockwise by so many quarter turns."""
        state = self._state
        for _ in range(operator.index(quarters) % 4):
            state = transforms.rotated(state)
        return Position(state)

    def mirrored(self) -> Position:
        """Return the position with left and right exchanged."""
        return Position(transforms.mirrored(self._state))

    def shifted(self, right: int = 0, up: int = 0) -> Position:
        """Return the position with every tile moved by so many cells."""
        return Position(transforms.shifted(self._state, right, up))

    def recoloured(self, swaps: Mapping[str, str]) -> Position:
        """Return the same game in other colours. `{"R": "B"}` exchanges red and blue."""
        return Position(transforms.recoloured(self._state, editing.read_swaps(swaps)))

    def canonical(self, *, recolour: bool = False) -> Position:
        """Pick one position for all its rotations and mirror images, and recolourings if asked."""
        return Position(transforms.canonical(self._state, recolour=recolour))

    def to_array(self) -> Any:
        """Return the board as drawn, in a NumPy array with 0 for empty and 1 to 4 for RYBG."""
        import numpy

        return numpy.array(editing.to_numbers(self._state), numpy.int8)

    def _cell(self, name: str) -> Cell:
        cell = read_cell(name)
        if reason := refusals.off_the_board(self._state, cell):
            raise NotationError(reason)
        return cell

    def __getitem__(self, name: str) -> str | None:
        return self._state.tiles.get(self._cell(name))

    __iter__ = None  # Without this, Python would iterate by calling __getitem__ with 0, 1, ...

    def __eq__(self, other: object) -> bool:
        return self._state == other._state if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash((repetition_key(self), self._state.hand))

    def __reduce__(self) -> tuple[object, ...]:
        return Position.parse, (str(self),)

    def __str__(self) -> str:
        return positions.write(self._state)

    def __repr__(self) -> str:
        return f'Position.parse("""\n{self.text()}\n""")'

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self.text() if len(printer.stack) == 1 else f"Position.parse('{self}')")


@dataclass(frozen=True, slots=True)
class Effect:
    """What a move does."""

    move: Move
    seat: int
    """The seat that makes it."""
    moved: Mapping[Cell, Cell]
    """Where each tile of the row comes to rest, starting with the one that is pushed."""
    isolated: Mapping[Cell, str]
    """The tiles that go to the mover's pile."""
    position: Position
    """The position after it."""

    @property
    def extra_move(self) -> bool:
        """Whether it earns the mover another move."""
        after = self.position
        return bool(self.isolated) and after.turn == self.seat and not after.outcome


def playable(position: Position) -> Position:
    """Return the position, or raise if it has problems."""
    if not isinstance(position, Position):
        raise TypeError(f"Expected a Position, not {quoted(position)}.")
    if position._problems:
        raise InvalidPositionError(" ".join(("This cannot be played.", *position._problems)))
    return position


def state_of(position: Position) -> State:
    """Return the fields behind a position, for this package's other layers."""
    return position._state


def dead_shapes(position: Position) -> frozenset[lookahead.Outline]:
    """Return every shape that a dead position's tiles can still take. Any other gives nothing."""
    return frozenset() if position._problems else lookahead.shapes_if_dead(position._state)


def repetition_key(position: Position) -> object:
    """Return what must be equal for a position to count as repeated."""
    state = position._state
    # One string, since a set of pairs for each move of a long game weighs on the garbage collector.
    return "".join(sorted(map("".join, state.tiles.items()))), state.turn, state.ban

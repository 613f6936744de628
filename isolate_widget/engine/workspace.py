"""One thread's memory for a search, and the translation between it and the rules' objects."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from ..rules.cells import STEPS, Cell, Direction, cell_at
from ..rules.colours import COLOURS
from ..rules.history import History
from ..rules.move import PASS, Move
from ..rules.position import Position
from .backends import Backend
from .core import layout
from .core.bits import Buffer

_WAYS: tuple[Direction, ...] = ("right", "up", "left", "down")
_FAR = 10_000
"""A quiet limit that no search can reach."""


class Child(NamedTuple):
    """A position in memory, with the move that led to it."""

    at: int
    code: int
    seat: int
    """The seat to move next, counting from 0."""
    removes: bool
    winner: int | None

    @property
    def distance(self) -> int:
        return 0 if self.code == layout.PASS else self.code & 15

    @property
    def promise(self) -> int:
        """How good the move looks to its maker with no search: 2 if it wins, -2 if it loses."""
        if self.winner is None:
            return int(self.removes)
        return 2 if self.winner == self.seat else -2


class Workspace:
    def __init__(self, backend: Backend, history: History, table: Buffer) -> None:
        self.backend, self.table, self.position = backend, table, history.position
        self.memory = backend.allocate(layout.STACK + layout.STACK_POSITIONS * backend.record)
        self.root, self.hero = layout.STACK, history.position.turn - 1
        self._set_rules()
        recent = history.moments(self.position.quiet + 1)
        twice = [moment.position for moment in recent if moment.times_seen > 1][-layout.MAX_SEEN :]
        for index, position in enumerate(twice):
            self.put(position, self.root)
            self.memory[layout.SEEN + index] = backend.key(self.memory, self.root)
        self.memory[layout.SEEN_COUNT] = len(twice)
        self.put(history.position, self.root)
        self.memory[layout.PATH] = backend.key(self.memory, self.root)

    @property
    def stopped(self) -> bool:
        return bool(self.memory[layout.STOP])

    @property
    def work(self) -> int:
        return int(self.memory[layout.WORK])

    def _set_rules(self) -> None:
        position, memory, rules = self.position, self.memory, self.position.rules
        owns = [sum(1 << COLOURS.index(c) for c in colours) for colours in position.seats.values()]
        settings = {
            layout.DEADLINE: 2**62,
            layout.WORK_LIMIT: 2**62,
            layout.SEATS: len(owns),
            layout.OWNED: sum(owns),
            layout.PUSHES: rules.contact == "push",
            layout.OWN_ONLY: rules.extra_turn == "own",
            layout.MAX_SLIDE: min(rules.max_slide or 12, 12),
            layout.QUIET_LIMIT: min(rules.quiet_limit or _FAR, _FAR),
            layout.TABLE_MASK: len(self.table) - 4,
            layout.HERO: self.hero,
            layout.RUN_LIMIT: 8,
            **{layout.OWNS + seat: colours for seat, colours in enumerate(owns)},
        }
        for at, value in settings.items():
            memory[at] = int(value)
        (width, height), stride = position.size, self.backend.stride
        self.backend.store(
            memory, layout.BOARD, sum(2**width - 1 << y * stride for y in range(height))
        )

    def put(self, position: Position, at: int) -> None:
        backend, masks = self.backend, [0, 0, 0]
        for cell, colour in position.tiles.items():
            for plane, has in enumerate([True, colour in "YG", colour in "BG"]):
                masks[plane] |= has << self._index(cell)
        for plane, mask in enumerate(masks):
            backend.store(self.memory, at + plane * backend.words, mask)

        limit, ban, hand = position.rules.quiet_limit, position.ban, Counter(position.hand)
        quiet = min(limit, _FAR) - min(limit - position.quiet, _FAR) if limit else 0
        state = position.turn - 1 | quiet << layout.QUIET_SHIFT
        if position.outcome:  # Any end will do to say that there are no moves.
            state |= (position.outcome.winner or position.turn) << layout.WINNER_SHIFT
        if ban:
            state |= (
                self._index(ban.cell) << 2 | _WAYS.index(ban.direction)
            ) + 1 << layout.BAN_SHIFT
        for index, colour in enumerate(COLOURS):
            state |= hand[colour] << layout.HAND_SHIFT + 3 * index
        self.memory[at + backend.state] = state

    def _index(self, cell: Cell) -> int:
        return cell.y * self.backend.stride + cell.x

    def children(self, at: int, out: int) -> tuple[list[Child], int]:
        """The positions that follow one, written from `out` on, and where they end."""
        backend, memory = self.backend, self.memory
        end = backend.successors(memory, at, out)
        found = []
        for child in range(out, end, backend.record):
            move, state = int(memory[child + backend.move]), int(memory[child + backend.state])
            removes, winner = bool(move & layout.REMOVES), layout.winner_of(state)
            found.append(
                Child(
                    child,
                    move & layout.CODE_MASK,
                    layout.turn_of(state),
                    removes,
                    None if winner < 0 else winner,
                )
            )
        return found, end

    def root_children(self) -> tuple[list[Child], int]:
        return self.children(self.root, self.root + self.backend.record)

    def move(self, child: Child) -> Move:
        if child.code == layout.PASS:
            return PASS
        y, x = divmod(child.code >> 6, self.backend.stride)
        way, distance = child.code >> 4 & 3, child.code & 15
        if not distance:
            return Move(colour=COLOURS[way], target=cell_at(x, y))
        dx, dy = STEPS[_WAYS[way]]
        return Move(origin=cell_at(x, y), target=cell_at(x + dx * distance, y + dy * distance))

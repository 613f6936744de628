"""One thread's memory for a search. Nothing else outside the core reads or writes it."""

from __future__ import annotations

from typing import NamedTuple

from ...rules.history import History
from ...rules.move import Move
from ...rules.position import Position
from ..core import layout
from ..core.alphabeta import WIN, score_of_result
from ..core.bits import Buffer
from ..core.endgames import MOST_TILES, changes_in
from ..core.sampling import NODE
from ..jit.builds import Backend
from . import encoding

_UNLIMITED = 2**62


class Child(NamedTuple):
    """A position in memory, with the move that led to it."""

    at: int
    code: int
    seat: int
    """The seat to move next, counting from 0."""
    removes: bool
    removes_own: bool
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


class Style(NamedTuple):
    """How a search judges. `core.layout` says what each part means."""

    contempt: int = 0
    run_limit: int = 8
    blindness: int = 0


class Shared(NamedTuple):
    """What the threads of one search have in common."""

    table: Buffer
    endgames: Buffer
    style: Style
    salt: int = 0
    era: int = 0


class Workspace:
    def __init__(self, backend: Backend, history: History, shared: Shared) -> None:
        self.backend, self.position, self.style = backend, history.position, shared.style
        self.hero = self.position.turn - 1
        self._table, self._endgames = shared.table, shared.endgames
        recent = history.moments(self.position.quiet + 1)
        twice = [moment.position for moment in recent if moment.times_seen > 1]
        seen = layout.STACK + layout.STACK_POSITIONS * backend.record
        self._memory = backend.allocate(seen + len(twice))
        self._set(
            encoding.rule_settings(self.position)
            | {
                layout.TABLE_MASK: len(shared.table) - 4,
                layout.SALT: shared.salt,
                layout.ERA: shared.era,
                layout.HERO: self.hero,
                layout.CONTEMPT: self.style.contempt,
                layout.RUN_LIMIT: self.style.run_limit,
                layout.BLINDNESS: self.style.blindness,
                layout.ROOT_TILES: len(self.position.tiles),
            }
        )
        self._store(layout.BOARD, encoding.board_mask(self.position.size, backend.stride))
        self._note_seen_twice(twice, seen)
        self.root = self.put(self.position, layout.STACK)
        self.enter(self.root, 0)
        self.allow(_UNLIMITED, _UNLIMITED)

    def _set(self, words: dict[int, int]) -> None:
        for at, word in words.items():
            self._memory[at] = word

    def _store(self, at: int, mask: int) -> None:
        self._set(dict(enumerate(self.backend.words_of(mask), at)))

    def _note_seen_twice(self, positions: list[Position], at: int) -> None:
        nearest = _UNLIMITED
        for index, position in enumerate(positions):
            seen = self.put(position, layout.STACK)
            self._memory[at + index] = self.key(seen)
            if (result := self.backend.look_up(self._memory, self._endgames, seen.at)) > 0:
                nearest = min(nearest, changes_in(result))
        self._set({layout.SEEN_COUNT: len(positions), layout.NEAREST_REPEAT: nearest})

    def put(self, position: Position, at: int) -> Child:
        backend = self.backend
        for plane, mask in enumerate(encoding.tile_masks(position, backend.stride)):
            self._store(at + plane * backend.words, mask)
        self._set({at + backend.state: encoding.state_word(position, backend.stride)})
        return self._child(at)

    def allow(self, deadline: int, work: int) -> None:
        """Let searches go on until this time, in nanoseconds, or this much work in all."""
        self._set({layout.STOP: 0, layout.DEADLINE: deadline, layout.WORK_LIMIT: work})

    def stop(self) -> None:
        """Any thread may call it."""
        self._memory[layout.STOP] = 1

    def seed(self, number: int) -> None:
        self._memory[layout.RANDOM] = number

    def follow_runs(self, most: int) -> None:
        self._memory[layout.RUN_LIMIT] = min(most, self.style.run_limit)

    def enter(self, child: Child, ply: int) -> None:
        """Have searches from further on know that their line came through here."""
        self._memory[layout.PATH + ply] = self.key(child)

    @property
    def stopped(self) -> bool:
        return bool(self._memory[layout.STOP])

    @property
    def work(self) -> int:
        return int(self._memory[layout.WORK])

    @property
    def is_tabled(self) -> bool:
        return len(self.position.tiles) <= self._endgames[MOST_TILES]

    def _child(self, at: int) -> Child:
        move, state = (
            int(self._memory[at + word]) for word in (self.backend.move, self.backend.state)
        )
        seat, winner = layout.turn_of(state), layout.winner_of(state)
        removes = bool(move & layout.REMOVES), bool(move & layout.REMOVES_OWN)
        return Child(at, move & layout.CODE_MASK, seat, *removes, None if winner < 0 else winner)

    def children(self, parent: Child, out: int) -> tuple[list[Child], int]:
        """The positions that follow one, written from `out` on, and where they end."""
        end = self.backend.successors(self._memory, parent.at, out)
        return list(map(self._child, range(out, end, self.backend.record))), end

    def root_children(self) -> tuple[list[Child], int]:
        return self.children(self.root, self.root.at + self.backend.record)

    def move(self, child: Child) -> Move:
        return encoding.move_of(child.code, self.backend.stride)

    def key(self, child: Child) -> int:
        return self.backend.key(self._memory, child.at)

    def words(self, child: Child) -> list[int]:
        """Its masks and its state."""
        return list(map(int, self._memory[child.at : child.at + self.backend.state + 1]))

    def sequences(self, length: int) -> int:
        at = self.root.at
        return self.backend.sequences(self._memory, at, at + self.backend.record, length)

    def openings(self, child: Child, out: int) -> int:
        return self.backend.openings(self._memory, child.at, out)

    def score(self, child: Child, out: int, ply: int, depth: int, low: int, high: int) -> int:
        """The hero's score in a position, exact if it lies between `low` and `high`."""
        sign = 1 if child.seat == self.hero else -1
        alpha, beta = sorted([sign * low, sign * high])
        return sign * self.backend.search(
            self._memory, self._table, self._endgames, child.at, out, ply, depth, alpha, beta
        )

    def stored_move(self, child: Child) -> int:
        """The code of the best move that `score` found here, or 0."""
        return self.backend.stored_move(self._memory, self._table, child.at)

    def known_score(self, child: Child) -> int | None:
        """The hero's score after a move, if that needs no search. A draw is 0."""
        if child.winner is not None:
            return WIN if child.winner == self.hero else -WIN
        result = self.backend.look_up(self._memory, self._endgames, child.at)
        if result < 0 or (result and not self.backend.is_certain(self._memory, child.at, result)):
            return None
        return result and score_of_result(result) * (1 if child.seat == self.hero else -1)

    def forces_win(self, child: Child, out: int, seat: int, turns: int) -> bool:
        """Whether the seat wins within so many turns. Raises `TimeoutError` if it was stopped."""
        if child.winner is not None or not turns:
            return child.winner == seat
        wins = self.backend.proof(
            self._memory, self._table, self._endgames, child.at, out, seat, turns
        )
        if self.stopped:
            raise TimeoutError
        return wins

    def pressure(self, child: Child, out: int, depth: int) -> int:
        return self.backend.pressure(
            self._memory, self._table, self._endgames, child.at, out, depth
        )

    def grow_tree(self, nodes: int) -> Buffer:
        """Sample from the root until stopped, in a tree of at most so many nodes."""
        tree = self.backend.allocate(nodes * NODE)
        self._set({layout.TREE_END: NODE, layout.TREE_LIMIT: len(tree)})
        self.backend.sampling(self._memory, self._table, self._endgames, tree, self.root.at)
        return tree

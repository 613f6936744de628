"""Putting positions into a search's memory, calling the core on them, and reading moves back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from ...rules.cells import STEPS, Cell, Direction, cell_at
from ...rules.colours import COLOURS
from ...rules.history import History
from ...rules.move import PASS, Move
from ...rules.position import Position
from ..core import layout
from ..core.alphabeta import WIN, score_of_result
from ..core.endgames import MOST_TILES, changes_in
from ..core.primitives import Buffer
from ..core.sampling import CHILDREN, LEFT_OUT, NODE, VISITS
from ..houserules import NO_QUIET_LIMIT, core_settings
from ..jit.linking import Backend

UNLIMITED = 2**62
DIRECTIONS: tuple[Direction, ...] = ("right", "up", "left", "down")
"""The direction that each of the core's ways stands for."""


class Child(NamedTuple):
    """A position in memory, with the move that led to it."""

    at: int
    """The position's address."""
    code: int
    """The move, as `core.layout` writes it."""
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
    """One thread's memory for a search. Nothing else outside the core reads or writes it.

    A method that takes `out` may overwrite the memory from that address on.
    """

    def __init__(self, backend: Backend, history: History, shared: Shared) -> None:
        self.backend = backend
        self.position = history.position
        self.style = shared.style
        self.hero = self.position.turn - 1
        self._table = shared.table
        self._endgames = shared.endgames
        recent = history.moments(self.position.quiet + 1)
        twice = [moment.position for moment in recent if moment.times_seen > 1]
        seen = layout.STACK + layout.STACK_POSITIONS * backend.record
        self._memory = backend.allocate(seen + len(twice))
        self._set(
            core_settings(self.position.rules)
            | _seat_settings(self.position)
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
        self._store(layout.BOARD, _board_mask(self.position.size, backend.stride))
        self._note_seen_twice(twice, seen)
        self.root = self.put(self.position, layout.STACK)
        self.enter(self.root, 0)
        self.allow(UNLIMITED, UNLIMITED)

    def _set(self, words: dict[int, int]) -> None:
        for at, word in words.items():
            self._memory[at] = word

    def _store(self, at: int, mask: int) -> None:
        self._set(dict(enumerate(self.backend.words_of(mask), at)))

    def _note_seen_twice(self, positions: list[Position], at: int) -> None:
        nearest = UNLIMITED
        for index, position in enumerate(positions):
            seen = self.put(position, layout.STACK)
            self._memory[at + index] = self.key(seen)
            result = self.backend.look_up(self._memory, self._endgames, seen.at)
            if result > 0:
                nearest = min(nearest, changes_in(result))
        self._set({layout.SEEN_COUNT: len(positions), layout.NEAREST_REPEAT: nearest})

    def put(self, position: Position, at: int) -> Child:
        """Write a position at an address, and return it as a `Child`."""
        backend = self.backend
        for plane, mask in enumerate(_tile_masks(position, backend.stride)):
            self._store(at + plane * backend.words, mask)
        self._set({at + backend.state: _state_word(position, backend.stride)})
        return self._child(at)

    def allow(self, deadline: int, nodes: int) -> None:
        """Let searches go on until this time, in nanoseconds, or this many nodes in all."""
        self._set({layout.STOP: 0, layout.DEADLINE: deadline, layout.WORK_LIMIT: nodes})

    def stop(self) -> None:
        """Stop the search. Any thread may call this."""
        self._memory[layout.STOP] = 1

    def seed(self, number: int) -> None:
        self._memory[layout.RANDOM] = number

    def follow_runs(self, most: int) -> None:
        """Set how many removals alpha-beta follows past its depth, up to the style's limit."""
        self._memory[layout.RUN_LIMIT] = min(most, self.style.run_limit)

    def enter(self, child: Child, ply: int) -> None:
        """Tell the searches from later positions that their line came through this one."""
        self._memory[layout.PATH + ply] = self.key(child)

    @property
    def stopped(self) -> bool:
        return bool(self._memory[layout.STOP])

    @property
    def nodes(self) -> int:
        return int(self._memory[layout.WORK])

    @property
    def is_tabled(self) -> bool:
        return len(self.position.tiles) <= self._endgames[MOST_TILES]

    def _child(self, at: int) -> Child:
        move = int(self._memory[at + self.backend.move])
        state = int(self._memory[at + self.backend.state])
        winner = layout.winner_of(state)
        return Child(
            at=at,
            code=move & layout.CODE_MASK,
            seat=layout.turn_of(state),
            removes=bool(move & layout.REMOVES),
            removes_own=bool(move & layout.REMOVES_OWN),
            winner=None if winner < 0 else winner,
        )

    def children(self, parent: Child, out: int) -> tuple[list[Child], int]:
        """Write the positions that follow one from `out` on. Return them, and where they end."""
        end = self.backend.successors(self._memory, parent.at, out)
        return list(map(self._child, range(out, end, self.backend.record))), end

    def root_children(self) -> tuple[list[Child], int]:
        return self.children(self.root, self.root.at + self.backend.record)

    def move(self, child: Child) -> Move:
        return _move_of(child.code, self.backend.stride)

    def key(self, child: Child) -> int:
        return self.backend.key(self._memory, child.at)

    def words(self, child: Child) -> list[int]:
        """Return a position's masks and state, as they are in memory."""
        return list(map(int, self._memory[child.at : child.at + self.backend.state + 1]))

    def restore(self, words: list[int], at: int) -> Child:
        """Write at an address the position that `words` gave."""
        self._set(dict(enumerate(words, at)))
        return self._child(at)

    def sequences(self, length: int) -> int:
        at = self.root.at
        return self.backend.sequences(self._memory, at, at + self.backend.record, length)

    def openings(self, child: Child, out: int) -> int:
        return self.backend.openings(self._memory, child.at, out)

    def score(self, child: Child, out: int, ply: int, depth: int, low: int, high: int) -> int:
        """Return the hero's score in a position, which is exact if between `low` and `high`."""
        sign = 1 if child.seat == self.hero else -1
        alpha, beta = sorted([sign * low, sign * high])
        return sign * self.backend.search(
            self._memory, self._table, self._endgames, child.at, out, ply, depth, alpha, beta
        )

    def stored_move(self, child: Child) -> int:
        """Return the code of the best move that `score` found here, or 0."""
        return self.backend.stored_move(self._memory, self._table, child.at)

    def known_score(self, child: Child) -> int | None:
        """Return the hero's score after a move, or None if it needs a search. A draw is 0."""
        if child.winner is not None:
            return WIN if child.winner == self.hero else -WIN
        result = self.backend.look_up(self._memory, self._endgames, child.at)
        if result == 0:
            return 0
        if result < 0 or not self.backend.is_certain(self._memory, child.at, result):
            return None
        score = score_of_result(result)
        return score if child.seat == self.hero else -score

    def forces_win(self, child: Child, out: int, seat: int, turns: int) -> bool:
        """Say whether the seat wins within so many turns. Raise `TimeoutError` if stopped."""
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

    def grow_tree(self, nodes: int, left_out: Collection[Move]) -> Buffer:
        """Sample from the root until stopped, in a tree of at most so many nodes."""
        tree = self.backend.allocate(nodes * NODE)
        self._set({layout.TREE_END: NODE, layout.TREE_LIMIT: len(tree)})
        if left_out:
            children = self.root_children()[0]
            tree[CHILDREN] = NODE
            self._set({layout.TREE_END: NODE * (1 + len(children))})
            for index, child in enumerate(children, 1):
                tree[index * NODE + VISITS] = LEFT_OUT if self.move(child) in left_out else 0
        self.backend.sampling(self._memory, self._table, self._endgames, tree, self.root.at)
        return tree


def _seat_settings(position: Position) -> dict[int, int]:
    """Return the seats and their colours as numbers by address."""
    owns = [sum(1 << COLOURS.index(c) for c in colours) for colours in position.seats.values()]
    return {layout.SEATS: len(owns), layout.OWNED: sum(owns), **dict(enumerate(owns, layout.OWNS))}


def _board_mask(size: tuple[int, int], stride: int) -> int:
    width, height = size
    return sum((2**width - 1) << (y * stride) for y in range(height))


def _tile_masks(position: Position, stride: int) -> list[int]:
    """Return the masks of all the tiles, and of the low and the high bit of their colours."""
    masks = [0, 0, 0]
    for cell, colour in position.tiles.items():
        for plane, has_bit in enumerate([True, colour in "YG", colour in "BG"]):
            if has_bit:
                masks[plane] |= 1 << _index(cell, stride)
    return masks


def _state_word(position: Position, stride: int) -> int:
    limit = position.rules.quiet_limit
    ban = position.ban
    hand = Counter(position.hand)
    quiet = 0
    if limit:  # The core's limit may be lower, so the count keeps its distance from that.
        quiet = min(limit, NO_QUIET_LIMIT) - min(limit - position.quiet, NO_QUIET_LIMIT)
    state = (position.turn - 1) | (quiet << layout.QUIET_SHIFT)
    if position.outcome:  # Any end will do to say that there are no moves.
        state |= (position.outcome.winner or position.turn) << layout.WINNER_SHIFT
    if ban:
        push = (_index(ban.cell, stride) << 2) | DIRECTIONS.index(ban.direction)
        state |= (push + 1) << layout.BAN_SHIFT
    for index, colour in enumerate(COLOURS):
        state |= hand[colour] << (layout.HAND_SHIFT + 3 * index)
    return state


def _move_of(code: int, stride: int) -> Move:
    if code == layout.PASS:
        return PASS
    y, x = divmod(code >> 6, stride)
    way, distance = (code >> 4) & 3, code & 15
    if not distance:
        return Move(colour=COLOURS[way], target=cell_at(x, y))
    dx, dy = STEPS[DIRECTIONS[way]]
    return Move(origin=cell_at(x, y), target=cell_at(x + dx * distance, y + dy * distance))


def _index(cell: Cell, stride: int) -> int:
    return cell.y * stride + cell.x

"""The forced wins that the coach speaks of, each with its shortest line and its tiles."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, reduce

from ..engine.jit.builds import will_be_compiled
from ..engine.proof import Proof
from ..engine.search.running import Limits
from ..engine.solver import MAX_TURNS, forced_win, shortest_win
from ..rules.cells import Cell
from ..rules.history import History
from ..rules.move import Moves
from ..rules.position import Position, state_of

_NODES = 200_000
"""What the search for a win of more than one turn may take. One turn is always searched in full."""
_UNCOMPILED_NODES = 10_000
_MORE_EFFORT = 20
"""How many times as much may go into ruling out a win whose length is known."""
_EASY_MOVES = 4


@dataclass(frozen=True)
class ForcedWin:
    """A win that a seat can force from a moment, and the shortest way to it."""

    start: History
    seat: int
    turns: int
    line: Moves

    @cached_property
    def end(self) -> History:
        return reduce(History.after, self.line, self.start)

    @property
    def own_moves(self) -> int:
        """How many of the line's moves the winner makes."""
        moments = self.end.moments(len(self.line) + 1)[1:]
        return sum(bool(m.effect and m.effect.seat == self.seat) for m in moments)

    @property
    def is_one_run(self) -> bool:
        """Whether the winner needs nobody else to move."""
        return self.own_moves == len(self.line)

    @property
    def is_easy(self) -> bool:
        """Whether a newcomer could have seen it."""
        return self.turns <= 1 and self.own_moves <= _EASY_MOVES

    @property
    def colour(self) -> str:
        """The colour that the line clears."""
        left = self.end.position.remaining(self.seat)
        return min(left, key=left.__getitem__)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Where the tiles of that colour are at the start."""
        tiles = self.start.position.tiles
        return tuple(sorted(cell for cell in tiles if tiles[cell] == self.colour))


def win_this_turn(history: History, seat: int) -> ForcedWin | None:
    """Find a seat's win on the turn that it is in, or else on its next."""
    return _as_win(history, shortest_win(history, seat, 1, Limits()))


def short_win(history: History, seat: int) -> ForcedWin | None:
    """Find a seat's quickest forced win, as far as a moment's search or the tables can see."""
    return win_this_turn(history, seat) or _as_win(
        history, shortest_win(history, seat, MAX_TURNS, _limits(history))
    )


def cannot_win(history: History, seat: int, turns: int) -> bool:
    """Say whether it is proved that a seat cannot force a win within so many turns."""
    limits = _limits(history, _MORE_EFFORT) if turns > 1 else Limits()
    proof = forced_win(history, seat, turns, limits)
    return not proof.winner and proof.settles(turns)


def threat_of(history: History, seat: int) -> ForcedWin | None:
    """Find the run with which a seat would win if it were to move now, in the mover's place."""
    if history.outcome:
        return None
    position = Position(state_of(history.position)._replace(turn=seat, ban=None))
    if position.problems() or position.outcome:
        return None
    return win_this_turn(History.starting_at(position), seat)


def _limits(history: History, effort: int = 1) -> Limits:
    nodes = _NODES if will_be_compiled(history.position.size) else _UNCOMPILED_NODES
    return Limits(nodes=effort * nodes)


def _as_win(history: History, proof: Proof) -> ForcedWin | None:
    return ForcedWin(history, proof.winner, proof.turns, proof.line) if proof.winner else None

"""A position with all that led to it, which is what the rule of repetition needs."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from functools import reduce

from ..base.errors import IllegalMoveError
from .colours import in_order
from .move import Move, Moves
from .position import Effect, Position, repetition_key
from .refusals import game_over
from .state import Outcome

Event = Move | Outcome
"""What leads a game on: a move, or an ending that the players declare."""

REPETITIONS = 3
_BLOCK = 64
_Counts = Counter[object]


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class History:
    """A moment of a game. Immutable: the next moment shares this one as its `before`."""

    position: Position
    outcome: Outcome | None
    piles: tuple[str, ...]
    before: History | None = None
    effect: Effect | None = None
    """The move that led here. The start and a declared ending have none."""
    number: int = 0
    """How many moves led here."""
    times_seen: int = 1
    # The positions that could still come up again. Older ones are counted in shared blocks, so that
    # a move costs little more in a very long game than in a short one.
    _recent: tuple[object, ...] = ()
    _blocks: tuple[_Counts, ...] = ()

    @staticmethod
    def starting_at(position: Position) -> History:
        return History(position, position.outcome, ("",) * len(position.seats))

    @property
    def event(self) -> Event:
        """The move or the declared ending that led here. The start has none to give."""
        event = self.effect.move if self.effect else self.outcome
        assert event
        return event

    @property
    def moves(self) -> Moves:
        return Moves(moment.effect.move for moment in self.moments() if moment.effect)

    def moments(self, most: int = -1) -> list[History]:
        """List the moments from the start to this one, or only the last `most` of them."""
        found = [self]
        while len(found) != most and found[-1].before:
            found.append(found[-1].before)
        return found[::-1]

    def after(self, event: Event) -> History:
        """Return the next moment. An illegal move raises `IllegalMoveError`."""
        if self.outcome:
            raise IllegalMoveError(game_over(self.outcome))
        if isinstance(event, Outcome):
            return replace(self, outcome=event, before=self, effect=None)
        effect = self.position.preview(event)
        position = effect.position
        piles = list(self.piles)
        piles[effect.seat - 1] = in_order([*piles[effect.seat - 1], *effect.isolated.values()])
        seen = 1
        recent: tuple[object, ...] = ()
        blocks: tuple[_Counts, ...] = ()
        if position.quiet:  # Otherwise a tile came or went, and nothing earlier can return.
            recent = (*self._recent, repetition_key(self.position))
            blocks = self._blocks
            key = repetition_key(position)
            seen += recent.count(key) + sum(block.get(key, 0) for block in blocks)
            if len(recent) == _BLOCK:
                blocks = _with_block(blocks, Counter(recent))
                recent = ()
        end = position.outcome
        if not end and seen >= REPETITIONS:
            end = Outcome(None, "repetition")
        return History(
            position, end, tuple(piles), self, effect, self.number + 1, seen, recent, blocks
        )

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the events, since a long game is deeper than Python's stack."""
        start, *later = self.moments()
        return replayed, (start.position, [moment.event for moment in later], start._recent)


def _with_block(blocks: tuple[_Counts, ...], new: _Counts) -> tuple[_Counts, ...]:
    """Add a block, merging those of like size so that there are only ever a few to look in."""
    while blocks and len(blocks[-1]) <= len(new):
        new = blocks[-1] + new
        blocks = blocks[:-1]
    return (*blocks, new)


def replayed(start: Position, events: list[Event], earlier: tuple[object, ...] = ()) -> History:
    """Play the events from a start. `earlier` has repetition keys from before the start."""
    seen = 1 + earlier.count(repetition_key(start))
    first = replace(History.starting_at(start), times_seen=seen, _recent=earlier)
    return reduce(History.after, events, first)

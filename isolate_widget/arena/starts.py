"""The positions that a match's games start from."""

from __future__ import annotations

import random
from collections.abc import Iterable

from ..base.arguments import whole_number
from ..base.errors import IsolateError
from ..base.words import counted, quoted
from ..rules.house import Rules
from ..rules.lookahead import may_win_this_turn
from ..rules.position import Position, playable, state_of
from ..rules.seats import DEFAULT_SIDE, Size


def layouts(
    count: int,
    *,
    seed: int | None = None,
    players: int = 2,
    size: Size = DEFAULT_SIDE,
    rules: Rules | None = None,
) -> list[Position]:
    """Return positions with every tile placed at random, for the `starts` of a match or tournament.

    None is over, can be won on its first turn, or is another one turned or mirrored. With the same
    seed, a larger count only adds to the list.

    >>> [position.phase for position in layouts(2, seed=1)]
    ['sliding', 'sliding']
    """
    count = whole_number(count, "count", least=1)
    rng = random.Random(seed)
    found: dict[Position, Position] = {}
    while len(found) < count:
        position = Position.random(rng.getrandbits(62), players=players, size=size, rules=rules)
        if position.phase == "sliding" and not may_win_this_turn(state_of(position)):
            found.setdefault(position.canonical(), position)
    return list(found.values())


def read_starts(starts: Iterable[Position], seats: int) -> list[Position]:
    """Check that the given starts are unfinished positions for so many seats, and list them."""
    if isinstance(starts, str) or not isinstance(starts, Iterable):
        given = "one position" if isinstance(starts, Position) else quoted(starts)
        raise IsolateError(f"starts must be a list of positions, like layouts(20), not {given}.")
    positions = list(starts)
    if not positions:
        raise IsolateError("starts is empty: give at least one position, or leave it out.")
    for number, position in enumerate(positions, 1):
        if not isinstance(position, Position):
            raise IsolateError(f"Start {number} must be a Position, not {quoted(position)}.")
        try:
            playable(position)
        except IsolateError as error:
            raise type(error)(f"Start {number}: {error}") from None
        if len(position.seats) != seats:
            raise IsolateError(
                f"Start {number} has {counted(len(position.seats), 'seat')}, "
                f"but each game is for {seats} players."
            )
        if position.outcome:
            raise IsolateError(f"Start {number} is a game that is already over.")
    return positions

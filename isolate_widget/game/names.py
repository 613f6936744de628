"""The players' names."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..base.arguments import whole_number
from ..base.errors import IsolateError
from ..base.words import quoted
from ..rules.move import Move
from ..rules.position import Position

NamesLike = Iterable[str] | Mapping[int, str]

MAX_NAME = 200
_COMPUTERS_NAME = r"(Computer|Bot)( \d)? \(.*\)"


class Computer(NamedTuple):
    """A level or a bot in a seat, under the label that a board's menus give it."""

    label: str
    player: str | Callable[[Position], Move | str]

    def title(self, number: str = "") -> str:
        kind = "Computer" if isinstance(self.player, str) else "Bot"
        return f"{kind}{number} ({self.label[:99]})"


def default_name(seat: int) -> str:
    return f"Player {seat}"


def is_default(name: str) -> bool:
    """Say whether nobody chose a name. Any seat's default counts, since a rematch moves them."""
    return bool(re.fullmatch(f"|Player [1-4]|{_COMPUTERS_NAME}", name))


def with_computers(
    names: Sequence[str], computers: Mapping[int, Computer], former: Iterable[int]
) -> tuple[str, ...]:
    """Call each computer's seat after it, unless someone chose the name.

    A `former` computer's seat gets a person's default name back.
    """
    given = dict(enumerate(names, 1))
    labels = Counter(c.label for c in computers.values())
    for seat, computer in computers.items():
        if is_default(given[seat]):
            given[seat] = computer.title(f" {seat}" if labels[computer.label] > 1 else "")
    for seat in former:
        if seat not in computers and re.fullmatch(_COMPUTERS_NAME, given[seat]):
            taken = {name or default_name(other) for other, name in given.items()}
            free = (name for name in map(default_name, [seat, *given]) if name not in taken)
            given[seat] = next(free, "")
    return tuple(given.values())


def read_names(names: NamesLike | None, seats: int) -> tuple[str, ...]:
    """Read a name for each seat, from a list or a mapping by seat. Those left out are blank."""
    if isinstance(names, str) or not isinstance(names, Iterable | None):
        raise IsolateError(f"names must be a list, or a mapping by seat, not {quoted(names)}.")
    given = names if isinstance(names, Mapping) else dict(enumerate(names or (), 1))
    for seat, name in given.items():
        whole_number(seat, "The seat of a name", least=1, most=seats)
        if not isinstance(name, str) or len(name) > MAX_NAME:
            raise IsolateError(
                f"A name is text of up to {MAX_NAME} characters, not {quoted(name)}."
            )
    return tuple(given.get(seat, "").strip() for seat in range(1, seats + 1))

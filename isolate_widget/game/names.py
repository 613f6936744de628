"""The players' names."""

from collections.abc import Iterable, Mapping

from ..rules.errors import IsolateError
from ..rules.numbers import whole_number
from ..rules.words import quoted

NamesLike = Iterable[str] | Mapping[int, str]

MAX_NAME = 200


def default_name(seat: int) -> str:
    return f"Player {seat}"


def is_default(name: str) -> bool:
    """True of any seat's default, since a rematch moves names from seat to seat."""
    return name in map(default_name, range(1, 5))


def read_names(names: NamesLike | None, seats: int) -> tuple[str, ...]:
    """A name for each seat, from a list or a mapping by seat. Those left out are blank."""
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

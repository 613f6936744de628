"""The house rules that the engine knows. It refuses to answer under any other.

`docs/development.md` says how to add one.
"""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, NamedTuple, NoReturn

from ..base.errors import IsolateError
from ..rules.cells import MAX_SIDE
from ..rules.house import Rules
from .core import layout

NO_QUIET_LIMIT = 10_000
"""A quiet limit that no search can reach."""


class CoreSetting(NamedTuple):
    """How a house rule is told to the core."""

    address: int
    encode: Callable[[Any], int | None]
    """Returns the number for a value of the rule, or None for a value that the core lacks."""


SETTINGS = {
    "contact": CoreSetting(layout.PUSHES, {"stop": 0, "push": 1}.get),
    "extra_turn": CoreSetting(layout.OWN_ONLY, {"any": 0, "own": 1}.get),
    "max_slide": CoreSetting(layout.MAX_SLIDE, lambda most: min(most or MAX_SIDE, MAX_SIDE)),
    "quiet_limit": CoreSetting(
        layout.QUIET_LIMIT, lambda most: min(most or NO_QUIET_LIMIT, NO_QUIET_LIMIT)
    ),
}

_FIRST_RULES = ("contact", "extra_turn", "max_slide", "quiet_limit")
"""The names of existing table files give these in a fixed form. Add no rule to them."""


def changed_rules(rules: Rules) -> dict[str, object]:
    """Return the rules that differ from their defaults, by name."""
    return {
        field.name: getattr(rules, field.name)
        for field in fields(rules)
        if getattr(rules, field.name) != field.default
    }


def core_settings(rules: Rules) -> dict[int, int]:
    """Return the rules as numbers by address. Raise `IsolateError` for one that is unknown."""
    for name, value in changed_rules(rules).items():
        if name not in SETTINGS:
            _refuse(name, value)
    numbers = {}
    for name, (address, encode) in SETTINGS.items():
        number = encode(getattr(rules, name))
        if number is None:
            _refuse(name, getattr(rules, name))
        numbers[address] = number
    return numbers


def check_known(rules: Rules) -> None:
    """Raise `IsolateError` if the engine cannot play by these rules."""
    core_settings(rules)


def _refuse(name: str, value: object) -> NoReturn:
    raise IsolateError(f"The engine does not know the house rule {name}={value!r}.")


def tables_key(size: tuple[int, int], rules: Rules) -> str:
    """Name the endgame tables for a board and its rules, such as "6x6-stop-any-free".

    Every rule is part of the name but the quiet limit, which the search applies by itself.
    """
    check_known(rules)
    can_stop_a_slide = rules.max_slide is not None and rules.max_slide < max(size) - 2
    max_slide = rules.max_slide if can_stop_a_slide else "free"
    later = [
        f"-{name}={value}"
        for name, value in sorted(changed_rules(rules).items())
        if name not in _FIRST_RULES
    ]
    return f"{size[0]}x{size[1]}-{rules.contact}-{rules.extra_turn}-{max_slide}{''.join(later)}"

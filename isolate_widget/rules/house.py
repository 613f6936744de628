"""House rules. Each is declared once, as a field of `Rules`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any, Literal

from ..base.arguments import read_number, whole_number
from ..base.errors import IsolateError, NotationError
from ..base.words import listing, quoted


def choice(label: str, **choices: str) -> Any:
    """Declare a rule with a few values, each with its words on a form. The first is standard."""
    return field(default=next(iter(choices)), metadata={"label": label, "choices": choices})


def limit(label: str, standard: int | None) -> Any:
    """Declare a rule that is a number from 1, or None for no limit."""
    return field(default=standard, metadata={"label": label, "choices": None})


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The house rules of a game. The defaults are the standard game.

    >>> str(Rules(quiet_limit=None, contact="push"))
    'contact=push quiet_limit=none'
    """

    contact: Literal["stop", "push"] = choice(
        "A row that touches a tile", stop="stops", push="takes it along"
    )
    extra_turn: Literal["any", "own"] = choice(
        "Move again after isolating", any="any tile", own="a tile of your own"
    )
    max_slide: int | None = limit("Most cells in one slide", None)
    quiet_limit: int | None = limit("Draw after this many moves with no tile isolated", 50)

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            value = getattr(self, name)
            if choices and value not in list(choices):
                allowed = listing(map(repr, choices), "or")
                raise IsolateError(f"{name} must be {allowed}, not {quoted(value)}.")
            if not choices and value is not None:
                object.__setattr__(self, name, whole_number(value, name, least=1))

    def __str__(self) -> str:
        """Write the rules that differ from the standard ones, as in a position's text."""
        changed = [rule.name for rule in fields(self) if getattr(self, rule.name) != rule.default]
        return " ".join(f"{name}={getattr(self, name)}".lower() for name in sorted(changed))


CHOICES: dict[str, dict[str, str] | None] = {
    rule.name: rule.metadata["choices"] for rule in fields(Rules)
}
"""The values of each rule by its name, or None if it is a limit."""


def as_rules(rules: Rules | None) -> Rules:
    """Check a `rules=` argument, in which None stands for the standard game."""
    if rules is not None and not isinstance(rules, Rules):
        raise IsolateError(f"rules must be like Rules(contact='push'), not {quoted(rules)}.")
    return rules or Rules()


def read_rules(settings: Iterable[str]) -> Rules:
    """Read house rules from words such as `contact=push`."""
    options: dict[str, Any] = {}
    for setting in settings:
        name, equals, value = setting.lower().partition("=")
        if not equals or name not in CHOICES:
            raise NotationError(
                f"{quoted(setting)} is not a house rule: "
                f"write name=value, with {listing(CHOICES, 'or')}."
            )
        if name in options:
            raise NotationError(f"The house rule {name} is given twice.")
        if CHOICES[name]:
            options[name] = value
        else:
            options[name] = None if value == "none" else read_number(value, name)
    try:
        return Rules(**options)
    except IsolateError as error:
        raise NotationError(str(error)) from None

"""House rules."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, Literal

from ..base.arguments import read_number, whole_number
from ..base.errors import IsolateError, NotationError
from ..base.words import listing, quoted

_CHOICES = {"contact": ("stop", "push"), "extra_turn": ("any", "own")}
_LIMITS = ("max_slide", "quiet_limit")


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The house rules of a game. The defaults are the standard game.

    >>> str(Rules(quiet_limit=None, contact="push"))
    'contact=push quiet_limit=none'
    """

    contact: Literal["stop", "push"] = "stop"
    """Whether a row that touches a tile on its line stops there or takes it along."""
    extra_turn: Literal["any", "own"] = "any"
    """Whether any isolated tile earns another move, or only one of the mover's."""
    max_slide: int | None = None
    """The most cells that a row may move."""
    quiet_limit: int | None = 50
    """How many slides and passes in a row without a removal draw the game."""

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                allowed = listing(map(repr, choices), "or")
                raise IsolateError(f"{name} must be {allowed}, not {quoted(value)}.")
        for name in _LIMITS:
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, whole_number(value, name, least=1))

    def __str__(self) -> str:
        """The rules that differ from the defaults, as in a position's text."""
        return " ".join(
            f"{field.name}={str(value).lower()}"
            for field in sorted(fields(self), key=lambda field: field.name)
            if (value := getattr(self, field.name)) != field.default
        )


def as_rules(rules: Rules | None) -> Rules:
    if rules is not None and not isinstance(rules, Rules):
        raise IsolateError(f"rules must be like Rules(contact='push'), not {quoted(rules)}.")
    return rules or Rules()


def read_rules(settings: Iterable[str]) -> Rules:
    """House rules from words such as `contact=push`."""
    options: dict[str, Any] = {}
    for setting in settings:
        name, equals, value = setting.lower().partition("=")
        if not equals or name not in (*_CHOICES, *_LIMITS):
            raise NotationError(
                f"{quoted(setting)} is not a house rule: "
                f"write name=value, with {listing([*_CHOICES, *_LIMITS], 'or')}."
            )
        if name in options:
            raise NotationError(f"The house rule {name} is given twice.")
        if name in _CHOICES:
            options[name] = value
        else:
            options[name] = None if value == "none" else read_number(value, name)
    try:
        return Rules(**options)
    except IsolateError as error:
        raise NotationError(str(error)) from None

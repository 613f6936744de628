"""Checks on the arguments that authors give."""

from ..rules.errors import IsolateError
from ..rules.words import quoted


def true_or_false(value: object, name: str) -> bool:
    """Return the value if it is a `bool`. Any other, such as "no", could be misread."""
    if not isinstance(value, bool):
        raise IsolateError(f"{name} must be True or False, not {quoted(value)}.")
    return value

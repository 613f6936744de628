"""Whole numbers given as arguments or as text."""

import operator
import re
from typing import SupportsIndex

from .errors import IsolateError, NotationError
from .words import quoted


def whole_number(value: object, name: str, *, least: int = 0, most: int | None = None) -> int:
    """Check that an argument is a whole number in a range. A NumPy integer is, and `True` not."""
    if isinstance(value, SupportsIndex) and not isinstance(value, bool):
        number = operator.index(value)
        if least <= number and (most is None or number <= most):
            return number
    span = f"from {least}" if most is None else f"from {least} to {most}"
    raise IsolateError(f"{name} must be a whole number {span}, not {quoted(value)}.")


def read_number(text: str, name: str) -> int:
    if not re.fullmatch(r"[0-9]{1,100}", text):
        raise NotationError(f"{name} must be a whole number, not {quoted(text)}.")
    return int(text)


def true_or_false(value: object, name: str) -> bool:
    """Return the value if it is a `bool`. Any other, such as "no", could be misread."""
    if not isinstance(value, bool):
        raise IsolateError(f"{name} must be True or False, not {quoted(value)}.")
    return value

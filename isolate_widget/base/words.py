"""Small pieces of English shared by messages and captions."""

from collections.abc import Iterable


def listing(items: Iterable[str], joint: str = "and") -> str:
    """
    >>> listing(["a1", "b2", "c3"], "or")
    'a1, b2 or c3'
    """
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joint} {words[-1]}"


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "tile"), counted(2, "tile")
    ('1 tile', '2 tiles')
    """
    return f"{number} {noun}{'' if number == 1 else 's'}"


def quoted(value: object) -> str:
    """Quote a user's input for an error message, cut short if it is long."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:56]}...{text[-1]}"

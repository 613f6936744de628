"""The four colours. A set of tiles off the board is a string of their letters."""

from collections.abc import Iterable

from ..base.errors import NotationError
from ..base.words import listing, quoted

COLOURS = "RYBG"
COLOUR_NAMES = {"R": "red", "Y": "yellow", "B": "blue", "G": "green"}
_BY_NAME = {name.upper(): colour for colour, name in COLOUR_NAMES.items()}
TILES_PER_COLOUR = 4
ALL_TILES = "".join(colour * TILES_PER_COLOUR for colour in COLOURS)


def in_order(colours: Iterable[str]) -> str:
    """Join colours' letters in the order RYBG."""
    return "".join(sorted(colours, key=COLOURS.index))


def named(colours: Iterable[str], joint: str = "and") -> str:
    """List colours by name.

    >>> named("RY", "or")
    'red or yellow'
    """
    return listing((COLOUR_NAMES[colour] for colour in colours), joint)


def read_colour(text: object) -> str:
    """Return the letter of one colour, given by letter or name in any case."""
    word = text.strip().upper() if isinstance(text, str) else ""
    colour = _BY_NAME.get(word, word)
    if colour not in COLOUR_NAMES:
        raise NotationError(f"{quoted(text)} is not a colour: use R, Y, B or G, or one's name.")
    return colour


def read_colours(text: str, what: str) -> str:
    """Read colours by letter or name, in any case and order. `what` names them in an error."""
    if not isinstance(text, str):
        raise NotationError(f"{what} must be letters such as 'RY', not {quoted(text)}.")
    letters = "".join(_BY_NAME.get(word, word) for word in text.upper().split())
    for letter in letters:
        if letter not in COLOURS:
            raise NotationError(
                f"{what} {quoted(text)} has {letter!r}, which is not a colour: use R, Y, B or G."
            )
    return in_order(letters)

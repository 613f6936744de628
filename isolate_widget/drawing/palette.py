"""The colours of pictures: the product's own, and those that people write as in CSS."""

import colorsys
import re
from functools import lru_cache

from ..base.errors import NotationError
from ..base.words import quoted
from .shapes import LOOK

PAPER, INK = "#fbf8f2", "#2b2723"
POINTER = "#8a4fd6"
"""The default colour of arrows and marks."""
TINT = f"{POINTER}66"
"""The default colour of a filled cell."""

_NEWER_NAMES = {"rebeccapurple": "#663399"}
_HEX = re.compile(r"#(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
_FUNCTION = re.compile(r"(rgb|hsl)a?\((.{1,100})\)")
_ARGUMENT = re.compile(r"([-+]?(?:\d*\.)?\d+)(%|deg)?", re.ASCII)
_FORMS = "write a CSS name such as 'gold', '#rrggbb', '#rrggbbaa', rgb(), hsl(), or R, Y, B or G"


def read_colour(given: object) -> str:
    """A CSS name, `#rrggbb` or `#rrggbbaa`, which browsers and Pillow read alike.

    >>> read_colour("Gold"), read_colour("#F808"), read_colour("rgba(255, 0, 0, 0.5)")
    ('gold', '#ff880088', '#ff000080')
    """
    colour = _normalised(given.strip().lower()) if isinstance(given, str) else None
    if colour is None:
        raise NotationError(f"{quoted(given)} is not a colour: {_FORMS}.")
    return colour


def _normalised(text: str) -> str | None:
    if _named(text):
        return text
    if text == "transparent":
        return "#00000000"
    if tile := LOOK["tiles"].get(text.upper()):
        return str(tile["fill"])
    if _HEX.fullmatch(text):
        return hex_of(*channels(text))
    call = _FUNCTION.fullmatch(text)
    return _evaluated(*call.groups()) if call else None


def _named(text: str) -> str | None:
    import webcolors

    try:
        return _NEWER_NAMES.get(text) or str(webcolors.name_to_hex(text))
    except ValueError:
        return None


def _evaluated(function: str, arguments: str) -> str | None:
    """Alpha goes from 0 to 1, as in CSS."""
    found = [_ARGUMENT.fullmatch(word) for word in re.split(r"\s*[,/]\s*|\s+", arguments.strip())]
    numbers = [(float(each[1]), each[2]) for each in found if each]
    if len(numbers) != len(found) or len(found) not in (3, 4):
        return None
    wholes = (255, 255, 255, 1) if function == "rgb" else (360, 100, 100, 1)
    shares = [
        number / (100 if unit == "%" else whole)
        for (number, unit), whole in zip(numbers, wholes, strict=False)
    ]
    first, second, third, *alpha = (min(max(share, 0), 1) for share in shares)
    if function == "hsl":
        first, second, third = colorsys.hls_to_rgb(shares[0] % 1, third, second)
    return hex_of(*(int(255 * share + 0.5) for share in (first, second, third, *alpha)))


def hex_of(red: int, green: int, blue: int, alpha: int = 255) -> str:
    return "#" + bytes([red, green, blue] if alpha == 255 else [red, green, blue, alpha]).hex()


@lru_cache(maxsize=1024)
def channels(colour: str) -> tuple[int, int, int, int]:
    """Red, green, blue and alpha, each from 0 to 255."""
    digits = (_named(colour) or colour).removeprefix("#")
    doubled = digits if len(digits) > 4 else "".join(digit * 2 for digit in digits)
    red, green, blue, *alpha = bytes.fromhex(doubled)
    return red, green, blue, alpha[0] if alpha else 255


def contrasting(colour: str) -> str:
    """Black or white, whichever stands out more from this colour, and as opaque as it is."""
    *rgb, alpha = channels(colour)
    red, green, blue = ((value / 255) ** 2.2 for value in rgb)
    grey = 0 if (0.2126 * red) + (0.7152 * green) + (0.0722 * blue) > 0.18 else 255
    return hex_of(grey, grey, grey, alpha)

"""The colours of pictures: the product's own, and those that people write as in CSS."""

from collections.abc import Iterable
from functools import lru_cache
from numbers import Real

from tinycss2.color4 import Color, parse_color

from ..base.errors import NotationError
from ..base.words import quoted
from .shapes import LOOK

PAPER = "#fbf8f2"
INK = "#2b2723"
FAINT_INK = "#6f665a"
FRAME = "#d9cdb8"
POINTER = "#8a4fd6"
"""The default colour of arrows and marks."""
TINT = f"{POINTER}66"
"""The default colour of a filled cell."""

_FORMS = (
    "write a CSS name such as 'gold', '#rrggbb', '#rrggbbaa', rgb(), hsl(), R, Y, B or G, "
    "or give three or four numbers from 0 to 1"
)


def read_colour(given: object) -> str:
    """Return a colour as a CSS name, `#rrggbb` or `#rrggbbaa`, which browsers and Pillow all read.

    >>> read_colour("Gold"), read_colour("#F808"), read_colour("rgba(255, 0, 0, 0.5)")
    ('gold', '#ff880088', '#ff000080')
    >>> read_colour((1, 0.5, 0))
    '#ff8000'
    """
    if shares := _shares(given):
        return hex_of(*(round(255 * share) for share in shares))
    text = given.strip().lower() if isinstance(given, str) else ""
    if tile := LOOK["tiles"].get(text.upper()):
        return str(tile["fill"])
    try:
        rgba = channels(text)
    except ValueError:
        raise NotationError(f"{quoted(given)} is not a colour: {_FORMS}.") from None
    is_name = text.isalpha() and text != "transparent"
    return text if is_name else hex_of(*rgba)


def _shares(given: object) -> list[float]:
    """Return the red, green, blue and any alpha of a colour of matplotlib's, or else nothing."""
    parts = list(given) if isinstance(given, Iterable) else []
    shares = [float(part) for part in parts if isinstance(part, Real) and 0 <= float(part) <= 1]
    return shares if len(shares) == len(parts) and len(parts) in (3, 4) else []


def hex_of(red: int, green: int, blue: int, alpha: int = 255) -> str:
    return "#" + bytes([red, green, blue] if alpha == 255 else [red, green, blue, alpha]).hex()


@lru_cache(maxsize=1024)
def channels(colour: str) -> tuple[int, int, int, int]:
    """Return a CSS colour's red, green, blue and alpha from 0 to 255, or raise `ValueError`."""
    parsed = parse_color(colour)
    if not isinstance(parsed, Color) or parsed.space not in ("srgb", "hsl"):
        raise ValueError(colour)
    if parsed.space == "hsl":
        hue, saturation, lightness = (value or 0 for value in parsed.coordinates)
        # CSS clamps these two before it converts them, and tinycss2 does not.
        clamped = (hue, _clamped(saturation, 100), _clamped(lightness, 100))
        parsed = Color("hsl", clamped, parsed.alpha)
    red, green, blue, alpha = (int(255 * _clamped(share, 1) + 0.5) for share in parsed.to("srgb"))
    return red, green, blue, alpha


def _clamped(value: float, most: float) -> float:
    return min(max(value, 0), most)


def contrasting(colour: str) -> str:
    """Return black or white, whichever stands out more from a colour, with its opacity."""
    *rgb, alpha = channels(colour)
    red, green, blue = ((value / 255) ** 2.2 for value in rgb)
    grey = 0 if (0.2126 * red) + (0.7152 * green) + (0.0722 * blue) > 0.18 else 255
    return hex_of(grey, grey, grey, alpha)

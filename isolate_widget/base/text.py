"""Text as people type and save it, made plain before it is read."""

import codecs
import re
import unicodedata
from functools import lru_cache

from .errors import NotationError

_PLAIN = {
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"), "-"),
    **dict.fromkeys(map(ord, "\u2018\u2019\u201a"), "'"),
    **dict.fromkeys(map(ord, "\u201c\u201d\u201e"), '"'),
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\x1a"), ""),
}
_ACCENTS = re.compile("[\u0300-\u036f]")
_STROKES = str.maketrans("\u00f8\u0142\u0111\u0127\u0131", "oldhi")
_SPACE_NOT_BETWEEN_DIGITS = re.compile(r"(?<!\d) | (?!\d)")
NOT_TEXT = "This is not text in UTF-8, UTF-16 or Windows-1252."


def utf_16_of(data: bytes) -> str | None:
    """The kind of UTF-16 that starts like this, with or without its mark, if there is one."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if 4 * data.count(b"\0") > len(data):
        return "utf-16-be" if data.index(b"\0") % 2 == 0 else "utf-16-le"
    return None


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 with or without its mark, or else Windows-1252."""
    encodings = [wide] if (wide := utf_16_of(data)) else ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise NotationError(NOT_TEXT)


def plain(text: str | bytes, what: str, limit: int) -> str:
    """The text, decoded and simplified. `what` names it in an error."""
    if not isinstance(text, str | bytes):
        raise NotationError(f"Expected {what} as text, not {type(text).__name__}.")
    if len(text) > limit:
        raise NotationError(f"This text is too long for {what}: the limit is {limit:,} characters.")
    return simplified(decode(text) if isinstance(text, bytes) else text)


def simplified(text: str) -> str:
    """The text with ordinary dashes, quotes and spaces, and without invisible marks."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


@lru_cache(maxsize=1024)
def title_form(title: str) -> str:
    """Reduce a title to what tells it from others. Accents do, since they can change a word."""
    letters = unicodedata.normalize("NFD", simplified(title).casefold())
    return _SPACE_NOT_BETWEEN_DIGITS.sub("", " ".join(letters.split()))


def loose_form(text: str) -> str:
    """Reduce a text to what a search should go by, which is not its accents either."""
    return _ACCENTS.sub("", title_form(text)).translate(_STROKES)


def is_fence(line: str) -> bool:
    """Whether the line opens or closes a Markdown code block.

    A language name has letters only, so a fence with a move on it is not one.
    """
    return re.fullmatch(r"(```+|~~~+) ?(?!pass$)[a-z]*", line.strip().lower()) is not None

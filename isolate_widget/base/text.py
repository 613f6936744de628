"""Decoding the text that people save, and making what they type plain before it is read."""

import codecs
import itertools
import re
import unicodedata
from collections.abc import Iterator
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
UNDECODED = re.compile("[\ud800-\udfff]")
"""What `decode_stream` gives in place of a byte that is not text."""
_NARROW = ("utf-8", "utf-8-sig", "cp1252")
_WIDE = ("utf-16", "utf-16-le", "utf-16-be")
_SAMPLE = 65_536
_LAST_CHARACTER = re.compile(rb"[^\x80-\xbf]?[\x80-\xbf]{0,3}\Z")


def _encoding_of(data: bytes, among: tuple[str, ...] = _NARROW + _WIDE) -> str:
    """Ask chardet which encoding the bytes are in. Those that it cannot tell are tried as UTF-8."""
    import chardet

    sample = data + b"\n\n"  # Or a last letter with an accent is taken for UTF-8 that was cut off.
    found = chardet.detect(
        sample, include_encodings=among, no_match_encoding="utf-8", max_bytes=len(sample)
    )
    return (found["encoding"] or "utf-8").lower()


def decode(data: bytes) -> str:
    """Turn bytes in UTF-8, UTF-16 or Windows-1252 into text."""
    try:
        return data.decode(_encoding_of(data))
    except UnicodeDecodeError:
        raise NotationError(NOT_TEXT) from None


def decode_stream(chunks: Iterator[bytes], boundary: re.Pattern[bytes]) -> Iterator[str]:
    """Decode a file a piece at a time.

    Each section between two boundaries is decoded on its own, so a stray byte garbles no other.
    """
    head = b""
    while len(head) < _SAMPLE and (chunk := next(chunks, b"")):
        head += chunk
    chunks = itertools.chain([head], chunks)
    encoding = _encoding_of(head)
    if encoding not in _WIDE:
        for section in _sections(chunks, boundary):
            yield section.decode(_encoding_of(section, _NARROW), "surrogateescape")
        return
    try:
        yield from codecs.iterdecode(chunks, encoding, "surrogatepass")
    except UnicodeDecodeError:
        yield "\ud800"  # The file ends in the middle of a character.


def _sections(chunks: Iterator[bytes], boundary: re.Pattern[bytes]) -> Iterator[bytes]:
    """Cut the bytes at each boundary. A long section is also cut, between two characters."""
    rest = b""
    for chunk in chunks:
        *sections, rest = boundary.split(rest + chunk)
        yield from sections
        if len(rest) > _SAMPLE and (last := _LAST_CHARACTER.search(rest, len(rest) - 4)):
            yield rest[: last.start()]
            rest = last[0]
    yield rest


def is_utf_16(data: bytes) -> bool:
    """Say whether the bytes would be decoded as UTF-16."""
    return _encoding_of(data) in _WIDE


def plain(text: str | bytes, what: str, limit: int) -> str:
    """Decode and simplify a text of at most `limit` characters. `what` names it in an error."""
    if not isinstance(text, str | bytes):
        raise NotationError(f"Expected {what} as text, not {type(text).__name__}.")
    if len(text) > limit:
        raise NotationError(f"This text is too long for {what}: the limit is {limit:,} characters.")
    return simplified(decode(text) if isinstance(text, bytes) else text)


def simplified(text: str) -> str:
    """Return the text with ordinary dashes, quotes and spaces, and without invisible marks."""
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
    """Say whether the line opens or closes a Markdown code block.

    A language name has letters only, so a fence with a move on it is not one.
    """
    return re.fullmatch(r"(```+|~~~+) ?(?!pass$)[a-z]*", line.strip().lower()) is not None

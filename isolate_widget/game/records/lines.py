"""The numbered lines of a record's text or file, decoded a piece at a time."""

import codecs
import io
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import IO, Any, NamedTuple

from ...base.errors import NotationError
from ...base.files import PathLike, as_path
from ...base.text import NOT_TEXT, utf_16_of
from .writing import MAX_RECORD, TOO_LONG

Source = PathLike | IO[str] | IO[bytes]

_CHUNK = 65_536
_UNDECODED = re.compile("[\ud800-\udfff]")


class Line(NamedTuple):
    number: int
    text: str
    fault: str = ""
    """Why the line cannot be read, which spoils only the game that it is in."""


def lines_of_text(text: str | bytes) -> Iterator[Line]:
    if not isinstance(text, str | bytes):
        raise NotationError(f"Expected a record as text, not {type(text).__name__}.")
    starts = range(0, len(text), _CHUNK)
    if isinstance(text, bytes):
        return _decoded(text[start : start + _CHUNK] for start in starts)
    return _numbered(text[start : start + _CHUNK] for start in starts)


def lines_of_file(source: Source) -> Iterator[Line]:
    """A file that is open already is read from where it stands, and left open."""
    if not hasattr(source, "read"):
        with as_path(source).open("rb") as file:
            yield from lines_of_file(file)
        return
    end = source.read(0)
    chunks: Iterator[Any] = iter(lambda: source.read(_CHUNK), end)
    try:
        yield from _decoded(chunks) if isinstance(end, bytes) else _numbered(chunks)
    except UnicodeDecodeError as error:
        raise NotationError(
            f"The file was opened as {error.encoding}, which it is not: open it with 'rb'."
        ) from None


def _decoded(chunks: Iterator[bytes]) -> Iterator[Line]:
    """UTF-16 if it starts so. Otherwise each line may be UTF-8 or Windows-1252."""
    head = b""
    while len(head) < _CHUNK and (chunk := next(chunks, b"")):
        head += chunk
    chunks = itertools.chain([head], chunks)
    if wide := utf_16_of(head):
        for line in _numbered(_utf_16(chunks, wide)):
            yield line._replace(fault=NOT_TEXT) if _UNDECODED.search(line.text) else line
        return
    encodings = ["cp1252", "utf-8-sig"] if _is_windows(head) else ["utf-8-sig", "cp1252"]
    for line in _numbered(codecs.iterdecode(chunks, "utf-8", "surrogateescape")):
        yield line if line.text.isascii() else _recoded(line, encodings)


def _utf_16(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    try:
        yield from codecs.iterdecode(chunks, encoding, "surrogatepass")
    except UnicodeDecodeError:
        yield "\ud800"  # The file ends in the middle of a character.


def _is_windows(head: bytes) -> bool:
    """Whether half of the lines that could tell are not UTF-8. A few can be so by chance."""
    if head.startswith(codecs.BOM_UTF8):
        return False
    text = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode(head)
    telling = [bool(_UNDECODED.search(line)) for line in text.split("\n") if not line.isascii()]
    return any(telling) and 2 * sum(telling) >= len(telling)


def _recoded(line: Line, encodings: list[str]) -> Line:
    data = line.text.encode("utf-8", "surrogateescape")
    for encoding in encodings:
        try:
            return line._replace(text=data.decode(encoding))
        except UnicodeDecodeError:
            continue
    return line._replace(fault=NOT_TEXT)


def _numbered(chunks: Iterable[str]) -> Iterator[Line]:
    """Of a line that is over the limit, no more is held than shows it to be so."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    number, size = 1, 0
    parts: list[str] = []
    for chunk in itertools.chain(map(newlines.decode, chunks), ["\n"]):
        *ends, rest = chunk.split("\n")
        for end in ends:
            is_too_long = size + len(end) > MAX_RECORD
            yield (
                Line(number, "", f"This {TOO_LONG}")
                if is_too_long
                else Line(number, "".join([*parts, end]))
            )
            number, parts, size = number + 1, [], 0
        if (size := size + len(rest)) <= MAX_RECORD:
            parts.append(rest)

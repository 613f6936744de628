"""Splitting a record's text into tags, comments and words."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..rules.diagram import resembles_board
from ..rules.errors import NotationError
from ..rules.move import MOVE_PATTERN
from ..rules.plaintext import decode, is_fence, plain
from ..rules.words import quoted
from .annotations import MAX_TEXT, TAG_NAME

MAX_RECORD = 20_000_000

_PROSE_STARTS = re.compile(rf"\{{|\[\s*(?P<name>{TAG_NAME})\s*(?P<quote>[\"'\u201c\u201d\u2018])")
_CLOSERS = {None: "}", '"': '"', "'": "'", "\u2018": "\u2019"}
_TAG_END = re.compile(r"\s*\]")
_GAP = r"[\s,;\"'`\[\]]"
_WORD = re.compile(
    rf"{_GAP}+|\d+[.:]+|(?P<word>[()]|(?:\$arrow:)?(?:{MOVE_PATTERN})(?=\.?(?:{_GAP}|[()]|$))|[^\s,;\"'`\[\]()]+)\.?",
    re.IGNORECASE | re.ASCII,
)
_LIKE_A_MOVE = re.compile(
    r"[{\[$]|@|\b[a-z]\d{1,2}(\b|[a-z]\d)|\b(pass|agreed|resign)\b|^\d+[.)]", re.I
)


class Token(NamedTuple):
    line: int
    kind: Literal["tag", "comment", "word"]
    text: str
    name: str = ""

    def error(self, cause: object) -> NotationError:
        return NotationError(f"Line {self.line}, {quoted(self.name or self.text)}: {cause}")


def tokens(source: str | bytes) -> Iterator[Token]:
    """What people wrote in tags and comments is kept as it is. The rest is made plain."""
    if not isinstance(source, str | bytes) or len(source) > MAX_RECORD:
        plain(source, "a record", MAX_RECORD)
    text = _without_wrapping(decode(source) if isinstance(source, bytes) else source)
    at, line = 0, 1
    while True:
        opening = _PROSE_STARTS.search(text, at)
        between = text[at : opening.start() if opening else len(text)]
        yield from _words(between, line)
        if not opening:
            return
        line += between.count("\n")
        token, at = _prose(text, opening, line)
        yield token
        line += text.count("\n", opening.start(), at)


def _without_wrapping(text: str) -> str:
    """Blank out code fences, and title lines above the record."""
    lines, has_begun = re.split("\r\n|\r|\n", text), False
    for index, raw in enumerate(lines):
        if has_begun and "``" not in raw and "~~" not in raw:
            continue
        line = plain(raw, "a line", MAX_RECORD).strip()
        is_title = not has_begun and not _LIKE_A_MOVE.search(line) and not resembles_board(line)
        if is_fence(line) or is_title or not line:
            lines[index] = ""
        else:
            has_begun = True
    return "\n".join(lines)


def _words(text: str, line: int) -> Iterator[Token]:
    for offset, content in enumerate(plain(text, "a record", MAX_RECORD).split("\n")):
        # "1)" is a move number only at the start of a line: elsewhere the bracket ends a variation.
        for found in _WORD.finditer(re.sub(r"^\s*\d+\)", "", content)):
            if found["word"]:
                yield Token(line + offset, "word", found["word"])


def _prose(text: str, opening: re.Match[str], line: int) -> tuple[Token, int]:
    closer, start = _CLOSERS.get(opening["quote"], '\u201d"'), opening.end()
    token = Token(
        line,
        "tag" if opening["name"] else "comment",
        text[opening.start() : start + 20],
        opening["name"] or "",
    )
    # Six characters for each of the text's is the most that escapes can take.
    for found in re.compile(rf"\\.|[{closer}]", re.DOTALL).finditer(
        text, start, start + 6 * MAX_TEXT + 1
    ):
        if len(found[0]) == 1:
            bracket = _TAG_END.match(text, found.end()) if token.name else found
            if bracket:
                return token._replace(text=_unescaped(text[start : found.start()])), bracket.end()
        if token.name and len(found[0]) == 1 and "\n" in text[start : found.start()]:
            break
    raise token.error(f"this {token.kind} is not closed within {MAX_TEXT:,} characters.")


def _unescaped(text: str) -> str:
    def meaning(found: re.Match[str]) -> str:
        return chr(int(found[1], 16)) if found[1] else "\n" if found[2] == "n" else found[2]

    folded = " ".join(filter(None, map(str.strip, text.split("\n"))))
    return re.sub(r'\\(?:u([0-9a-fA-F]{4})|([n\\}"]))', meaning, folded)

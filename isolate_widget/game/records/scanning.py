"""Finding the tags and comments in a record, and the lines of text between them."""

import io
import itertools
import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ...base.errors import NotationError
from ...base.text import is_fence, simplified
from ...base.words import quoted
from ...rules.notation.movewords import resembles_moves
from ..annotations import MAX_TEXT, TAG_NAME
from .lines import Line
from .writing import MAX_RECORD, TOO_LONG

_TAG = rf"\[\s*(?P<name>{TAG_NAME})\s*(?P<quote>[\"'\u201c\u201d\u2018])"
_TAG_LINE = re.compile(rf"[\s\ufeff]*{_TAG}")
_BAD_TAG = re.compile(rf"\s*\[(?P<name>{TAG_NAME})[\s:=][^\[\]]*\]\s*")
_PROSE_STARTS = re.compile(rf"\{{|{_TAG}")
_CLOSERS = {None: "}", '"': '"', "'": "'", "\u2018": "\u2019"}
_TAG_END = re.compile(r"\s*\]")
_MAX_PROSE = 6 * MAX_TEXT
"""Six characters for each of the text's is the most that escapes can take."""
_PART = 65_536


class Token(NamedTuple):
    """A `gap` is blank lines, a `fault` says what is wrong, and `text` is yet to be split up."""

    line: int
    kind: Literal["tag", "comment", "text", "gap", "fault", "word"]
    text: str = ""
    name: str = ""
    size: int = 0
    """How many of the record's characters it takes."""

    def error(self, cause: object) -> NotationError:
        return NotationError(f"Line {self.line}, {quoted(self.name or self.text)}: {cause}")

    def fault(self, cause: str) -> "Token":
        return self._replace(kind="fault", text=str(self.error(cause)))


class _Block(NamedTuple):
    """From a line that starts with a tag up to the next. Damage reaches no further than that.

    A long one comes in parts, so that its reader can stop early. All but the last are cut.
    """

    line: int
    text: str
    fault: Token | None
    is_cut: bool = False


def scan(lines: Iterable[Line]) -> Iterator[Token]:
    """What people wrote in tags and comments is kept as it is."""
    blocks = _blocks(lines)
    ahead: deque[_Block] = deque()

    def next_block() -> _Block | None:
        return ahead.popleft() if ahead else next(blocks, None)

    while block := next_block():
        line, text, fault, is_cut = block
        at = 0
        while opening := _PROSE_STARTS.search(text, at):
            yield from _between(text[at : opening.start()], line)
            line += text.count("\n", at, opening.start())
            token, at = _prose(text, opening, line)
            may_close = token.kind == "fault" and is_cut and len(text) - opening.end() <= _MAX_PROSE
            if may_close and (part := next_block()):
                text, at = text[opening.start() :] + part.text, 0
                fault, is_cut = fault or part.fault, part.is_cut
                continue
            if token.kind == "fault" and not token.name and (rest := _rest(blocks, ahead)):
                text, at = text[opening.start() :] + rest, 0
                continue
            yield token
            line += text.count("\n", opening.start(), at)
            if token.kind == "fault":
                break
        yield from _between(text[at:], line)
        yield from [fault] if fault else []


def _blocks(lines: Iterable[Line]) -> Iterator[_Block]:
    start, size, fault = 1, 0, None
    text = io.StringIO()
    for number, line, cause in lines:
        if tag := _TAG_LINE.match(line):
            yield _Block(start, text.getvalue(), fault)
            start, size, fault, text = number, 0, None, io.StringIO()
        elif text.tell() > _PART and line.strip() and not is_fence(simplified(line)):
            yield _Block(start, text.getvalue(), fault, is_cut=True)
            start, fault, text = number, None, io.StringIO()
        if tag and cause:
            yield _Block(number, "", Token(number, "tag", name=tag["name"]).fault(cause))
            start += 1
            continue
        if (size := size + len(line) + 1) > MAX_RECORD + 1:
            cause = f"This {TOO_LONG}"
        else:
            is_code = ("``" in line or "~~" in line) and is_fence(simplified(line))
            text.write("\n" if is_code else f"{line}\n")
        if cause and not fault:
            fault = Token(number, "fault", f"Line {number}: {cause}")
    yield _Block(start, text.getvalue(), fault)


def _rest(blocks: Iterator[_Block], ahead: deque[_Block]) -> str:
    """The blocks that an open comment runs on through, if it is closed before another opens."""
    size = 0
    for count in itertools.count(1):
        if len(ahead) < count:
            ahead.extend(itertools.islice(blocks, 1))
        if len(ahead) < count or ahead[count - 1].fault or size > _MAX_PROSE:
            break
        text = ahead[count - 1].text
        size += len(text)
        if brace := re.search(r"[{}]", re.sub(r'\\.|"(?:\\.|[^"\\\n])*"\s*\]', "", text)):
            closed = range(count if brace[0] == "}" else 0)
            return "".join(ahead.popleft().text for _ in closed)
    return ""


def _between(text: str, line: int) -> Iterator[Token]:
    at = 0
    for found in re.finditer(r"\S.*|\Z", text):
        breaks = text.count("\n", at, found.start())
        if breaks > 1:
            yield Token(line + 1, "gap")
        line += breaks
        # Tabs at the start of a line are kept, since they may divide a table's blank fields.
        content = text[max(text.rfind("\n", at, found.start()) + 1, at) : found.end()]
        token = Token(line, "text", content, size=found.end() - at)
        if (bad := _BAD_TAG.fullmatch(content)) and not resembles_moves(simplified(content)):
            yield token._replace(name=bad["name"]).fault('a tag is written like [Event "Final"].')
        elif found[0]:
            yield token
        at = found.end()


def _prose(text: str, opening: re.Match[str], line: int) -> tuple[Token, int]:
    """The tag or comment that opens here, or a fault, and where to go on from."""
    closer, start = _CLOSERS.get(opening["quote"], '\u201d"'), opening.end()
    name = opening["name"] or ""
    token = Token(line, "tag" if name else "comment", text[opening.start() : start + 20], name)
    marks = re.compile(rf"\\.|[{closer}]", re.DOTALL).finditer(text, start, start + _MAX_PROSE + 1)
    seen = start
    for found in (mark for mark in marks if len(mark[0]) == 1):
        if bracket := _TAG_END.match(text, found.end()) if name else found:
            prose, size = _unescaped(text[start : found.start()]), bracket.end() - opening.start()
            return token._replace(text=prose, size=size), bracket.end()
        if "\n" in text[seen : found.start()]:
            break
        seen = found.start()
    fault = token.fault(f"this {token.kind} is not closed within {MAX_TEXT:,} characters.")
    return fault, text.index("\n", start)


def _unescaped(text: str) -> str:
    def meaning(found: re.Match[str]) -> str:
        return chr(int(found[1], 16)) if found[1] else "\n" if found[2] == "n" else found[2]

    folded = " ".join(filter(None, map(str.strip, text.split("\n"))))
    return re.sub(r'\\(?:u([0-9a-fA-F]{4})|([n\\}"]))', meaning, folded)

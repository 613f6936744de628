"""Cutting a text or a file into the tokens of each game, while holding only one game at a time.

    file -> numbered lines -> tags, comments and other text -> a list of those for each game

What cannot be read becomes a token too, a fault, so that it spoils only the game that it is in.
"""

import io
import itertools
import math
import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import IO, Any, Literal, NamedTuple

from ...base.errors import NotationError
from ...base.files import PathLike, as_path
from ...base.text import NOT_TEXT, UNDECODED, decode_stream, is_fence, simplified
from ...base.words import quoted
from ...rules.notation.moves import MOVE, count_unplayed_columns, is_title, resembles_moves, words
from ..annotations import MAX_TEXT, TAG_NAME
from .writing import MAX_ENTRIES, MAX_RECORD, TOO_LONG, TOO_MANY

Source = PathLike | IO[str] | IO[bytes]

_CHUNK = 65_536
_BETWEEN_GAMES = re.compile(rb"(?<=[\r\n])(?<!\][\r\n])(?<!\]\r\n)(?=[ \t]{0,16}\[)")
"""The start of a line with a tag, unless the line above ends with one."""

_TAG = rf"\[\s*(?P<name>{TAG_NAME})\s*(?P<quote>[\"'\u201c\u201d\u2018])"
_TAG_LINE = re.compile(rf"[\s\ufeff]*{_TAG}")
_BAD_TAG = re.compile(rf"\s*\[(?P<name>{TAG_NAME})[\s:=][^\[\]]*\]\s*")
_PROSE_STARTS = re.compile(rf"\{{|{_TAG}")
_CLOSERS = {None: "}", '"': '"', "'": "'", "\u2018": "\u2019"}
_TAG_END = re.compile(r"\s*\]")
_MAX_PROSE = 6 * MAX_TEXT
"""The longest that a tag or a comment can be in a file, since an escape takes six characters."""
_PART = 65_536

_NUMBERED = re.compile(r"\W*\d+[.):,;\s]\D")
_WORDLIKE = re.compile(r"[\w()]")
_SURELY_TOO_MANY = MAX_ENTRIES + MAX_ENTRIES // 50
"""An estimate may count titles and headings, so it is given some room."""
_MAX_TOKENS = 4 * MAX_ENTRIES
"""Even a game at the limit, double-spaced with a line for each number and move, has no more."""
_MAX_WORDS_IN_A_LINE = 3 * MAX_ENTRIES
_LONGEST_HEADINGS = 1_000
_LETTER = re.compile(r"[^\W\d]")


# From a text or a file to its lines


class RecordLine(NamedTuple):
    """A line of a record, numbered from the start of its file."""

    number: int
    text: str
    fault: str = ""
    """Why the line cannot be read, which spoils only the game that it is in."""


def lines_of_text(text: str | bytes) -> Iterator[RecordLine]:
    """Yield the lines of a text, or of the bytes of one."""
    if not isinstance(text, str | bytes):
        raise NotationError(f"Expected a record as text, not {type(text).__name__}.")
    starts = range(0, len(text), _CHUNK)
    if isinstance(text, bytes):
        return _decoded(text[start : start + _CHUNK] for start in starts)
    return _numbered(text[start : start + _CHUNK] for start in starts)


def lines_of_file(source: Source) -> Iterator[RecordLine]:
    """Yield the lines of a file. An open one is read from where it stands, and left open."""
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


def _decoded(chunks: Iterator[bytes]) -> Iterator[RecordLine]:
    for line in _numbered(decode_stream(chunks, _BETWEEN_GAMES)):
        yield line._replace(fault=NOT_TEXT) if UNDECODED.search(line.text) else line


def _numbered(chunks: Iterable[str]) -> Iterator[RecordLine]:
    """Cut text into lines. Of one that is over the limit, no more than the limit is held."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    number = 1
    parts: list[str] = []
    size = 0
    for chunk in itertools.chain(map(newlines.decode, chunks), ["\n"]):
        *ends, rest = chunk.split("\n")
        for end in ends:
            if size + len(end) > MAX_RECORD:
                yield RecordLine(number, "", f"This {TOO_LONG}")
            else:
                yield RecordLine(number, "".join([*parts, end]))
            number += 1
            parts = []
            size = 0
        size += len(rest)
        if size <= MAX_RECORD:
            parts.append(rest)


# From lines to tokens


class Token(NamedTuple):
    """A part of a record.

    A `gap` is blank lines, a `fault` says what is wrong, and `text` is yet to be cut into words.
    """

    line: int
    kind: Literal["tag", "comment", "text", "gap", "fault", "word"]
    text: str = ""
    name: str = ""
    """A tag's name, which a fault in a tag has too."""
    size: int = 0
    """How many of the record's characters it takes."""

    def error(self, cause: object) -> NotationError:
        return NotationError(f"Line {self.line}, {quoted(self.name or self.text)}: {cause}")

    def fault(self, cause: str) -> "Token":
        return self._replace(kind="fault", text=str(self.error(cause)))


class _Block(NamedTuple):
    """The lines from one that starts with a tag up to the next. Damage reaches no further.

    A long block comes in parts, so that its reader can stop early. All but the last are cut.
    """

    line: int
    text: str
    fault: Token | None
    is_cut: bool = False


def scan(lines: Iterable[RecordLine]) -> Iterator[Token]:
    """Yield the tokens of the lines. What people wrote in tags and comments is kept as it is."""
    blocks = _blocks(lines)
    ahead: deque[_Block] = deque()

    def next_block() -> _Block | None:
        return ahead.popleft() if ahead else next(blocks, None)

    while block := next_block():
        line, text, fault, is_cut = block
        at = 0
        while opening := _PROSE_STARTS.search(text, at):
            yield from _plain_text(text[at : opening.start()], line)
            line += text.count("\n", at, opening.start())
            token, at = _prose(text, opening, line)
            may_close = token.kind == "fault" and is_cut and len(text) - opening.end() <= _MAX_PROSE
            if may_close and (part := next_block()):
                text = text[opening.start() :] + part.text
                at = 0
                fault = fault or part.fault
                is_cut = part.is_cut
                continue
            is_open_comment = token.kind == "fault" and not token.name
            if is_open_comment and (rest := _rest_of_comment(blocks, ahead)):
                text = text[opening.start() :] + rest
                at = 0
                continue
            yield token
            line += text.count("\n", opening.start(), at)
            if token.kind == "fault":
                break
        yield from _plain_text(text[at:], line)
        if fault:
            yield fault


def _blocks(lines: Iterable[RecordLine]) -> Iterator[_Block]:
    """Gather the lines into blocks, with any code fence blanked out."""
    start = 1
    size = 0
    fault = None
    text = io.StringIO()
    for number, line, cause in lines:
        tag = _TAG_LINE.match(line)
        if tag or (text.tell() > _PART and line.strip() and not is_fence(simplified(line))):
            yield _Block(start, text.getvalue(), fault, is_cut=not tag)
            start = number
            fault = None
            text = io.StringIO()
        if tag:
            size = 0
        if tag and cause:
            yield _Block(number, "", Token(number, "tag", name=tag["name"]).fault(cause))
            start += 1
            continue
        size += len(line) + 1
        if size > MAX_RECORD + 1:
            cause = f"This {TOO_LONG}"
        else:
            is_code = ("``" in line or "~~" in line) and is_fence(simplified(line))
            text.write("\n" if is_code else f"{line}\n")
        if cause and not fault:
            fault = Token(number, "fault", f"Line {number}: {cause}")
    yield _Block(start, text.getvalue(), fault)


def _rest_of_comment(blocks: Iterator[_Block], ahead: deque[_Block]) -> str:
    """Take the blocks that an open comment runs through, if it is closed before another opens."""
    size = 0
    for count in itertools.count(1):
        if len(ahead) < count:
            ahead.extend(itertools.islice(blocks, 1))
        if len(ahead) < count or ahead[count - 1].fault or size > _MAX_PROSE:
            break
        text = ahead[count - 1].text
        size += len(text)
        if brace := re.search(r"[{}]", re.sub(r'\\.|"(?:\\.|[^"\\\n])*"\s*\]', "", text)):
            if brace[0] == "{":
                break
            return "".join(ahead.popleft().text for _ in range(count))
    return ""


def _plain_text(text: str, line: int) -> Iterator[Token]:
    """Yield the lines and gaps of what stands between tags and comments."""
    at = 0
    for found in re.finditer(r"\S.*|\Z", text):
        breaks = text.count("\n", at, found.start())
        if breaks > 1:
            yield Token(line + 1, "gap")
        line += breaks
        # Tabs at the start of a line are kept, since they may divide a table's blank fields.
        content = text[max(text.rfind("\n", at, found.start()) + 1, at) : found.end()]
        token = Token(line, "text", content, size=found.end() - at)
        bad = _BAD_TAG.fullmatch(content)
        if bad and not resembles_moves(simplified(content)):
            yield token._replace(name=bad["name"]).fault('a tag is written like [Event "Final"].')
        elif found[0]:
            yield token
        at = found.end()


def _prose(text: str, opening: re.Match[str], line: int) -> tuple[Token, int]:
    """Return the tag or comment that opens here, or a fault, and where to go on from."""
    closer = _CLOSERS.get(opening["quote"], '\u201d"')
    start = opening.end()
    name = opening["name"] or ""
    token = Token(line, "tag" if name else "comment", text[opening.start() : start + 20], name)
    marks = re.compile(rf"\\.|[{closer}]", re.DOTALL).finditer(text, start, start + _MAX_PROSE + 1)
    seen = start
    for found in (mark for mark in marks if len(mark[0]) == 1):
        bracket = _TAG_END.match(text, found.end()) if name else found
        if bracket:
            prose = _unescaped(text[start : found.start()])
            return token._replace(text=prose, size=bracket.end() - opening.start()), bracket.end()
        if "\n" in text[seen : found.start()]:
            break
        seen = found.start()
    fault = token.fault(f"this {token.kind} is not closed within {MAX_TEXT:,} characters.")
    return fault, text.index("\n", start)


def _unescaped(text: str) -> str:
    def meaning(found: re.Match[str]) -> str:
        if found[1]:
            return chr(int(found[1], 16))
        return "\n" if found[2] == "n" else found[2]

    folded = " ".join(filter(None, map(str.strip, text.split("\n"))))
    return re.sub(r'\\(?:u([0-9a-fA-F]{4})|([n\\}"]))', meaning, folded)


# From tokens to games


def split(lines: Iterable[RecordLine]) -> Iterator[list[Token]]:
    """Yield the tokens of each game. Text with nothing in it has one game, of no tokens.

    A game that is too large is given as one fault as soon as that is known, and its rest is
    passed over only if the next game is asked for.
    """
    tokens = scan(lines)
    game = _GameTokens([])
    while token := next(tokens, None):
        end = game.end_before(token) if token.name else None
        if end is not None:
            yield game.tokens[:end]
            game = _GameTokens(game.tokens[end:])
        game.add(token)
        if cause := game.size.excess():
            yield [Token(token.line, "fault", f"Line {token.line}: This {cause}")]
            first = game.skip_rest(tokens)
            if not first:
                return
            game = _GameTokens([first])
    yield game.tokens


class _GameTokens:
    """A game as it is gathered: any titles and comments, then its tags, and then its body."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens: list[Token] = []
        self._tags: dict[str, int] = {}
        """The index of each tag's first token, by its name in lower case."""
        self._paragraph = 0
        """Where the tokens since the last blank line start."""
        self._last_move = -1
        self._has_body = False
        self.size = _GameSize()
        for token in tokens:
            self.add(token)

    def add(self, token: Token) -> None:
        has_words = token.kind == "text" and _has_words(token.text)
        is_damaged_body = token.kind == "fault" and not token.name
        is_moves = is_damaged_body or (has_words and not is_title(token.text))
        follows_tags = bool(self._tags) and (has_words or token.kind == "comment")
        self._has_body |= is_moves or follows_tags
        if is_moves:
            self._last_move = len(self.tokens)
        if token.name:
            self._tags.setdefault(token.name.lower(), len(self.tokens))
        self.tokens.append(token)
        if token.kind == "gap":
            self._paragraph = len(self.tokens)
        self.size.add(token, may_be_headings=has_words and self._last_move < 0)

    def skip_rest(self, tokens: Iterator[Token]) -> Token | None:
        """Pass over the rest of this game, and give the next one's first tag."""
        has_body = self._has_body
        for token in tokens:
            name = token.name.lower()
            if name and (has_body or (name == "isolate" and name in self._tags)):
                return token
            has_body = has_body or token.kind in ("text", "comment")
        return None

    def end_before(self, tag: Token) -> int | None:
        """Return how many of the tokens are this game's, if the tag belongs to the next one."""
        name = tag.name.lower()
        if self._has_body:
            return self._end_of_body(name)
        if name not in self._tags:
            return None
        # A game with no moves ends where its tags are given again.
        if self._tags[name] < self._paragraph:
            return self._paragraph
        return len(self.tokens) if name == "isolate" else None

    def _end_of_body(self, next_tag: str) -> int:
        """Find where the game ends, which is before any paragraphs that introduce the next.

        Those are titles, and a comment that stands right on the tags and apart from the moves.
        """
        # Two saved records may be joined with no blank line, and the first have only a comment.
        keeps_comment = self._last_move < 0 and next_tag == "isolate"
        end = len(self.tokens)
        for index in range(end - 1, max(self._last_move, *self._tags.values(), 0), -1):
            kind = self.tokens[index].kind
            if kind == "text" and _NUMBERED.match(self.tokens[index].text):
                break
            if kind == "comment" and (index < self._paragraph or keeps_comment):
                break
            if kind == "gap":
                end = index
        return end


def _has_words(text: str) -> bool:
    """Say whether a line has more than numbers and punctuation."""
    return any(_WORDLIKE.search(word) for word in words(simplified(text)))


class _GameSize:
    """A running estimate of a game's size, by which one far over a limit is refused early.

    It errs low, since the layout is not known yet. `reading` counts exactly.
    """

    def __init__(self) -> None:
        self._characters = self._tokens = self._entries = 0
        self._unplayed_columns = 0
        """How many of a table's columns may mention moves that were not played."""

    def add(self, token: Token, may_be_headings: bool) -> None:
        self._characters += token.size
        self._tokens += 1
        if may_be_headings:
            unplayed = count_unplayed_columns(token.text[:_LONGEST_HEADINGS])
            self._unplayed_columns = max(self._unplayed_columns, unplayed)
        if token.kind == "text":
            self._entries += self._entries_in(simplified(token.text))
        elif token.kind in ("tag", "comment"):
            self._entries += 1

    def excess(self) -> str:
        """Say which limit the game has passed, if any."""
        if self._characters > MAX_RECORD:
            return TOO_LONG
        return TOO_MANY if self._entries > _SURELY_TOO_MANY or self._tokens > _MAX_TOKENS else ""

    def _entries_in(self, line: str) -> int:
        found = list(itertools.islice(words(line), _MAX_WORDS_IN_A_LINE))
        if len(found) == _MAX_WORDS_IN_A_LINE:
            return len(found)
        if count := sum(1 for word in found if word[0] in "()$" or MOVE.fullmatch(word)):
            return math.ceil(count / (1 + self._unplayed_columns))
        return 1 if _LETTER.search(line) else 0

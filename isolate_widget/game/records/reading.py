"""Reading a record, by playing the tokens of each game.

    game  = {title | comment} {tag} {entry}
    entry = move | "resign:1" | "agreed" | comment | "$arrow:" move | "$mark:" cell
          | "$here" | "$line" | "(" {entry} ")"

The entries may be laid out as any list or table that `rules.notation.moves` reads.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from ...base.errors import IsolateError, NotationError
from ...base.text import simplified
from ...base.words import listing
from ...rules.cells import read_cell
from ...rules.move import Move, Moves, move_and_glyph
from ...rules.notation.lines import TextLine
from ...rules.notation.movers import check_titles
from ...rules.notation.moves import is_title, passages, words
from ...rules.position import Position, playable, state_of
from ...rules.state import Outcome
from ..annotations import checked_text
from ..names import read_names
from ..snapshot import Snapshot
from ..tree import Node, Tree
from .scanning import RecordLine, Token, lines_of_text, split
from .writing import MAX_DEPTH, MAX_ENTRIES, PLACED, TOO_MANY, VERSIONS, result_text

_RESIGNATION = re.compile(
    r"(?:(?:seat|player) ?(?P<winner>[12]) (?:wins|won) ?(?:by )?)?"
    r"(?:(?:seat|player) ?(?P<loser>[12]) (?:has )?)?resign(?:ed|s|ation)"
)


def read(text: str | bytes) -> list[Snapshot]:
    """Read every game in a text."""
    return list(read_each(lines_of_text(text)))


def read_one(text: str | bytes) -> Snapshot:
    """Read a text that must hold just one game."""
    return read_only(lines_of_text(text))


def read_each(
    lines: Iterable[RecordLine], on_error: Callable[[IsolateError], object] | None = None
) -> Iterator[Snapshot]:
    """Yield each game. A bad one goes to `on_error` and is skipped, or else raises its error."""
    for tokens in split(lines):
        try:
            game = _game(tokens)
        except IsolateError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            yield game


def read_only(lines: Iterable[RecordLine]) -> Snapshot:
    """Read lines that must hold just one game."""
    games = split(lines)
    game = _game(next(games))
    if others := sum(1 for _ in games):
        raise NotationError(
            f"There are {others + 1} games: use Game.load_all or Game.all_from_record."
        )
    return game


def _game(tokens: list[Token]) -> Snapshot:
    tags: dict[str, Token] = {}
    for token in tokens:
        if token.kind == "fault":
            raise NotationError(token.text)
        if token.kind == "tag":
            if token.name.lower() in tags:
                raise token.error("this tag is given twice.")
            tags[token.name.lower()] = token
    start = next((index for index, token in enumerate(tokens) if token.kind == "tag"), 0)
    body = [token for token in tokens[:start] if token.kind == "comment"]
    for entry in _entries(tokens[start:], may_have_title=not tags):
        if len(tags) + len(body) > MAX_ENTRIES:
            raise entry.error(f"this {TOO_MANY}")
        body.append(entry)
    if not tags and not any(token.kind == "word" for token in body):
        raise NotationError("There is no game in this text: it has no tag and no move.")
    game = _Reader(tags).read(body)
    check_titles(list(_titles(tokens)), state_of(game.tree.at_start().cursor.history.position))
    return game


def _entries(tokens: Sequence[Token], may_have_title: bool) -> Iterator[Token]:
    """Yield a game's words and comments in the order of play.

    Each comment is replaced by its number while the layout is found, so that nothing in it counts.
    """
    comments: dict[str, Token] = {}
    parts: dict[int, list[str]] = {}
    for token in tokens:
        if token.kind == "comment":
            key = f"{{{len(comments)}}}"
            comments[key] = token
            parts.setdefault(token.line, []).append(key)
        elif token.kind == "text":
            parts.setdefault(token.line, []).append(token.text)

    def as_written(found: re.Match[str]) -> str:
        return comments.pop(found[0]).text if found[0] in comments else found[0]

    lines = [TextLine(number, "".join(texts)) for number, texts in parts.items()]
    for line, text, is_comment in passages(lines, may_have_title=may_have_title):
        if is_comment:
            prose = re.sub(r"\{\d+\}", as_written, text)
            yield Token(line, "comment", " ".join(map(str.strip, prose.split("\n"))))
        else:
            yield from (comments.pop(word, Token(line, "word", word)) for word in words(text))
    for comment in comments.values():
        raise comment.error("this comment is in a column that has neither moves nor comments.")


def _titles(tokens: Sequence[Token]) -> Iterator[TextLine]:
    """Yield the lines above a game's first tag or move."""
    for token in tokens:
        if token.kind == "tag" or (token.kind == "text" and not is_title(token.text)):
            return
        if token.kind == "text":
            yield TextLine(token.line, simplified(token.text))


class _Reader:
    """Builds one game from its tags, which are under their names in lower case, and its body."""

    def __init__(self, tags: dict[str, Token]) -> None:
        self._tags = tags
        self._open: list[tuple[Token, Node]] = []
        """For each variation that is open, its bracket and the node that it leaves from."""
        self._places: dict[str, Tree] = {}
        self._may_branch = False
        self._preface: list[str] = []
        """The comments that open a variation, which wait for its first move."""

    def read(self, body: list[Token]) -> Snapshot:
        version = self._tags.pop("isolate", None)
        start = self._tags.pop("start", None)
        if version and version.text not in VERSIONS:
            raise version.error(
                f"this record has version {version.text}, and only {listing(VERSIONS)} are known."
            )
        names = {}
        tags = {}
        token = start  # Whichever token is being read, which an error names.
        try:
            position = playable(Position.parse(start.text)) if start else Position.start()
            self._tree = Tree.starting_at(position)
            seats = len(position.seats)
            for name, token in self._tags.items():
                if seat := re.fullmatch(r"player(\d+)", name):
                    names[int(seat[1])] = token.text
                    read_names(names, seats)
                elif name != "result":
                    tags[token.name] = checked_text(token.text, "A tag")
            for token in body:
                self._tree = self._after(token)
        except IsolateError as error:
            assert token
            raise type(error)(str(token.error(error))) from None
        if self._open:
            raise self._open[-1][0].error("this variation is never closed.")
        root = self._tree.at_start()
        if automatic := self._tags.get(PLACED.lower()):
            root = _with_automatic(root, re.findall(r"\d+", automatic.text))
        if result := self._tags.get("result"):
            root = _with_result(root, result)
        return Snapshot(
            self._with_cursor(root), position, read_names(names, seats), tags, "studying"
        )

    def _after(self, token: Token) -> Tree:
        """Return the tree with one more entry in it."""
        tree = self._tree
        notes = tree.cursor.annotation
        word = token.text.lower()
        if token.kind == "comment":
            if self._open and not self._may_branch:
                self._preface.append(token.text)
                return tree
            return _commented(tree, [token.text])
        if word.startswith("$arrow:"):
            arrows = Moves([*notes.arrows, Move.parse(word.removeprefix("$arrow:"))])
            return tree.annotated(notes._replace(arrows=arrows))
        if word.startswith("$mark:"):
            marks = (*notes.marks, read_cell(word.removeprefix("$mark:")))
            return tree.annotated(notes._replace(marks=marks))
        if word in ("$here", "$line"):
            self._places[word] = tree
            return tree
        if word == "(":
            if not self._may_branch or len(self._open) >= MAX_DEPTH:
                raise NotationError(
                    f"a variation follows a move, and is at most {MAX_DEPTH:,} deep."
                )
            tree = tree.back()
            self._open.append((token, tree.cursor))
            self._may_branch = False
            return tree
        self._may_branch = True
        preface = self._preface
        self._preface = []
        if word != ")":
            return _commented(self._played(token.text), preface)
        tree = _commented(tree, preface)
        if not self._open:
            raise NotationError("no variation is open.")
        fork = self._open.pop()[1]
        while tree.cursor.serial != fork.serial:
            tree = tree.back()
        return tree.forward(fork.onward)

    def _played(self, word: str) -> Tree:
        if word.lower() == "agreed":
            return self._tree.after(Outcome(None, "agreed"))
        if not word.lower().startswith("resign"):
            move, glyph = move_and_glyph(word)
            tree = self._tree.after(move)
            return tree.annotated(tree.cursor.annotation, glyph) if glyph else tree
        is_for_two = len(self._tree.cursor.history.piles) == 2
        if word.lower() not in ("resign:1", "resign:2") or not is_for_two:
            raise NotationError("write resign:1 or resign:2, and only in a game for two.")
        return self._tree.after(Outcome(3 - int(word[-1]), "resigned"))

    def _with_cursor(self, root: Tree) -> Tree:
        """Put the cursor at `$here`, with redo leading to `$line`. Each defaults to the end."""
        here = (self._places.get("$here") or root.at_main_end()).route()
        line = self._places["$line"].route() if "$line" in self._places else []
        is_ahead = bool(line) and line[: len(here)] == here
        tip = root.along(line) if is_ahead else root.along(here).at_main_end()
        return tip.at_start().along(here)


def _with_result(root: Tree, result: Token) -> Tree:
    """End the main line with the resignation that the Result tag tells of, if it tells of one.

    Any other result must be the one that the moves lead to, or the file may have been cut short.
    """
    end = root.at_main_end()
    history = end.cursor.history
    said = re.findall(r"\w+", simplified(result.text).lower())
    actual = result_text(history.outcome)
    resignation = _resignation(" ".join(said))
    if resignation and not history.outcome and len(history.piles) == 2:
        return end.after(resignation).at_start()
    if resignation and resignation == history.outcome:
        return root
    if said != re.findall(r"\w+", actual)[: len(said)]:
        raise result.error(f"it says {result.text[:60]!r}, but the moves give {actual!r}.")
    return root


def _resignation(result: str) -> Outcome | None:
    """Read words such as "seat 2 wins resigned" or "seat 1 resigned"."""
    found = _RESIGNATION.fullmatch(result)
    if not found or found["winner"] == found["loser"]:
        return None
    winner = int(found["winner"]) if found["winner"] else 3 - int(found["loser"])
    return Outcome(winner, "resigned")


def _with_automatic(root: Tree, numbers: list[str]) -> Tree:
    """Mark as the board's own those placements of the main line that have these numbers."""
    tree = root
    for node in root.placing():
        tree = tree.forward(0)
        if str(node.history.number) in numbers:
            tree = tree.marked_automatic()
    return tree.at_start()


def _commented(tree: Tree, texts: list[str]) -> Tree:
    """Add the texts to the comment at the cursor."""
    if not any(texts):
        return tree
    notes = tree.cursor.annotation
    comment = " ".join(filter(None, [notes.comment, *texts]))
    return tree.annotated(notes._replace(comment=checked_text(comment, "A comment")))

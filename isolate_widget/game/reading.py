"""Reading a record. docs/records.md describes the format."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..rules.cells import read_cell
from ..rules.errors import IsolateError, NotationError
from ..rules.move import Move, Moves
from ..rules.plaintext import plain
from ..rules.position import Position, playable
from ..rules.state import Outcome
from .annotations import MAX_TEXT, checked_text
from .names import read_names
from .tokens import Token, tokens
from .tree import Event, Node, Tree
from .writing import MAX_DEPTH, VERSION, main_end, result_text

MAX_MOVES = 200_000


class Record(NamedTuple):
    tree: Tree
    names: tuple[str, ...]
    tags: dict[str, str]


def read(text: str | bytes) -> list[Record]:
    """Every game in the text. A tag after moves, or a second Isolate tag, starts the next."""
    games = list(_split(text))
    if not games:
        raise NotationError("There is no game in this text: it has no tag and no move.")
    return [_Reader(tags).read(body) for tags, body in games]


def _split(text: str | bytes) -> Iterator[tuple[dict[str, Token], list[Token]]]:
    tags: dict[str, Token] = {}
    body: list[Token] = []
    for count, token in enumerate(tokens(text)):
        if count > MAX_MOVES:
            raise token.error(
                f"the text has over {MAX_MOVES:,} moves and notes, which is the limit."
            )
        name = token.name.lower()
        if name and (body or (name == "isolate" and name in tags)):
            yield tags, body
            tags, body = {}, []
        if name in tags:
            raise token.error("this tag is given twice.")
        if name:
            tags[name] = token
        else:
            body.append(token)
    if tags or body:
        yield tags, body


class _Reader:
    def __init__(self, tags: dict[str, Token]) -> None:
        self._tags = tags
        self._open: list[tuple[Token, Node]] = []
        """For each variation that is open, its bracket and the move that it replaces."""
        self._places: dict[str, Node] = {}
        self._may_branch = False

    def read(self, body: list[Token]) -> Record:
        version, start = self._tags.pop("isolate", None), self._tags.pop("start", None)
        if version and version.text != str(VERSION):
            raise version.error(
                f"this record has version {version.text}, and only {VERSION} is known."
            )
        token, names, tags = start, {}, {}
        try:
            self._tree = Tree(playable(Position.parse(start.text)) if start else Position.start())
            seats = len(self._tree.root.position.seats)
            for name, token in self._tags.items():
                if seat := re.fullmatch(r"player(\d+)", name):
                    names[int(seat[1])] = token.text
                    read_names(names, seats)
                elif name != "result":
                    tags[token.name] = checked_text(token.text, "A tag")
            for token in body:
                self._take(token)
        except IsolateError as error:
            assert token
            raise type(error)(str(token.error(error))) from None
        if self._open:
            raise self._open[-1][0].error("this variation is never closed.")
        self._check_result()
        self._place_cursor()
        return Record(self._tree, read_names(names, seats), tags)

    def _take(self, token: Token) -> None:
        tree, node, word = self._tree, self._tree.cursor, token.text.lower()
        notes = node.annotation
        if token.kind == "comment":
            comment = " ".join(filter(None, [notes.comment, token.text]))
            node.annotation = notes._replace(comment=checked_text(comment, "A comment"))
        elif word.startswith("$arrow:"):
            tree.annotate(notes._replace(arrows=Moves([*notes.arrows, Move.parse(word[7:])])))
        elif word.startswith("$mark:"):
            tree.annotate(notes._replace(marks=(*notes.marks, read_cell(word[6:]))))
        elif word in ("$here", "$line"):
            self._places[word] = node
        elif word == "(":
            if not self._may_branch or len(self._open) >= MAX_DEPTH:
                raise NotationError(
                    f"a variation follows a move, and is at most {MAX_DEPTH:,} deep."
                )
            self._open.append((token, node))
            self._may_branch = False
            tree.back()
        elif word == ")":
            if not self._open:
                raise NotationError("no variation is open.")
            replaced = self._open.pop()[1]
            while tree.cursor is not replaced.parent:
                tree.back()
            tree.cursor.onward, self._may_branch = replaced, True
            tree.forward()
        else:
            tree.advance(self._event(token.text))
            self._may_branch = True

    def _event(self, word: str) -> Event:
        if word.lower() == "agreed":
            return Outcome(None, "agreed")
        if not word.lower().startswith("resign"):
            return Move.parse(word)
        if word.lower() not in ("resign:1", "resign:2") or len(self._tree.root.position.seats) != 2:
            raise NotationError("write resign:1 or resign:2, and only in a game for two.")
        return Outcome(3 - int(word[-1]), "resigned")

    def _check_result(self) -> None:
        """A result that the moves do not lead to is the sign of a file that was cut short."""
        claim, actual = self._tags.get("result"), result_text(main_end(self._tree.root).outcome)
        said = (
            re.findall(r"\w+", plain(claim.text, "a result", 6 * MAX_TEXT).lower()) if claim else []
        )
        if claim and said and said != re.findall(r"\w+", actual)[: len(said)]:
            raise claim.error(f"it says {claim.text[:60]!r}, but the moves give {actual!r}.")

    def _place_cursor(self) -> None:
        here = self._places.get("$here") or main_end(self._tree.root)
        tip = self._places.get("$line") or main_end(here)
        line = tip.ancestry()
        self._tree.follow(line if here in line else main_end(here).ancestry())
        while self._tree.cursor is not here:
            self._tree.forward()

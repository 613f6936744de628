"""Reading a record. docs/records.md describes the format."""

import re
from collections.abc import Callable, Iterable, Iterator

from ...base.errors import IsolateError, NotationError
from ...base.text import simplified
from ...base.words import listing
from ...rules.cells import read_cell
from ...rules.move import Move, Moves, move_and_glyph
from ...rules.position import Position, playable
from ...rules.state import Outcome
from ..annotations import checked_text
from ..names import read_names
from ..snapshot import Snapshot
from ..tree import Node, Tree
from .lines import Line, lines_of_text
from .scanning import Token
from .splitting import split
from .tokens import tags_and_body
from .writing import MAX_DEPTH, PLACED, VERSIONS, result_text


def read(text: str | bytes) -> list[Snapshot]:
    """Every game in the text."""
    return list(read_each(lines_of_text(text)))


def read_one(text: str | bytes) -> Snapshot:
    return read_only(lines_of_text(text))


def read_each(
    lines: Iterable[Line], on_error: Callable[[IsolateError], object] | None = None
) -> Iterator[Snapshot]:
    """One game after another. A bad one is reported and skipped, or else its error is raised."""
    for pieces in split(lines):
        try:
            game = _game(pieces)
        except IsolateError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            yield game


def read_only(lines: Iterable[Line]) -> Snapshot:
    """The game in lines that must hold just one."""
    games = split(lines)
    game = _game(next(games))
    if others := sum(1 for _ in games):
        raise NotationError(
            f"There are {others + 1} games: use Game.load_all or Game.all_from_record."
        )
    return game


def _game(pieces: list[Token]) -> Snapshot:
    tags, body = tags_and_body(pieces)
    if not tags and not any(token.kind == "word" for token in body):
        raise NotationError("There is no game in this text: it has no tag and no move.")
    return _Reader(tags).read(body)


class _Reader:
    def __init__(self, tags: dict[str, Token]) -> None:
        self._tags = tags
        self._open: list[tuple[Token, Node]] = []
        """For each variation that is open, its bracket and the node that it leaves from."""
        self._places: dict[str, Tree] = {}
        self._may_branch = False
        self._preface: list[str] = []
        """The comments that open a variation, which wait for its first move."""

    def read(self, body: list[Token]) -> Snapshot:
        version, start = self._tags.pop("isolate", None), self._tags.pop("start", None)
        if version and version.text not in VERSIONS:
            raise version.error(
                f"this record has version {version.text}, and only {listing(VERSIONS)} are known."
            )
        token, names, tags = start, {}, {}
        try:
            position = playable(Position.parse(start.text)) if start else Position.start()
            self._tree, seats = Tree.starting_at(position), len(position.seats)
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
        self._check_result(root.cursor.main_end().history.outcome)
        return Snapshot(self._placed(root), position, read_names(names, seats), tags, "studying")

    def _after(self, token: Token) -> Tree:
        tree, notes, word = self._tree, self._tree.cursor.annotation, token.text.lower()
        if token.kind == "comment":
            if self._open and not self._may_branch:
                self._preface.append(token.text)
                return tree
            return _commented(tree, [token.text])
        if word.startswith("$arrow:"):
            arrows = Moves([*notes.arrows, Move.parse(word[7:])])
            return tree.annotated(notes._replace(arrows=arrows))
        if word.startswith("$mark:"):
            return tree.annotated(notes._replace(marks=(*notes.marks, read_cell(word[6:]))))
        if word in ("$here", "$line"):
            self._places[word] = tree
            return tree
        if word == "(":
            if not self._may_branch or len(self._open) >= MAX_DEPTH:
                raise NotationError(
                    f"a variation follows a move, and is at most {MAX_DEPTH:,} deep."
                )
            self._open.append((token, (tree := tree.back()).cursor))
            self._may_branch = False
            return tree
        self._may_branch = True
        preface, self._preface = self._preface, []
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
        if (
            word.lower() not in ("resign:1", "resign:2")
            or len(self._tree.cursor.history.piles) != 2
        ):
            raise NotationError("write resign:1 or resign:2, and only in a game for two.")
        return self._tree.after(Outcome(3 - int(word[-1]), "resigned"))

    def _check_result(self, outcome: Outcome | None) -> None:
        """A result that the moves do not lead to is the sign of a file that was cut short."""
        claim, actual = self._tags.get("result"), result_text(outcome)
        said = re.findall(r"\w+", simplified(claim.text).lower()) if claim else []
        if claim and said and said != re.findall(r"\w+", actual)[: len(said)]:
            raise claim.error(f"it says {claim.text[:60]!r}, but the moves give {actual!r}.")

    def _placed(self, root: Tree) -> Tree:
        """With the cursor at `$here` and redo leading to `$line`, or else the main line's end."""
        here = (self._places.get("$here") or root.at_main_end()).route()
        line = self._places["$line"].route() if "$line" in self._places else []
        is_ahead = bool(line) and line[: len(here)] == here
        tip = root.along(line) if is_ahead else root.along(here).at_main_end()
        return tip.at_start().along(here)


def _with_automatic(root: Tree, numbers: list[str]) -> Tree:
    """Mark as the board's own those placements of the main line that have these numbers."""
    tree = root
    for node in root.placing():
        tree = tree.forward(0)
        if str(node.history.number) in numbers:
            tree = tree.marked_automatic()
    return tree.at_start()


def _commented(tree: Tree, texts: list[str]) -> Tree:
    """With the texts added to the comment at the cursor."""
    if not any(texts):
        return tree
    notes = tree.cursor.annotation
    comment = " ".join(filter(None, [notes.comment, *texts]))
    return tree.annotated(notes._replace(comment=checked_text(comment, "A comment")))

"""The public `Game`."""

from __future__ import annotations

import copy
import datetime
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from types import MappingProxyType
from typing import Any, TypeVar

from ..rules.cells import read_cells
from ..rules.errors import IllegalMoveError, NotationError
from ..rules.move import Move, Moves, as_move, read_moves
from ..rules.numbers import whole_number
from ..rules.position import Position, playable
from ..rules.state import Outcome
from . import reading, writing
from .annotations import Annotation, checked_text
from .files import PathLike, read_text, write_atomically
from .names import NamesLike, default_name, read_names
from .tree import Event, Tree

Companion = TypeVar("Companion")

LOCK = threading.RLock()
"""Guards every game and every view of one, since clicks and cells arrive on different threads.

It is a single lock because an observer of one game may play in another.
"""


class Game:
    """A game from a starting position, with one cursor in its history.

    Going back loses nothing: a different move from an earlier point starts a variation.

    >>> g = Game()
    >>> g.play("R@c3 B@d3", "Y@c4")
    >>> g.undo()
    True
    >>> g.moves
    <Moves: R@c3 B@d3>
    """

    _tree: Tree
    _names: tuple[str, ...]
    _is_changing: bool
    tags: dict[str, str]
    """Facts for the record, such as "Date" and "Event"."""

    def __init__(self, start: Position | None = None, *, names: NamesLike | None = None) -> None:
        start = Position.start() if start is None else playable(start)
        tags = {"Date": datetime.date.today().isoformat()}
        self.__setstate__((Tree(start), read_names(names, len(start.seats)), tags))

    @property
    def start(self) -> Position:
        return self._tree.root.position

    @property
    def position(self) -> Position:
        """The position at the cursor."""
        return self._tree.cursor.position

    @property
    def moves(self) -> Moves:
        """The moves from the start to the cursor."""
        with LOCK:
            return Moves(node.effect.move for node in self._tree.path if node.effect)

    @property
    def piles(self) -> Mapping[int, str]:
        """The tiles that each seat has taken, by seat number from 1."""
        return MappingProxyType(dict(enumerate(self._tree.cursor.piles, 1)))

    @property
    def outcome(self) -> Outcome | None:
        """How the game stands at the cursor: None, or a `.winner` and a `.reason`."""
        return self._tree.cursor.outcome

    @property
    def names(self) -> Mapping[int, str]:
        """The players' names, by seat number from 1."""
        return MappingProxyType(
            {seat: name or default_name(seat) for seat, name in enumerate(self._names, 1)}
        )

    @names.setter
    def names(self, names: NamesLike) -> None:
        with changing(self):
            self._names = read_names(names, len(self._names))

    def play(self, *moves: Move | str | Iterable[Move | str]) -> None:
        """Play all the moves or, if one is illegal, none. A string may hold several."""
        self._advance(list(flattened(moves)))

    def resign(self, seat: int) -> None:
        """Give the game to the other of two seats."""
        if len(self._names) != 2:
            raise IllegalMoveError("Only one of two players can resign; more can agree a draw.")
        seat = whole_number(seat, "The seat that resigns", least=1, most=2)
        self._advance([Outcome(3 - seat, "resigned")])

    def agree_draw(self) -> None:
        self._advance([Outcome(None, "agreed")])

    def undo(self) -> bool:
        """Take back a move, a resignation or an agreed draw. False if there is none."""
        with changing(self):
            return self._tree.back()

    def redo(self) -> bool:
        """Replay what was last taken back from here. False if there is nothing."""
        with changing(self):
            return self._tree.forward()

    def goto(self, number: int) -> None:
        """Put the cursor after this many moves of the current line. 0 is the start."""
        with changing(self):
            tree = self._tree
            number = whole_number(number, "The move to go to", most=tree.line()[-1].number)
            while tree.cursor.number > number:
                tree.back()
            while (ahead := tree.cursor.onward) and ahead.number <= number:
                tree.forward()

    @property
    def annotation(self) -> Annotation:
        """The `.comment`, `.arrows` and `.marks` at the cursor."""
        return self._tree.cursor.annotation

    def annotate(
        self,
        comment: str | None = None,
        *,
        arrows: str | Iterable[Move | str] | None = None,
        marks: str | Iterable[str] | None = None,
    ) -> None:
        """Set the notes at the cursor. Those that are not given stay as they are."""
        with changing(self):
            old = self.annotation
            self._tree.annotate(
                Annotation(
                    old.comment if comment is None else checked_text(comment, "A comment"),
                    old.arrows if arrows is None else Moves(flattened([arrows])),
                    old.marks if marks is None else tuple(read_cells([marks])),
                )
            )

    @property
    def variations(self) -> Moves:
        """The moves that have been played from the cursor, with the main line's first."""
        with LOCK:
            return Moves(event for event in self._tree.cursor.children if isinstance(event, Move))

    def promote(self) -> None:
        """Make the line that the cursor is on the main line."""
        with changing(self):
            self._tree.promote()

    def delete(self) -> bool:
        """Delete the last move and all that follows it. False if there is none."""
        with changing(self):
            return self._tree.prune()

    def record(self) -> str:
        """The whole game as text, which `from_record` reads back."""
        with LOCK:
            return writing.write(self._tree, self._names, self.tags)

    def save(self, path: PathLike) -> None:
        """Write the record. If that fails, any file that was there is unchanged."""
        write_atomically(path, self.record())

    @staticmethod
    def from_record(text: str | bytes) -> Game:
        """Read one game. A bare list of moves will do."""
        game, *others = Game.all_from_record(text)
        if others:
            raise NotationError(
                f"There are {len(others) + 1} games: use Game.load_all or Game.all_from_record."
            )
        return game

    @staticmethod
    def load(path: PathLike) -> Game:
        return Game.from_record(read_text(path))

    @staticmethod
    def all_from_record(text: str | bytes) -> list[Game]:
        return list(map(_game_of, reading.read(text)))

    @staticmethod
    def load_all(path: PathLike) -> list[Game]:
        return Game.all_from_record(read_text(path))

    @staticmethod
    def save_all(games: Iterable[Game], path: PathLike) -> None:
        write_atomically(path, "\n".join(game.record() for game in games))

    def svg(self, **options: Any) -> str:
        """As `Position.svg`, with the names, piles, last move and notes at the cursor."""
        from ..drawing.picture import picture_of

        return picture_of(self, **options).svg()

    def png(self, path: PathLike | None = None, **options: Any) -> bytes:
        from ..drawing.exports import png_of

        return png_of(self, path, options)

    def gif(
        self, path: PathLike | None = None, *, seconds: float = 0.7, size: int | None = None
    ) -> bytes:
        """The moves up to the cursor as an animation, so many seconds apart. It needs Pillow."""
        from ..drawing.exports import gif_of

        return gif_of(self, path, seconds, size)

    def html(self, path: PathLike | None = None) -> str:
        """One page that replays the current line, offline and with no kernel."""
        from ..widget.replay import replay_page

        return replay_page(self, path)

    def text(self) -> str:
        """The players and the board as lines of text."""
        from ..drawing.text import game_text

        return game_text(self)

    def _advance(self, events: list[Event]) -> None:
        with changing(self):
            self._tree.advance_all(events)

    def __getstate__(self) -> tuple[Tree, tuple[str, ...], dict[str, str]]:
        return self._tree, self._names, self.tags

    def __setstate__(self, state: tuple[Tree, tuple[str, ...], dict[str, str]]) -> None:
        self._tree, self._names, self.tags = state
        self._watchers: list[Callable[[], None]] = []
        self._companions: dict[object, Any] = {}
        self._is_changing = False

    def __copy__(self) -> Game:
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        return self.text()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self.text() if len(printer.stack) == 1 else f"<Game at {self.position}>")

    def _repr_svg_(self) -> str:
        return self.svg()


def flattened(moves: Iterable[object]) -> Iterator[Move]:
    """The moves in any mix of moves, texts and lists."""
    for item in moves:
        if isinstance(item, str | bytes):
            yield from read_moves(item)
        elif isinstance(item, Iterable):
            yield from flattened(item)
        else:
            yield as_move(item)


def shown_only(position: Position, names: NamesLike) -> Game:
    """A game that may start from a position with problems, so that a lesson can show it."""
    return _game_of(reading.Record(Tree(position), read_names(names, len(position.seats)), {}))


def _game_of(record: reading.Record) -> Game:
    game = Game.__new__(Game)
    game.__setstate__(record)
    return game


def tree_of(game: Game) -> Tree:
    """A game's history, for this package's other layers to read under `LOCK`."""
    return game._tree


def companion(game: Game, kind: Callable[[Game], Companion]) -> Companion:
    """The game's one object of this kind, which lives as long as it does and is never copied."""
    with LOCK:
        if kind not in game._companions:
            game._companions[kind] = kind(game)
        found: Companion = game._companions[kind]
        return found


def watch(game: Game, watcher: Callable[[], None]) -> Callable[[], None]:
    """Call the watcher after each change, until the function returned is called."""
    game._watchers.append(watcher)
    return lambda: game._watchers.remove(watcher)


def _fingerprint(game: Game) -> object:
    return game._tree.cursor, game._tree.cursor.onward, game._tree.edits, game._names


@contextmanager
def changing(game: Game) -> Iterator[None]:
    """Hold the lock for some changes. Then tell every watcher, even if one of them raises."""
    with LOCK:
        if game._is_changing:
            yield
            return
        before = _fingerprint(game)
        game._is_changing = True
        try:
            yield
        finally:
            game._is_changing = False
            if before != _fingerprint(game):
                with ExitStack() as calls:
                    for watcher in reversed(game._watchers):
                        calls.callback(watcher)

"""The public `Game`."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from ..base.errors import IsolateError
from ..base.files import PathLike, write_atomically
from ..base.locks import Callback, Lock, defer
from ..base.words import quoted
from ..rules.cells import read_cells
from ..rules.display import Replayable
from ..rules.history import History
from ..rules.move import Move, Moves, as_move, read_moves, read_titles
from ..rules.position import Position, playable
from ..rules.state import Outcome
from .annotations import Annotation, Tags, checked_text, read_glyph
from .names import NamesLike
from .records import reading
from .records.scanning import Source, lines_of_file
from .snapshot import Snapshot, Titles
from .tree import GameNode, Tree


class Game(Replayable):
    """A game from a starting position, with one cursor in its history.

    Going back loses nothing: a different move from an earlier point starts a variation.

    >>> g = Game()
    >>> g.play("R@c3 B@d3", "Y@c4")
    >>> g.undo()
    True
    >>> g.moves
    <Moves: R@c3 B@d3>
    """

    def __init__(self, start: Position | None = None, *, names: NamesLike | None = None) -> None:
        first = Snapshot.starting_at(Position.start() if start is None else playable(start), names)
        self._begin(replace(first, tags={"Date": datetime.date.today().isoformat()}))

    def _begin(self, snapshot: Snapshot) -> None:
        self._now = snapshot
        self._lock = Lock()
        self._tags: Tags | None = None
        self._subscribers: dict[Callback, bool] = {}

    @property
    def start(self) -> Position:
        return self._now.start

    @property
    def position(self) -> Position:
        """The position at the cursor."""
        return self._now.history.position

    @property
    def moves(self) -> Moves:
        """The moves from the start to the cursor."""
        return self._now.history.moves

    @property
    def cursor(self) -> int:
        """How many moves lie behind the cursor."""
        return self._now.history.number

    @property
    def line(self) -> Moves:
        """The moves of the whole current line: those to the cursor, and those that redo replays."""
        return self._now.end.history.moves

    def positions(self) -> list[Position]:
        """List the start, and the position after each move of the current line."""
        start, *later = self._now.end.history.moments()
        return [start.position, *(moment.position for moment in later if moment.effect)]

    def walk(self) -> Iterator[GameNode]:
        """Visit the start and every node of every variation, each main line before its others."""
        return map(GameNode, self._now.tree.at_start().cursor.walk())

    @property
    def piles(self) -> Mapping[int, str]:
        """The tiles that each seat has taken, by seat number from 1."""
        return MappingProxyType(dict(enumerate(self._now.history.piles, 1)))

    @property
    def outcome(self) -> Outcome | None:
        """How the game stands at the cursor: None, or a `.winner` and a `.reason`."""
        return self._now.history.outcome

    @property
    def names(self) -> Mapping[int, str]:
        """The players' names, by seat number from 1."""
        return MappingProxyType(self._now.names)

    @names.setter
    def names(self, names: NamesLike) -> None:
        update(self, lambda now: now.renamed(names))

    @property
    def tags(self) -> dict[str, str]:
        """Facts for the record, such as "Date" and "Event". Their values are kept as text."""
        if self._tags is None:
            self._tags = Tags(self._now.tags, self._retag)
        return self._tags

    @tags.setter
    def tags(self, tags: Mapping[str, str]) -> None:
        self._tags = Tags(dict(tags), self._retag)
        self._tags.update()

    def _retag(self, tags: dict[str, str]) -> None:
        update(self, lambda now: replace(now, tags=tags))

    def play(self, *moves: Move | str | Iterable[Move | str]) -> None:
        """Play all the moves or, if one is illegal, none. A string may hold several."""
        events, titles = _with_titles(moves)
        update(self, lambda now: now.played(*events, titles=titles))

    def add_line(
        self, *moves: Move | str | Iterable[Move | str], at: int | None = None, comment: str = ""
    ) -> None:
        """Add a variation after `at` moves of the current line, or else at the cursor.

        The cursor stays where it is. The comment goes on the variation's last move.
        """
        events, titles = _with_titles(moves)
        comment = checked_text(comment, "A comment")
        update(self, lambda now: now.with_line(events, titles, at, comment))

    def subscribe(self, callback: Callable[[Game], object]) -> Callable[[], object]:
        """Call `callback(game)` after each change, until the function returned is called."""
        if not callable(callback):
            raise TypeError(f"Expected a function to call, not {quoted(callback)}.")
        return subscribe(self, lambda: callback(self))

    def resign(self, seat: int) -> None:
        """Give the game to the other of two seats."""
        update(self, lambda now: now.played(now.resignation(seat)))

    def agree_draw(self) -> None:
        update(self, lambda now: now.played(Outcome(None, "agreed")))

    def undo(self) -> bool:
        """Take back a move, a resignation or an agreed draw. False if there is none."""
        return update(self, lambda now: now.stepped(-1))

    def redo(self) -> bool:
        """Replay what was last taken back from here. False if there is nothing."""
        return update(self, lambda now: now.stepped(1))

    def goto(self, number: int) -> None:
        """Put the cursor after this many moves of the current line. 0 is the start."""
        update(self, lambda now: now.at(number))

    @property
    def annotation(self) -> Annotation:
        """The `.comment`, `.arrows` and `.marks` at the cursor."""
        return self._now.node.annotation

    @property
    def glyph(self) -> str:
        """The verdict on the last move: "!", "?", "!!", "??", "!?", "?!" or none."""
        return self._now.node.glyph

    def annotate(
        self,
        comment: str | None = None,
        *,
        arrows: str | Iterable[Move | str] | None = None,
        marks: str | Iterable[str] | None = None,
        glyph: str | None = None,
    ) -> None:
        """Set the notes at the cursor. Those that are not given stay as they are."""
        notes: dict[str, Any] = {
            "comment": None if comment is None else checked_text(comment, "A comment"),
            "arrows": None if arrows is None else Moves(flattened([arrows])),
            "marks": None if marks is None else tuple(read_cells([marks])),
        }
        notes = {name: value for name, value in notes.items() if value is not None}
        glyph = None if glyph is None else read_glyph(glyph)
        update(self, lambda now: now.annotated(now.node.annotation._replace(**notes), glyph))

    @property
    def variations(self) -> Moves:
        """The moves that have been played from the cursor, with the main line's first."""
        return self._now.variations

    def promote(self) -> None:
        """Make the line that the cursor is on the main line."""
        update(self, Snapshot.promoted)

    def delete(self) -> bool:
        """Delete the last move and all that follows it. False if there is none."""
        return update(self, Snapshot.pruned)

    def record(self) -> str:
        """Write the whole game as text, which `from_record` reads back."""
        return self._now.record()

    def save(self, path: PathLike) -> None:
        """Write the record. If that fails, any file that was there is unchanged."""
        write_atomically(path, _loadable(self))

    @staticmethod
    def from_record(text: str | bytes) -> Game:
        """Read one game. A bare list of moves will do."""
        return game_of(reading.read_one(text))

    @staticmethod
    def load(path: PathLike) -> Game:
        """Read a file of one game."""
        return game_of(reading.read_only(lines_of_file(path)))

    @staticmethod
    def all_from_record(text: str | bytes) -> list[Game]:
        return list(map(game_of, reading.read(text)))

    @staticmethod
    def load_all(path: PathLike) -> list[Game]:
        """Read a file of any number of games."""
        return list(Game.load_each(path))

    @staticmethod
    def load_each(
        path_or_file: Source, *, on_error: Callable[[IsolateError], object] | None = None
    ) -> Iterator[Game]:
        """Read a file's games one at a time, from a path or from an open text or binary file.

        A bad game raises its error, unless there is an `on_error` to pass it to before going on.
        """
        if on_error is not None and not callable(on_error):
            raise TypeError(f"Expected a function to call, not {quoted(on_error)}.")
        return (game_of(game) for game in reading.read_each(lines_of_file(path_or_file), on_error))

    @staticmethod
    def save_all(games: Iterable[Game], path: PathLike) -> None:
        """Write the games one at a time. If that fails, any file that was there is unchanged."""
        write_atomically(path, _records(games))

    def __getstate__(self) -> tuple[Tree, tuple[str, ...], dict[str, str]]:
        now = self._now
        return now.tree, now.given_names, dict(now.tags)

    def __setstate__(self, state: tuple[Tree, tuple[str, ...], dict[str, str]]) -> None:
        tree, names, tags = state
        texts = {name: str(value) for name, value in tags.items()}
        self._begin(Snapshot(tree, tree.path()[0].history.position, names, texts))

    def __repr__(self) -> str:
        return self.text()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self.text() if len(printer.stack) == 1 else f"<Game at {self.position}>")


def _loadable(game: Game) -> str:
    """Write the record, unless the game has a start that `load` would refuse."""
    playable(game.start)
    return game.record()


def _records(games: Iterable[Game]) -> Iterator[str]:
    number = 0
    for number, game in enumerate(games, 1):
        if not isinstance(game, Game):
            raise IsolateError(f"Expected a Game, not {quoted(game)}. Nothing was saved.")
        try:
            yield ("\n" if number > 1 else "") + _loadable(game)
        except IsolateError as error:
            raise type(error)(f"Game {number:,}: {error} Nothing was saved.") from None
    if not number:
        raise IsolateError("There are no games to save, and a file with none could not be loaded.")


def flattened(moves: Iterable[object]) -> list[Move]:
    """List the moves in any mix of moves, texts and lists."""
    return _with_titles(moves)[0]


def _with_titles(items: Iterable[object]) -> tuple[list[Move], Titles]:
    """List the moves as `flattened` does, and the titles that stood above them."""
    moves: list[Move] = []
    titles: Titles = {}

    def add(item: object) -> None:
        if isinstance(item, str | bytes):
            titles[len(moves)] = read_titles(item)
            moves.extend(read_moves(item))
        elif isinstance(item, Iterable):
            for part in item:
                add(part)
        else:
            moves.append(as_move(item))

    add(items)
    return moves, titles


# The rest is for this package's other layers.


def game_of(snapshot: Snapshot) -> Game:
    """Make a game in this state. Unlike `Game()`, it may start from a position with problems."""
    game = Game.__new__(Game)
    game._begin(snapshot)
    return game


def snapshot_of(game: Game) -> Snapshot:
    return game._now


def history_of(source: Position | Game) -> History:
    """Give what the engine must know of a game, or of a position that can be played."""
    return (
        source._now.history if isinstance(source, Game) else History.starting_at(playable(source))
    )


def update(game: Game, change: Callable[[Snapshot], Snapshot]) -> bool:
    """Change the game under its lock, and then tell its subscribers. False if nothing changed."""

    def swap() -> bool:
        before = game._now
        game._now = change(game._now)
        is_changed = game._now is not before
        if is_changed:
            is_last = game._subscribers.copy()
            defer(*sorted(is_last, key=is_last.__getitem__))
        return is_changed

    return game._lock.run(swap)


def subscribe(game: Game, callback: Callback, *, last: bool = False) -> Callback:
    """Call back after each change, with no lock held, until the function returned is called."""
    game._subscribers[callback] = last
    return lambda: game._subscribers.pop(callback, None)

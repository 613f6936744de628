"""Keeping a game in a file as it is played."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from pathlib import Path

from ..rules.errors import IsolateError
from .files import PathLike, as_path, write_atomically
from .game import Game, tree_of


class Autosave:
    """Saves to `game.isolate`, then to `game-2.isolate` and so on, and resumes from the last.

    It goes on to the next file rather than write over another game, a finished one, or a file that
    something else has changed.
    """

    def __init__(self, path: PathLike) -> None:
        self.first = as_path(path)
        if not self.first.parent.is_dir():
            raise FileNotFoundError(f"There is no folder {self.first.parent} to save the game in.")
        self.path = [self.first, *itertools.takewhile(Path.exists, self._later())][-1]
        self._content = self._on_disk()
        try:
            self.game = Game.from_record(self._content) if self._content else None
        except IsolateError as error:
            raise type(error)(
                f"{self.path.name} cannot be resumed, and was left alone. {error}"
            ) from None
        self._record = self.game.record() if self.game else None
        self._is_finished = self.game is not None and _is_finished(self.game)

    def _later(self) -> Iterator[Path]:
        return (
            self.first.with_stem(f"{self.first.stem}-{number}") for number in itertools.count(2)
        )

    def _on_disk(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""

    def keep(self, game: Game) -> str | None:
        """Save the game if it has changed, and say so if that took another file unexpectedly."""
        # The cursor is left out, so that looking through a finished game makes no new file.
        substance = _without_cursor(record := game.record())
        is_same = game is self.game and substance == _without_cursor(self._record or "")
        if is_same and (self._is_finished or record == self._record):
            return None
        was, is_foreign = self.path, self._on_disk() not in (self._content, b"")
        has_moves = self.game is not None and bool(tree_of(self.game).root.children)
        if is_foreign or self._is_finished or (game is not self.game and has_moves):
            self.path = next(path for path in self._later() if not path.exists())
        write_atomically(self.path, record)
        self.game, self._record, self._content = game, record, record.encode()
        self._is_finished = _is_finished(game)
        return (
            f"Something else changed {was.name}, so this game is now kept in {self.path.name}."
            if is_foreign
            else None
        )


def _is_finished(game: Game) -> bool:
    return tree_of(game).line()[-1].outcome is not None


def _without_cursor(record: str) -> str:
    return "".join(record.replace("$here", "").replace("$line", "").split())

"""A game's computer seats. There is one table for a game, however many widgets show it."""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Callable
from typing import Any

from ..engine import backends
from ..engine.levels import Player, label_of
from ..engine.workspace import Situation
from ..game.game import LOCK, Game, companion, tree_of, watch
from ..rules.errors import IsolateError
from ..rules.move import as_move
from .jobs import Job, backend_when_ready
from .players import ask

DEFAULT_PACE = 0.6
PATIENCE = 10.0
"""The seconds after which a bot that has not answered is reported."""
_PACE_AFTER_REMOVAL = 1.6

_progress = threading.Condition(LOCK)
_log = logging.getLogger("isolate_widget")


def table_of(game: Game) -> Table:
    return companion(game, Table)


class Table:
    """Call its methods with the lock held."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._boards: list[Callable[[], None]] = []
        self._jobs: list[Job[Any]] = []
        self._gave_up = False
        self.players: dict[int, Player] = {}
        self.pace = DEFAULT_PACE
        self.paused = False
        self.trouble: str | None = None
        watch(game, self._restart)

    @property
    def to_move(self) -> Player | None:
        """The computer whose turn it is at the cursor."""
        return None if self._game.outcome else self.players.get(self._game.position.turn)

    @property
    def is_looking_back(self) -> bool:
        tree = tree_of(self._game)
        return tree.cursor.onward is not None and not tree.is_playing_on

    @property
    def is_thinking(self) -> bool:
        held = self.paused or self._gave_up or self.is_looking_back
        return bool(self._boards) and self.to_move is not None and not held

    @property
    def is_compiling(self) -> bool:
        has_level = any(isinstance(player, str) for player in self.players.values())
        return has_level and not backends.build_for(self._game.start.size).done.is_set()

    def join(self, redraw: Callable[[], None]) -> None:
        self._boards.append(redraw)
        if len(self._boards) == 1:
            self._restart()

    def leave(self, redraw: Callable[[], None]) -> None:
        self._boards.remove(redraw)
        if not self._boards:
            self._restart()

    def seat(self, players: dict[int, Player]) -> None:
        self.players = players
        self.pause(False)

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self._restart()
        self._redraw()

    def play_on(self) -> None:
        """Let the computers move from the cursor, wherever it is."""
        tree_of(self._game).is_playing_on = True
        self.pause(False)

    def wait(self, timeout: float | None) -> bool:
        deadline = time.monotonic() + (1e9 if timeout is None else timeout)
        while self.is_thinking and (left := deadline - time.monotonic()) > 0:
            if backends.has_threads():
                _progress.wait(min(left, 0.1))
            else:
                self._jobs[0].finish()
        return not self.is_thinking and not self._gave_up

    def _restart(self) -> None:
        for job in self._jobs:
            job.cancel()
        self._jobs, self.trouble, self._gave_up = [], None, False
        if self.is_thinking and (player := self.to_move) is not None:
            self._think(player)
        if self._boards and self.is_compiling:
            size = self._game.start.size
            ready = Job(
                lambda cancelled: backend_when_ready(size, cancelled), self._redraw, self._fail
            )
            self._jobs.append(ready)
        _progress.notify_all()

    def _think(self, player: Player) -> None:
        situation, last = Situation.of(self._game), tree_of(self._game).cursor.effect
        pace = self.pace * (_PACE_AFTER_REMOVAL if last and last.isolated else 1)
        who = f"The computer in seat {situation.position.turn} ({label_of(player)})"

        def play(answer: object) -> None:
            try:
                move = situation.position.preview(as_move(answer)).move
            except IsolateError as error:
                self._give_up(f"{who} made no legal move: {error}")
                return
            try:
                self._game.play(move)
            except Exception as error:
                self._fail(error)

        def fail(error: BaseException) -> None:
            _log.debug("%s failed", who, exc_info=error)
            self._give_up(f"{who} raised {type(error).__name__}: {error}")

        def complain(_: None) -> None:
            self.trouble = f"{who} has not answered for {PATIENCE:g} seconds. Wait, or replace it."
            self._redraw()

        self._jobs = [Job(lambda stop: ask(player, situation, stop), play, fail, not_before=pace)]
        if callable(player) and backends.has_threads():
            self._jobs.append(Job(lambda _: None, complain, self._fail, after=PATIENCE + pace))

    def _give_up(self, trouble: str) -> None:
        for job in self._jobs:
            job.cancel()
        self._gave_up, self.trouble = True, trouble
        self._redraw()
        _progress.notify_all()

    def _fail(self, error: BaseException) -> None:
        self.trouble = f"Python raised {type(error).__name__}: {error}"
        self._redraw()

    def _redraw(self, _: object = None) -> None:
        for redraw in self._boards:
            redraw()

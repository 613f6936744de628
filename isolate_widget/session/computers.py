"""Moving for a game's computer seats. A game has one set, however many boards show it."""

from __future__ import annotations

import math
import os
import threading
from typing import Protocol
from weakref import WeakValueDictionary

from ..base import scheduler
from ..base.console import silently
from ..base.errors import IsolateError
from ..base.locks import Lock, defer, locked
from ..base.scheduler import has_threads
from ..engine.analysis import best_lines
from ..engine.jit.builds import backend_for, build_for
from ..engine.levels import LEVELS, RANDOM, Player
from ..engine.player import UNCOMPILED_SECONDS, choose_with, random_move
from ..engine.search.running import Limits
from ..game.game import Game, snapshot_of, subscribe, update
from ..game.snapshot import Snapshot
from ..rules.history import History
from ..rules.move import Move, as_move
from .protocol import ComputerState, Notice
from .views.game import error_notice

PATIENCE = 10.0
"""The seconds after which a bot that has not answered is reported."""
_PACE_AFTER_REMOVAL = 1.6
_DECISIVE_HAND = 4
_WINNING_LEAD = 0.15
"""How far above an even share a seat's prospects are when it is winning."""


class Watcher(Protocol):
    def changed(self) -> None: ...
    def report(self, error: BaseException) -> None: ...


_by_game: WeakValueDictionary[int, ComputerSeats] = WeakValueDictionary()
_making = Lock()


def seats_of(game: Game) -> ComputerSeats:
    key = id(game)
    return _making.run(lambda: _by_game.get(key) or _by_game.setdefault(key, ComputerSeats(game)))


class ComputerSeats:
    def __init__(self, game: Game) -> None:
        self.lock = Lock()
        self._game = game
        self.jobs = scheduler.Jobs(self.lock, self._report)
        self.watchers: dict[Watcher, bool] = {}
        """The boards, and whether the game is being played on each."""
        self.pace = 0.6
        self._is_paused = False
        self._asked: object = None
        """The turn that a computer was last asked about."""
        self._trouble: tuple[object, Notice] | None = None
        self._failed: object = None
        self._movers: set[threading.Thread] = set()
        """The threads that have made a move and are still telling of it."""
        # Last, so that every observer of a move has run before the answer to it is played.
        subscribe(game, self._follow, last=True)

    def join(self, watcher: Watcher, is_playing: bool) -> None:
        self.watchers[watcher] = is_playing
        defer(self._follow)

    def leave(self, watcher: Watcher) -> None:
        """Stop moving for a board. It never waits for the lock."""
        if self.watchers.pop(watcher, None) and not any(self.watchers.copy().values()):
            self.jobs.cancel()
            self._asked = None

    def set_pace(self, pace: float) -> None:
        self.pace = pace
        self._tell()

    @locked
    def pause(self, paused: bool) -> None:
        """Stop the computers, or let them go on, which also gives a bot that failed another try."""
        self._is_paused = paused
        self._failed = None
        self._tell()
        defer(self._follow)

    def state(self, game: Snapshot) -> ComputerState:
        if game.history.outcome or game.history.position.turn not in game.computers:
            return None
        if game.is_looking_back:
            return "back"
        if self._is_paused:
            return "paused"
        return "failed" if self._failed == _turn(game) else "thinking"

    def trouble(self, game: Snapshot) -> Notice | None:
        turn, notice = self._trouble or (None, None)
        return notice if turn == _turn(game) else None

    def wait(self, timeout: float | None) -> bool:
        clock = scheduler.shared().clock
        deadline = clock() + (math.inf if timeout is None else timeout)
        while self._is_busy():
            if clock() >= deadline:
                return False
            scheduler.shared().idle()
        return self.state(snapshot_of(self._game)) != "failed"

    @locked
    def _is_busy(self) -> bool:
        if any(thread.is_alive() for thread in self._movers - {threading.current_thread()}):
            return True
        self._follow()
        return self._asked is not None

    @locked
    def _follow(self) -> None:
        game = snapshot_of(self._game)
        is_due = any(self.watchers.copy().values()) and self.state(game) == "thinking"
        if self._failed != _turn(game):
            self._failed = None
        turn = _turn(game) if is_due else None
        if turn != self._asked:
            self.jobs.cancel()
            self._asked = turn
            if turn:
                self._think(game)

    def _think(self, game: Snapshot) -> None:
        history = game.history
        turn = _turn(game)
        seat = game.history.position.turn
        label, player = game.computers[seat]
        pace = self.pace * (
            _PACE_AFTER_REMOVAL if history.effect and history.effect.isolated else 1
        )
        who = f"The computer in seat {seat} ({label})"

        def work(cancelled: threading.Event) -> Move | Notice:
            try:
                answer = _ask(player, history, cancelled)
            except BaseException as error:
                return error_notice(who, error)
            try:
                return history.position.preview(as_move(answer)).move
            except IsolateError as error:
                return _error(f"{who} made no legal move: {error}")

        def done(answer: Move | Notice) -> None:
            if isinstance(answer, Move):
                thread = threading.current_thread()
                self._movers.add(thread)
                update(self._game, lambda now: _played(now, answer) if _turn(now) == turn else now)
                defer(lambda: self._movers.discard(thread))
            else:
                self._failed = turn
                complain(answer)
            defer(self._follow)

        def complain(notice: Notice) -> None:
            self._trouble = turn, notice
            self._tell()

        if self._trouble:
            self._trouble = None
            self._tell()
        self.jobs.start(work, done, not_before=pace)
        if callable(player) and has_threads():
            silence = f"{who} has not answered for {PATIENCE:g} seconds. Wait, or replace it."
            self.jobs.later(PATIENCE + pace, lambda: complain(_error(silence)))

    def _tell(self) -> None:
        defer(*(watcher.changed for watcher in self.watchers.copy()))

    def _report(self, error: BaseException) -> None:
        for watcher in self.watchers.copy():
            watcher.report(error)


def _turn(game: Snapshot) -> object:
    """Identify the turn that an answer is for. A forked child has no workers, so it asks again."""
    is_back = game.is_looking_back
    return game.node.serial, game.computers.get(game.history.position.turn), is_back, os.getpid()


def _error(text: str) -> Notice:
    return {"kind": "error", "text": text, "traceback": ""}


def _played(game: Snapshot, move: Move) -> Snapshot:
    """Play a computer's move, which never promotes a variation that a script made."""
    is_side_line = game.use == "playing" and not game.is_on_main_line
    return game.played(move) if is_side_line else game.played_on_a_board(move)


def _ask(player: Player, history: History, cancelled: threading.Event) -> object:
    """Ask a player for its move. A level waits for the compiled engine only if it needs it."""
    position = history.position
    if not isinstance(player, str):
        return player(position)
    if player == RANDOM:
        return random_move(history, None)
    level = LEVELS[player]
    backend = build_for(position.size).backend
    if level.is_top and len(position.hand) <= _DECISIVE_HAND:
        backend = backend_for(position.size, cancelled)
    limits = Limits(None if backend.is_compiled else UNCOMPILED_SECONDS, cancelled=cancelled)
    return choose_with(backend, history, level, limits, None)


def winning_computer(game: Snapshot) -> int | None:
    """Find the seat of a computer that is clearly ahead, and so would not agree to a draw."""
    if not game.computers or game.history.outcome:
        return None
    with silently():
        shares = best_lines(game.history, Limits(0.5, 1_000_000), 1)[0].shares
    ahead = (seat for seat in game.computers if shares[seat - 1] > 1 / len(shares) + _WINNING_LEAD)
    return next(ahead, None)

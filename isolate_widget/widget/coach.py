"""What the engine has to say about the position on a board: hints, analysis and dead draws."""

import threading
from collections.abc import Callable
from typing import Any

from ..engine.analysis import Line, best_lines
from ..engine.backends import build_for
from ..engine.deadlock import Shape, dead_shapes
from ..engine.running import Limits
from ..engine.workspace import Situation
from ..game.game import Game
from .jobs import Job, backend_when_ready
from .view import Json

_HINT_SECONDS = (0.5,)
_ANALYSIS_SECONDS = (0.1, 0.4, 1.5)
"""Each pass replaces the last on the board."""
_LINES = 3
_SETTLE_SECONDS = 0.05
"""Waiting this long keeps the work out of the way of the answer to a click."""


class Coach:
    def __init__(
        self, game: Game, redraw: Callable[[], None], report: Callable[[BaseException], None]
    ) -> None:
        self._game, self._redraw, self._report = game, redraw, report
        self._jobs: list[Job[Any]] = []
        self._dead: frozenset[Shape] = frozenset()
        self._lines: list[Line] = []
        self._progress = 0.0
        self._hinting = False
        self.analysing = False

    @property
    def is_dead(self) -> bool:
        """Whether no tile can ever be isolated again."""
        position = self._game.position
        return (
            not self._game.outcome and not position.hand and frozenset(position.tiles) in self._dead
        )

    def stop(self) -> None:
        for job in self._jobs:
            job.cancel()
        self._jobs, self._lines, self._progress, self._hinting = [], [], 0.0, False

    def follow(self) -> None:
        """Start afresh on the position at the cursor."""
        self.stop()
        position = self._game.position
        if self._game.outcome or position.problems():
            return
        if self.analysing:
            self._search(_ANALYSIS_SECONDS, 0, _LINES)
        if not position.hand and not self.is_dead:
            self._start(lambda _: dead_shapes(position), self._found_dead)

    def analyse(self, on: bool) -> None:
        self.analysing = on
        self.follow()
        self._redraw()

    def hint(self) -> None:
        if not (self._hinting or self.analysing or self._game.outcome):
            self._hinting = True
            self._search(_HINT_SECONDS, 0, 1)

    def _start(self, work: Callable[[threading.Event], Any], done: Callable[[Any], None]) -> None:
        self._jobs.append(Job(work, done, self._report, after=_SETTLE_SECONDS))

    def _found_dead(self, shapes: frozenset[Shape]) -> None:
        if shapes:
            self._dead = shapes
            self._redraw()

    def _search(self, passes: tuple[float, ...], index: int, count: int) -> None:
        situation = Situation.of(self._game)

        def work(cancelled: threading.Event) -> list[Line]:
            backend = backend_when_ready(situation.position.size, cancelled)
            return best_lines(backend, situation, Limits(passes[index], cancelled=cancelled), count)

        def done(lines: list[Line]) -> None:
            self._lines, self._progress = lines, (index + 1) / len(passes)
            if index + 1 < len(passes):
                self._search(passes, index + 1, count)
            self._redraw()

        self._start(work, done)

    @property
    def is_compiling(self) -> bool:
        wanted = self.analysing or self._hinting
        return wanted and not build_for(self._game.start.size).done.is_set()

    def view(self) -> Json | None:
        if not (self.analysing or self._hinting):
            return None
        return {
            "mode": "analysis" if self.analysing else "hint",
            "progress": 1 if self._game.outcome else self._progress,
            "lines": [line_view(line) for line in self._lines],
        }


def line_view(line: Line) -> Json:
    return {
        "moves": list(map(str, line.moves)),
        "verdict": line.verdict,
        "proved": line.proved,
        "shares": [round(share, 3) for share in line.shares],
    }

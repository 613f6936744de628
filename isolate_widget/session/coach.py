"""What the engine has to say about the position on a board: hints, analysis and dead draws."""

import threading
from collections.abc import Callable

from ..base.scheduler import Jobs
from ..drawing.captions import Names
from ..engine.analysis import Line, best_lines, is_proved_draw
from ..engine.jit.builds import backend_for
from ..engine.search.running import Limits
from ..rules.history import History
from ..rules.lookahead import Outline
from ..rules.position import Position, dead_shapes
from .protocol import EffectView, View
from .views.game import effect_view
from .views.verdicts import line_view, outlook_view

_HINT_SECONDS = (0.5,)
_ANALYSIS_SECONDS = (0.1, 0.4, 1.5)
"""The time for each pass of analysis. Its lines replace the last pass's on the board."""
_LINES = 3
_MOVES_PREVIEWED = 12
_SETTLE_SECONDS = 0.05
"""Waiting this long keeps the work out of the way of the answer to a click."""


class Coach:
    """Searches a board's position in the background, and adds what it finds to the view."""

    def __init__(self, jobs: Jobs, changed: Callable[[], None], is_analysing: bool) -> None:
        self._jobs = jobs
        self._changed = changed
        self.is_analysing = is_analysing
        self._history: History | None = None
        self._dead: frozenset[Outline] = frozenset()
        self._lines: list[Line] = []
        self._effects: list[list[EffectView]] = []
        self._is_drawn = False
        """Whether the position that the lines are for is a proved draw."""
        self._progress = 0.0
        self._is_hinting = False

    @property
    def is_wanted(self) -> bool:
        return self.is_analysing or self._is_hinting

    def is_dead(self, history: History) -> bool:
        """Say whether it has been found that no tile can ever be isolated again."""
        position = history.position
        return not (history.outcome or position.hand) and frozenset(position.tiles) in self._dead

    def follow(self, history: History) -> None:
        """Drop the old findings and start searching, if the board shows another moment now."""
        if history is self._history:
            return
        self._jobs.cancel()
        self._history = history
        self._lines = []
        self._effects = []
        self._progress = 0.0
        self._is_hinting = False
        if history.outcome or history.position.problems():
            return
        if self.is_analysing:
            self._search(history, _ANALYSIS_SECONDS, 0, _LINES)
        if not history.position.hand and not self.is_dead(history):
            self._jobs.start(
                lambda _: dead_shapes(history.position), self._found_dead, after=_SETTLE_SECONDS
            )

    def analyse(self, on: bool) -> None:
        """Switch analysis on or off, from the next call of `follow`."""
        self.is_analysing = on
        self._history = None

    def hint(self) -> None:
        """Start the search for a hint, unless a hint or an analysis is already shown."""
        if self._history and not (self.is_wanted or self._history.outcome):
            self._is_hinting = True
            self._search(self._history, _HINT_SECONDS, 0, 1)

    def _found_dead(self, shapes: frozenset[Outline]) -> None:
        if shapes:
            self._dead = shapes
            self._changed()

    def _search(self, history: History, passes: tuple[float, ...], index: int, count: int) -> None:
        """Start one pass of the search for `count` lines. When it is done, it starts the next."""

        def work(cancelled: threading.Event) -> tuple[list[Line], bool]:
            # The first pass comes at once. The others are worth the wait for the compiler.
            if index:
                backend_for(history.position.size, cancelled)
            limits = Limits(passes[index], cancelled=cancelled)
            lines = best_lines(history, limits, count)
            return lines, bool(lines) and is_proved_draw(history, lines[0], limits)

        def done(found: tuple[list[Line], bool]) -> None:
            self._lines, self._is_drawn = found
            self._effects = [_effects_of(history.position, line) for line in self._lines]
            self._progress = (index + 1) / len(passes)
            if index + 1 < len(passes):
                self._search(history, passes, index + 1, count)
            self._changed()

        self._jobs.start(work, done, after=_SETTLE_SECONDS)

    def add_to(self, view: View, history: History, names: Names) -> None:
        if self.is_dead(history):
            view["dead"] = True
            view["commentary"] += " No tile can ever be isolated again."
        if self.is_wanted:
            lines = self._lines
            mover = history.position.turn
            view["coach"] = {
                "mode": "analysis" if self.is_analysing else "hint",
                "progress": 1 if history.outcome else self._progress,
                "outlook": outlook_view(lines[0], mover, self._is_drawn, names) if lines else None,
                "lines": [line_view(line, names) for line in lines],
                "effects": self._effects,
            }


def _effects_of(position: Position, line: Line) -> list[EffectView]:
    effects = []
    for move in line.moves[:_MOVES_PREVIEWED]:
        effects.append(effect_view(position.preview(move)))
        position = position.play(move)
    return effects

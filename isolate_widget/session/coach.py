"""What a board says of its position: hints, analysis, warnings of threats and dead draws."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from ..base.scheduler import Jobs
from ..coach.hints import Stage, stages, warning
from ..coach.words import Voice
from ..drawing.captions import Names
from ..engine.analysis import Line, best_lines, is_proved_draw
from ..engine.jit.builds import backend_for
from ..engine.search.running import Limits
from ..rules.history import History
from ..rules.lookahead import Outline
from ..rules.position import Position, dead_shapes
from .protocol import AdviceView, EffectView, View
from .views.game import effect_view
from .views.verdicts import line_view, outlook_view

T = TypeVar("T")

_SECONDS = (0.1, 0.9)
"""The time for each pass of the search. Its lines replace the last pass's on the board."""
_LINES = 3
_MOVES_PREVIEWED = 12
_SETTLE_SECONDS = 0.05
"""Waiting this long keeps the work out of the way of the answer to a click."""


class Findings:
    """What has been found out about one moment. Hint and Analyse share it, and so agree."""

    def __init__(self, history: History, voice: Voice) -> None:
        self.history = history
        self.voice = voice
        self.is_searching = False
        self.passes = 0
        self.lines: list[Line] = []
        self.effects: list[list[EffectView]] = []
        self.is_drawn = False
        self.hints_asked = 0
        self.stages: list[Stage] = []
        self.is_watched = False
        self.threat: Stage | None = None


class Coach:
    """Searches a board's position in the background, and adds what it finds to the view."""

    def __init__(self, jobs: Jobs, changed: Callable[[], None], is_analysing: bool) -> None:
        self._jobs = jobs
        self._changed = changed
        self.is_analysing = is_analysing
        self._found: Findings | None = None
        self._dead: frozenset[Outline] = frozenset()

    @property
    def is_wanted(self) -> bool:
        return self.is_analysing or bool(self._found and self._found.hints_asked)

    def is_dead(self, history: History) -> bool:
        """Say whether it has been found that no tile can ever be isolated again."""
        position = history.position
        return not (history.outcome or position.hand) and frozenset(position.tiles) in self._dead

    def follow(self, history: History, voice: Voice, *, warns: bool = False) -> None:
        """Start any work that is wanted, and drop the findings about another moment."""
        found = self._found
        can_go_on = not (history.outcome or history.position.problems())
        if not found or found.history is not history:
            self._jobs.cancel()
            found = self._found = Findings(history, voice)
            if can_go_on and not history.position.hand and not self.is_dead(history):
                self._start(lambda _: dead_shapes(history.position), self._found_dead)
        if can_go_on and self.is_wanted and not found.is_searching:
            found.is_searching = True
            self._search(found)
        if can_go_on and warns and not found.is_watched:
            found.is_watched = True
            done = partial(setattr, found, "threat")
            self._start(lambda _: warning(history, voice, only_if_easy=True), done)

    def hint(self) -> None:
        """Ask for a hint, or for the next stage of the one that is shown."""
        found = self._found
        if not found or found.history.outcome or self.is_analysing:
            return
        if found.stages or not found.hints_asked:
            found.hints_asked += 1
        if found.passes == len(_SECONDS):
            self._word_the_hint(found)

    def _start(self, work: Callable[[threading.Event], T], done: Callable[[T], object]) -> None:
        def finish(result: T) -> None:
            done(result)
            if result:
                self._changed()

        self._jobs.start(work, finish, after=_SETTLE_SECONDS)

    def _found_dead(self, shapes: frozenset[Outline]) -> None:
        self._dead = shapes or self._dead

    def _search(self, found: Findings) -> None:
        """Start the next pass of the search. When that is done, it starts the one after."""
        history = found.history
        # The first pass and a hint come at once. An analysis is worth the wait for the compiler.
        waits = found.passes > 0 and self.is_analysing
        seconds = _SECONDS[found.passes]

        def work(cancelled: threading.Event) -> tuple[list[Line], bool]:
            if waits:
                backend_for(history.position.size, cancelled)
            limits = Limits(seconds, cancelled=cancelled)
            lines = best_lines(history, limits, _LINES)
            return lines, bool(lines) and is_proved_draw(history, lines[0], limits)

        def done(result: tuple[list[Line], bool]) -> None:
            found.lines, found.is_drawn = result
            found.effects = [_effects_of(history.position, line) for line in found.lines]
            found.passes += 1
            if found.passes < len(_SECONDS):
                self._search(found)
            elif found.hints_asked:
                self._word_the_hint(found)

        self._start(work, done)

    def _word_the_hint(self, found: Findings) -> None:
        if found.lines and not found.stages:
            move = found.lines[0].move
            done = partial(setattr, found, "stages")
            self._start(lambda _: stages(found.history, move, found.voice), done)

    def add_to(self, view: View, history: History, names: Names) -> None:
        found = self._found
        if self.is_dead(history):
            view["dead"] = True
            view["commentary"] += " No tile can ever be isolated again."
        if not found or found.history is not history:
            return
        if found.threat and view.get("warns"):
            view["threat"] = _advice_view(found.threat)
        if not self.is_wanted:
            return
        given = [] if self.is_analysing else found.stages[: found.hints_asked]
        is_revealed = self.is_analysing or bool(given and given[-1].move)
        lines = found.lines[: _LINES if self.is_analysing else 1] if is_revealed else []
        mover = history.position.turn
        view["coach"] = {
            "mode": "analysis" if self.is_analysing else "hint",
            "progress": 1 if history.outcome else found.passes / len(_SECONDS),
            "hint": _advice_view(given[-1]) if given else None,
            "outlook": outlook_view(lines[0], mover, found.is_drawn, names) if lines else None,
            "lines": [line_view(line, names) for line in lines],
            "effects": found.effects[: len(lines)],
        }


def _advice_view(stage: Stage) -> AdviceView:
    return {"text": stage.text, "cells": stage.cells}


def _effects_of(position: Position, line: Line) -> list[EffectView]:
    effects = []
    for move in line.moves[:_MOVES_PREVIEWED]:
        effects.append(effect_view(position.preview(move)))
        position = position.play(move)
    return effects

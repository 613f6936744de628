"""Going over a game with the engine. Lines that are tried here never enter the game."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...base.errors import IsolateError
from ...drawing import captions
from ...engine.reviewing import NODES_PER_MOVE, Judgement, decisive_move, judge_each
from ...engine.search.running import Limits
from ...game.game import update
from ...game.snapshot import Snapshot
from ...rules.move import Move
from ..coach import Coach
from ..guests.actors import Guest
from ..protocol import View
from ..saving.board import GameSaver
from ..views.verdicts import fault_view, given_up
from .hosting import HostingMode
from .mode import Policy

if TYPE_CHECKING:
    from ..session import Session

_PROGRESS_STEPS = 25


class ReviewMode(HostingMode):
    where = "during a review"

    def __init__(self, session: Session, saver: GameSaver, is_analysing: bool) -> None:
        super().__init__(session, saver)
        self.coach = Coach(self.new_jobs(), session.changed, is_analysing)
        self._end = self.kept.end
        self._opened_at = self.kept
        self._decisive: int | None = None
        self._judgements: list[Judgement] = []
        self._progress = 0.0
        self._trial: tuple[Snapshot, Snapshot] | None = None
        """The game as it was left, and the copy of it in which another line is being tried."""
        self._instead_of: int | None = None

    @property
    def shown(self) -> Snapshot:
        kept = self.kept
        left, copy = self._trial or (None, kept)
        return copy if left is kept else kept

    def begin(self) -> None:
        super().begin()
        self.need_the_engine(self.kept.start.size)
        limits = Limits(nodes=NODES_PER_MOVE, cancelled=self.jobs.cancelled)
        self._judge(judge_each(self._opened_at.line(), limits), [])

    def follow(self) -> None:
        super().follow()
        if self.kept.end.serial == self._end.serial:
            self.coach.follow(self.shown.history)
        else:  # Python or another board has changed the line under review.
            self.on_review(False)

    def _judge(self, rest: Iterator[Judgement], found: list[Judgement]) -> None:
        """Judge the next move, in a job of its own so that with no threads clicks get through."""

        def done(judgement: Judgement | None) -> None:
            if judgement is None:
                self._judged(found)
                return
            found.append(judgement)
            progress = len(found) / self._end.history.number
            if self._progress + 1 / _PROGRESS_STEPS <= progress < 1:
                self._progress = progress
                self.session.changed()
            self._judge(rest, found)

        self.jobs.start(lambda _: next(rest, None), done)

    def _judged(self, judgements: list[Judgement]) -> None:
        self._progress = 1
        self._judgements = judgements
        if not self._given_up():
            self._decisive = decisive_move(self._judgements, self._end.history.outcome)
        if self._decisive and self.shown.node.serial == self._opened_at.node.serial:
            self.on_revisit(self._decisive)
        self.session.changed()

    def _given_up(self) -> str | None:
        found = self._judgements
        outcome = self._end.history.outcome
        return given_up(found[-1], outcome, self.spoken_names) if found else None

    def _look_at(self, place: Snapshot) -> None:
        """Show a place. The game's own cursor moves only along the line under review."""
        if place.end.serial == self._end.serial:
            self._trial = None
            self._instead_of = None
            update(self.game, lambda now: now.stepped(len(place.path()) - len(now.path())))
        else:
            self._trial = self.kept, place

    @Policy(about="node", is_on_the_grid=True)
    def on_move(self, text: str) -> None:
        self._instead_of = None
        self._look_at(self.shown.played(Move.parse(text)))

    @Policy(about="game")
    def on_step(self, number: int) -> None:
        self._look_at(self.shown.stepped(number))

    @Policy(about="game")
    def on_goto(self, number: int) -> None:
        self._look_at(self.shown.at(number))

    set_cursor = on_goto

    @Policy(about="game")
    def on_visit(self, number: int) -> None:
        for steps, node in enumerate(self.kept.line(), 1 - len(self.kept.path())):
            if node.serial == number:
                self._look_at(self.kept.stepped(steps))
                return
        self._look_at(self.shown.visiting(number))

    @Policy()
    def on_revisit(self, number: int) -> None:
        """Return to the game under review, after this many of its moves."""
        self._look_at(self.kept.at(number))

    @Policy()
    def on_better(self, number: int) -> None:
        """Stand at the start of the line that was better than the move of this number."""
        judgement = next((j for j in self._judgements if j.number == number), None)
        if not judgement or not judgement.better:
            raise IsolateError(f"Move {number} has no better line.")
        line = self.kept.at(number - 1)
        for move in judgement.better.moves:
            line = line if line.history.outcome else line.played(move)
        self._look_at(line.at(number - 1))
        self._instead_of = number

    @Policy(about="node")
    def on_explain(self, text: str) -> None:
        self.explain(text)

    @Policy(about="node")
    def on_hint(self) -> None:
        self.coach.hint()

    @Policy()
    def on_analyse(self, on: bool) -> None:
        self.coach.analyse(on)

    @Policy(about="game")
    def on_review(self, on: bool) -> None:
        """Close the review. A cursor that only the review has moved goes back to where it was."""
        if on:
            return
        is_same_line = self.kept.end.serial == self._end.serial
        if is_same_line and self.kept.history.number == self._decisive:
            self.on_visit(self._opened_at.node.serial)
        self.play(self.game, is_analysing=self.coach.is_analysing)

    def _premise(self) -> str:
        number = self._instead_of
        better = self._judgements[number - 1].better if number else None
        if not better:
            return "This was not played."
        return f"What if move {number} had been {better.move}?"

    def _sequel(self, game: Snapshot) -> str:
        """Say what has happened in an imagined line, once that has left the game."""
        was_played = any(node.serial == game.node.serial for node in self.kept.line())
        return "" if was_played else captions.imagined(game.history, game.names)

    def guest_view(self, game: Snapshot, guest: Guest) -> View:
        view = super().guest_view(game, guest)
        if sequel := self._sequel(game):
            _mark_imagined(view, sequel)
        return view

    def view(self) -> View:
        shown = self.shown
        view = self.game_view(shown, can_move=True)
        is_on_course = shown.end.serial == self._end.serial
        ahead = None if is_on_course else next(shown.ahead(), None)
        self.coach.add_to(view, shown.history, self.spoken_names)
        if is_on_course and not shown.history.outcome:
            number = shown.history.number
            view["headline"] = f"Review: after move {number}" if number else "Review: the start"
        if not is_on_course:
            _mark_imagined(view, f"{self._premise()} {self._sequel(shown)}".strip())
        line = self.kept.line()
        view["mode"] = "review"
        view["review"] = {
            "progress": self._progress,
            "onCourse": is_on_course,
            "insteadOf": None if is_on_course else self._instead_of,
            "decisive": self._decisive,
            "givenUp": self._given_up(),
            "next": str(ahead.history.effect.move) if ahead and ahead.history.effect else None,
            "shares": [[round(share, 2) for share in j.shares] for j in self._judgements],
            "proved": [j.number for j in self._judgements if j.winner or j.drawn],
            "faults": [
                fault_view(j, j.better, line[j.number].serial, self.spoken_names)
                for j in self._judgements
                if j.better
            ],
        }
        return view


def _mark_imagined(view: View, commentary: str) -> None:
    view["headline"] = "Imagined line"
    view["winner"] = None
    view["commentary"] = commentary

"""Going over a game with the engine. Lines that are tried here never enter the game."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...base.errors import IsolateError
from ...coach.reviews import Review, played_on, review_in_steps
from ...coach.story import Story
from ...drawing import captions
from ...engine.reviewing import NODES_PER_MOVE, decisive_move
from ...engine.search.running import Limits
from ...game.game import update
from ...game.snapshot import Snapshot
from ...rules.move import Move
from ..coach import Coach
from ..guests.actors import Guest
from ..guests.participants import peoples_seats
from ..protocol import View
from ..saving.board import GameSaver
from ..views.verdicts import fault_view, given_up
from .hosting import HostingMode
from .mode import Policy

if TYPE_CHECKING:
    from ..session import Session

_PROGRESS_STEPS = 25


class ReviewMode(HostingMode):
    """The faults and the lines of a review. `StoryMode` adds its story."""

    where = "during a review"

    def __init__(self, session: Session, saver: GameSaver, is_analysing: bool) -> None:
        super().__init__(session, saver)
        self.coach = Coach(self.new_jobs(), session.changed, is_analysing)
        self._end = self.kept.end
        self._opened_at = self.kept
        self._review = Review()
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
        people = {self.you} if self.you else peoples_seats(self.kept) or set(self.kept.names)
        self._go_on(review_in_steps(self._opened_at.line(), people, self.voice(self.you), limits))

    def follow(self) -> None:
        super().follow()
        if self.kept.end.serial == self._end.serial:
            history = self.shown.history
            self.coach.follow(history, self.voice(history.position.turn))
        else:  # Python or another board has changed the line under review.
            self.on_review(False)

    def _go_on(self, steps: Iterator[Review]) -> None:
        """Review the next move, in a job of its own so that with no threads clicks get through."""

        def done(review: Review) -> None:
            if review.story or review.progress >= self._review.progress + 1 / _PROGRESS_STEPS:
                self._review = review
                self.session.changed()
            if not review.story:
                self._go_on(steps)
            elif self.shown.node.serial == self._opened_at.node.serial:
                self._open_on(review.story)
                self.session.changed()

        self.jobs.start(lambda _: next(steps), done)

    def _open_on(self, story: Story) -> None:
        """Go to where the game turned, now that the review is complete."""
        if self._decisive:
            self.on_revisit(self._decisive)

    @property
    def _decisive(self) -> int | None:
        judgements = list(self._review.judgements)
        return None if self._given_up() else decisive_move(judgements, self._end.history.outcome)

    def _given_up(self) -> str | None:
        found = self._review.judgements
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

    def _try(self, move: Move) -> None:
        self._instead_of = None
        self._look_at(self.shown.played(move))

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
        judgement = next((j for j in self._review.judgements if j.number == number), None)
        if not judgement or not judgement.better:
            raise IsolateError(f"Move {number} has no better line.")
        line = played_on(self.kept.at(number - 1), judgement.better.moves)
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
        self.coach.is_analysing = on

    @Policy(about="game")
    def on_review(self, on: bool) -> None:
        """Close the review. The cursor goes back to where it was."""
        if on:
            return
        if self.kept.end.serial == self._end.serial:
            self.on_visit(self._opened_at.node.serial)
        self.play(self.game, is_analysing=self.coach.is_analysing)

    def _premise(self) -> str:
        number = self._instead_of
        better = self._review.judgements[number - 1].better if number else None
        if not better:
            return "This was not played."
        return f"What if move {number} had been {better.move}?"

    def _sequel(self, game: Snapshot, names: captions.Names) -> str:
        """Say what has happened in an imagined line, once that has left the game."""
        was_played = any(node.serial == game.node.serial for node in self.kept.line())
        return "" if was_played else captions.imagined(game.history, names)

    def guest_view(self, game: Snapshot, guest: Guest) -> View:
        view = super().guest_view(game, guest)
        if sequel := self._sequel(game, game.names):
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
            sequel = self._sequel(shown, self.spoken_names)
            _mark_imagined(view, f"{self._premise()} {sequel}".strip())
        line = self.kept.line()
        view["mode"] = "review"
        view["review"] = {
            "progress": self._review.progress,
            "onCourse": is_on_course,
            "insteadOf": None if is_on_course else self._instead_of,
            "decisive": self._decisive,
            "givenUp": self._given_up(),
            "next": str(ahead.history.effect.move) if ahead and ahead.history.effect else None,
            "shares": [[round(share, 2) for share in j.shares] for j in self._review.judgements],
            "proved": [j.number for j in self._review.judgements if j.winner or j.drawn],
            "faults": [
                fault_view(j, j.better, self._review, line[j.number].serial, self.spoken_names)
                for j in self._review.judgements
                if j.better
            ],
            "story": None,
        }
        return view


def _mark_imagined(view: View, commentary: str) -> None:
    view["headline"] = "Imagined line"
    view["winner"] = None
    view["commentary"] = commentary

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
from ..saving.keeper import Keeper
from ..views.verdicts import fault_view, given_up
from .hosting import HostingMode

if TYPE_CHECKING:
    from ..session import Session

_PROGRESS_STEPS = 25
_IMAGINED = "Imagined line"


class ReviewMode(HostingMode):
    where = "during a review"
    open_to_guests = frozenset({"name", "rematch", "accept", "decline"})

    def __init__(self, session: Session, keeper: Keeper, is_analysing: bool) -> None:
        super().__init__(session, keeper)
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
        kept, trial = self.kept, self._trial
        return trial[1] if trial and trial[0] is kept else kept

    def begin(self) -> None:
        super().begin()
        self.need_the_engine()
        limits = Limits(nodes=NODES_PER_MOVE, cancelled=self.jobs.cancelled)
        self._judge(judge_each(self._opened_at.line(), limits), [])

    def follow(self) -> None:
        super().follow()
        if self.kept.end.serial == self._end.serial:
            self.coach.follow(self.shown.history)
        else:  # Python or another board has changed the line under review.
            self.on_review(False)

    def _judge(self, rest: Iterator[Judgement], found: list[Judgement]) -> None:
        """Each move is a job of its own, so that with no threads clicks are answered between."""

        def done(judgement: Judgement | None) -> None:
            if judgement is None:
                return self._judged(found)
            found.append(judgement)
            if self._progress + 1 / _PROGRESS_STEPS <= len(found) / self._end.history.number < 1:
                self._progress = len(found) / self._end.history.number
                self.session.changed()
            return self._judge(rest, found)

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
        return given_up(found[-1], self._end.history.outcome, self.kept.names) if found else None

    def _look_at(self, place: Snapshot) -> None:
        """On the line under review the game's own cursor moves, and off it only a copy's."""
        if place.end.serial == self._end.serial:
            self._trial = self._instead_of = None
            update(self.game, lambda now: now.stepped(len(place.path()) - len(now.path())))
        else:
            self._trial = self.kept, place

    def on_move(self, text: str) -> None:
        self._instead_of = None
        self._look_at(self.shown.played(Move.parse(text)))

    def on_branch(self, text: str) -> None:
        self._look_at(self.shown.branched(Move.parse(text)))

    def on_undo(self) -> None:
        self._look_at(self.shown.stepped(-1))

    def on_redo(self) -> None:
        self._look_at(self.shown.stepped(1))

    def on_goto(self, number: int) -> None:
        self._look_at(self.shown.at(number))

    def on_visit(self, number: int) -> None:
        for steps, node in enumerate(self.kept.line(), 1 - len(self.kept.path())):
            if node.serial == number:
                return self._look_at(self.kept.stepped(steps))
        return self._look_at(self.shown.visiting(number))

    def on_revisit(self, number: int) -> None:
        """Return to the game under review, after this many of its moves."""
        self._look_at(self.kept.at(number))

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

    def on_explain(self, text: str) -> None:
        self.explain(text)

    def on_hint(self) -> None:
        self.coach.hint()

    def on_analyse(self, on: bool) -> None:
        self.coach.analyse(on)

    def on_review(self, on: bool) -> None:
        """A cursor that only the review has moved goes back to where it was."""
        if not on:
            if (
                self.kept.end.serial == self._end.serial
                and self.kept.history.number == self._decisive
            ):
                self.on_visit(self._opened_at.node.serial)
            self.play(self.game, is_analysing=self.coach.is_analysing)

    def _premise(self) -> str:
        number = self._instead_of
        better = number and self._judgements[number - 1].better
        return (
            f"What if move {number} had been {better.move}?" if better else "This was not played."
        )

    def _sequel(self, game: Snapshot) -> str:
        """There is none until the imagined line has left the game."""
        was_played = any(node.serial == game.node.serial for node in self.kept.line())
        return "" if was_played else captions.imagined(game.history, game.names)

    def guest_view(self, game: Snapshot, guest: Guest) -> View:
        view = super().guest_view(game, guest)
        if sequel := self._sequel(game):
            view["headline"], view["winner"] = _IMAGINED, None
            view["commentary"] = sequel
        return view

    def view(self) -> View:
        view = self.game_view(shown := self.shown, can_move=True)
        is_on_course = shown.end.serial == self._end.serial
        ahead = None if is_on_course else next(shown.ahead(), None)
        self.coach.add_to(view, shown)
        if not is_on_course:
            view["headline"], view["winner"] = _IMAGINED, None
            view["commentary"] = f"{self._premise()} {self._sequel(shown)}".strip()
        view["mode"], line = "review", self.kept.line()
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
                fault_view(j, j.better, line[j.number].serial, shown.names)
                for j in self._judgements
                if j.better
            ],
        }
        return view

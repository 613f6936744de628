"""A review's story at the board: showing its moments, and trying them again."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Literal

from ...base.errors import IsolateError
from ...base.locks import Steps
from ...coach.retry import judge_retry
from ...coach.reviews import played_on, with_review
from ...coach.story import Moment, Story
from ...game.snapshot import Snapshot
from ...rules.move import Move, Moves
from ..protocol import StoryView, View
from ..saving.board import GameSaver
from .mode import Policy
from .review import ReviewMode

if TYPE_CHECKING:
    from ..session import Session

_SECONDS_A_MOVE = 1
_RETRY: dict[bool | None, Literal["trying", "worked", "failed"]] = {
    None: "trying",
    True: "worked",
    False: "failed",
}


class StoryMode(ReviewMode):
    def __init__(self, session: Session, saver: GameSaver, is_analysing: bool) -> None:
        super().__init__(session, saver, is_analysing)
        self._moment: Moment | None = None
        self._retry: tuple[bool | None, str] | None = None
        """In a second try at that moment, whether it has worked or failed, and the words."""
        self._scenes = self.new_jobs()

    def _open_on(self, story: Story) -> None:
        if story.moments:
            self.on_moment(story.moments.index(story.cause) if story.cause else 0)
        else:
            super()._open_on(story)

    def _look_at(self, place: Snapshot) -> None:
        """Show a place, which ends any demonstration or second try."""
        self._scenes.cancel()
        self._retry = None
        super()._look_at(place)

    @Policy(about="node", is_on_the_grid=True)
    def on_move(self, text: str) -> Steps[None]:
        is_retrying = self._retry is not None and self._retry[0] is None
        moment = self._moment
        self._try(Move.parse(text))
        after = self.shown.history
        if is_retrying and moment and after.effect:
            ruling = yield partial(judge_retry, moment, after, self.voice(after.effect.seat))
            self._retry = ruling if self.shown.history is after else None

    @Policy(about="game")
    def on_moment(self, number: int) -> None:
        """Stand where one of the story's moments begins. They count from 0."""
        self._stand_at(number)

    def _stand_at(self, number: int) -> Moment:
        moments = self._review.story.moments if self._review.story else ()
        if not 0 <= number < len(moments):
            raise IsolateError("The review has no such moment.")
        self._moment = moment = moments[number]
        self._look_at(self.kept.stepped(moment.start + 1 - len(self.kept.path())))
        return moment

    @Policy(about="game")
    def on_demonstrate(self, number: int) -> None:
        """Play out a moment's line, a move at a time."""
        self._play_out(self._stand_at(number).line)

    def _play_out(self, line: Moves) -> None:
        def play() -> None:
            self._look_at(played_on(self.shown, line[:1]))
            self._play_out(line[1:])
            self.session.changed()

        if line:
            self._scenes.later(_SECONDS_A_MOVE, play)

    @Policy(about="game")
    def on_try_again(self, number: int) -> None:
        if not self._stand_at(number).can_be_retried:
            raise IsolateError("There is nothing to try again at that moment.")
        self._retry = None, "Find a better move."

    @Policy(about="game")
    def on_keep_review(self) -> None:
        if not self._review.story:
            raise IsolateError("The review is not finished yet.")
        self.by_a_person(partial(with_review, review=self._review))
        self.session.confirm("The review is now in the list, as comments and variations.")

    def view(self) -> View:
        view = super().view()
        review = view["review"]
        review["story"] = self._story_view(view, review["onCourse"])
        return view

    def _story_view(self, view: View, is_on_course: bool) -> StoryView | None:
        """Make the story's view, and point on the board at what its current moment is about."""
        story = self._review.story
        moment = self._moment
        if not story:
            return None
        if moment and is_on_course and len(self.shown.path()) == moment.start + 1:
            view["headline"] = "Try again" if self._retry else f"Before move {moment.start + 1}"
            view["marks"] = [*view["marks"], *moment.cells]
            if moment.kind != "misses" and not self._retry:
                view["arrows"] = [*view["arrows"], str(moment.line[0])]
        return {
            "summary": story.summary,
            "moments": [
                {"number": each.start + 1, "text": each.text, "canRetry": each.can_be_retried}
                for each in story.moments
            ],
            "aside": story.aside,
            "current": story.moments.index(moment) if moment else None,
            "retry": _RETRY[self._retry[0]] if self._retry else None,
            "ruling": self._retry[1] if self._retry else "",
        }

"""The tabs Play, Learn and Puzzles. Each is a session of its own, and so keeps its place."""

from dataclasses import replace
from functools import partial

from ..base.errors import IsolateError
from ..base.files import PathLike
from ..game.game import Game, snapshot_of
from ..teaching.courses import PuzzleCourse, built_in_course
from .modes.lesson import LessonMode
from .modes.play import PlayMode
from .protocol import Tab, View
from .saving.board import GameSaver
from .saving.course import CourseSaver
from .session import Session


class Tabs:
    """Chooses the session that a board's owner sees.

    Python and any guests go on with the board's own session, whichever tab is in front.
    """

    def __init__(self, own: Session) -> None:
        self._own = own
        self._progress: PathLike | None = None
        self._cell = ""
        self._home: Tab = "play"
        if isinstance(own.mode, LessonMode):
            course = own.mode.course
            self._progress = course.progress_file
            self._cell = course.store.key
            self._home = "puzzles" if isinstance(course, PuzzleCourse) else "learn"
        self._sessions = {self._home: own}
        self._chosen = self._home
        own.open_tab = self._open

    @property
    def _are_shown(self) -> bool:
        return "learn" in self._own.presentation.controls

    @property
    def front(self) -> Session:
        return self._sessions[self._chosen] if self._are_shown else self._own

    def view(self) -> View:
        view = self.front.view()
        view["look"]["width"] = self._own.presentation.width
        view["tab"] = self._chosen if self._are_shown else None
        view["isAwaited"] = self.front is not self._own and self._has_a_guest_waiting()
        view["cameFromLesson"] = self._home == "learn"
        return view

    def _has_a_guest_waiting(self) -> bool:
        if not self._own.participants.guests:
            return False
        game = self._own.view()
        people = game.get("participants")
        if not (people and people["seated"]):
            return False
        is_asked = people["request"] is not None and people["request"]["answer"] == "accept"
        return is_asked or (game["phase"] != "over" and game["turn"] in people["own"])

    def close(self) -> None:
        for session in list(self._sessions.values()):
            session.close()

    def _open(self, tab: Tab) -> None:
        """Bring a tab to the front. A lesson gets its tabs when the learner goes on from it."""
        if self._home == "play" and not self._are_shown:
            raise IsolateError("This board has no tabs.")
        if tab not in self._sessions:
            self._sessions[tab] = self._new_session(tab)
        self._chosen = tab
        shown = self._own.presentation
        if not self._are_shown:
            self._own.present(replace(shown, controls=(*shown.controls, "learn")))
        if self._own.is_closed:
            self.close()

    def _new_session(self, tab: Tab) -> Session:
        if tab == "play":
            session = Session(partial(PlayMode, saver=self._game()), self._own.owner)
        else:
            session = Session(partial(LessonMode, saver=self._course(tab)), self._own.owner)
        session.mode.set_pace(self._own.mode.trait_values().pace)
        session.open_tab = self._open
        session.open()
        return session

    def _game(self) -> GameSaver:
        """Start a game against the computer, or go on with one that this lesson led to."""
        game = Game()
        saver = GameSaver.of(game, {2: "easy"}, self._cell)
        if snapshot_of(saver.game).is_over or saver.draft:
            saver.replace(game)
        return saver

    def _course(self, tab: Tab) -> CourseSaver:
        if tab == "learn":
            return CourseSaver(built_in_course(self._progress))
        return CourseSaver(PuzzleCourse(None, self._progress, None))

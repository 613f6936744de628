"""The board of a site's page. This module runs in the visitor's browser, in a worker."""

import json
from collections.abc import Callable
from functools import partial

from ...game.game import Game
from ...session.modes.lesson import LessonMode
from ...session.modes.play import PlayMode
from ...session.saving.board import GameSaver
from ...session.saving.course import CourseSaver
from ...session.session import Session
from ...session.tabs import Tabs
from ...session.views.presentation import CONTROLS, Presentation
from ...teaching import lessonfile
from ...teaching.courses import StepCourse

_CELL = "71a09f037e23b86d"
"""The key of the board in `play.ipynb` under JupyterLite, so that both go on with one game."""


class Visit:
    """A board with its tabs, which opens on a lesson if it is given the text of one."""

    def __init__(self, lesson: str, redraw: Callable[[], object]) -> None:
        if lesson:
            course = StepCourse(*lessonfile.read(lesson), None)
            session = Session(partial(LessonMode, saver=CourseSaver(course)))
        else:
            session = Session(partial(PlayMode, saver=GameSaver.of(Game(), {2: "easy"}, _CELL)))
        self._tabs = Tabs(session)
        session.presentation = Presentation(controls=CONTROLS)
        session.owner.redraw = redraw
        session.open()

    def view(self) -> str:
        return json.dumps(self._tabs.view())

    def handle(self, message: str) -> str:
        """Act on a message, and return its reply. Both are JSON text."""
        return json.dumps(self._tabs.front.handle(message))

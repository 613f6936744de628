"""A picture of a board, shown in its place when there is no kernel to draw the live one.

It is a second output, because JupyterLab never falls back on a widget's own picture. The live board
hides it, and it hides the error that Lab shows for a widget with no model.
"""

import uuid
from collections.abc import Callable
from typing import Any

from ..drawing.sheets import image_html
from ..game.game import Game
from .jobs import Job

_SETTLE_SECONDS = 1.0
_HIDE_THE_ERROR = (
    "<style>.jp-OutputArea-child:not(:has(.iso-root)):has(+ .jp-OutputArea-child .iso-still)"
    "{display:none}</style>"
)


class Still:
    def __init__(self, game: Callable[[], Game], report: Callable[[BaseException], None]) -> None:
        self.name = f"iso-still-{uuid.uuid4().hex}"
        self._game, self._report = game, report
        self._is_shown = False
        self._job: Job[None] | None = None

    def show(self) -> None:
        self._is_shown = True
        self._display(update=False)

    def refresh(self) -> None:
        """Once the game has been still for a moment, so as not to slow the answer to a click."""
        self.stop()
        if self._is_shown:
            self._job = Job(
                lambda _: None,
                lambda _: self._display(update=True),
                self._report,
                after=_SETTLE_SECONDS,
            )

    def stop(self) -> None:
        if self._job:
            self._job.cancel()

    def _display(self, update: bool) -> None:
        from IPython import display

        game = self._game()
        image = image_html(
            game.svg(), f"Isolate: {game.position}", f'class="iso-still {self.name}"'
        )
        show: Any = display.display
        show({"text/html": _HIDE_THE_ERROR + image}, raw=True, display_id=self.name, update=update)

"""A picture of a board, shown in its place when there is no kernel to draw the live one.

It is a second output, because JupyterLab never falls back on a widget's own picture. The live board
hides it, and it hides the error that Lab shows for a widget with no model.
"""

import uuid
from collections.abc import Callable
from typing import Any

from IPython import display

from ..drawing.sheets import image_html
from ..game.game import Game
from ..game.locks import Lock
from ..session.scheduler import Jobs

_SETTLE_SECONDS = 1.0
_HIDE_THE_ERROR = (
    "<style>.jp-OutputArea-child:not(:has(.iso-root)):has(+ .jp-OutputArea-child .iso-still)"
    "{display:none}</style>"
)
_ADVICE = (
    "This is only a picture. Run the cell again for a live board, which offers any unfinished game."
)


class FallbackPicture:
    def __init__(self, game: Callable[[], Game], report: Callable[[BaseException], None]) -> None:
        self.name = f"iso-still-{uuid.uuid4().hex}"
        self._game, self.jobs = game, Jobs(Lock(), report)
        self._shown = ""

    def show(self) -> None:
        self._display(update=False)

    def refresh(self) -> None:
        """Once the game has been still for a moment, so as not to slow the answer to a click."""
        if self._shown:
            self.jobs.cancel()
            self.jobs.start(lambda _: self._display(update=True), bool, after=_SETTLE_SECONDS)

    def _display(self, update: bool) -> None:
        game = self._game()
        image = image_html(
            game.svg(), f"Isolate: {game.position}", f'class="iso-still {self.name}"'
        )
        if not update or image != self._shown:
            self._shown = image
            html = f'{_HIDE_THE_ERROR}{image}<p class="{self.name}">{_ADVICE}</p>'
            show: Any = display.display
            show({"text/html": html}, raw=True, display_id=self.name, update=update)

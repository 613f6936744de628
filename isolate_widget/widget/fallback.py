"""A picture of a board, shown in its place when there is no kernel to draw the live one.

It is a second output, because JupyterLab never falls back on a widget's own picture. The live board
hides it, and it hides the error that Lab shows for a widget with no model.
"""

from __future__ import annotations

import base64
import uuid
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import IPython
import ipywidgets
from IPython import display

from ..drawing.media import notebook_png
from ..drawing.shapes import Picture, side_by_side
from ..drawing.sheets import image_html
from ..game.locks import Lock
from ..session.scheduler import Jobs

Bundle = tuple[dict[str, Any], dict[str, Any]]
"""A display's data and metadata, by type."""

_SETTLE_SECONDS = 1.0
_HIDE_THE_ERROR = (
    "<style>.jp-OutputArea-child:not(:has(.iso-root)):has(+ .jp-OutputArea-child .iso-still)"
    "{display:none}</style>"
)
_ADVICE = (
    "This is only a picture. Run the cell again for a live board, which offers any unfinished game."
)


class FallbackPicture:
    """One output, for the boards of one display. `drawers` gives each one's picture by its name."""

    def __init__(
        self, drawers: Mapping[str, Callable[[], Picture]], report: Callable[[BaseException], None]
    ) -> None:
        self._drawers, self.jobs = drawers, Jobs(Lock(), report)
        self._id = f"iso-still-{uuid.uuid4().hex}"
        self._shown: Picture | None = None

    def show(self, update: bool = False) -> None:
        picture = side_by_side([draw() for draw in self._drawers.values()])
        if update and picture == self._shown:
            return
        self._shown = picture
        image = image_html(picture.svg(), picture.description, 'class="iso-still"')
        names = " ".join(self._drawers)
        html = f'{_HIDE_THE_ERROR}<div class="{names}">{image}<p>{_ADVICE}</p></div>'
        show: Any = display.display
        show({"text/html": html, **png_form(picture)}, raw=True, display_id=self._id, update=update)

    def refresh(self) -> None:
        """Once the boards have been still for a moment, so as not to slow the answer to a click."""
        self.jobs.cancel()
        self.jobs.start(lambda _: self.show(update=True), bool, after=_SETTLE_SECONDS)


def png_form(picture: Picture) -> dict[str, str]:
    """For export to PDF, which shows no HTML and would need Inkscape for an SVG."""
    png = notebook_png(picture)
    return {"image/png": base64.b64encode(png).decode()} if png else {}


def watch_containers(kind: type, show: Callable[[Bundle, list[Any]], None]) -> None:
    """Have IPython display a container through `show`, if it holds any widgets of this kind.

    A container never tells its children that they are being displayed.
    """

    def display_box(box: Any) -> None:
        if own := getattr(box, "_ipython_display_", None):
            own()
        elif found := list(_inside(box, kind)):
            show((box._repr_mimebundle_(), {}), found)
        else:
            raise NotImplementedError  # By which IPython knows to display it as usual.

    formatters = getattr(IPython.get_ipython(), "display_formatter", None)
    if formatters and ipywidgets.Box not in formatters.ipython_display_formatter:
        formatters.ipython_display_formatter.for_type(ipywidgets.Box, display_box)


def _inside(widget: object, kind: type) -> Iterator[Any]:
    if isinstance(widget, kind):
        yield widget
    elif isinstance(widget, ipywidgets.Box):
        for child in widget.children:
            yield from _inside(child, kind)

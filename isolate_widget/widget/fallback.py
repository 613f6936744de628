"""A picture of a board, shown in its place when there is no kernel to draw the live one.

It is a second output, because JupyterLab never falls back on a widget's own picture. The live board
hides it, and it hides the error that Lab shows for a widget with no model.
"""

from __future__ import annotations

import base64
import uuid
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import IPython
import ipywidgets
from IPython import display

from ..base.locks import Lock
from ..base.scheduler import Jobs
from ..drawing.answers import html_beside, printed_beside
from ..drawing.media import notebook_png
from ..drawing.shapes import Picture, side_by_side

Bundle = tuple[dict[str, Any], dict[str, Any]]
"""A display's data and metadata, by type."""

_SETTLE_SECONDS = 1.0
_HIDE_THE_ERROR = (
    ".jp-OutputArea-child:not(:has(.iso-root,.iso-live)):has(+ .jp-OutputArea-child .iso-stand-in)"
    "{display:none}"
)
_SHOW_THE_ADVICE = ".lm-Widget .iso-stand-in .iso-advice{display:block!important}"
"""Only in Jupyter itself is an output inside a Lumino widget. An export has no cell to run."""
_ADVICE = (
    "This is only a picture. Run the cell again for a live board, which offers any unfinished game."
)


class Still(NamedTuple):
    """What a board shows with no kernel: its picture, and paragraphs such as its moves."""

    picture: Picture
    words: Sequence[str] = ()


class Subject:
    """Something that a picture stands in for. While it is live, the CSS class `name` is hidden."""

    def __init__(
        self, name: str, draw: Callable[[], list[Still]], report: Callable[[BaseException], None]
    ) -> None:
        self.name = name
        self.draw = draw
        self.report = report
        self.pictures: dict[tuple[str, ...], FallbackPicture] = {}
        """The pictures that show this subject, by the names of all the subjects in each."""
        self.holders: set[Subject] = set()
        """The subjects of the `Output` widgets that have captured this one."""

    def refresh(self) -> None:
        for picture in list(self.pictures.values()):
            picture.refresh()
        for holder in list(self.holders):
            holder.refresh()


class _CapturedBoards(Subject):
    """The boards that an `Output` showed last, as in `interact`. A notebook does not save them."""

    def __init__(self, output: Any) -> None:
        super().__init__(mark_while_live(output), self._draw, self._report)
        self._boards: dict[str, Subject] = {}
        self._is_new_run = True
        output.observe(self._note_new_run, "msg_id")

    def capture(self, boards: list[Subject]) -> None:
        kept = {} if self._is_new_run else self._boards
        self._boards = kept | {board.name: board for board in boards}
        self._is_new_run = False
        for board in boards:
            board.holders.add(self)
        self.refresh()

    def _note_new_run(self, _change: object) -> None:
        self._is_new_run = True

    def _draw(self) -> list[Still]:
        return [still for board in self._boards.values() for still in board.draw()]

    def _report(self, error: BaseException) -> None:
        for board in self._boards.values():
            board.report(error)


_captured: WeakKeyDictionary[Any, _CapturedBoards] = WeakKeyDictionary()


class FallbackPicture:
    """One output, for the subjects of one display. It is empty while they have nothing to draw."""

    def __init__(self, subjects: list[Subject]) -> None:
        self._subjects = subjects
        self.jobs = Jobs(Lock(), subjects[0].report)
        self._id = f"iso-still-{uuid.uuid4().hex}"
        self._shown: list[Still] = []

    def show(self, update: bool = False) -> None:
        _stale.discard(self)
        stills = [still for subject in self._subjects for still in subject.draw()]
        if update and stills == self._shown:
            return
        self._shown = stills
        data = self._forms(stills) if stills else {"text/plain": ""}
        show: Any = display.display
        show(data, raw=True, display_id=self._id, update=update)

    def refresh(self) -> None:
        """Redraw once the boards have been still for a moment, so as not to slow a click."""
        _stale.add(self)
        self.jobs.cancel()
        self.jobs.start(lambda _: self.show(update=True), bool, after=_SETTLE_SECONDS)

    def _forms(self, stills: list[Still]) -> dict[str, str]:
        picture = side_by_side([still.picture for still in stills])
        words = [paragraph for still in stills for paragraph in still.words]
        html = html_beside(picture, words, 'class="iso-still"')
        names = [subject.name for subject in self._subjects]
        return {"text/html": stand_in(names, html, _ADVICE), **png_form(Still(picture, words))}


_stale: set[FallbackPicture] = set()
"""The pictures that are waiting to be redrawn."""


def _redraw_stale(_result: object) -> None:
    """Redraw them as a cell ends, since nbconvert hears nothing from a cell after that."""
    for picture in list(_stale):
        picture.show(update=True)


def show_picture(subjects: list[Subject]) -> None:
    """Display the picture that stands in for the widget which has just been displayed."""
    names = tuple(subject.name for subject in subjects)
    picture = subjects[0].pictures.get(names) or FallbackPicture(subjects)
    for subject in subjects:
        subject.pictures[names] = picture
    picture.show()
    if shell := IPython.get_ipython():
        shell.events.register("post_run_cell", _redraw_stale)  # It registers a function only once.
    for holder in map(_captured_by, _capturing_outputs()):
        holder.capture([subject for subject in subjects if subject is not holder])


def stand_in(names: list[str], html: str, advice: str) -> str:
    """Make the HTML of an output that takes the place of a widget when it is not live.

    The advice is for those who can run the cell, and is hidden from any other reader.
    """
    rules = "".join(f":root:has(.{name}-live) .{name}{{display:none}}" for name in names)
    classes = " ".join(["iso-stand-in", *names])
    return (
        f'<style>{_HIDE_THE_ERROR}{_SHOW_THE_ADVICE}{rules}</style><div class="{classes}">{html}'
        f'<p class="iso-advice" style="display: none">{advice}</p></div>'
    )


def mark_while_live(widget: Any) -> str:
    """Have a widget other than a board hide its stand-in, and give the name for that stand-in."""
    name = f"iso-widget-{uuid.uuid4().hex}"
    widget.add_class("iso-live")
    widget.add_class(f"{name}-live")
    return name


def png_form(still: Still) -> dict[str, str]:
    """Return a still as PNG data, for export to PDF, which shows neither HTML nor SVG."""
    png = notebook_png(printed_beside(still.picture, still.words))
    return {"image/png": base64.b64encode(png).decode()} if png else {}


def watch_containers(kind: type, show: Callable[[Bundle, list[Any], list[Subject]], None]) -> None:
    """Have IPython display a container through `show`, if it holds any widgets of this kind.

    A container never tells its children that they are being displayed. `show` is given those
    widgets, and a subject for each `Output` that shows some.
    """

    def display_container(container: Any) -> None:
        if own := getattr(container, "_ipython_display_", None):
            own()
            return
        widgets = list(_inside(container))
        boards = [widget for widget in widgets if isinstance(widget, kind)]
        # An `interact_manual` has run nothing yet, and no output can be added to its cell later.
        waiting = [w.out for w in widgets if isinstance(w, ipywidgets.interactive) and w.manual]
        outputs = [widget for widget in widgets if widget in _captured or widget in waiting]
        if not (boards or outputs):
            raise NotImplementedError  # This tells IPython to display it as usual.
        show((container._repr_mimebundle_(), {}), boards, list(map(_captured_by, outputs)))

    if formatters := getattr(IPython.get_ipython(), "display_formatter", None):
        for container in (ipywidgets.Box, ipywidgets.Output):
            if container not in formatters.ipython_display_formatter:
                formatters.ipython_display_formatter.for_type(container, display_container)


def _inside(widget: Any) -> Iterator[Any]:
    yield widget
    if isinstance(widget, ipywidgets.Box):
        for child in widget.children:
            yield from _inside(child)


def _capturing_outputs() -> list[Any]:
    """Find the outputs whose `with` block is running."""
    outputs = (widget for widget in live_widgets() if isinstance(widget, ipywidgets.Output))
    return [output for output in outputs if output.msg_id]


def live_widgets() -> list[Any]:
    """List every open widget, from the private `_instances` of ipywidgets 8. In 7 it finds none."""
    return list(getattr(ipywidgets.widgets.widget, "_instances", {}).values())


def _captured_by(output: Any) -> _CapturedBoards:
    if output not in _captured:
        _captured[output] = _CapturedBoards(output)
    return _captured[output]

"""The methods by which positions, games and puzzles show themselves.

This is the one module that imports from the packages that are built on it. Each method is thin,
and imports when it is called.
"""

from __future__ import annotations

from os import PathLike
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from ..drawing.media import Gif, Png, Svg
    from ..drawing.overlay import Arrows, ColouredCells, Labels, Scores
    from ..drawing.pages import Html


class Drawable:
    """The pictures and the text of a position or a game."""

    __slots__ = ()

    def svg(
        self,
        path: str | PathLike[str] | None = None,
        *,
        arrows: Arrows = (),
        marks: ColouredCells = (),
        fill: ColouredCells | None = None,
        labels: Labels | None = None,
        scores: Scores | None = None,
        legal: bool = False,
        legend: bool = True,
        orientation: int = 0,
        coordinates: bool = True,
        caption: str | None = None,
        size: int | None = None,
    ) -> Svg:
        """Draw a picture as SVG text, which shows itself as a cell's last line.

        path: where to save it too, as the extension says: .svg, .png or .pdf.
        arrows: moves, or a mapping of moves to colours, such as `{"a3-b3": "green"}`.
        marks, fill: cells to ring and to paint, or a mapping of cells to colours.
        labels: a mapping of cells to what is written on them.
        scores: a mapping of moves or cells to numbers, drawn as a heat map.
        legal: whether to show every legal move.
        legend: whether to say under the board who plays what, and whose turn it is.
        orientation: how far the board is turned clockwise: 0, 90, 180 or 270.
        coordinates: whether to write the letters and numbers beside the board.
        caption: words under the board. By default a game's legend has its comment.
        size: the width in pixels.
        """
        from ..drawing.media import Svg, saved
        from ..drawing.overlay import Overlay
        from ..drawing.picture import picture_of

        overlay = Overlay.read(
            arrows=arrows,
            marks=marks,
            fill=fill,
            labels=labels,
            scores=scores,
            orientation=orientation,
            coordinates=coordinates,
        )
        shown = cast(Any, self)
        picture = picture_of(shown, overlay, caption=caption, size=size, legal=legal, legend=legend)
        return saved(Svg.of(picture), path)

    def png(
        self,
        path: str | PathLike[str] | None = None,
        *,
        arrows: Arrows = (),
        marks: ColouredCells = (),
        fill: ColouredCells | None = None,
        labels: Labels | None = None,
        scores: Scores | None = None,
        legal: bool = False,
        legend: bool = True,
        orientation: int = 0,
        coordinates: bool = True,
        caption: str | None = None,
        size: int | None = None,
    ) -> Png:
        """Draw the picture of `svg` as the bytes of a PNG, and save it if a path is given."""
        from ..drawing.media import Png, picture_in, saved

        svg = self.svg(
            arrows=arrows,
            marks=marks,
            fill=fill,
            labels=labels,
            scores=scores,
            legal=legal,
            legend=legend,
            orientation=orientation,
            coordinates=coordinates,
            caption=caption,
            size=size,
        )
        return saved(Png.of(cast(Any, picture_in(svg))), path)

    def text(self) -> str:
        """Draw the board as lines of text, under a game's players. `Position.parse` reads it."""
        from ..drawing.text import text_of

        return text_of(cast(Any, self))

    def _repr_svg_(self) -> str:
        return str(self.svg())

    def _repr_png_(self) -> bytes | None:
        return self.svg()._repr_png_()

    def _repr_pdf_(self) -> bytes | None:
        return self.svg()._repr_pdf_()


class Replayable(Drawable):
    """The exports that show a game's moves."""

    __slots__ = ()

    def gif(
        self,
        path: str | PathLike[str] | None = None,
        *,
        seconds: float = 0.7,
        size: int | None = None,
    ) -> Gif:
        """Animate the moves up to the cursor, so many seconds apart."""
        from ..drawing.media import Gif, saved

        return saved(Gif.of(cast(Any, self), seconds, size), path)

    def html(self, path: str | PathLike[str] | None = None, *, hidden: bool = False) -> Html:
        """Make one page that replays the game and its variations, offline and with no kernel.

        If it is `hidden`, each move and its notes appear only once the reader has stepped there.
        """
        from ..drawing.media import saved
        from ..session.views.replay import html_of

        return saved(html_of(cast(Any, self), hidden), path)


class Playable:
    """A value that opens on a live board when it is a cell's last line."""

    def _widget(self) -> Any:
        from ..widget.values import widget_of

        return widget_of(cast(Any, self))

    def _ipython_display_(self) -> None:
        self._widget()._ipython_display_()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self._widget()._repr_mimebundle_(**options)

"""The picture methods that positions and games share."""

from __future__ import annotations

from os import PathLike
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..drawing.media import Png, Svg
    from ..drawing.overlay import Arrows, ColouredCells, Labels, Scores
    from ..drawing.shapes import Picture


class Drawable:
    __slots__ = ()

    def svg(
        self,
        *,
        arrows: Arrows = (),
        marks: ColouredCells = (),
        fill: ColouredCells | None = None,
        labels: Labels | None = None,
        scores: Scores | None = None,
        legal: bool = False,
        orientation: int = 0,
        coordinates: bool = True,
        caption: str | None = None,
        size: int | None = None,
    ) -> Svg:
        """A picture as SVG text, which draws itself as a cell's last line.

        arrows: moves, or a mapping of moves to colours, such as `{"a3-b3": "green"}`.
        marks, fill: cells to ring and to paint, or a mapping of cells to colours.
        labels: a mapping of cells to what is written on them.
        scores: a mapping of moves to numbers, drawn as a heat map.
        legal: whether to show every legal move.
        orientation: how far the board is turned clockwise: 0, 90, 180 or 270.
        coordinates: whether to write the letters and numbers beside the board.
        caption: words under the board. By default a game has its comment there.
        size: the width in pixels.
        """
        from ..drawing.media import Svg

        picture = _picture(
            self,
            caption,
            size,
            legal,
            arrows=arrows,
            marks=marks,
            fill=fill,
            labels=labels,
            scores=scores,
            orientation=orientation,
            coordinates=coordinates,
        )
        return Svg.of(picture)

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
        orientation: int = 0,
        coordinates: bool = True,
        caption: str | None = None,
        size: int | None = None,
    ) -> Png:
        """The picture that `svg` draws, as the bytes of a PNG. It is saved if a path is given."""
        from ..drawing.exports import png_of

        picture = _picture(
            self,
            caption,
            size,
            legal,
            arrows=arrows,
            marks=marks,
            fill=fill,
            labels=labels,
            scores=scores,
            orientation=orientation,
            coordinates=coordinates,
        )
        return png_of(picture, path)

    def _repr_svg_(self) -> str:
        return str(self.svg())

    def _repr_png_(self) -> bytes | None:
        return self.svg()._repr_png_()

    def _repr_pdf_(self) -> bytes | None:
        return self.svg()._repr_pdf_()


def _picture(
    shown: Any, caption: str | None, size: int | None, legal: bool, **overlay: Any
) -> Picture:
    from ..drawing.overlay import Overlay
    from ..drawing.picture import picture_of

    return picture_of(shown, Overlay.read(**overlay), caption=caption, size=size, legal=legal)

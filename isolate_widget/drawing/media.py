"""Pictures and pages that are plain text or bytes, and also draw themselves in a notebook."""

from importlib.util import find_spec
from typing import Any

from ..base.errors import IsolateError
from ..base.files import PathLike, write_atomically
from ..game.game import Game, snapshot_of
from .pages import image_html
from .picture import line_pictures
from .shapes import Picture, xml_text

_PAGE_HEIGHT = 620


def _has_pillow() -> bool:
    """Say whether Pillow is installed, which in a browser it may not be."""
    return find_spec("PIL") is not None


def notebook_png(picture: Picture) -> bytes | None:
    """Draw the small PNG that a notebook keeps beside an SVG, or None without Pillow."""
    if not _has_pillow():
        return None
    from .raster import compact_png

    return compact_png(picture)


class _Media:
    def _repr_pretty_(self: Any, printer: Any, cycle: bool) -> None:
        unit = "characters" if isinstance(self, str) else "bytes"
        printer.text(f"<{type(self).__name__.upper()}: {len(self):,} {unit}>")


class Svg(_Media, str):
    """The text of an SVG picture."""

    _picture: Picture | None = None
    """The picture from which its PNG and PDF are drawn. A pickle holds only the text."""

    @classmethod
    def of(cls, picture: Picture) -> "Svg":
        svg = cls(picture.svg())
        svg._picture = picture
        return svg

    def __reduce__(self) -> tuple[object, ...]:
        return Svg, (str(self),)

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_png_(self) -> bytes | None:
        return notebook_png(self._picture) if self._picture else None

    def _repr_pdf_(self) -> bytes | None:
        """Draw a PDF, since export to PDF runs Inkscape on any SVG that has none beside it."""
        if not (self._picture and _has_pillow()):
            return None
        from .raster import pdf

        return pdf(self._picture)


class Png(_Media, bytes):
    """The bytes of a PNG picture."""

    def _repr_png_(self) -> bytes:
        return bytes(self)


class Gif(_Media, bytes):
    """The bytes of a GIF animation."""

    def _repr_html_(self) -> str:
        return image_html(self, "An animation of a game")


class Html(_Media, str):
    """The text of a whole web page. It is shown in a frame, from which it cannot reach out."""

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="A game of Isolate" sandbox="allow-scripts" height="{_PAGE_HEIGHT}" '
            f'style="width: 100%; border: 0; background: white" srcdoc="{xml_text(self)}"></iframe>'
        )


def png_of(picture: Picture, path: PathLike | None) -> Png:
    """Draw a PNG, and save it if there is a path."""
    from .raster import png

    return Png(_saved(png(picture), path))


def gif_of(game: Game, path: PathLike | None, seconds: float, size: int | None) -> Gif:
    """Animate a game up to its cursor, and save that if there is a path."""
    from .raster import gif

    if not (isinstance(seconds, int | float) and 0.02 <= seconds <= 60):
        raise IsolateError(f"seconds must be from 0.02 to 60, not {seconds!r}.")
    pictures = [picture.scaled(size) for picture in line_pictures(snapshot_of(game))]
    return Gif(_saved(gif(pictures, seconds), path))


def _saved(data: bytes, path: PathLike | None) -> bytes:
    if path is not None:
        write_atomically(path, data)
    return data

"""Pictures that are plain text or bytes, and also draw themselves in a notebook and save."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from typing import Any, Protocol, TypeVar

from ..base.errors import IsolateError
from ..base.files import PathLike, write_as
from ..game.game import Game, snapshot_of
from .picture import frames
from .shapes import Picture, xml_text

Formats = Mapping[str, Callable[[], str | bytes]]
"""The extensions under which something can be saved, each with what makes the file's content."""
Saved = TypeVar("Saved", bound="_Savable")

_NARROW = 560
"""The pixels of width that fit any notebook's page."""
_PAGE_HEIGHT = 800
"""The pixels of height that fit between the margins of an exported PDF."""
_PRINT_SCALE = 4
"""The pixels in a saved PDF for each unit of a picture: 384 to the inch, at its own size."""


def image_html(image: str | bytes, description: str, attributes: str = "") -> str:
    """Embed SVG text, a PNG or a GIF in an `img`, which a notebook's sanitiser keeps."""
    if isinstance(image, str):
        kind = "svg+xml"
        image = image.encode()
    else:
        kind = "gif" if image.startswith(b"GIF") else "png"
    data = base64.b64encode(image).decode()
    return f'<img {attributes} alt="{xml_text(description)}" src="data:image/{kind};base64,{data}">'


def _has_pillow() -> bool:
    """Say whether Pillow is installed, which in a browser it may not be."""
    return find_spec("PIL") is not None


def notebook_png(picture: Picture | None) -> bytes | None:
    """Draw the small PNG that a notebook keeps beside an SVG, or None without Pillow."""
    if not (picture and _has_pillow()):
        return None
    from .raster import compact_png

    return compact_png(picture)


def notebook_pdf(picture: Picture | None) -> bytes | None:
    """Draw the PDF for export through LaTeX, which drops HTML and runs Inkscape on an SVG."""
    if not (picture and _has_pillow()):
        return None
    from .raster import notebook_zoom, pdf

    fitted = replace(picture, scale=min(picture.scale, _PAGE_HEIGHT / picture.height))
    return pdf(fitted, notebook_zoom(picture))


def formats_of(picture: Picture | None) -> Formats:
    if not picture:
        return {}
    return {".svg": picture.svg, ".png": partial(_png, picture), ".pdf": partial(_pdf, picture)}


def _png(picture: Picture) -> bytes:
    from .raster import png

    return png(picture)


def _pdf(picture: Picture) -> bytes:
    from .raster import pdf

    return pdf(picture, _PRINT_SCALE)


class Media:
    """Text or bytes that are a picture or a page. A pickle holds only that text or those bytes."""

    _picture: Picture | None = None
    """What it shows, or a still of that, from which its other formats are drawn."""

    def save(self, path: PathLike) -> None:
        """Save it in the format that the path's extension names."""
        write_as(path, self._formats())

    def _formats(self) -> Formats:
        raise NotImplementedError

    def __reduce__(self: Any) -> tuple[object, ...]:
        return type(self), (self[:],)

    def _repr_pretty_(self: Any, printer: Any, cycle: bool) -> None:
        unit = "characters" if isinstance(self, str) else "bytes"
        printer.text(f"<{type(self).__name__.upper()}: {len(self):,} {unit}>")


class _Savable(Protocol):
    def save(self, path: PathLike) -> None: ...


def saved(media: Saved, path: PathLike | None) -> Saved:
    """Return a picture or a page, having saved it if there is a path."""
    if path is not None:
        media.save(path)
    return media


def picture_in(media: object) -> Picture | None:
    """Return the picture that was drawn to make this, if it is known."""
    return media._picture if isinstance(media, Media) else None


class Svg(Media, str):
    """The text of an SVG picture. It saves as SVG, PNG or PDF."""

    @classmethod
    def of(cls, picture: Picture) -> "Svg":
        svg = cls(picture.svg())
        svg._picture = picture
        return svg

    def _formats(self) -> Formats:
        return {**formats_of(self._picture), ".svg": lambda: self}

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_html_(self) -> str | None:
        """Let a wide picture shrink to the page, which would cut off a bare SVG."""
        picture = self._picture
        if not picture or picture.width * picture.scale <= _NARROW:
            return None
        return image_html(self, picture.description, 'style="max-width: 100%"')

    def _repr_png_(self) -> bytes | None:
        return notebook_png(self._picture)

    def _repr_pdf_(self) -> bytes | None:
        return notebook_pdf(self._picture)


class Png(Media, bytes):
    """The bytes of a PNG picture. It saves as SVG, PNG or PDF."""

    @classmethod
    def of(cls, picture: Picture) -> "Png":
        png = cls(_png(picture))
        png._picture = picture
        return png

    def _formats(self) -> Formats:
        return {**formats_of(self._picture), ".png": lambda: self}

    def _repr_png_(self) -> bytes:
        return bytes(self)


class Gif(Media, bytes):
    """The bytes of a GIF animation. On paper it is its last frame."""

    @classmethod
    def of(cls, game: Game, seconds: float, size: int | None) -> "Gif":
        """Animate a game up to its cursor."""
        from .raster import gif

        if not (isinstance(seconds, int | float) and 0.02 <= seconds <= 60):
            raise IsolateError(f"seconds must be from 0.02 to 60, not {seconds!r}.")
        timed = [(still.scaled(size), time) for still, time in frames(snapshot_of(game), seconds)]
        animation = cls(gif(timed))
        animation._picture = timed[-1][0]
        return animation

    def _formats(self) -> Formats:
        return {".gif": lambda: self}

    def _repr_html_(self) -> str:
        return image_html(self, "An animation of a game")

    def _repr_pdf_(self) -> bytes | None:
        return notebook_pdf(self._picture)

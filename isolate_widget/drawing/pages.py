"""Pages, such as a gallery, that show themselves in a notebook and can be saved."""

import base64
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ..base.errors import IsolateError
from ..base.files import PathLike, write_atomically
from ..base.words import quoted
from ..game.game import Game, snapshot_of
from ..game.tree import Node
from ..rules.position import Position
from .picture import line_pictures
from .shapes import picture_width, xml_text


def image_html(image: str | bytes, description: str, attributes: str = "") -> str:
    """Embed SVG text, a PNG or a GIF in an `img`, which a notebook's sanitiser keeps."""
    if isinstance(image, str):
        kind = "svg+xml"
        image = image.encode()
    else:
        kind = "gif" if image.startswith(b"GIF") else "png"
    data = base64.b64encode(image).decode()
    return f'<img {attributes} alt="{xml_text(description)}" src="data:image/{kind};base64,{data}">'


@dataclass(frozen=True, repr=False)
class Page:
    """A gallery or a worksheet, which shows itself in a notebook and can be saved as HTML."""

    title: str
    body: str

    def html(self) -> str:
        """Return a whole document, which needs nothing else to be shown or printed."""
        return (
            f'<!doctype html>\n<html lang="en"><meta charset="utf-8">'
            f"<title>{xml_text(self.title)}</title>"
            "<style>@page { margin: 15mm }</style>"
            '<body style="font: 15px/1.45 sans-serif; max-width: 50em; margin: 1em auto">'
            f"{self.body}</body></html>\n"
        )

    def save(self, path: PathLike) -> None:
        write_atomically(path, self.html())

    def __repr__(self) -> str:
        return f"<Page: {self.title}>"

    def _repr_html_(self) -> str:
        return self.body


Shown = Position | Game | str | bytes
"""Text and bytes are pictures: what `svg`, `png` and `gif` return."""

_IMAGE_STARTS = (b"\x89PNG", b"GIF8")


def gallery(
    items: Shown | Iterable[Shown] | Mapping[Any, Shown],
    *,
    captions: Iterable[str] | None = None,
    size: int = 200,
) -> Page:
    """Show positions and pictures side by side, or one game after each of its moves.

    Each is `size` pixels wide. The keys of a mapping are the captions.
    """
    size = picture_width(size)
    figures = _moments(items, size) if isinstance(items, Game) else _figures(items, size)
    if captions is not None:
        labels = list(map(str, captions))
        if len(labels) != len(figures):
            raise IsolateError(f"There are {len(labels)} captions for {len(figures)} pictures.")
        figures = [(label, image) for label, (_, image) in zip(labels, figures, strict=True)]
    body = "".join(_html(label, image, size) for label, image in figures)
    style = "display: flex; flex-wrap: wrap; gap: 12px"
    return Page(f"{len(figures)} positions", f'<div style="{style}">{body}</div>')


def _moments(game: Game, size: int) -> list[tuple[str, str | bytes]]:
    now = snapshot_of(game)
    labels = [_move_label(node) for node in now.path()]
    pictures = [picture.scaled(size).svg() for picture in line_pictures(now)]
    return list(zip(labels, pictures, strict=True))


def _move_label(node: Node) -> str:
    history = node.history
    if history.effect:
        return f"{history.number}. {history.effect.move}{node.glyph}"
    return "End" if history.before else "Start"


def _figures(items: object, size: int) -> list[tuple[str, str | bytes]]:
    if isinstance(items, Mapping):
        return [(str(label), _image(item, size)) for label, item in items.items()]
    if isinstance(items, Iterable) and not isinstance(items, Shown):
        return [("", _image(item, size)) for item in items]
    return [("", _image(items, size))]


def _image(item: object, size: int) -> str | bytes:
    if isinstance(item, Position | Game):
        return item.svg(size=size)
    if isinstance(item, str) and item.startswith("<svg"):
        return item
    if isinstance(item, bytes) and item.startswith(_IMAGE_STARTS):
        return item
    raise IsolateError(f"A gallery shows positions, games and their pictures, not {quoted(item)}.")


def _html(label: str, image: str | bytes, size: int) -> str:
    picture = image_html(image, label or "A position", f'width="{size}"')
    return (
        f'<div style="width: {size}px; text-align: center">{picture}'
        f"<div>{xml_text(label)}</div></div>"
    )

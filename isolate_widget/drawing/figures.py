"""Laying out a gallery's figures: as a web page, and as one picture for paper."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .media import image_html
from .pages import Page
from .palette import INK
from .shapes import Box, Picture, Shape, Text, wrapped, xml_text

_GAP = 12
_PAPER_WIDTH = 860
_CAPTION_SIZE = 13
_CAPTION_LINE = 17
_CAPTION_LINES = 8


@dataclass(frozen=True)
class Figure:
    caption: str
    content: str | bytes | Page
    """The text of an SVG, the bytes of a PNG or a GIF, or a whole page such as a replay."""
    picture: Picture | None
    """How it looks on paper. Nobody knows that of a picture that was read from a file."""


def page_of(figures: Sequence[Figure], size: int, title: str, note: str) -> Page:
    """Set pictures of one width side by side, and each page on a line of its own."""
    items = "".join(_html(figure, size) for figure in figures)
    body = f'<h1 style="text-align: center">{xml_text(title)}</h1>' if title else ""
    body += f'<div style="display: flex; flex-wrap: wrap; gap: {_GAP}px">{items}</div>'
    body += f"<p>{xml_text(note)}</p>" if note else ""
    pages = (figure.content for figure in figures if isinstance(figure.content, Page))
    front_end = next((page.front_end for page in pages if page.front_end), "")
    title = title or "Isolate"
    return Page(title, body, _picture(figures, size, note, title), front_end)


def _html(figure: Figure, size: int) -> str:
    caption = xml_text(figure.caption)
    if isinstance(figure.content, Page):
        heading = f'<h2 class="iso-caption">{caption}</h2>' if caption else ""
        return f'<div style="width: 100%; break-inside: avoid">{heading}{figure.content.body}</div>'
    image = image_html(figure.content, figure.caption or "A position", f'width="{size}"')
    style = f"width: {size}px; text-align: center; break-inside: avoid"
    return f'<div style="{style}">{image}<div>{caption}</div></div>'


def _picture(figures: Sequence[Figure], size: int, note: str, title: str) -> Picture | None:
    cards = [_card(figure.picture, figure.caption, size) for figure in figures if figure.picture]
    if not cards or len(cards) < len(figures):
        return None
    columns = min(len(cards), max(1, _PAPER_WIDTH // (size + _GAP)))
    width = _GAP + columns * (size + _GAP)
    shapes: list[Shape] = []
    top: float = _GAP
    for first in range(0, len(cards), columns):
        line = cards[first : first + columns]
        for column, card in enumerate(line):
            shapes += card.placed(_GAP + column * (size + _GAP), top)
        top += max(card.height for card in line) + _GAP
    for words in wrapped(note, width - 2 * _GAP, _CAPTION_SIZE, _CAPTION_LINES):
        shapes.append(Text(_GAP, top + _CAPTION_SIZE, words, _CAPTION_SIZE, INK))
        top += _CAPTION_LINE + 2
    return Picture(width, top, [Box(0, 0, width, top, 0, "#ffffff"), *shapes], title)


def _card(picture: Picture, caption: str, size: int) -> Picture:
    """Fit a picture to the width, with its caption beneath."""
    fitted = picture.scaled(size)
    shapes = fitted.placed(0, 0)
    height = fitted.height * fitted.scale
    for words in wrapped(caption, size, _CAPTION_SIZE, _CAPTION_LINES):
        height += _CAPTION_LINE
        shapes.append(Text(size / 2, height, words, _CAPTION_SIZE, INK, "middle"))
    return replace(picture, width=size, height=height + 4, shapes=shapes, scale=1)

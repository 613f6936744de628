"""Words beside a diagram: how the engine's answers, and boards with no kernel, show themselves."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

from ..game.game import Game, snapshot_of
from ..rules.position import Position
from .captions import Names, seat_names
from .media import image_html, notebook_pdf
from .overlay import Overlay
from .palette import INK
from .picture import picture_of
from .shapes import Picture, Text
from .tables import NO_MATHS, words_html

_GAP = 16
_LINE = 19
_LETTERS = 52
_WORDS_WIDTH = 380
_MOST_LINES = 40
"""About what a page holds. Longer text is cut short, with an ellipsis."""


class Answer:
    """A result that shows itself as a sentence beside a diagram, and keeps its own `repr`."""

    position: Position

    def _sentence(self) -> str:
        raise NotImplementedError

    def _overlay(self) -> Overlay:
        raise NotImplementedError

    def _diagram(self) -> Picture:
        return picture_of(self.position, self._overlay(), legend=False)

    def _repr_mimebundle_(self, **_options: object) -> dict[str, str]:
        """Give the text, which IPython would otherwise take from a subclass's `repr`."""
        return {"text/plain": self._sentence()}

    def _repr_html_(self) -> str:
        return html_beside(self._diagram(), [self._sentence()])

    def _repr_pdf_(self) -> bytes | None:
        return notebook_pdf(printed_beside(self._diagram(), [self._sentence()]))


def names_of(source: Position | Game) -> Names:
    """Return what an answer about a position or a game calls the players."""
    return snapshot_of(source).names if isinstance(source, Game) else seat_names(source)


def html_beside(picture: Picture, paragraphs: Sequence[str], attributes: str = "") -> str:
    """Put paragraphs beside a picture with these attributes, or under it on a narrow page."""
    image = image_html(picture.svg(), picture.description, attributes)
    words = "".join(f"<p>{words_html(paragraph)}</p>" for paragraph in paragraphs)
    return (
        f'<div class="{NO_MATHS}" style="display: flex; flex-wrap: wrap; gap: {_GAP}px">'
        f'<div>{image}</div><div style="flex: 1 1 14em; max-width: 36em">{words}</div></div>'
    )


def printed_beside(picture: Picture, paragraphs: Sequence[str]) -> Picture:
    """Draw paragraphs beside a picture, since export to PDF shows only one form of an output."""
    wrapper = textwrap.TextWrapper(_LETTERS, break_on_hyphens=False)
    lines = [line for paragraph in paragraphs for line in wrapper.wrap(paragraph)]
    if not lines:
        return picture
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = ["\u2026"]
    left = picture.width + _GAP
    words = [Text(left, row * _LINE, line, 14, INK) for row, line in enumerate(lines, 1)]
    return replace(
        picture,
        width=left + _WORDS_WIDTH,
        height=max(picture.height, (len(lines) + 1) * _LINE),
        shapes=[*picture.shapes, *words],
    )

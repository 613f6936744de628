"""Several pictures in one output."""

from collections.abc import Iterable, Mapping

from ..game.game import Game, snapshot_of
from ..rules.errors import IsolateError
from ..rules.position import Position
from ..rules.words import quoted
from .picture import line_pictures
from .shapes import xml_text
from .sheets import Page, image_html

Shown = Position | Game


def gallery(
    items: Shown | Iterable[Shown] | Mapping[str, Shown],
    *,
    captions: Iterable[str] | None = None,
    size: int = 200,
) -> Page:
    """Positions side by side, each `size` pixels wide, or a game after each of its moves.

    The keys of a mapping are the captions.
    """
    if isinstance(items, Game):
        game = snapshot_of(items)
        pictures = [picture.scaled(size).svg() for picture in line_pictures(game)]
        labels = [
            f"{n.number}. {n.effect.move}" if n.effect else "End" if n.before else "Start"
            for n in game.history.moments()
        ]
    else:
        labels = list(map(str, items)) if isinstance(items, Mapping) else []
        shown = (
            items.values()
            if isinstance(items, Mapping)
            else items
            if isinstance(items, Iterable)
            else [items]
        )
        pictures = [_drawable(item).svg(size=size) for item in shown]
    labels = list(map(str, captions)) if captions is not None else labels or [""] * len(pictures)
    if len(labels) != len(pictures):
        raise IsolateError(f"There are {len(labels)} captions for {len(pictures)} pictures.")
    figures = "".join(
        f'<div style="width: {size}px; text-align: center">{image_html(svg, label or "A position")}'
        f"<div>{xml_text(label)}</div></div>"
        for svg, label in zip(pictures, labels, strict=True)
    )
    style = "display: flex; flex-wrap: wrap; gap: 12px"
    return Page(f"{len(pictures)} positions", f'<div style="{style}">{figures}</div>')


def _drawable(item: object) -> Shown:
    if not isinstance(item, Position | Game):
        raise IsolateError(f"A gallery shows positions and games, not {quoted(item)}.")
    return item

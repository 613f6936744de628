"""Choosing what a gallery shows of each thing that it is given."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from ..base.arguments import true_or_false
from ..base.errors import IsolateError
from ..base.files import PathLike
from ..base.words import counted, quoted
from ..drawing.captions import house_rules
from ..drawing.figures import Figure, page_of
from ..drawing.media import Svg, picture_in, saved
from ..drawing.pages import Page, page_in
from ..drawing.picture import node_pictures
from ..drawing.shapes import picture_width
from ..game.game import Game, snapshot_of
from ..game.tree import Node
from ..rules.position import Position
from ..session.views.replay import replay_page
from ..teaching.puzzles.puzzle import Puzzle
from .studies import Studied, study_of

Shown = Position | Game | Studied | str | bytes
"""Text and bytes are what `svg`, `png`, `gif` and `html` return."""

_IMAGE_STARTS = (b"\x89PNG", b"GIF8")


def gallery(
    items: Shown | Iterable[Shown] | Mapping[Any, Shown],
    path: PathLike | None = None,
    *,
    captions: Iterable[str] | None = None,
    title: str = "",
    size: int = 200,
    legend: bool = True,
    hidden: bool = False,
) -> Page:
    """Show positions, games, puzzles, answers and pictures side by side, and replays in turn.

    One game, solution or line alone is shown after each of its moves.

    items: one of those, a list of them, or a mapping of captions to them.
    path: where to save it too, as the extension says: .html, .svg, .png or .pdf.
    title: the page's heading.
    size: each picture's width in pixels.
    legend: whether to say under each board who plays what.
    hidden: make each game, puzzle and answer a replay whose moves appear as the reader steps.
    """
    size = picture_width(size)
    later: list[Figure] = []
    note = ""
    if true_or_false(hidden, "hidden"):
        figures = [
            _named(label or f"Problem {number}", _problem(item, size, legend))
            for number, (label, item) in enumerate(_labelled(items), 1)
        ]
    elif isinstance(items, Game | Studied) and not isinstance(items, Puzzle):
        game = items if isinstance(items, Game) else study_of(items).game()
        figures, later, note = _moments(game, size, legend)
    else:
        figures = [_named(label, _figure(item, size, legend)) for label, item in _labelled(items)]
    if captions is not None:
        labels = list(map(str, captions))
        if len(labels) != len(figures):
            raise IsolateError(f"There are {len(labels)} captions for {len(figures)} pictures.")
        figures = list(map(_named, labels, figures))
    return saved(page_of([*figures, *later], size, str(title), note), path)


def _labelled(items: object) -> list[tuple[str | None, object]]:
    if isinstance(items, Mapping):
        return [(str(label), item) for label, item in items.items()]
    if isinstance(items, Iterable) and not isinstance(items, Shown):
        return [(None, item) for item in items]
    return [(None, items)]


def _named(label: str | None, figure: Figure) -> Figure:
    return figure if label is None else replace(figure, caption=label)


def _figure(item: object, size: int, legend: bool) -> Figure:
    if isinstance(item, Position | Game):
        return _image("", item.svg(size=size, legend=legend))
    if isinstance(item, Studied):
        study = study_of(item)
        svg = study.start().svg(arrows=study.first_moves, size=size, legend=legend)
        rules = [] if legend else house_rules(study.position.rules)
        return _image(
            " ".join([study.task if isinstance(item, Puzzle) else study.verdict, *rules]), svg
        )
    if page := item if isinstance(item, Page) else page_in(item):
        return Figure("", page, page.picture)
    if isinstance(item, str) and item.startswith("<svg"):
        return _image("", item)
    if isinstance(item, bytes) and item.startswith(_IMAGE_STARTS):
        return _image("", item)
    raise IsolateError(
        "A gallery shows positions, games, puzzles, the results of solve and analyse, "
        f"and their pictures and pages, not {quoted(item)}."
    )


def _image(caption: str, image: str | bytes) -> Figure:
    return Figure(caption, image, picture_in(image))


def _problem(item: object, size: int, legend: bool) -> Figure:
    """Make a hidden replay of anything that has moves."""
    page = page_in(item)
    if page and page.shows_moves:
        raise IsolateError("This replay shows its moves. Pass the game, or its html(hidden=True).")
    game = study_of(item).game() if isinstance(item, Studied) else item
    if isinstance(game, Game) and game is not item and not game.moves:
        raise IsolateError(f"There is no answer to hide in \u201c{item}\u201d.")
    if isinstance(game, Game):
        return _figure(replay_page(snapshot_of(game), hidden=True), size, legend)
    return _figure(item, size, legend)


def _moments(game: Game, size: int, legend: bool) -> tuple[list[Figure], list[Figure], str]:
    """Draw the moves up to the cursor, and their variations. The note tells of any that follow."""
    now = snapshot_of(game)
    line = now.path()
    labels = [_move_label(node) for node in line]
    nodes = list(line)
    for label, node in _variations(line[:-1]):
        labels.append(label)
        nodes.append(node)
    pictures = node_pictures(nodes, now.names if legend else None)
    figures = [
        _image(label, Svg.of(picture.scaled(size)))
        for label, picture in zip(labels, pictures, strict=True)
    ]
    ahead = sum(1 for node in now.node.walk() if node.history.effect and node is not now.node)
    note = f"Not shown: {counted(ahead, 'move')} past the game's cursor." if ahead else ""
    return figures[: len(line)], figures[len(line) :], note


def _variations(line: list[Node]) -> Iterator[tuple[str, Node]]:
    """Give every node that branches off these, with a label that says where it does."""
    for fork in line:
        taken = fork.children[fork.onward]
        waiting = [(child, taken) for child in reversed(fork.children) if child is not taken]
        while waiting:
            node, main = waiting.pop()
            opening = "Then" if node is main else f"Instead of {_move_label(main)}:"
            yield f"{opening} {_move_label(node)}", node
            waiting += ((child, node.children[0]) for child in reversed(node.children))


def _move_label(node: Node) -> str:
    history = node.history
    if history.effect:
        return f"{history.number}. {history.effect.move}{node.glyph}"
    return "End" if history.before else "Start"

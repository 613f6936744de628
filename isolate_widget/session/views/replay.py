"""A game as one HTML file, in which the board's own front-end replays it."""

import json
from collections.abc import Iterator
from dataclasses import replace

from ...base.files import PathLike, write_atomically
from ...base.words import listing
from ...drawing.media import Html
from ...drawing.shapes import xml_text
from ...game.game import Game, snapshot_of
from ...game.snapshot import Snapshot
from .. import bundles
from ..protocol import View
from .game import every_move, game_view
from .presentation import Presentation

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>{style}</style>
<body class="iso-page">
<noscript><pre>{record}</pre></noscript>
<script type="module">
const script = new Blob([{script}], {{ type: "text/javascript" }});
(await import(URL.createObjectURL(script))).replay({views}, {moves}, {end});
</script>
</html>
"""


def html_of(game: Game, path: PathLike | None) -> Html:
    page = replay_page(snapshot_of(game))
    if path is not None:
        write_atomically(path, page)
    return page


def replay_page(game: Snapshot) -> Html:
    page = _PAGE.format(
        title=xml_text(f"Isolate: {listing(game.names.values())}"),
        style=bundles.STYLE,
        record=xml_text(game.record()),
        script=_literal(bundles.WHOLE),
        views=_literal(list(_views(game))),
        moves=_literal(every_move(game.tree.at_start().cursor)),
        end=game.end.serial,
    )
    return Html(page)


def _views(game: Snapshot) -> Iterator[View]:
    """Make a view of each node, with a main line before its variations."""
    presentation = Presentation(controls=("seats", "moves"), is_interactive=False)
    for tree in game.tree.everywhere():
        view = game_view(replace(game, tree=tree), can_move=False, lists_moves=False)
        view["mode"] = "replay"
        presentation.add_to(view)
        yield view


def _literal(value: object) -> str:
    """Write a value as JavaScript in which no text can close the script."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")

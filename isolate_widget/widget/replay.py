"""A game as one HTML file, in which the board's own front-end replays it."""

import json

from ..drawing.shapes import xml_text
from ..game.files import PathLike, write_atomically
from ..game.game import LOCK, Game, tree_of
from ..rules.words import listing
from .model import SCRIPT, STYLE
from .view import NO_CHOICES, game_view

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>{style}</style>
<body style="max-width: 760px; margin: 1em auto">
<noscript><pre>{record}</pre></noscript>
<script type="module">
const script = new Blob([{script}], {{ type: "text/javascript" }});
(await import(URL.createObjectURL(script))).replay(document.body, {views}, {moves});
</script>
</html>
"""


def replay_page(game: Game, path: PathLike | None) -> str:
    with LOCK:
        record, game = game.record(), game.__copy__()
    game.goto(0)
    views, moves = [], []
    while True:
        node = tree_of(game).cursor
        views.append(game_view(game, game.names, is_live=False) | NO_CHOICES)
        if effect := node.effect:
            moves.append([str(effect.move), effect.seat, "".join(effect.isolated.values())])
        elif node.parent:
            views[-2:] = [views[-1] | {key: views[-2][key] for key in ("node", "parent", "last")}]
        if not game.redo():
            break
    page = _PAGE.format(
        title=xml_text(f"Isolate: {listing(game.names.values())}"),
        style=STYLE,
        record=xml_text(record),
        script=_literal(SCRIPT),
        views=_literal(views),
        moves=_literal(moves),
    )
    if path is not None:
        write_atomically(path, page)
    return page


def _literal(value: object) -> str:
    """As JavaScript in which no text can close the script."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")

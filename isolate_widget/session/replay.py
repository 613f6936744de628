"""A game as one HTML file, in which the board's own front-end replays it."""

import json
from importlib.resources import files

from ..drawing.shapes import xml_text
from ..game.files import PathLike, write_atomically
from ..game.snapshot import Snapshot
from ..rules.words import listing
from .protocol import View
from .views import game_view, listed

_STATIC = files("isolate_widget") / "static"
SCRIPT = (_STATIC / "board.js").read_text(encoding="utf-8")
STYLE = (_STATIC / "board.css").read_text(encoding="utf-8")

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


def replay_page(game: Snapshot, path: PathLike | None) -> str:
    line, views = game.line(), list[View]()
    moment = game.stepped(-len(line))
    for _ in line:
        view = game_view(moment, can_move=False, is_live=False)
        if views and not moment.history.effect:  # A declared ending shares the last move's place.
            last = views.pop()
            view["node"], view["parent"], view["last"] = last["node"], last["parent"], last["last"]
        views.append(view)
        moment = moment.stepped(1)
    moves = [listed(node.history.effect) for node in line if node.history.effect]
    page = _PAGE.format(
        title=xml_text(f"Isolate: {listing(game.names.values())}"),
        style=STYLE,
        record=xml_text(game.record()),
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

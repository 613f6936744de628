"""A game as one HTML file, in which the board's own front-end replays it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from ...base.arguments import true_or_false
from ...base.words import listing
from ...drawing.captions import house_rules
from ...drawing.pages import Html, Page, script_literal
from ...drawing.picture import picture_of
from ...drawing.shapes import xml_text
from ...game.game import Game, snapshot_of
from ...game.snapshot import Snapshot
from ...rules.position import Position
from .. import bundles
from ..protocol import View
from .game import every_move, game_view
from .presentation import Presentation

_LONGEST_TASK = 90
"""A problem's first comment goes above the board, if it is as short as this."""
_FRONT_END = """<style>{style}</style>
<script type="module">
const script = new Blob([{script}], {{ type: "text/javascript" }});
(await import(URL.createObjectURL(script))).replay();
</script>"""
_REPLAY = """<div class="iso-replay">
<noscript><details{open}><summary>The moves</summary><pre>{record}</pre></details></noscript>
<script type="application/json">{recording}</script>
</div>"""


def html_of(game: Game, hidden: bool) -> Html:
    return replay_page(snapshot_of(game), true_or_false(hidden, "hidden")).html()


def replay_page(game: Snapshot, hidden: bool = False) -> Page:
    """Make the page. Any number of such bodies can share one front-end."""
    start = replace(game, tree=game.tree.at_start())
    first, *later = _views(game)
    if hidden and 0 < len(first["comment"]) <= _LONGEST_TASK:
        first["commentary"] = first["comment"]
        first["comment"] = ""
    first["comment"] = "\n".join(filter(None, [first["comment"], *_givens(game.start)]))
    recording = {
        "views": [first, *later],
        "moves": every_move(start.node),
        "end": game.end.serial,
        "hidden": hidden,
    }
    body = _REPLAY.format(
        open="" if hidden else " open",
        record=xml_text(game.record()),
        recording=script_literal(recording),
    )
    title = f"Isolate: {listing(game.names.values())}"
    return Page(
        title, body, picture_of(start if hidden else game), _front_end(), shows_moves=not hidden
    )


@cache
def _front_end() -> str:
    return _FRONT_END.format(style=bundles.STYLE, script=script_literal(bundles.WHOLE))


def _givens(start: Position) -> Iterator[str]:
    """Say what a reader must know to follow the moves, since a replay has no Help."""
    yield from house_rules(start.rules)
    if start.ban:
        yield "The no-entry sign bars a push from that side, for this move."


def _views(game: Snapshot) -> Iterator[View]:
    """Make a view of each node, with a main line before its variations."""
    presentation = Presentation(controls=("seats", "moves"), is_interactive=False)
    for tree in game.tree.everywhere():
        view = game_view(replace(game, tree=tree), can_move=False, lists_moves=False)
        view["mode"] = "replay"
        presentation.add_to(view)
        yield view

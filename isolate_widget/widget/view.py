"""Everything that the browser needs to draw a game. `js/src/protocol.ts` has the other end."""

from collections import Counter
from dataclasses import asdict
from itertools import pairwise
from typing import Any

from ..drawing import captions
from ..game.game import Game, tree_of
from ..game.names import is_default
from ..game.tree import Node, Tree
from ..rules import placing, playing
from ..rules.colours import COLOURS
from ..rules.move import PASS, Move
from ..rules.position import Effect, Position, state_of

Json = dict[str, Any]

_MOVES_AROUND_CURSOR = 100


_NO_EXTRAS: Json = {
    "editor": None,
    "savedIn": None,
    "dead": False,
    "coach": None,
    "review": None,
    "lesson": None,
    "table": {"players": [], "choices": [], "state": None, "trouble": None, "compiling": False},
}
"""What each kind of board fills in if it has it."""


def game_view(game: Game, names: captions.Names, *, is_live: bool = True) -> Json:
    """A view that is not live leaves out the choices and the move list."""
    tree = tree_of(game)
    node, position = tree.cursor, tree.cursor.position
    return {
        **_NO_EXTRAS,
        "game": tree.root.serial,
        "node": node.serial,
        "parent": node.parent and node.parent.serial,
        "size": position.size,
        "rules": asdict(position.rules),
        "phase": "over" if node.outcome else position.phase,
        "turn": position.turn,
        "winner": node.outcome and node.outcome.winner,
        "tiles": dict(position.tiles),
        "ban": position.ban._asdict() if position.ban and not node.outcome else None,
        "last": node.effect and effect_view(node.effect),
        "headline": captions.headline(position, node.outcome, names, node.effect),
        "commentary": captions.commentary(tree, names),
        "seats": [
            _seat_view(node, names[seat], seat) | {"named": not is_default(name)}
            for seat, name in game.names.items()
        ],
        "neutral": _neutral_view(position),
        "history": _history_view(tree) if is_live else None,
        "comment": node.annotation.comment,
        "arrows": list(map(str, node.annotation.arrows)),
        "marks": node.annotation.marks,
        "branches": list(map(str, game.variations)) if is_live else [],
        "onMainLine": not is_live
        or all(next(iter(a.children.values())) is b for a, b in pairwise(tree.path)),
        **(
            NO_CHOICES if not is_live or node.outcome or position.problems() else _choices(position)
        ),
    }


NO_CHOICES: Json = {"placeable": "", "open": [], "slides": [], "mustPass": False}


def _choices(position: Position) -> Json:
    state = state_of(position)
    if position.phase == "placing":
        return NO_CHOICES | {
            "placeable": placing.placeable_colours(state, state.turn),
            "open": sorted(placing.open_cells(state)),
        }
    if position.legal_moves()[0] == PASS:
        return NO_CHOICES | {"mustPass": True}
    slides = [_slide_view(move, playing.play(state, move)) for move in position.legal_moves()]
    return NO_CHOICES | {"slides": slides}


def effect_view(effect: Effect) -> Json:
    return {"seat": effect.seat, **_slide_view(effect.move, effect)}


def _slide_view(move: Move, effect: Effect | playing.Played) -> Json:
    return {
        "origin": move.origin,
        "target": move.target,
        "moved": dict(effect.moved),
        "isolated": dict(effect.isolated),
    }


def _seat_view(node: Node, name: str, seat: int) -> Json:
    colours = node.position.seats[seat]
    return {"name": name, "pile": node.piles[seat - 1], **_holding(node.position, colours)}


def _neutral_view(position: Position) -> Json | None:
    present, owned = {*position.tiles.values(), *position.hand}, "".join(position.seats.values())
    colours = "".join(colour for colour in COLOURS if colour in present and colour not in owned)
    return _holding(position, colours) if colours else None


def _holding(position: Position, colours: str) -> Json:
    left = Counter([*position.tiles.values(), *position.hand])
    return {
        "colours": colours,
        "hand": "".join(tile for tile in position.hand if tile in colours),
        "left": [left[colour] for colour in colours],
    }


def _history_view(tree: Tree) -> Json:
    """Only the moves near the cursor, so that a very long game costs no more than a short one."""
    line, cursor = tree.line(), tree.cursor
    first = max(1, (cursor.number // _MOVES_AROUND_CURSOR - 1) * _MOVES_AROUND_CURSOR + 1)
    shown = line[first : first + 3 * _MOVES_AROUND_CURSOR]
    return {
        "first": first,
        "cursor": cursor.number,
        "length": line[-1].number,
        "canUndo": cursor.parent is not None,
        "canRedo": cursor.onward is not None,
        "moves": [
            [str(node.effect.move), node.effect.seat, "".join(node.effect.isolated.values())]
            for node in shown
            if node.effect
        ],
    }

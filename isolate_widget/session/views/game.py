"""The part of a view that every mode has."""

import itertools
import traceback
from collections import Counter
from collections.abc import Callable, Iterator

from ...base.words import counted, listing
from ...drawing import captions
from ...drawing.shapes import shortened
from ...game.names import is_default
from ...game.snapshot import Snapshot
from ...game.tree import Node, Tree
from ...rules import placing, playing
from ...rules.colours import COLOURS
from ...rules.history import History
from ...rules.move import PASS, Move
from ...rules.position import Effect, Position, state_of
from ..protocol import (
    CountdownView,
    EffectView,
    GameView,
    Holding,
    MoveListView,
    MoveView,
    Notice,
    SeatView,
    SlideView,
    View,
)
from .presentation import PLAIN

_PLUMBING = ("isolate_widget", "traitlets", "ipywidgets", "contextlib")


def spoken_names(game: Snapshot, you: int | None) -> captions.Names:
    """Give the names by which a board speaks of the seats to the person who plays `you`."""
    names = dict(game.names)
    return names | {you: captions.YOU} if you and captions.YOU not in names.values() else names


def game_view(
    game: Snapshot, *, can_move: bool, you: int | None = None, lists_moves: bool = True
) -> View:
    now = game.history
    names = spoken_names(game, you)
    notes = game.node.annotation
    position = now.position
    effect = now.effect
    above = game.tree.parent
    state = state_of(position)
    ban = None if now.outcome else position.ban
    moves = position.legal_moves() if can_move and not now.outcome else ()
    is_placing = bool(moves and position.hand)
    must_pass = tuple(moves) == (PASS,)
    slides = () if is_placing or must_pass else moves
    return {
        "mode": "play",
        "game": game.serial,
        "node": game.node.serial,
        "parent": above.cursor.serial if above else None,
        "look": PLAIN,
        "size": position.size,
        "rules": vars(position.rules),
        "phase": "over" if now.outcome else position.phase,
        "turn": position.turn,
        "you": you,
        "run": _run(now),
        "winner": now.outcome.winner if now.outcome else None,
        "tiles": state.tiles,
        "ban": {"cell": ban.cell, "direction": ban.direction} if ban else None,
        "last": effect_view(effect) if effect else None,
        "headline": captions.headline(position, now.outcome, names, effect),
        "commentary": captions.commentary(now, names),
        "countdown": _countdown(now),
        "seats": [_seat(game, seat, names) for seat in names],
        "neutral": _neutral(position),
        "history": move_list(game) if lists_moves else NO_MOVES,
        "placeable": placing.placeable_colours(state, state.turn) if is_placing else "",
        "open": sorted(placing.open_cells(state)) if is_placing else [],
        "slides": [_slide(move, playing.play(state, move)) for move in slides],
        "mustPass": must_pass,
        "comment": notes.comment,
        "glyph": game.node.glyph,
        "arrows": list(map(str, notes.arrows)),
        "marks": notes.marks,
        "mainMove": _main_move(game.tree),
    }


def effect_view(effect: Effect) -> EffectView:
    return {"seat": effect.seat, **_slide(effect.move, effect)}


def _seat(game: Snapshot, seat: int, spoken: captions.Names) -> SeatView:
    position = game.history.position
    is_named = not is_default(game.names[seat])
    name = game.names[seat] if is_named else spoken[seat]
    return {"name": name, "named": is_named, **_holding(position, position.seats[seat])}


def _run(history: History) -> int:
    """Count the moves in a row, up to this one, that have each earned another."""
    moment: History | None = history
    count = 0
    while not history.outcome and moment and moment.effect and moment.effect.extra_move:
        count += 1
        moment = moment.before
    return count


def _countdown(history: History) -> CountdownView | None:
    if not (near := captions.countdown(history)):
        return None
    return {"quiet": near.quiet, "limit": near.limit, "words": near.words, "urgent": near.is_urgent}


def _main_move(tree: Tree) -> int | None:
    if tree.is_on_main_line:
        return None
    while tree.parent and not tree.is_on_main_line:
        tree = tree.parent
    return tree.cursor.children[0].serial


def _slide(move: Move, effect: Effect | playing.MoveResult) -> SlideView:
    origin = move.origin or ""
    target = move.target or ""
    return {"origin": origin, "target": target, "moved": effect.moved, "isolated": effect.isolated}


def _neutral(position: Position) -> Holding | None:
    present = {*position.tiles.values(), *position.hand}
    owned = "".join(position.seats.values())
    colours = "".join(colour for colour in COLOURS if colour in present and colour not in owned)
    return _holding(position, colours) if colours else None


def _holding(position: Position, colours: str) -> Holding:
    left = Counter([*position.tiles.values(), *position.hand])
    hand = "".join(tile for tile in position.hand if tile in colours)
    return {"colours": colours, "hand": hand, "left": [left[colour] for colour in colours]}


def listed(game: Snapshot, key: str, time: float | None = None) -> GameView:
    end = game.end.history
    names = game.names
    result = "unfinished"
    if end.outcome:
        result = f"{names[end.outcome.winner]} won" if end.outcome.winner else "drawn"
    occasion = [game.tags.get(tag, "")[:100] for tag in ("Event", "Round", "Date")]
    return {
        "key": key,
        "players": listing(names.values()),
        "standing": f"{result} after {counted(end.number, 'move')}",
        "occasion": ", ".join(filter(None, occasion)),
        "time": time,
    }


def error_notice(who: str, error: BaseException) -> Notice:
    """Describe an error, with a traceback that starts at the user's own code if it has any."""
    start = error.__traceback__
    while start and start.tb_frame.f_globals.get("__name__", "").startswith(_PLUMBING):
        start = start.tb_next
    lines = traceback.format_exception(type(error), error, start or error.__traceback__)
    text = f"{who} raised {type(error).__name__}: {error}"
    return {"kind": "error", "text": text[:500], "traceback": "".join(lines)[-20_000:]}


_PAGE = 100
"""A live list holds three pages of moves, with the cursor's in the middle."""
_MOST_ASIDE = 300
_LISTED_COMMENT = 240
"""A longer comment is listed whole only while the cursor is on its move."""

NO_MOVES = MoveListView(first=0, last=0, cursor=0, length=0, canUndo=False, canRedo=False, moves=[])


def move_list(game: Snapshot) -> MoveListView:
    """List the moves near the cursor, so that a view stays small however large the game is."""
    cursor = game.history.number
    first = max(1, (cursor // _PAGE - 1) * _PAGE + 1)
    last = first + 3 * _PAGE - 1
    nearby = game.tree.back_to(first - 1).cursor
    current = {node.serial for node in nearby.ahead()}
    aside = itertools.count()

    def is_listed(node: Node, depth: int) -> bool:
        is_near = node.history.number <= last
        return is_near and (not depth or node.serial in current or next(aside) < _MOST_ASIDE)

    return {
        "first": first,
        "last": last,
        "cursor": cursor,
        "length": game.end.history.number,
        "canUndo": game.history.before is not None,
        "canRedo": game.can_redo,
        "moves": list(_in_reading_order(nearby, is_listed)),
    }


def every_move(root: Node) -> list[MoveView]:
    return list(_in_reading_order(root, lambda *_: True))


def _in_reading_order(root: Node, is_listed: Callable[[Node, int], bool]) -> Iterator[MoveView]:
    """Give each variation after the move that it replaces. A depth counts nested ones."""
    waiting = [(root, 0, False)]
    while waiting:
        node, depth, opens = waiting.pop()
        if opens:
            yield _move_view(node, depth, True)
        if node.children and is_listed(node.children[0], depth):
            main = node.children[0]
            yield _move_view(main, depth, False)
            waiting.append((main, depth, False))
        others = [other for other in node.children[1:] if is_listed(other, depth + 1)]
        waiting += ((other, depth + 1, True) for other in reversed(others))


def _move_view(node: Node, depth: int, opens: bool) -> MoveView:
    effect = node.history.effect
    outcome = node.history.outcome
    if effect:
        text, seat = str(effect.move), effect.seat
    elif outcome and outcome.winner:
        text, seat = "resigned", 3 - outcome.winner
    else:
        text, seat = "draw agreed", 0
    number = node.history.number if effect else 0
    taken = "".join(effect.isolated.values()) if effect else ""
    comment = shortened(node.annotation.comment, _LISTED_COMMENT)
    is_noted = any(node.annotation)
    return node.serial, number, text, node.glyph, seat, taken, is_noted, depth, opens, comment

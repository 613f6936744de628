"""Boards as lines of text, which `Position.parse` reads back."""

from ..game.game import Game, snapshot_of
from ..game.snapshot import Snapshot
from ..rules.cells import FILES
from ..rules.colours import named
from ..rules.notation.positions import write_fields
from ..rules.position import Position, state_of
from ..rules.state import Outcome
from . import captions


def text_of(shown: Position | Game) -> str:
    return _position_text(shown) if isinstance(shown, Position) else _game_text(snapshot_of(shown))


def _position_text(position: Position) -> str:
    names = captions.seat_names(position)
    status = captions.headline(position, position.outcome, names)
    return _board(position, status, position.outcome)


def _game_text(game: Snapshot) -> str:
    now = game.history
    names = {seat: " ".join(name.split()) for seat, name in game.names.items()}
    seats = [
        f"{names[seat]} plays {named(colours)}; pile: {now.piles[seat - 1] or 'empty'}"
        for seat, colours in now.position.seats.items()
    ]
    status = captions.headline(now.position, now.outcome, names, now.effect)
    return "\n".join([*seats, _board(now.position, status, now.outcome)])


def _board(position: Position, status: str, outcome: Outcome | None) -> str:
    state = state_of(position)
    margin = len(str(state.grid.height))
    lines = [
        f"{line[0].y + 1:>{margin}} {' '.join(state.tiles.get(cell, '.') for cell in line)}"
        for line in state.grid.lines
    ]
    letters = f"{'':{margin}} {' '.join(FILES[: state.grid.width])}"
    reason = f" ({outcome.reason})" if outcome else ""
    return "\n".join([*lines, letters, f"{status}{reason} [{write_fields(state)}]"])

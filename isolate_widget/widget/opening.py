"""Which game a new widget opens on, given its arguments and any saved game."""

from typing import Any

from ..game.game import Game, shown_only
from ..game.names import NamesLike, read_names
from ..rules.errors import IsolateError
from ..rules.position import Position
from ..rules.words import listing

Source = Game | Position | str | None


def new_game(source: Source, options: dict[str, Any], editing: bool) -> Game:
    if source is None:
        return Game(Position.start(**options))
    if options:
        raise IsolateError(f"A game or a position already has its own {listing(options)}.")
    if isinstance(source, Game):
        return source
    position = Position.parse(source) if isinstance(source, str) else source
    return shown_only(position, []) if editing else Game(position)


def resumed(
    saved: Game, asked: Game, source: Source, options: dict[str, Any], names: NamesLike | None
) -> Game:
    """The saved game, unless an argument that was given says otherwise."""
    have, want = saved.start, asked.start
    agrees = {
        "players": len(have.seats) == len(want.seats),
        "size": have.size == want.size,
        "seats": sorted(have.seats.values()) == sorted(want.seats.values()),
        "rules": have.rules == want.rules,
    }
    clashes = [name for name in options if not agrees[name]]
    if source is not None and (have != want or saved.moves[: len(asked.moves)] != asked.moves):
        clashes.append("position")
    if not set(filter(None, read_names(names, len(want.seats)))) <= set(saved.names.values()):
        clashes.append("names")
    if clashes:
        raise IsolateError(
            f"The saved game differs in its {listing(clashes)}. Leave that out to resume it, "
            "or give autosave another path."
        )
    return saved

"""The game that a board's arguments ask for, and whether a saved game can stand in for it."""

import json
from collections.abc import Mapping
from typing import Any

from ...base.errors import IsolateError
from ...base.words import listing
from ...engine.levels import Player
from ...game.game import Game, game_of, update
from ...game.names import NamesLike, read_names
from ...game.snapshot import Snapshot
from ...rules.position import Position
from ..players import PlayerMenu
from .stored import StoredGame


def asked_game(
    source: Game | Position | str | None, options: dict[str, Any], may_have_problems: bool
) -> Game:
    if source is None:
        return Game(Position.start(**options))
    if options:
        raise IsolateError(f"A game or a position already has its own {listing(options)}.")
    if isinstance(source, Game):
        return source
    position = Position.parse(source) if isinstance(source, str) else source
    is_only_shown = may_have_problems and isinstance(position, Position) and position.problems()
    return game_of(Snapshot.starting_at(position)) if is_only_shown else Game(position)


class Arguments:
    """A board's arguments. `asked` is the game that they make, from those named in `given`."""

    def __init__(
        self,
        asked: Snapshot,
        given: list[str],
        names: NamesLike | None,
        computer: Mapping[int, Player | None] | None,
        menu: PlayerMenu,
    ) -> None:
        self._asked = asked
        self._given = given
        self.menu = menu
        self._names = None if names is None else read_names(names, len(asked.names))
        self._computers = None if computer is None else menu.read(computer, len(asked.names))

    def applied_to(self, game: Game) -> Game:
        if self._names is not None:
            game.names = self._names
        if (computers := self._computers) is not None:
            update(game, lambda now: now.seated(computers))
        return game

    def resumed(self, saved: StoredGame) -> Game:
        """Make the saved game, unless an argument that is new since it was saved says otherwise."""
        game = saved.game
        clashes = self._clashes(game)
        if changed := [name for name in clashes if saved.given.get(name) != clashes[name]]:
            raise IsolateError(
                f"The saved game differs in its {listing(changed)}. Leave that out to resume it, "
                "or give autosave another path."
            )
        return game_of(game.seated(self.menu.recall(self._labels_for(saved))))

    def outgrown_by(self, game: Snapshot) -> dict[str, str]:
        """Write down the arguments that a game no longer agrees with, to be saved beside it."""
        asked = self._labels
        seated = {seat: c.label for seat, c in game.computers.items()}
        if self._computers is None or asked == seated:
            return self._clashes(game)
        return self._clashes(game) | {"computer": json.dumps(asked)}

    @property
    def _labels(self) -> dict[int, str]:
        return {seat: computer.label for seat, computer in (self._computers or {}).items()}

    def _labels_for(self, saved: StoredGame) -> dict[int, str]:
        """Seat the computers as they were saved, unless the argument now names other seats."""
        try:
            before = {int(k): str(v) for k, v in json.loads(saved.given["computer"]).items()}
        except (KeyError, ValueError, AttributeError):
            before = saved.labels
        if self._computers is None or before == self._labels:
            return saved.labels
        if before.keys() != self._labels.keys() or before == saved.labels:
            return self._labels
        successors = {before[seat]: label for seat, label in self._labels.items()}
        return {seat: successors.get(label, label) for seat, label in saved.labels.items()}

    def _clashes(self, game: Snapshot) -> dict[str, str]:
        want = self._asked.start
        have = game.start
        moves = self._asked.history.moves
        facts = {
            "players": (len(want.seats), len(have.seats)),
            "size": (want.size, have.size),
            "seats": (sorted(want.seats.values()), sorted(have.seats.values())),
            "rules": (want.rules, have.rules),
            "position": (want, game.end.history.moves[: len(moves)] == moves and have),
        }
        clashes = {
            name: str(facts[name][0]) for name in self._given if facts[name][0] != facts[name][1]
        }
        if not set(filter(None, self._names or ())) <= set(game.names.values()):
            clashes["names"] = str(self._names)
        return clashes

"""Who may take a seat in place of a person: a level, or a user's bot."""

import threading
from collections import Counter
from collections.abc import Mapping

from ..engine.backends import build_for
from ..engine.levels import LEVELS, Bot, Player, label_of, read_player
from ..engine.player import choose
from ..engine.running import Limits
from ..engine.workspace import Situation
from ..game.game import Game
from ..game.names import is_default
from ..rules.errors import IsolateError
from ..rules.numbers import whole_number
from ..rules.words import quoted
from .jobs import backend_when_ready

_DECISIVE_HAND = 4


def read_players(players: Mapping[int, Player | None] | None, seats: int) -> dict[int, Player]:
    if not isinstance(players, Mapping | None):
        raise IsolateError(f"computer must be like {{2: 'easy'}}, not {quoted(players)}.")
    return {
        whole_number(seat, "A computer's seat", least=1, most=seats): read_player(player)
        for seat, player in (players or {}).items()
        if player is not None
    }


def shown_names(game: Game, players: Mapping[int, Player]) -> dict[int, str]:
    """A computer that has not been given a name goes by what it is."""
    names, labels = dict(game.names), Counter(map(label_of, players.values()))
    for seat, player in players.items():
        if is_default(names[seat]):
            label = label_of(player)
            number = f" {seat}" if labels[label] > 1 else ""
            names[seat] = f"{'Computer' if isinstance(player, str) else 'Bot'}{number} ({label})"
    return names


def ask(player: Player, situation: Situation, cancelled: threading.Event) -> object:
    """The player's answer. A level waits for the compiled engine only if it needs it."""
    position = situation.position
    if not isinstance(player, str):
        return player(position)
    level, backend = LEVELS[player], build_for(position.size).backend
    if level.is_top and len(position.hand) <= _DECISIVE_HAND:
        backend = backend_when_ready(position.size, cancelled)
    return choose(backend, situation, level, Limits(cancelled=cancelled), None)


class Roster:
    """The players that a board offers for a seat, each under a name of its own."""

    def __init__(self, bots: Mapping[str, Bot] | None) -> None:
        self._players: dict[str, Player | None] = {
            "person": None,
            **{name: name for name in LEVELS},
        }
        if not isinstance(bots, Mapping | None) or not all(map(callable, (bots or {}).values())):
            raise IsolateError(f"bots must be like {{'mine': my_bot}}, not {quoted(bots)}.")
        for name, bot in (bots or {}).items():
            self._add(str(name), bot)

    def _add(self, name: str, player: Player) -> str:
        while name in self._players:
            name += "'"
        self._players[name] = player
        return name

    def keys(self) -> list[str]:
        return list(self._players)

    def key_of(self, player: Player | None) -> str:
        """A bot that is seated for the first time joins the roster."""
        if player is None or isinstance(player, str):
            return player or "person"
        known = (key for key, other in self._players.items() if other == player)
        return next(known, None) or self._add(label_of(player), player)

    def find(self, key: object) -> Player | None:
        if not isinstance(key, str) or key not in self._players:
            raise IsolateError(f"There is no player called {quoted(key)}.")
        return self._players[key]

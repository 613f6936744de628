"""Who a board offers for a seat: a person, a level or one of the user's bots."""

from collections.abc import Mapping

from ..base.arguments import whole_number
from ..base.errors import IsolateError
from ..base.words import quoted
from ..engine.jit.builds import can_compile
from ..engine.levels import GENTLE, LEVELS, RANDOM, Bot, Player, label_of, read_player
from ..game.names import Computer

PERSON = "person"

_HUNGRY_LEVELS = [name for name in LEVELS if name not in GENTLE]
"""Uncompiled, these run out of time before they have done their work."""
_CAN_COMPILE = can_compile()


def _title(computer: Computer) -> str:
    """Name a player for a menu. A level that needs the compiled engine says if it lacks that."""
    is_weaker = computer.player in _HUNGRY_LEVELS and not _CAN_COMPILE
    return f"{computer.title()}, weaker here" if is_weaker else computer.title()


class PlayerMenu:
    """The players that a board offers, each with a label by which saved games name it too."""

    def __init__(self, bots: Mapping[str, Bot] | None = None) -> None:
        if not isinstance(bots, Mapping | None) or not all(map(callable, (bots or {}).values())):
            raise IsolateError(f"bots must be like {{'mine': my_bot}}, not {quoted(bots)}.")
        self.players: dict[str, Player] = {name: name for name in LEVELS}
        for name, bot in (bots or {}).items():
            self._add(str(name), bot)
        # First in the menus, unless one of the user's bots has the name.
        self.players = {RANDOM: RANDOM, **self.players}

    def _add(self, label: str, player: Player) -> str:
        while label == PERSON or label in self.players:
            label += "'"
        self.players[label] = player
        return label

    def label(self, player: Player) -> str:
        """Give a player's label. A bot that is seated for the first time joins the menu."""
        known = (label for label, other in list(self.players.items()) if other == player)
        return next(known, None) or self._add(label_of(player), player)

    def titles(self) -> list[tuple[str, str]]:
        computers = [Computer(*entry) for entry in self.players.items()]
        return [(PERSON, "A person"), *((c.label, _title(c)) for c in computers)]

    def read(self, given: Mapping[int, Player | None] | None, seats: int) -> dict[int, Computer]:
        """Read the computers from the form that `computer=` takes."""
        if not isinstance(given, Mapping | None):
            raise IsolateError(f"computer must be like {{2: 'easy'}}, not {quoted(given)}.")
        players = {
            whole_number(seat, "A computer's seat", least=1, most=seats): read_player(player)
            for seat, player in (given or {}).items()
            if player is not None
        }
        return {seat: Computer(self.label(player), player) for seat, player in players.items()}

    def find(self, label: str) -> Player | None:
        if label != PERSON and label not in self.players:
            raise IsolateError(f"There is no player called {quoted(label)}.")
        return self.players.get(label)

    def recall(self, labels: Mapping[int, str]) -> dict[int, Computer]:
        """Find the computers of a saved game. A missing bot leaves its seat to a person."""
        known = {seat: label for seat, label in labels.items() if label in self.players}
        return {seat: Computer(label, self.players[label]) for seat, label in known.items()}

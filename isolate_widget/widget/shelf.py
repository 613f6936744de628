"""Games that were replaced while in progress, kept so that there is a way back."""

from ..game.game import Game, tree_of
from ..rules.words import counted, listing
from .view import Json

_ROOM = 20


class Shelf:
    def __init__(self) -> None:
        self._games: list[Game] = []
        self.offering = False
        """Whether the board offers the newest one without being asked."""

    def put(self, game: Game) -> None:
        end = tree_of(game).line()[-1]
        if end.number and not end.outcome:
            self._games = [game, *(other for other in self._games if other is not game)][:_ROOM]
            self.offering = True

    def take_over(self, other: "Shelf") -> None:
        self._games, self.offering = list(other._games), other.offering

    def remove(self, game: Game) -> None:
        if game in self._games:
            self.offering &= game is not self._games[0]
            self._games.remove(game)

    def find(self, serial: int) -> Game | None:
        return next((game for game in self._games if tree_of(game).root.serial == serial), None)

    def view(self) -> Json:
        games = [
            {
                "game": tree_of(game).root.serial,
                "label": f"{listing(game.names.values())}, "
                f"{counted(tree_of(game).cursor.number, 'move')}",
            }
            for game in self._games
        ]
        return {"games": games, "offering": self.offering}

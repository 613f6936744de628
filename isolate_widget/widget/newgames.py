"""The games that the board starts: from the new-game panel, and as a rematch."""

import random

from ..game.game import Game
from ..game.layout import fair_placements
from ..rules.colours import ALL_TILES
from ..rules.house import Rules
from ..rules.position import Position
from .messages import Message


def from_panel(message: Message) -> Game:
    rules = Rules(**message.get("rules", dict))
    size = message.get("width", int), message.get("height", int)
    start = Position.start(seats=message.get("seats", list), size=size, rules=rules)
    game = Game(start, names=message.get("names", list))
    if message.get("placed", bool):
        place_the_rest(game)
    return game


def place_the_rest(game: Game) -> None:
    game.play(fair_placements(game.position, random.Random()))


def rematch(game: Game) -> Game:
    """Every player moves up a seat. They keep their colours, except in a set position."""
    start, names = game.start, list(game.names.values())
    if start.hand == ALL_TILES:
        seats = list(start.seats.values())
        start = Position.parse(str(start), seats=[*seats[1:], seats[0]])
    return Game(start, names=[*names[1:], names[0]])

"""Who can play a seat in place of a person: the five levels, "random", or a bot."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from ..base.errors import IsolateError
from ..base.words import listing, quoted
from ..rules.move import Move
from ..rules.position import Position
from .search.deepening import MAX_DEPTH

Bot = Callable[[Position], Move | str]
Player = str | Bot
"""A level's name, "random", or a bot."""

RANDOM = "random"
"""The player that takes any legal move, each as likely as the next."""


@dataclass(frozen=True)
class Level:
    """How strongly a computer player plays, and in what manner."""

    depth: int
    """How deep its alpha-beta search goes."""
    run: int
    """How many further removals it follows from there."""
    blindness: int
    """Out of 256, its chance to overlook a slide, for each cell of that slide's length."""
    noise: int
    """How far off its judgement of a move may be. A tile is worth 50 to 200."""
    nodes: int
    """Its budget for a slide."""
    sampling_nodes: int
    """Its budget for a placement, and at the top levels for a slide among three or four."""
    exact_hand: int
    """With no more than this many tiles to place, it searches rather than samples."""
    restlessness: int = 0
    """How much it will give up to liven the game, for each move since a tile was isolated."""
    oversight: float = 0
    """Its chance to overlook a push that would isolate a tile, until the game grows quiet."""
    is_top: bool = False
    """Whether it samples its slides among three or four seats."""
    sets_traps: bool = False
    """Whether it sets traps, reads the endgame tables, and uses all the time that it is given."""


LEVELS = {
    "beginner": Level(1, 0, 45, 60, 20_000, 300, 0, restlessness=16, oversight=0.88),
    "easy": Level(1, 0, 25, 30, 50_000, 3_000, 0, restlessness=14, oversight=0.52),
    "medium": Level(2, 3, 14, 16, 100_000, 100_000, 1, restlessness=6),
    "hard": Level(4, 5, 3, 8, 150_000, 200_000, 1, is_top=True),
    "expert": Level(MAX_DEPTH, 7, 0, 0, 2_000_000, 5_000_000, 3, is_top=True, sets_traps=True),
}


GENTLE = ("beginner", "easy")
"""The levels against which a board warns a person of threats."""


def level_name(name: object, choices: Collection[str] = LEVELS) -> str:
    """Return a level's name in its usual spelling, or raise `IsolateError`."""
    if not isinstance(name, str) or name.strip().lower() not in choices:
        raise IsolateError(f"{quoted(name)} is not a level: choose {listing(choices, 'or')}.")
    return name.strip().lower()


def computer_name(name: object) -> str:
    """Return the name of a level or "random" in its usual spelling, or raise `IsolateError`."""
    return level_name(name, [*LEVELS, RANDOM])


def read_player(player: Player) -> Player:
    """Return a bot as it is, or a checked name."""
    return player if callable(player) else computer_name(player)


def label_of(player: Player) -> str:
    """Return what to call a player: a level's name, or that of a bot's function."""
    if isinstance(player, str):
        return player
    return str(getattr(player, "__name__", "bot")).strip("<>")

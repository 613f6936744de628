"""The results of a match."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..drawing.sheets import Table, Value
from ..game.game import Game

_Z_95 = 1.959964
_COUNTS = ("games", "wins", "draws", "losses", "forfeits", "win_rate", "win_low", "win_high")


@dataclass(frozen=True)
class Forfeit:
    game: Game
    """The game as far as it went."""
    player: str
    reason: str
    traceback: str


@dataclass(frozen=True, repr=False)
class Results(Table):
    """A row for each player. `win_low` and `win_high` bound the win rate with 95% confidence."""

    games: tuple[Game, ...]
    """In the order of the schedule. Any of them can be given to `IsolateWidget`."""
    forfeits: tuple[Forfeit, ...]
    by_seat: Table
    """The same figures for each seat, whoever sat in it."""
    interrupted: bool


def results(
    names: Sequence[str], games: Sequence[Game], forfeits: Sequence[Forfeit], interrupted: bool
) -> Results:
    forfeited = {id(forfeit.game): forfeit.player for forfeit in forfeits}
    standings = [
        (name, seat, _standing(game, seat, forfeited.get(id(game))))
        for game in games
        for seat, name in game.names.items()
    ]
    by_player = [[name, *_figures(s for who, _, s in standings if who == name)] for name in names]
    seats = range(1, len(names) + 1)
    by_seat = [[seat, *_figures(s for _, where, s in standings if where == seat)] for seat in seats]
    seat_table = Table(("seat", *_COUNTS), by_seat)
    return Results(
        ("player", *_COUNTS), by_player, tuple(games), tuple(forfeits), seat_table, interrupted
    )


def _standing(game: Game, seat: int, forfeiter: str | None) -> str:
    """Among three or four, a forfeit is a draw for the others."""
    winner = game.outcome and game.outcome.winner
    if game.names[seat] == forfeiter:
        return "forfeit"
    return "win" if winner == seat else "loss" if winner else "draw"


def _figures(standings: Iterable[str]) -> list[Value]:
    counts = Counter(standings)
    games, wins = counts.total(), counts["win"]
    rates = [wins / games, *wilson_interval(wins, games)] if games else [None] * 3
    return [
        games,
        wins,
        counts["draw"],
        counts["loss"] + counts["forfeit"],
        counts["forfeit"],
        *rates,
    ]


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """
    >>> [round(bound, 3) for bound in wilson_interval(50, 100)]
    [0.404, 0.596]
    """
    centre = (wins + _Z_95**2 / 2) / (games + _Z_95**2)
    reach = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4) / (games + _Z_95**2)
    return (centre - reach if wins else 0.0), (centre + reach if wins < games else 1.0)

"""The results of a match or a tournament."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..base.words import counted
from ..drawing.tables import Table, Value
from ..game.game import Game
from ..rules.position import Position
from .processes.fixture import Fixture, GameReport

_Z_95 = 1.959964
_COUNTS = ("games", "wins", "draws", "losses", "forfeits", "win_rate", "win_low", "win_high")
_GAME_COLUMNS = ("start", "winner", "winner_seat", "reason", "length", "forfeited_by")
_POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0, "forfeit": 0.0}


@dataclass(frozen=True, repr=False)
class Forfeit:
    """A game that a bot lost by an error, an illegal move or running out of time."""

    game: Game
    """The game as far as it went."""
    player: str
    reason: str
    traceback: str

    def __repr__(self) -> str:
        return f"<Forfeit by {self.player}: {brief(self.reason)}>"


@dataclass(frozen=True, repr=False)
class Results(Table):
    """A table with a row for each player of a match.

    `win_low` and `win_high` bound the win rate with 95% confidence. Games that repeat each other
    move for move do not narrow those bounds.
    """

    games: tuple[Game, ...]
    """The games in the order of the schedule. Any of them can be given to `IsolateWidget`."""
    forfeits: tuple[Forfeit, ...]
    by_seat: Table
    """A table with a row for each seat, whoever sat in it."""
    by_game: Table
    """A table with a row for each of `games`: who sat where, its start, and how it ended."""
    interrupted: bool

    def _parts(self) -> Sequence[str | Table]:
        return [self, *self._notes()]

    def _notes(self) -> list[str]:
        """List the remarks under the table, on forfeits and on repeated games."""
        reasons = defaultdict(list)
        for forfeit in self.forfeits:
            reasons[forfeit.player].append(forfeit.reason)
        notes = [
            f"{name} forfeited {counted(len(found), 'game')}, first with: {brief(found[0])}"
            for name, found in reasons.items()
        ]
        forfeited = {id(forfeit.game) for forfeit in self.forfeits}
        played = [(game.start, game.line) for game in self.games if id(game) not in forfeited]
        if repeats := len(played) - len(set(played)):
            notes.append(
                f"{counted(repeats, 'game')} repeated an earlier one move for move, which adds no "
                "confidence. For different games, pass enough starts=layouts(...)."
            )
        return notes


@dataclass(frozen=True, repr=False)
class Ranking(Results):
    """A tournament's rows, best first. A `score` is 1 for each win and a half for each draw."""

    crosstable: Table
    """What each row's player scored against each column's."""


class _SeatResult(NamedTuple):
    """How a game ended for one seat. A game that is repeated gives equal results."""

    seat: int
    standing: str
    start: Position
    moves: str


def brief(reason: str) -> str:
    """Shorten a reason to one printable line."""
    line = " ".join("".join(c if c.isprintable() else " " for c in reason[:1000]).split())
    return line if len(line) <= 200 else f"{line[:197]}..."


def results_of(
    names: Sequence[str], fixtures: Sequence[Fixture], reports: Mapping[int, GameReport]
) -> Results:
    """Count up a match's games, by player and by seat."""
    games = []
    game_rows = []
    forfeits = []
    by_player: dict[str, list[_SeatResult]] = {name: [] for name in names}
    by_seat: dict[int, list[_SeatResult]] = {seat: [] for seat in fixtures[0].start.seats}
    for index, report in reports.items():
        game = fixtures[index].game(report)
        game.tags["Round"] = str(index + 1)
        games.append(game)
        if report.forfeiter:
            forfeits.append(_forfeit(game, report.forfeiter, report))
        game_rows.append([index + 1, *_game_values(game, report)])
        for seat, name in enumerate(fixtures[index].names, 1):
            result = _SeatResult(seat, _standing(game, seat, report), game.start, report.moves)
            by_player[name].append(result)
            by_seat[seat].append(result)
    rows = [[name, *_figures(found)] for name, found in by_player.items()]
    seats = Table(("seat", *_COUNTS), [[seat, *_figures(found)] for seat, found in by_seat.items()])
    seat_columns = [f"seat_{seat}" for seat in by_seat]
    return Results(
        ("player", *_COUNTS),
        rows,
        games=tuple(games),
        forfeits=tuple(forfeits),
        by_seat=seats,
        by_game=Table(("game", *seat_columns, *_GAME_COLUMNS), game_rows),
        interrupted=len(reports) < len(fixtures),
    )


def ranking_of(
    names: Sequence[str], fixtures: Sequence[Fixture], reports: Mapping[int, GameReport]
) -> Ranking:
    """Count up a tournament's games, and rank the players by their scores."""
    results = results_of(names, fixtures, reports)
    points: dict[str, dict[str, float]] = {name: {} for name in names}
    for (index, report), game in zip(reports.items(), results.games, strict=True):
        pair = fixtures[index].names
        for seat, (name, other) in enumerate([pair, pair[::-1]], 1):
            earned = _POINTS[_standing(game, seat, report)]
            points[name][other] = points[name].get(other, 0) + earned
    scores = {name: math.fsum(points[name].values()) for name in names}
    order = sorted(names, key=lambda name: -scores[name])
    figures = {name: row[1:] for name, row in zip(names, results.values, strict=True)}
    rows = [[name, scores[name], *figures[name]] for name in order]
    # No name ends in a space, so this keeps a bot called "player" from hiding the first column.
    columns = ("player", *("player " if name == "player" else name for name in order))
    crosstable = Table(columns, [[name, *map(points[name].get, order)] for name in order])
    return Ranking(
        ("player", "score", *_COUNTS),
        rows,
        results.games,
        results.forfeits,
        results.by_seat,
        results.by_game,
        results.interrupted,
        crosstable,
    )


def _forfeit(game: Game, seat: int, report: GameReport) -> Forfeit:
    """Write a forfeit into its game, as a comment and, between two, as a resignation."""
    game.annotate(f"{game.names[seat]} forfeits. {brief(report.reason)}")
    if len(game.names) == 2 and not game.outcome:
        game.resign(seat)
    return Forfeit(game, game.names[seat], report.reason, report.traceback)


def _game_values(game: Game, report: GameReport) -> list[Value]:
    """Return a game's players by seat, and then the values of the columns in `_GAME_COLUMNS`."""
    names = game.names
    winner = game.outcome.winner if game.outcome else None
    return [
        *names.values(),
        str(game.start),
        names[winner] if winner else None,
        winner,
        game.outcome.reason if game.outcome and not report.forfeiter else "forfeit",
        len(game.moves),
        names[report.forfeiter] if report.forfeiter else None,
    ]


def _standing(game: Game, seat: int, report: GameReport) -> str:
    """Name a seat's result. Among three or four, a forfeit is a draw for the others."""
    if seat == report.forfeiter:
        return "forfeit"
    if not game.outcome or not game.outcome.winner:
        return "draw"
    return "win" if game.outcome.winner == seat else "loss"


def _figures(results: Sequence[_SeatResult]) -> list[Value]:
    """Return the values of the columns in `_COUNTS`."""
    counts = Counter(result.standing for result in results)
    games = len(results)
    wins = counts["win"]
    forfeits = counts["forfeit"]
    totals: list[Value] = [games, wins, counts["draw"], counts["loss"] + forfeits, forfeits]
    if not games:
        return [*totals, None, None, None]
    worth = effective_games(Counter(results).values())
    return [*totals, wins / games, *wilson_interval(wins * (worth / games), worth)]


def effective_games(copies: Iterable[int]) -> float:
    """Return Kish's effective sample size, from how often each different game was played.

    >>> effective_games([1] * 100), effective_games([50, 50])
    (100.0, 2.0)
    """
    counts = list(copies)
    return sum(counts) ** 2 / sum(count**2 for count in counts)


def wilson_interval(wins: float, games: float) -> tuple[float, float]:
    """Return the 95% Wilson score interval of a win rate.

    >>> [round(bound, 3) for bound in wilson_interval(50, 100)]
    [0.404, 0.596]
    """
    centre = (wins + _Z_95**2 / 2) / (games + _Z_95**2)
    reach = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4) / (games + _Z_95**2)
    low = centre - reach if wins else 0.0
    high = 1.0 if math.isclose(wins, games) else centre + reach
    return low, high

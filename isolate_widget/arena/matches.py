"""Matches and tournaments: who plays whom, in which seat and from which layout."""

from __future__ import annotations

import itertools
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor

from ..base.arguments import whole_number
from ..base.errors import IsolateError
from ..base.words import counted, quoted
from ..engine.levels import Player, label_of, read_player
from ..engine.search.running import Limits
from ..game.names import read_names
from ..rules.house import Rules
from ..rules.lookahead import may_win_this_turn
from ..rules.position import Position, playable, state_of
from ..rules.seats import DEFAULT_SIDE, Size
from .processes.dispatch import play_all
from .processes.fixture import Fixture
from .results import Ranking, Results, ranking_of, results_of

_Seating = tuple[tuple[str, ...], Position]
"""The names of one game's players in the order of their seats, and its start."""

_MATCH_GAMES = 100
_PAIR_GAMES = 10


def match(
    players: Mapping[str, Player] | Iterable[Player],
    games: int | None = None,
    *,
    seed: int | None = None,
    seconds: float | None = None,
    size: Size | None = None,
    rules: Rules | None = None,
    start: Position | None = None,
    starts: Iterable[Position] | None = None,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Results:
    """Play games among 2 to 4 bots, levels or "random", with the seats rotated.

    There are 100 games by default, or with `starts` enough to play each once from every seat.

    A bot that raises, moves illegally, kills its process or takes over `seconds` for a move
    forfeits that game. Games run on `executor`, or else on `workers` processes: by default one for
    each core, and with `workers=1` in this one. An interrupt gives back the finished games.
    """
    entrants = _entrants(players, most=4)
    if start is None:
        positions = _starts(starts, len(entrants), size, rules)
    elif starts is not None:
        raise IsolateError("Give either start or starts, not both.")
    elif size or rules or len(playable(start).seats) != len(entrants):
        raise IsolateError(
            "A start position has its own size and rules, and a seat for each player."
        )
    else:
        positions = [start]
    count = _count(games, _MATCH_GAMES, None if starts is None else positions)
    fixtures = _fixtures(_seatings(list(entrants), positions, count), seed, seconds)
    reports = play_all(fixtures, entrants, executor, workers, progress)
    return results_of(list(entrants), fixtures, reports)


def tournament(
    players: Mapping[str, Player] | Iterable[Player],
    games: int | None = None,
    *,
    seed: int | None = None,
    seconds: float | None = None,
    size: Size | None = None,
    rules: Rules | None = None,
    starts: Iterable[Position] | None = None,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Ranking:
    """Play a match between each pair of any number of players, and rank them.

    Each pair plays `games`, from the same starts: by default 10, or with `starts` enough to play
    each once from both seats. The other options are those of `match`.
    """
    entrants = _entrants(players)
    positions = _starts(starts, 2, size, rules)
    count = _count(games, _PAIR_GAMES, None if starts is None else positions)
    matches = [_seatings(pair, positions, count) for pair in itertools.combinations(entrants, 2)]
    # The pairs play round by round, so that an interrupt leaves everyone with about as many games.
    fixtures = _fixtures(itertools.chain(*zip(*matches, strict=True)), seed, seconds)
    reports = play_all(fixtures, entrants, executor, workers, progress)
    return ranking_of(list(entrants), fixtures, reports)


def _entrants(
    players: Mapping[str, Player] | Iterable[Player], most: int | None = None
) -> dict[str, Player]:
    """Check the players, and give each a name of its own."""
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise IsolateError(
            f"players must be like {{'mine': my_bot, 'computer': 'easy'}}, not {quoted(players)}."
        )
    pairs = players.items() if isinstance(players, Mapping) else ((label_of(p), p) for p in players)
    entrants: dict[str, Player] = {}
    for number, (given, player) in enumerate(pairs, 1):
        name = str(given).strip() or f"Player {number}"
        while name in entrants:
            name += f" ({number})"
        read_names([name], seats=1)  # Refuse a bad name now, and not after the games are played.
        entrants[name] = read_entrant(player, f"Player {quoted(name)}")
    if most and len(entrants) > most:
        raise IsolateError(
            f"A match has from 2 to {most} players, not {len(entrants)}: use tournament for more."
        )
    whole_number(len(entrants), "The number of players", least=2, most=most)
    return entrants


def read_entrant(player: Player, who: str) -> Player:
    """Check that a player is a bot or a level. An error calls it `who`."""
    if not (callable(player) or isinstance(player, str)):
        raise IsolateError(
            f"{who} must be a function from a position to a move, or a level's name, "
            f"not {quoted(player)}."
        )
    return read_player(player)


def read_seconds(seconds: float | None) -> float | None:
    """Check a limit for each move. An endless one becomes None."""
    return Limits(seconds).seconds


def _starts(
    starts: Iterable[Position] | None, seats: int, size: Size | None, rules: Rules | None
) -> list[Position]:
    if starts is None:
        return [Position.start(seats, size=DEFAULT_SIDE if size is None else size, rules=rules)]
    if size or rules:
        raise IsolateError("starts have their own size and rules: give those to layouts.")
    return read_starts(starts, seats)


def _count(games: int | None, default: int, starts: Sequence[Position] | None) -> int:
    """Return how many games to play. With `starts`, each must be played from every seat."""
    if not starts:
        return default if games is None else whole_number(games, "games", least=1)
    seats = len(starts[0].seats)
    if games is None:
        return len(starts) * seats
    count = whole_number(games, "games", least=1)
    if count % seats:
        raise IsolateError(
            f"Each start is played from all {seats} seats, "
            f"so games must be a multiple of {seats}, not {count}."
        )
    return count


def _seatings(names: Sequence[str], starts: Sequence[Position], games: int) -> Iterator[_Seating]:
    """Seat the players for each game.

    A round plays one start with the seats rotated all the way round. The next round takes the next
    start and, among three or four, changes who follows whom.
    """
    first, *others = names
    circles = itertools.cycle((first, *rest) for rest in itertools.permutations(others))
    endless = (
        (circle[turn:] + circle[:turn], start)
        for circle, start in zip(circles, itertools.cycle(starts))
        for turn in range(len(circle))
    )
    return itertools.islice(endless, games)


def _fixtures(
    seatings: Iterable[_Seating], seed: int | None, seconds: float | None
) -> list[Fixture]:
    rng = random.Random(seed)
    limit = read_seconds(seconds)
    return [Fixture(names, start, rng.getrandbits(62), limit) for names, start in seatings]


def layouts(
    count: int,
    *,
    seed: int | None = None,
    players: int = 2,
    size: Size = DEFAULT_SIDE,
    rules: Rules | None = None,
) -> list[Position]:
    """Return positions with every tile placed at random, for the `starts` of a match or tournament.

    None is over, can be won on its first turn, or is another one turned or mirrored. With the same
    seed, a larger count only adds to the list.

    >>> [position.phase for position in layouts(2, seed=1)]
    ['sliding', 'sliding']
    """
    count = whole_number(count, "count", least=1)
    rng = random.Random(seed)
    found: dict[Position, Position] = {}
    while len(found) < count:
        position = Position.random(rng.getrandbits(62), players=players, size=size, rules=rules)
        if position.phase == "sliding" and not may_win_this_turn(state_of(position)):
            found.setdefault(position.canonical(), position)
    return list(found.values())


def read_starts(starts: Iterable[Position], seats: int) -> list[Position]:
    """Check that the given starts are unfinished positions for so many seats, and list them."""
    if isinstance(starts, str) or not isinstance(starts, Iterable):
        given = "one position" if isinstance(starts, Position) else quoted(starts)
        raise IsolateError(f"starts must be a list of positions, like layouts(20), not {given}.")
    positions = list(starts)
    if not positions:
        raise IsolateError("starts is empty: give at least one position, or leave it out.")
    for number, position in enumerate(positions, 1):
        if not isinstance(position, Position):
            raise IsolateError(f"Start {number} must be a Position, not {quoted(position)}.")
        try:
            playable(position)
        except IsolateError as error:
            raise type(error)(f"Start {number}: {error}") from None
        if len(position.seats) != seats:
            raise IsolateError(
                f"Start {number} has {counted(len(position.seats), 'seat')}, "
                f"but each game is for {seats} players."
            )
        if position.outcome:
            raise IsolateError(f"Start {number} is a game that is already over.")
    return positions

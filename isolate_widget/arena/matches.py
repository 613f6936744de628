"""Scheduling a match, and running it on the machine's cores or on an executor."""

from __future__ import annotations

import itertools
import pickle
import random
from collections.abc import Generator, Iterable, Mapping, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import closing

from ..engine.backends import backend_for, has_threads
from ..engine.levels import Player, label_of, read_player
from ..engine.running import Limits
from ..game.game import Game
from ..rules.errors import IsolateError
from ..rules.house import Rules
from ..rules.numbers import whole_number
from ..rules.position import Position, playable
from ..rules.seats import Size
from ..rules.words import quoted
from . import seeding
from .fixture import Report, play, play_pickled
from .results import Forfeit, Results, results

Fixture = tuple[tuple[Player, ...], Position, int, float | None]
Played = Generator[tuple[int, Report], None, None]


def match(
    players: Mapping[str, Player] | Iterable[Player],
    games: int = 100,
    *,
    seed: int | None = None,
    seconds: float | None = None,
    size: Size | None = None,
    rules: Rules | None = None,
    start: Position | None = None,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Results:
    """Play games among 2 to 4 bots or levels, with the seats rotated.

    A bot that raises, moves illegally or takes over `seconds` for a move forfeits that game. Games
    run on `executor`, or else on `workers` processes: by default one for each core, and with
    `workers=1` in this one. An interrupt gives back the games that are finished.
    """
    from tqdm.auto import tqdm

    entrants, games = _entrants(players), whole_number(games, "games", least=1)
    Limits(seconds)
    if start and (size or rules or len(playable(start).seats) != len(entrants)):
        raise IsolateError(
            "A start position has its own size and rules, and a seat for each player."
        )
    start = start or Position.start(len(entrants), size=6 if size is None else size, rules=rules)
    rng, orders = random.Random(seed), list(itertools.islice(_seatings(list(entrants)), games))
    fixtures = [
        (tuple(map(entrants.__getitem__, order)), start, rng.getrandbits(62), seconds)
        for order in orders
    ]

    reports: dict[int, Report] = {}
    with tqdm(total=games, unit="game", disable=not progress, leave=False) as bar:
        try:
            with closing(_play(fixtures, executor, workers)) as played:
                for number, result in played:
                    reports[number] = result
                    bar.update()
        except KeyboardInterrupt:
            bar.write(f"Interrupted: these results are of {len(reports)} games out of {games}.")

    finished, forfeits = [], []
    for number, result in sorted(reports.items()):
        finished.append(game := Game(start, names=orders[number]))
        game.play(result.moves)
        game.tags["Round"] = str(number + 1)
        if result.forfeiter:
            forfeits.append(_forfeit(game, result.forfeiter, result))
    return results(list(entrants), finished, forfeits, len(reports) < games)


def _entrants(players: Mapping[str, Player] | Iterable[Player]) -> dict[str, Player]:
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise IsolateError(
            f"players must be like {{'mine': my_bot, 'computer': 'easy'}}, not {quoted(players)}."
        )
    pairs = players.items() if isinstance(players, Mapping) else ((label_of(p), p) for p in players)
    entrants: dict[str, Player] = {}
    for number, (name, player) in enumerate(pairs, 1):
        name = str(name).strip() or f"Player {number}"
        entrants[f"{name} ({number})" if name in entrants else name] = read_player(player)
    whole_number(len(entrants), "The number of players", least=2, most=4)
    return entrants


def _seatings(names: Sequence[str]) -> Iterable[tuple[str, ...]]:
    """Each round rotates the seats, and later rounds change who follows whom."""
    first, *others = names
    for rest in itertools.cycle(itertools.permutations(others)):
        circle = (first, *rest)
        yield from (circle[turn:] + circle[:turn] for turn in range(len(circle)))


def _play(fixtures: list[Fixture], executor: Executor | None, workers: int | None) -> Played:
    workers = workers if workers is None else whole_number(workers, "workers", least=1)
    players, start, *_ = fixtures[0]
    here = executor is None and (workers == 1 or not has_threads())
    try:
        packed = [] if here else [(seeding.pack(fixture[0]), *fixture[1:]) for fixture in fixtures]
    except (pickle.PicklingError, TypeError) as error:
        raise IsolateError(
            f"A bot cannot be sent to another process ({error}): pass workers=1."
        ) from None
    if here:
        yield from enumerate(itertools.starmap(play, fixtures))
        return
    if any(isinstance(player, str) for player in players):
        backend_for(start.size)  # Compile once, and let the workers load it from the cache.

    import loky

    pool = executor or loky.ProcessPoolExecutor(min(workers or loky.cpu_count(), len(fixtures)))
    futures = {}
    try:
        for number, fixture in enumerate(packed):
            futures[pool.submit(play_pickled, *fixture)] = number
        for future in as_completed(futures):
            yield futures[future], future.result()
    finally:
        if executor:
            for future in futures:
                future.cancel()
        else:
            pool.shutdown(kill_workers=True)  # type: ignore[call-arg]


def _forfeit(game: Game, seat: int, result: Report) -> Forfeit:
    game.annotate(f"{game.names[seat]} forfeits. {result.reason[:1000]}")
    if len(game.names) == 2:
        game.resign(seat)
    return Forfeit(game, game.names[seat], result.reason, result.traceback)

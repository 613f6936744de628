"""Work out again what docs/known.md says of the game, and fail if the page differs.

python tools/check_facts.py [PART ...]      # by default, all of them
"""

import argparse
import itertools
import math
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy

from isolate_widget import Game, Position, Rules, best_move, best_play, build_tables, solve
from isolate_widget.arena.results import wilson_interval
from isolate_widget.engine.core.endgames import RESULT_BITS, changes_in
from isolate_widget.engine.endgames import files
from isolate_widget.engine.endgames.patterns import Patterns, colourings_of

PAGE = Path(__file__).parents[1] / "docs" / "known.md"
HOUR = 3600
PLACING_GAMES = {"random": 1000, "medium": 400, "hard": 400, "expert": 100}

OPENINGS = {"a1": "b1", "b1": "a1", "c1": "b1", "b2": "b1", "c2": "c1", "c3": "c2"}
"""Every first placement on 5x5, up to symmetry, with a reply."""

STANDARD_GAMES = 800
VARIANT_GAMES = 200
LEVEL = "hard"
"""The strongest level whose seeded moves are the same with and without numba."""
FIRST_CELLS = ("a1", "b1", "c1", "b2", "c2", "c3")
"""Every cell of 6x6, up to symmetry."""
OTHER_SIDES = (5, 7, 8, 10, 12)
HOUSE_RULES = (
    Rules(contact="push"),
    Rules(extra_turn="own"),
    Rules(max_slide=1),
    Rules(max_slide=2),
    Rules(quiet_limit=20),
    Rules(quiet_limit=100),
)
Z_95 = statistics.NormalDist().inv_cdf(0.975)


class Played(NamedTuple):
    """What is counted of one game."""

    winner: int | None
    length: int
    """The slides and passes."""
    is_won_at_once: bool
    """Whether seat 1 won on its first turn of sliding."""


def census(path: Path, side: int, most: int) -> Iterator[tuple[str, Position]]:
    """For each number of tiles, yield its row of the page and a position of its longest win."""
    patterns = Patterns((side, side), Rules())
    counts = range(files.LEAST_TILES, most + 1)
    sizes = [len(patterns.of(tiles)) * len(colourings_of(tiles)) for tiles in counts]
    entries = numpy.frombuffer(files.read(path), "<i4")[-sum(sizes) - sum(sizes) % 2 :]
    for tiles, part in zip(counts, numpy.split(entries, numpy.cumsum(sizes)), strict=False):
        results = part & ((1 << RESULT_BITS) - 1)
        wins = results * (results & 1)
        won = numpy.count_nonzero(wins)
        decided = numpy.count_nonzero(results)
        turns = math.ceil(changes_in(int(wins.max())) / 2) + 1
        pattern, rank = divmod(int(wins.argmax()), len(colourings_of(tiles)))
        colours = ["RYBG"[colour] for colour in colourings_of(tiles).colours[rank]]
        longest = Position.from_cells(
            dict(zip(patterns.of(tiles)[pattern], colours, strict=True)),
            size=side,
            rules=Rules(quiet_limit=None),
        )
        assert best_play(longest).turns == turns
        yield f"| {tiles} | {len(part):,} | {won:,} | {decided - won:,} | {turns} turns |", longest


def longest_win(position: Position) -> str:
    """Return a longest win's row of the page, with its result under the quiet limit."""
    best = best_play(position)
    limited = best_play(position.replace(rules=Rules()), seconds=600)
    board = str(position).split()[0]
    return f"| `{board}` | {best.best_moves} | {best.turns} turns | a {limited.result} |"


def tables() -> Iterator[str]:
    """Check the tables that ship, which takes seconds."""
    for row, longest in census(next(files.SHIPPED.iterdir()), 6, 6):
        yield row
        if len(longest.tiles) == 6:
            yield longest_win(longest)


def seven() -> Iterator[str]:
    """Check the tables of seven tiles for both boards, after building them into the cache."""
    row, longest = list(census(build_tables(7), 6, 7))[-1]
    yield from (row, longest_win(longest))
    yield from (row for row, _ in census(build_tables(7, size=5), 5, 7))


def placing() -> Iterator[str]:
    """Count the layouts that seat 1 can win at once, after each level has placed."""
    for level, games in PLACING_GAMES.items():
        rng = random.Random(0)
        wins = 0
        for _ in range(games):
            game = Game()
            while game.position.hand:
                game.play(best_move(game, level, seed=rng.getrandbits(32)))
            wins += bool(solve(game, 1, seconds=None).wins)
        yield f"| `{level}` | {games:,} | {wins} |"


def small() -> Iterator[str]:
    """Refute ever longer wins on 5x5, for each seat in turn, until an hour is up."""
    start = Position.start(size=5)
    end = time.monotonic() + HOUR
    # Each seat is to move here, after replies of the other's that are enough to hold.
    tests = {
        1: [start.play(f"R@{first}").play(f"B@{reply}") for first, reply in OPENINGS.items()],
        2: [start.play("R@a1")],
    }
    proved = dict.fromkeys(tests, 0)

    def is_refuted(seat: int, position: Position) -> bool:
        turns = sum(tile in position.seats[seat] for tile in position.hand) + proved[seat] + 1
        return solve(position, turns, seconds=max(end - time.monotonic(), 0)).wins is False

    for seat in itertools.cycle(tests):
        if not all(is_refuted(seat, position) for position in tests[seat]):
            break
        proved[seat] += 1
    yield from (f"| {seat} | {turns} |" for seat, turns in proved.items())


def play_out(start: Position, level: str, rng: random.Random) -> Played:
    """Play one game with the same level in both seats."""
    game = Game(start)
    sliders = []
    while not game.outcome:
        if not game.position.hand:
            sliders.append(game.position.turn)
        game.play(best_move(game, level, seed=rng.getrandbits(32)))
    winner = game.outcome.winner
    return Played(winner, len(sliders), winner == 1 and 2 not in sliders)


@cache
def sample(start: Position, level: str, games: int) -> tuple[Played, ...]:
    """Play games from a start. The start and the level are the seed, so each row stands alone."""
    rng = random.Random(f"{level} {start}")
    return tuple(play_out(start, level, rng) for _ in range(games))


def share(flags: Sequence[bool]) -> str:
    """Write how often something happened, with its 95% Wilson interval."""
    low, high = wilson_interval(sum(flags), len(flags))
    return f"{statistics.fmean(flags):.0%} ({100 * low:.0f} to {100 * high:.0f})"


def mean(values: Sequence[float], unit: str = "") -> str:
    """Write a mean, with its 95% interval by the normal approximation."""
    centre = statistics.fmean(values)
    reach = Z_95 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{centre:.1f}{unit} ({centre - reach:.1f} to {centre + reach:.1f})"


def score(games: Sequence[Played]) -> str:
    """Write seat 1's share of the points, where a draw is worth half a win."""
    points = {1: 100, None: 50, 2: 0}
    return mean([points[game.winner] for game in games], "%")


def score_row(name: str, games: Sequence[Played]) -> str:
    """Return a row of the page on who won, with seat 1's share of the points."""
    winners = [game.winner for game in games]
    counts = " | ".join(str(winners.count(winner)) for winner in (1, None, 2))
    return f"| {name} | {len(games)} | {counts} | {score(games)} |"


def length_row(name: str, games: Sequence[Played]) -> str:
    """Return a row of the page on how long the games were, and how they ended."""
    length = mean([game.length for game in games])
    drawn = share([game.winner is None for game in games])
    at_once = share([game.is_won_at_once for game in games])
    return f"| {name} | {len(games)} | {length} | {drawn} | {at_once} |"


def board_row(side: int, games: Sequence[Played]) -> str:
    """Return a board's row of the page, which also shows what the wins on the first turn do."""
    name = f"{side}\u00d7{side}"
    drawn_later = share([game.winner is None for game in games if not game.is_won_at_once])
    return f"{length_row(name, games)} {drawn_later} | {score(games)} |"


def fairness() -> Iterator[str]:
    """Count each seat's wins in the standard game, at three levels."""
    for level in ("easy", "medium", LEVEL):
        yield score_row(f"`{level}`", sample(Position.start(), level, STANDARD_GAMES))


def first_tile() -> Iterator[str]:
    """Count each seat's wins after every first placement."""
    for cell in FIRST_CELLS:
        yield score_row(cell, sample(Position.start().play(f"R@{cell}"), LEVEL, VARIANT_GAMES))


def boards() -> Iterator[str]:
    """Measure the games on boards of other sizes, beside the standard one."""
    yield board_row(6, sample(Position.start(), LEVEL, STANDARD_GAMES))
    for side in OTHER_SIDES:
        yield board_row(side, sample(Position.start(size=side), LEVEL, VARIANT_GAMES))


def house_rules() -> Iterator[str]:
    """Measure the games under each house rule, beside the standard ones."""
    yield length_row("none", sample(Position.start(), LEVEL, STANDARD_GAMES))
    for rules in HOUSE_RULES:
        yield length_row(f"`{rules}`", sample(Position.start(rules=rules), LEVEL, VARIANT_GAMES))


PARTS: dict[str, Callable[[], Iterator[str]]] = {
    part.__name__: part
    for part in (tables, seven, placing, small, fairness, first_tile, boards, house_rules)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    names = parser.parse_args().parts or list(PARTS)
    if unknown := set(names) - set(PARTS):
        parser.error(f"there is no part called {min(unknown)}")
    page = PAGE.read_text(encoding="utf-8")
    missing = 0
    began = time.monotonic()
    for name in names:
        for fact in PARTS[name]():
            missing += fact not in page
            verdict = "agrees " if fact in page else "DIFFERS"
            print(f"{verdict} {fact}  ({time.monotonic() - began:.0f} s)", flush=True)
    sys.exit(1 if missing else 0)


if __name__ == "__main__":
    main()

"""Work out again what docs/known.md says of the game, and fail if the page differs.

python tools/check_facts.py [tables] [seven] [placing] [small]      # by default, all four
"""

import argparse
import itertools
import math
import random
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy

from isolate_widget import Game, Position, Rules, best_move, best_play, build_tables, solve
from isolate_widget.engine.core.endgames import RESULT_BITS, changes_in
from isolate_widget.engine.endgames import files
from isolate_widget.engine.endgames.patterns import Patterns, colourings_of

PAGE = Path(__file__).parents[1] / "docs" / "known.md"
HOUR = 3600
PLACING_GAMES = {"random": 1000, "medium": 400, "hard": 400, "expert": 100}

OPENINGS = {"a1": "b1", "b1": "a1", "c1": "b1", "b2": "b1", "c2": "c1", "c3": "c2"}
"""Every first placement on 5x5, up to symmetry, with a reply."""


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


PARTS: dict[str, Callable[[], Iterator[str]]] = {
    part.__name__: part for part in (tables, seven, placing, small)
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

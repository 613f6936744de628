"""How long `explain` takes for the moves of ordinary games, beside `analyse` with fixed work."""

import statistics
import time

from isolate_widget import analyse, explain
from isolate_widget.engine.jit.builds import backend_for

from .strength import greedy, level, whole_game


def seconds(work, *arguments, **options):
    began = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - began


if __name__ == "__main__":
    backend_for((6, 6))
    games = [whole_game([greedy, level("easy")], seed) for seed in range(10)]
    moves = [pair for game in games for pair in zip(game.positions(), game.moves, strict=False)]
    times = [seconds(explain, position, move) for position, move in moves]
    base = statistics.median(seconds(analyse, position, nodes=400_000) for position, _ in moves)
    median = statistics.median(times)
    print(f"{len(times)} moves: median {median:.3f} s, slowest {max(times):.2f} s")
    print(f"against an analysis of 400,000 nodes ({base:.3f} s): {median / base:.2f}")

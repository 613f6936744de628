"""The engine's perft rate beside the yardstick's, how soon it starts, and how soon it stops."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial

from isolate_widget import Position, best_move, perft, solve
from isolate_widget.engine.jit.builds import backend_for
from isolate_widget.engine.jit.linking import MaskLayout, uncompiled
from isolate_widget.engine.levels import LEVELS
from isolate_widget.engine.player import UNCOMPILED_SECONDS, choose, choose_with
from isolate_widget.engine.search.running import Limits
from isolate_widget.game.game import history_of
from tests.cases import load

from .strength import ask_yardstick, random_layout

START = """
import time
from isolate_widget import *
from isolate_widget.engine.jit.builds import backend_for
began = time.perf_counter()
{call}
print(time.perf_counter() - began)
"""
SMALL_QUESTION = "solve(puzzles(turns=2, players=2)[0].position)"


def timed(function, *arguments):
    began = time.perf_counter()
    return function(*arguments), time.perf_counter() - began


def on_a_large_board(position):
    board, fields = str(position).split(" ", 1)
    lines = ["." * 12] * 3 + [f"...{line}..." for line in board.split("/")] + ["." * 12] * 3
    return Position.parse(f"{'/'.join(lines)} {fields}")


def perft_rates(yardstick):
    runs = {"6x6": [], "12x12": [], "yardstick": []}
    for position in map(random_layout, range(12)):
        runs["6x6"].append(timed(perft, position, 5))
        runs["12x12"].append(timed(perft, on_a_large_board(position), 4))
        count, seconds = ask_yardstick(yardstick, f"perft 5 {position}")
        runs["yardstick"].append((int(count), float(seconds)))
        assert runs["6x6"][-1][0] == int(count)
    small, large, theirs = (sum(n for n, _ in r) / sum(s for _, s in r) for r in runs.values())
    print(
        f"perft: {small / 1e6:.0f} million a second, {small / theirs:.2f} of the yardstick's rate"
    )
    print(f"perft on 12x12: {large / small:.2f} of the 6x6 rate")


def first_and_second_run(call):
    """Run a call in two processes. For each, return the call's time and the whole process's."""
    with tempfile.TemporaryDirectory() as cache:
        command = [sys.executable, "-c", START.format(call=call)]
        run = partial(subprocess.check_output, command, env=os.environ | {"NUMBA_CACHE_DIR": cache})
        return [(float(printed), whole) for printed, whole in (timed(run), timed(run))]


def start_times():
    for size in (6, 12):
        (cold, _), (warm, _) = first_and_second_run(f"backend_for(({size}, {size}))")
        print(f"size {size}: cold compile {cold:.1f} s, start from the cache {warm:.2f} s")
    (answer, script), _ = first_and_second_run(SMALL_QUESTION)
    (_, bare), _ = first_and_second_run("pass")
    print(f"a two-turn puzzle with an empty cache: {answer:.2f} s")
    print(f"that script: {script:.2f} s, {script / bare:.1f} times one that only imports")


def time_to_stop(position):
    limits = Limits(seconds=60, threads=2)
    asked = []
    threading.Timer(
        0.2, lambda: (asked.append(time.perf_counter()), limits.cancelled.set())
    ).start()
    choose(history_of(position), LEVELS["expert"], limits, 1)
    return time.perf_counter() - asked[0]


def uncompiled_move(position, level):
    backend = uncompiled(MaskLayout.for_board(position.size))
    return choose_with(backend, history_of(position), level, Limits(UNCOMPILED_SECONDS), 1)


def reaction_times():
    layouts = [random_layout(seed) for seed in range(3)]
    positions = [
        *layouts,
        *map(on_a_large_board, layouts),
        Position.start(2),
        Position.start(4, size=12),
    ]
    stops = [time_to_stop(position) for position in [*layouts, *positions[-2:]]]
    print(
        f"stopping: median {statistics.median(stops) * 1e3:.0f} ms, most {max(stops) * 1e3:.0f} ms"
    )
    cases = [(Position.parse(case["position"]), case["turns"]) for case in load("forced_wins")]
    print(f"slowest forced-win case: {max(timed(solve, *case)[1] for case in cases):.2f} s")
    print(f"slowest expert move: {max(timed(best_move, p)[1] for p in positions):.2f} s")
    slowest = max(
        timed(uncompiled_move, position, level)[1]
        for position in positions[::2]
        for level in LEVELS.values()
    )
    print(f"slowest uncompiled move: {slowest:.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--yardstick", required=True, help="the path of the yardstick's program")
    options = parser.parse_args()
    for size in ((6, 6), (12, 12)):
        backend_for(size)
    perft_rates(options.yardstick)
    reaction_times()
    start_times()

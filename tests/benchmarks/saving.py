"""A move, a board's start and the first page of recent games, among 10,000 games and among 100."""

import os
import random
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import pytest

from isolate_widget import Game, IsolateWidget
from isolate_widget.session.saving import recent
from tests.browserless import FakeKernel, listed, send

SIZES = (100, 10_000)
ROUNDS = 60


def random_game(rng):
    game = Game()
    while not game.outcome and len(game.moves) < 40:
        game.play(rng.choice(game.position.legal_moves()))
    return game.record()


def fill(folder, count, records):
    folder.mkdir()
    for number in range(count):
        (folder / f"{number:020}-cell-{number}.isolate").write_text(records[number % len(records)])


def timed(times, name, action):
    began = time.perf_counter()
    result = action()
    times[name].append(time.perf_counter() - began)
    return result


def one_round(kernel, times, number):
    widget = timed(times, "a board's start", lambda: kernel.run(IsolateWidget, f"cell {number}"))
    timed(times, "a game's first move", lambda: send(widget, "move", text="R@c3"))
    timed(times, "a later move", lambda: send(widget, "move", text="B@d3"))
    send(widget, "forget", text=listed(widget)[0]["key"])
    timed(times, "the first page", lambda: listed(widget))
    timed(times, "a filter that finds nobody", lambda: listed(widget, "nobody"))
    widget.close()
    kernel.restart()
    timed(times, "a new kernel's first board", lambda: kernel.run(IsolateWidget)).close()


def main():
    rng = random.Random(1)
    records = [random_game(rng) for _ in range(100)]
    times = {size: defaultdict(list) for size in SIZES}
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
        kernel = FakeKernel(patch)
        stores = {size: recent.RecentGames() for size in SIZES}
        for size in SIZES:
            fill(Path(home, str(size)), size, records)
        for number in range(ROUNDS):
            for size in SIZES:
                os.environ["ISOLATE_RECENT_GAMES"] = f"{home}/{size}"
                patch.setattr(recent, "shared", stores[size])
                one_round(kernel, times[size], number)
    for name in times[SIZES[0]]:
        few, many = (1000 * statistics.median(times[size][name]) for size in SIZES)
        print(f"{name}: {many / few:.2f} times ({many:.1f} ms against {few:.1f})")


if __name__ == "__main__":
    main()

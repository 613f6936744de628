"""How saving and streaming grow with the number of games in a file."""

import itertools
import tempfile
import time
from pathlib import Path

from isolate_widget import Game, Position
from tests.benchmarks.records import peak_memory
from tests.examples import random_game

FEW = 10_000
MANY = 100_000
GAMES = [random_game(Position.start(), seed, moves=4) for seed in range(100)]


def save(count, path):
    Game.save_all(itertools.islice(itertools.cycle(GAMES), count), path)


def stream(count, path):
    assert sum(len(game.moves) for game in Game.load_each(path)) == 4 * count


def measure(work, count, path):
    """Seconds, and the most bytes held at once in a second run, since tracing them is slow."""
    began = time.process_time()
    work(count, path)
    return time.process_time() - began, peak_memory(lambda: work(count, path))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name, work in {"save_all": save, "load_each": stream}.items():
            few, many = (measure(work, n, Path(folder, f"{n}.isolate")) for n in (FEW, MANY))
            print(
                f"{name} of {MANY:,} games: {many[0]:.0f} s and {many[1] / 1e6:.2f} MB at most, "
                f"which is {many[0] / few[0]:.1f} times the time of {FEW:,} "
                f"and {many[1] / few[1]:.2f} times the memory"
            )

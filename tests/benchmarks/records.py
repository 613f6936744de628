"""How reading and showing grow with the input, and how a very long game weighs on the widget."""

import contextlib
import random
import subprocess
import sys
import time
import tracemalloc
from functools import partial

from isolate_widget import Game, IsolateError, IsolateWidget, Position, Rules
from isolate_widget.teaching import lessonfile

START = Position.parse(
    "/".join(["RY" + "." * 10, "BG" + "." * 10] * 4), rules=Rules(quiet_limit=None)
)
OVERSIZED = {
    "moves, one to a line": lambda count: "a1-a2\n" * count,
    "moves on one line": lambda count: "a1-a2 " * count,
    "comments": lambda count: "R@c3\n" + "{x}\n" * count,
    "tags": lambda count: "".join(f'[T{number:x} ""]\n' for number in range(count)),
    "rows of a table": lambda count: "Move,Player\n" + "a1-a2,A\n" * count,
}
SHOWING = """
import resource, sys
from IPython.core.formatters import DisplayFormatter
from isolate_widget import Game
game = Game()
game.annotate("word " * (int(sys.argv[1]) // 5))
DisplayFormatter().format(game)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def long_game(moves):
    game = Game(START)
    rng = random.Random(1)
    for _ in range(moves):
        while (effect := game.position.preview(rng.choice(game.position.legal_moves()))).isolated:
            pass
        game.play(effect.move)
    return game


def seconds(work):
    def once():
        began = time.process_time()
        work()
        return time.process_time() - began

    return min(once() for _ in range(3))


def peak_memory(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth(name, read, small, large):
    slower = seconds(lambda: read(large)) / seconds(lambda: read(small))
    larger = peak_memory(lambda: read(large)) / peak_memory(lambda: read(small))
    print(f"ten times the {name}: {slower:.1f} times the time, {larger:.1f} times the memory")


def refuse(text):
    with contextlib.suppress(IsolateError):
        Game.from_record(text)


def refusals():
    """Print how the time to refuse a record grows, from 250,000 entries to six times as many."""
    for name, make in OVERSIZED.items():
        near, far = (seconds(partial(refuse, make(count))) for count in (250_000, 1_500_000))
        print(f"refusing six times the {name}: {far:.1f} s, {far / near:.1f} times the time")


def showing_memory(letters):
    """Give the peak memory of a new process that shows a game, since Pillow's is not traced."""
    return int(subprocess.check_output([sys.executable, "-c", SHOWING, str(letters)]))


def step_seconds(game):
    widget = IsolateWidget(game)
    steps = [game.undo, game.redo] * 50
    return seconds(lambda: [(step(), widget.get_state("_view")) for step in steps]) / 100


if __name__ == "__main__":
    larger = showing_memory(100_000) / showing_memory(0)
    print(f"showing a game with the longest comment: {larger:.1f} times the memory with none")
    refusals()
    short, medium, long = map(long_game, (50, 500, 5000))
    growth("moves", Game.from_record, medium.record(), long.record())
    growth("moves again", Game.from_record, long.record(), long_game(50_000).record())
    growth("variations", Game.from_record, *("R@c3 " + "(Y@c3 B@d3) " * n for n in (300, 3000)))
    growth("comment", Game.from_record, *("R@c3 {" + "x\\n" * n + "}" for n in (4000, 40000)))
    steps = (f"Step: s\nText: T\nPosition: {START}\nGoal: win(1)\n" * n for n in (30, 300))
    growth("lesson", lessonfile.read, *(f"Isolate lesson 1\nTitle: T\n{text}" for text in steps))
    quick = step_seconds(short)
    slow = step_seconds(long)
    print(f"a widget step at move 5,000: {slow * 1e3:.1f} ms, {slow / quick:.1f} times move 50's")

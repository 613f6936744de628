"""How reading grows with the input, and how a very long game weighs on the widget."""

import random
import time
import tracemalloc

from isolate_widget import Game, IsolateWidget, Position, Rules
from isolate_widget.teaching import lessonfile

START = Position.parse(
    "/".join(["RY" + "." * 10, "BG" + "." * 10] * 4), rules=Rules(quiet_limit=None)
)


def long_game(moves):
    game, rng = Game(START), random.Random(1)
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


def step_seconds(game):
    widget = IsolateWidget(game)
    steps = [game.undo, game.redo] * 50
    return seconds(lambda: [(step(), widget.get_state("_view")) for step in steps]) / 100


if __name__ == "__main__":
    short, medium, long = map(long_game, (50, 500, 5000))
    growth("moves", Game.from_record, medium.record(), long.record())
    growth("moves again", Game.from_record, long.record(), long_game(50_000).record())
    growth("variations", Game.from_record, *("R@c3 " + "(Y@c3 B@d3) " * n for n in (300, 3000)))
    growth("comment", Game.from_record, *("R@c3 {" + "x\\n" * n + "}" for n in (4000, 40000)))
    steps = (f"Step: s\nText: T\nPosition: {START}\nGoal: win(1)\n" * n for n in (30, 300))
    growth("lesson", lessonfile.read, *(f"Isolate lesson 1\nTitle: T\n{text}" for text in steps))
    quick, slow = step_seconds(short), step_seconds(long)
    print(f"a widget step at move 5,000: {slow * 1e3:.1f} ms, {slow / quick:.1f} times move 50's")

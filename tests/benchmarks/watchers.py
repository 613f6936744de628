"""The time from a move in Python until it has reached one watcher, and until it has reached 50."""

import json
import multiprocessing
import selectors
import statistics
import time

from isolate_widget import Game, IsolateWidget
from tests.sharing.client import Screen

from .strength import random_layout

ROUNDS = 200


def watch(url, count, pipe):
    """In a process of its own. For each move, it reports when the last socket had it."""
    sockets = [Screen(url).socket for _ in range(count)]
    selector = selectors.DefaultSelector()
    for each in sockets:
        selector.register(each.sock, selectors.EVENT_READ, each)
    pipe.send(None)
    while True:
        views = {}
        while len(views) < count:
            for key, _ in selector.select():
                if data := key.data.recv_frame().data:
                    views[key.data] = data
        arrived = time.monotonic()
        pipe.send((arrived, {json.loads(view)["turn"] for view in views.values()}))


def audience(count):
    w = IsolateWidget(Game(random_layout(0)))
    ours, theirs = multiprocessing.Pipe()
    spawn = multiprocessing.get_context("spawn")
    spawn.Process(target=watch, args=(w.invite().url, count, theirs), daemon=True).start()
    ours.recv()
    return w.game, ours


def measure(game, pipe):
    time.sleep(0.02)
    move = None if game.moves else game.position.legal_moves()[0]
    began = time.monotonic()
    game.play(move) if move else game.undo()
    arrived, turns = pipe.recv()
    assert turns == {game.position.turn}
    return arrived - began


if __name__ == "__main__":
    audiences = [audience(1), audience(50)]
    runs = [[measure(*each) for each in audiences] for _ in range(ROUNDS)]
    one, fifty = (statistics.median(times) * 1e3 for times in zip(*runs, strict=True))
    print(f"one watcher {one:.2f} ms, fifty {fifty:.2f} ms, ratio {fifty / one:.1f}")
    print(f"each further watcher adds {(fifty - one) / 49 * 1e3:.0f} microseconds")

"""Matches that measure the engine's strength. See docs/performance.md for each one's method."""

import argparse
import random
import subprocess
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from isolate_widget import Game, Position, best_move, solve
from isolate_widget.engine.jit.builds import backend_for
from isolate_widget.engine.levels import LEVELS
from isolate_widget.engine.search.running import Limits
from isolate_widget.engine.solver import MAX_TURNS, forced_win
from isolate_widget.game.game import history_of


@cache
def yardstick_process(path):
    return subprocess.Popen([path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask_yardstick(path, command):
    process = yardstick_process(path)
    print(command, file=process.stdin, flush=True)
    return process.stdout.readline().split()


def at_random(game, rng):
    return rng.choice(game.position.legal_moves())


def greedy(game, rng):
    position = game.position
    own = position.seats[position.turn]

    def taken(move):
        return sum(colour in own for colour in position.preview(move).isolated.values())

    return max(position.legal_moves(), key=lambda move: taken(move) + rng.random())


def level(name, seconds=None):
    return lambda game, rng: best_move(game, name, seconds=seconds, seed=rng.getrandbits(32))


def placing_at_random(slider):
    return lambda game, rng: (at_random if game.position.hand else slider)(game, rng)


def whole_game(players, seed):
    game = Game(Position.start(len(players)))
    rng = random.Random(seed)
    while not game.outcome:
        game.play(players[game.position.turn - 1](game, rng))
    return game


def random_layout(seed):
    """Return a layout, placed at random, that seat 1 cannot win on its first turn."""
    rng = random.Random(seed)
    while True:
        game = Game()
        while game.position.hand:
            game.play(at_random(game, rng))
        if not game.outcome and solve(game.position, 1).wins is False:
            return game.position


def play(options, number):
    """Play one game. The player being measured takes each seat in turn."""
    start = Position.start(options.players)
    ours = level(options.level)
    if options.against == "yardstick":
        start = random_layout(options.seed + number // 2)
        ours = level("expert", options.ms / 1000)

        def theirs(game, _):
            return ask_yardstick(options.yardstick, f"best {options.ms} {game.position}")[0]
    elif options.against in LEVELS:
        theirs = level(options.against)
    else:
        theirs = placing_at_random(greedy if options.against == "greedy" else ours)

    game = Game(start)
    seat = number % options.players + 1
    slowest = 0
    rng = random.Random(f"{options.seed} {number}")
    backend_for(start.size)  # Before anything is timed.
    while not game.outcome:
        began = time.perf_counter()
        is_ours = game.position.turn == seat
        game.play((ours if is_ours else theirs)(game, rng))
        if is_ours:
            slowest = max(slowest, time.perf_counter() - began)
    winner = game.outcome.winner
    result = {seat: "won", None: "drawn"}.get(winner, "lost")
    game.tags = {"Event": f"Game {number}, {result} in seat {seat}"}
    return seat, result, slowest, game


def was_forced(game):
    """Say whether two seconds prove that the game was won before its loser had moved."""
    winner = game.outcome.winner
    position = next(p for p in game.positions() if p.turn != winner or p.outcome)
    return forced_win(history_of(position), winner, MAX_TURNS, Limits(2)).winner is not None


def tally(results):
    counts = Counter(result for _, result, *_ in results)
    return ", ".join(f"{counts[result]} {result}" for result in ("won", "drawn", "lost"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("against", choices=[*LEVELS, "greedy", "random-placer", "yardstick"])
    parser.add_argument("--level", choices=LEVELS, default="expert")
    parser.add_argument("--yardstick", help="the path of the yardstick's program")
    parser.add_argument(
        "--save", help="a file for the games, in which each one's Event is its result"
    )
    for name, default in {"games": 200, "players": 2, "seed": 0, "ms": 100, "jobs": 2}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    if options.against == "yardstick" and not options.yardstick:
        parser.error("give the path of the yardstick's program with --yardstick")

    began = time.perf_counter()
    with ProcessPoolExecutor(options.jobs) as pool:
        results = list(pool.map(partial(play, options), range(options.games)))
    print(f"{options.level} against {options.against}, {options.players} seats: {tally(results)}")
    for seat in range(1, options.players + 1):
        print(f"  in seat {seat}: {tally(result for result in results if result[0] == seat)}")
    if options.against == "yardstick":
        forced = (result for result in results if result[1] != "drawn" and was_forced(result[3]))
        print(f"  proved before the loser's first move: {tally(forced)}")
    games = [game for *_, game in results]
    if options.save:
        Game.save_all(games, options.save)
    print(
        f"  {dict(Counter(game.outcome.reason for game in games))}, "
        f"{sum(len(game.moves) for game in games) / len(games):.0f} moves a game, slowest move "
        f"{max(result[2] for result in results):.2f} s, {time.perf_counter() - began:.0f} s in all"
    )

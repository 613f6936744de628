"""How often the yardstick's first turn leaves a game that no defence can hold."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from isolate_widget.engine.search.running import Limits
from isolate_widget.engine.solver import forced_win
from isolate_widget.game.game import history_of

from .strength import ask_yardstick, random_layout


def further_turns(options, number):
    """Return the turns in which the yardstick then forces a win, or None if over `--turns`."""
    position = random_layout(options.seed + number)
    while position.turn == 1:
        move = ask_yardstick(options.yardstick, f"best {options.ms} {position}")[0]
        position = position.play(move)
    proof = forced_win(history_of(position), 1, options.turns, Limits())
    return proof.turns if proof.winner else None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--yardstick", required=True, help="the path of the yardstick's program")
    for name, default in {"layouts": 8000, "seed": 40000, "ms": 100, "turns": 3, "jobs": 2}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()

    with ProcessPoolExecutor(options.jobs) as pool:
        found = pool.map(partial(further_turns, options), range(options.layouts))
        lost = Counter(turns for turns in found if turns is not None)
    print(f"{lost.total()} of {options.layouts} layouts are lost for seat 2 before it moves")
    print(f"  by the yardstick's further turns: {dict(sorted(lost.items()))}")
    print(f"  that is {lost.total() / (2 * options.layouts):.2%} of a match from both seats")

"""`expert` against OpenSpiel's Monte Carlo tree search, at equal time a move, over whole games."""

import argparse
import time

import numpy
import pyspiel
from open_spiel.python.algorithms import mcts

import isolate_widget.arena.openspiel  # noqa: F401
from isolate_widget import Game, best_move
from isolate_widget.arena.encoding import numbers


class Clock(mcts.RandomRolloutEvaluator):
    """OpenSpiel counts simulations, so this ends a search by its time."""

    deadline = 0.0

    def evaluate(self, state):
        if time.perf_counter() > self.deadline:
            raise TimeoutError
        return super().evaluate(state)


class TimedBot(mcts.MCTSBot):
    def _apply_tree_policy(self, root, state):
        self.root = root
        return super()._apply_tree_policy(root, state)

    def action(self, state, seconds):
        self.evaluator.deadline = time.perf_counter() + seconds
        try:
            self.mcts_search(state)
        except TimeoutError:
            if not self.root.children:
                return state.legal_actions()[0]
        return self.root.best_child().action


def play(number, seconds):
    spiel = pyspiel.load_game("python_isolate")
    rng = numpy.random.RandomState(number)
    bot = TimedBot(spiel, 2, 20_000, Clock(1, rng), random_state=rng)
    game = Game()
    state = spiel.new_initial_state()
    seat = number % 2 + 1
    while not game.outcome:
        if game.position.turn == seat:
            action = numbers((6, 6))[best_move(game, seconds=seconds, seed=number)]
        else:
            action = bot.action(state, seconds)
        game.play(state.action_to_string(action))
        state.apply_action(action)
    return "won" if game.outcome.winner == seat else "lost" if game.outcome.winner else "drawn"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--ms", type=int, default=100)
    options = parser.parse_args()
    results = [play(number, options.ms / 1000) for number in range(options.games)]
    print(", ".join(f"{results.count(kind)} {kind}" for kind in ("won", "drawn", "lost")))

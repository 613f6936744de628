"""Random playouts in pure Python, beside python-chess playing its own game."""

import random

import chess

from isolate_widget import Position
from tests.benchmarks.rates import compare


def isolate_game(rng):
    position = Position.start()
    count = 0
    while moves := position.legal_moves():
        position = position.play(rng.choice(moves))
        count += 1
    return count


def chess_game(rng):
    """Spared python-chess's draw tests, which would slow it down, and cut off at 200 moves."""
    board = chess.Board()
    while board.ply() < 200 and (moves := list(board.legal_moves)):
        board.push(rng.choice(moves))
    return board.ply()


if __name__ == "__main__":
    rng = random.Random(1)
    compare(lambda: isolate_game(rng), lambda: chess_game(rng))

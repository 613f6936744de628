"""Random playouts in pure Python, beside python-chess playing its own game."""

import random
import statistics
import time

import chess

from isolate_widget import Position


def isolate_game(rng):
    position, count = Position.start(), 0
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


def rate(game, rng):
    began, moves = time.perf_counter(), 0
    while (spent := time.perf_counter() - began) < 0.1:
        moves += game(rng)
    return moves / spent


if __name__ == "__main__":
    rng = random.Random(1)
    rounds = [(rate(isolate_game, rng), rate(chess_game, rng)) for _ in range(60)]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(f"Isolate {ours:,.0f} moves/s, python-chess {theirs:,.0f}: ratio {ours / theirs:.2f}")

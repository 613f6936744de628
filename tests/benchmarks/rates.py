"""Moves a second in pure Python, beside python-chess playing its own game."""

import statistics
import time

ROUNDS = 60
SECONDS = 0.1


def rate(work):
    began = time.process_time()
    moves = 0
    while (spent := time.process_time() - began) < SECONDS:
        moves += work()
    return moves / spent


def compare(isolate, chess):
    """Print the medians of alternating rounds. Each function gives the moves that it made."""
    rounds = [(rate(isolate), rate(chess)) for _ in range(ROUNDS)]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(f"Isolate {ours:,.0f} moves/s, python-chess {theirs:,.0f}: ratio {ours / theirs:.2f}")

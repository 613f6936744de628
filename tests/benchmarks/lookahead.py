"""A bot's two-move tree in pure Python, beside python-chess's tree of its Kiwipete position."""

import itertools

import chess

from isolate_widget import Position
from tests.benchmarks.rates import compare

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def full_positions(count):
    """Random games, from the end of placing to four slides later, with no tile yet isolated."""
    positions = (Position.random(seed, moves=16 + (seed % 5)) for seed in itertools.count())
    full = (position for position in positions if len(position.tiles) == 16)
    return list(itertools.islice(full, count))


def isolate_tree(position):
    count = 0
    for move in position.legal_moves():
        after = position.play(move)
        count += 1
        for reply in after.legal_moves():
            after.play(reply)
            count += 1
    return count


def chess_tree(board):
    count = 0
    for move in board.legal_moves:
        board.push(move)
        count += 1
        for reply in board.legal_moves:
            board.push(reply)
            board.pop()
            count += 1
        board.pop()
    return count


if __name__ == "__main__":
    positions = itertools.cycle(full_positions(40))
    board = chess.Board(KIWIPETE)
    compare(lambda: isolate_tree(next(positions)), lambda: chess_tree(board))

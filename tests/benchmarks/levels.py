"""Seeded games that show the levels in order, lively and placing well. It fails if they are not."""

import random

from isolate_widget import Game, solve

from .strength import greedy, level, whole_game


def check_order(stronger, weaker):
    winners = []
    for seed in range(40):
        names = [stronger, weaker] if seed % 2 else [weaker, stronger]
        winner = whole_game(list(map(level, names)), seed).outcome.winner
        winners.append(names[winner - 1] if winner else None)
    won = winners.count(stronger)
    lost = winners.count(weaker)
    print(f"{stronger} against {weaker}: {won} won and {lost} lost of 40")
    assert won > 1.5 * lost


def check_seldom_draws(name):
    winners = [whole_game([level(name)] * 2, seed).outcome.winner for seed in range(80)]
    print(f"{name} against itself: {winners.count(None)} drawn of 80")
    assert winners.count(None) <= 8


def check_newcomer(name, least, most):
    """A newcomer isolates a tile of their own whenever one slide does, and else moves at random."""
    won = 0
    for seed in range(210):
        players = [level(name), greedy] if seed % 2 else [greedy, level(name)]
        won += whole_game(players, seed).outcome.winner == seed % 2 + 1
    print(f"a newcomer against {name}: {won} won of 210")
    assert least <= won / 210 <= most


def check_placing():
    wins = 0
    for seed in range(8):
        game = Game()
        rng = random.Random(seed)
        while game.position.hand:
            game.play((level("hard") if game.position.turn == 1 else greedy)(game, rng))
        wins += solve(game.position, 1).wins
    print(f"hard against random placing: a win on the first turn in {wins} of 8")
    assert wins >= 6


if __name__ == "__main__":
    check_order("easy", "beginner")
    check_order("medium", "easy")
    check_seldom_draws("beginner")
    check_seldom_draws("easy")
    check_newcomer("beginner", 0.5, 0.7)
    check_newcomer("easy", 0.2, 0.4)
    check_placing()

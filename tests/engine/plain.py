"""Searches by the rules alone, with no trick, to check the engine against."""

import random
from functools import cache

from hypothesis import strategies as st

from isolate_widget import Game, Position
from tests.examples import rules, seatings, seeds


@cache
def wins_by_the_rules(position, hero, turns):
    if position.outcome or not turns:
        return bool(position.outcome) and position.outcome.winner == hero
    after = map(position.play, position.legal_moves())
    if position.turn == hero:
        return any(wins_by_the_rules(p, hero, turns - (p.turn != hero)) for p in after)
    return all(wins_by_the_rules(p, hero, turns) for p in after)


def wins_despite_repetition(history, hero, turns):
    if history.outcome or not turns:
        return bool(history.outcome) and history.outcome.winner == hero
    after = map(history.after, history.position.legal_moves())
    if history.position.turn == hero:
        return any(
            wins_despite_repetition(h, hero, turns - (h.position.turn != hero)) for h in after
        )
    return all(wins_despite_repetition(h, hero, turns) for h in after)


def solved_by_sweeps(starts):
    """For two seats, the winner and its turns in each position that can follow and is not drawn."""
    after, waiting = {}, list(starts)
    while waiting:
        if (position := waiting.pop()) not in after:
            after[position] = [_uncounted(position.play(move)) for move in position.legal_moves()]
            waiting += after[position]
    found = {}
    for hero in (1, 2):
        needs = {p: 0 for p in after if p.outcome and p.outcome.winner == hero}
        while True:
            new = {p: _turns(p, after[p], hero, needs) for p in after if not p.outcome}
            if not (new := {p: n for p, n in new.items() if n < needs.get(p, float("inf"))}):
                break
            needs |= new
        found |= {position: (hero, turns) for position, turns in needs.items()}
    return {position: found.get(position) for position in after if not position.outcome}


def _turns(position, after, hero, needs):
    turns = [needs.get(p, float("inf")) for p in after]
    if position.turn != hero:
        return max(1, *turns)
    return min(max(n + (p.turn != hero), 1) for p, n in zip(after, turns, strict=True))


def _uncounted(position):
    fields = str(position).split()
    return Position.parse(" ".join([*fields[:5], "0", *fields[6:]]))


def small_game(seats, size, rules, tiles, seed, moves):
    """Few tiles, placed and then slid at random."""
    rng, (width, height) = random.Random(seed), size
    owned = seats.replace(",", "")
    spare = [colour for colour in "RYBG" for _ in range(3)]
    hand = sorted([*owned, *rng.sample(spare, max(tiles - len(owned), 0))], key="RYBG".index)
    board = "/".join(["." * width] * height)
    game = Game(Position.parse(f"{board} {seats} 1 {''.join(hand)} - 0 {rules}"))
    for _ in range(len(hand) + moves):
        if not game.outcome:
            game.play(rng.choice(game.position.legal_moves()))
    return game


small_games = st.builds(
    small_game,
    seatings,
    st.sampled_from([(3, 4), (4, 4), (4, 4), (5, 3), (9, 2), (6, 6)]),
    rules,
    st.integers(5, 7),
    seeds,
    st.integers(1, 6),
)

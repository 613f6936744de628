"""Searches by the rules alone, with no trick, to check the engine against."""

import math
import random
from functools import cache

from hypothesis import strategies as st

from isolate_widget import Game, Position
from isolate_widget.rules.position import state_of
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
    """Return the winner and its turns in each two-seat position that can follow, or None."""
    positions = list(dict.fromkeys(starts))
    numbers, after = {position: n for n, position in enumerate(positions)}, []
    for position in positions:  # It grows on the way.
        for child in (children := [_uncounted(position.play(m)) for m in position.legal_moves()]):
            if numbers.setdefault(child, len(positions)) == len(positions):
                positions.append(child)
        after.append([(numbers[child], child.turn != position.turn) for child in children])
    found = {position: None for position in positions if not position.outcome}
    for hero in (1, 2):
        needs = [0 if p.outcome and p.outcome.winner == hero else math.inf for p in positions]
        attacks, before = [position.turn == hero for position in positions], None
        while needs != before:
            before = needs.copy()
            for n in (n for n, children in enumerate(after) if children):
                turns = [needs[child] + (attacks[n] and passes) for child, passes in after[n]]
                needs[n] = max(1, min(turns) if attacks[n] else max(turns))
        found |= {p: (hero, n) for p, n in zip(positions, needs, strict=True) if 0 < n < math.inf}
    return found


def _uncounted(position):
    return Position(state_of(position)._replace(quiet=0))


def small_game(seats, size, rules, tiles, seed, moves):
    """Make a game of few tiles, which are placed and then slid at random."""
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

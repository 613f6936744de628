"""Positions that many tests share, and random games of every variant."""

import random
from dataclasses import fields

from hypothesis import strategies as st

from isolate_widget import Game, Position, Rules
from isolate_widget.rules.house import CHOICES

TWO_AT_ONCE = Position.parse("""
    . . . . . .
    . . . . . .
    R . . . . .
    Y G . . . .
    B . . . R Y
    . . . . B G
""")
"""a3-b3 isolates the red tile above it and the blue one below."""

ONE_FROM_A_WIN = Position.parse("""
    . . . . . .
    . . . . . .
    R . . . . .
    Y G . . . .
    . . . . B Y
    . . . . B G
""")
"""a3-b3 isolates the last red tile."""

JUST_PUSHED = Position.parse("....../....../...Y../.RBG../....../RYBG.. RY,BG 2 - d3:left 1")
MUST_PASS = Position.parse("...../...../...../...../RB... R,B 2 - a1:right 1")

rules = st.builds(
    Rules,
    **{
        rule.name: st.sampled_from(list(CHOICES[rule.name] or [rule.default, None, 1, 2, 7]))
        for rule in fields(Rules)
    },
)
seatings = st.sampled_from(["RY,BG", "R,Y,B", "R,Y,B,G", "RG,YB", "R,B", "G,RY", "B,RY,G"])
sides = st.sampled_from([5, 5, 6, 6, 6, 7, 8, 9, 10, 11, 12])
starts = st.builds(Position.start, seats=seatings, size=st.tuples(sides, sides), rules=rules)

GUEST_INTENTS = [
    "move",
    "explain",
    "resign",
    "name",
    "takeback",
    "draw",
    "rematch",
    "accept",
    "decline",
]


def random_game(start, seed, moves=1000):
    game, rng = Game(start), random.Random(seed)
    for _ in range(moves):
        if game.outcome:
            break
        legal = game.position.legal_moves()
        assert legal, f"{game.position} has no move and no outcome: see sliding.is_blocked"
        game.play(rng.choice(legal))
    return game


def positions_of(game):
    positions = [game.start]
    for move in game.moves:
        positions.append(positions[-1].play(move))
    return positions


seeds = st.integers(0, 2**32)
games = st.builds(random_game, starts, seeds, st.sampled_from([5, 14, 17, 20, 30, 45, 120]))
positions = games.map(lambda game: game.position)

import re

import pytest

from isolate_widget import Game, IllegalMoveError, Position, Rules
from tests.examples import JUST_PUSHED, MUST_PASS, ONE_FROM_A_WIN, TWO_AT_ONCE

OBSTACLE = """
    . . . . . .
    . . . Y . .
    R B . G . .
    . . . . . .
    R Y B G . .
"""
PLACING = Position.start().play("R@c3")
THREE = Position.parse("....../....../.RYB../.BRY../....../...... R,Y,B 3 BGGGG - 0")
NO_RED = Position.parse("...../RRRR./..... RY,BG 1 YBG - 0")


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (Position.parse(OBSTACLE), "b1-c1", "b1 is in the middle of its row: push a1 or d1."),
        (Position.parse(OBSTACLE), "a3-a4", "a3 alone is not a row"),
        (Position.parse(OBSTACLE), "d1-e1", "never pulled: to move this one right, push a1."),
        (Position.parse(OBSTACLE), "a1-d1", "off the board: a1 can go as far as c1."),
        (Position.parse(OBSTACLE), "d1-c1", "off the board: it is at the edge."),
        (Position.parse(OBSTACLE), "a1-g1", "g1 is off the board, which runs from a1 to f5."),
        (Position.parse(OBSTACLE), "a3-c3", "blocked by the tile on d3: a3 can go as far as b3."),
        (Position.parse(OBSTACLE, rules=Rules(contact="push")), "a3-e3", "off the board"),
        (Position.parse(OBSTACLE, rules=Rules(max_slide=1)), "a1-c1", "moves 1 cell at the most"),
        (TWO_AT_ONCE, "c3-d3", "There is no tile on c3"),
        (TWO_AT_ONCE, "a3-a3", "must move at least one cell"),
        (TWO_AT_ONCE, "a3-b4", "not on one line"),
        (TWO_AT_ONCE, "pass", "only when you have no slide"),
        (TWO_AT_ONCE, "R@c3", "Every tile has been placed"),
        (JUST_PUSHED, "d3-c3", "just pushed the other way"),
        (MUST_PASS, "a1-c1", "just pushed the other way"),
        (PLACING, "B@d4", "d4 is not touching a tile"),
        (PLACING, "B@c3", "c3 already has a tile"),
        (PLACING, "B@a7", "a7 is off the board"),
        (PLACING, "R@c4", "Red is not your colour: place blue or green."),
        (PLACING, "c3-c4", "cannot slide until every tile is placed: 15 to go."),
        (PLACING, "pass", "cannot pass until every tile is placed"),
        (THREE, "G@a4", "Green is neutral, and your own tiles come first: place blue."),
        (NO_RED, "R@a1", "No red tile is left to place: place yellow."),
        (ONE_FROM_A_WIN.play("a3-b3"), "e1-e2", "The game is over: seat 1 has won."),
    ],
)
def test_illegal_move_says_why_and_changes_nothing(position, move, reason):
    game = Game(position)
    assert not position.is_legal(move)
    for play in (position.play, game.play):
        with pytest.raises(IllegalMoveError, match=re.escape(reason)):
            play(move)
    assert (game.position, game.moves, game.redo()) == (position, (), False)

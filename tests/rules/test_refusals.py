import re

import pytest
from hypothesis import given

from isolate_widget import Game, IllegalMoveError, Move, Position, Rules
from isolate_widget.rules.position import state_of
from isolate_widget.rules.refusals import cause_of, refusal, why_stuck
from tests.examples import JUST_PUSHED, MUST_PASS, ONE_FROM_A_WIN, TWO_AT_ONCE, positions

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
        (Position.parse(OBSTACLE), "b1-c1", "b1 is in the middle of its row: push a1."),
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


def check_advice(position):
    """Whatever any refusal tells a player to do can be done."""
    state, legal, cells = state_of(position), position.legal_moves(), position.cells
    tries = [
        Move(origin=a, target=b) for a in position.tiles for b in cells if a.x == b.x or a.y == b.y
    ]
    tries += [Move(colour=colour, target=cells[0]) for colour in "RYBG"]
    reasons = [refusal(state, move) for move in tries if move not in legal]
    if not position.hand:
        reasons += [why_stuck(state, c) for c in cells if c not in {m.origin for m in legal}]
    for reason in reasons:
        for way, named in re.findall(r"(?:one (\w+),|:) push (\w+(?: or \w+)?)\.", reason):
            for cell in named.split(" or "):
                assert any(m.origin == cell and way in ("", m.direction) for m in legal), reason
        for origin, target in re.findall(r"(\w+) can go as far as (\w+)", reason):
            assert f"{origin}-{target}" in legal, reason
        for colours in re.findall(r": place (.*)\.", reason):
            assert {word[0].upper() for word in colours.split(" or ")} <= {m.colour for m in legal}
        assert ("must pass" in reason) == (legal == (Move(),)), reason


@given(positions.filter(lambda position: not position.outcome))
def test_each_move_that_a_refusal_advises_is_legal(position):
    check_advice(position)


@pytest.mark.parametrize(
    "text", ["...../...../RBY../...../.GR..", f"{MUST_PASS}", f"{JUST_PUSHED}"]
)
def test_advice_minds_the_edge_and_the_ban(text):
    check_advice(Position.parse(text))


@pytest.mark.parametrize(
    ("position", "move", "cause"),
    [
        (Position.parse(OBSTACLE), "b1-c1", ("b1", None)),
        (Position.parse(OBSTACLE), "a1-d1", ("f1", "right")),
        (Position.parse(OBSTACLE), "a3-c3", ("d3", None)),
        (JUST_PUSHED, "d3-c3", ("d3", None)),
        (TWO_AT_ONCE, "pass", None),
    ],
)
def test_refusal_points_at_its_cause(position, move, cause):
    with pytest.raises(IllegalMoveError) as refused:
        position.play(move)
    assert cause_of(refused.value) == cause

from concurrent.futures import ThreadPoolExecutor

import pytest

from isolate_widget import (
    Game,
    IllegalMoveError,
    InvalidPositionError,
    IsolateError,
    Move,
    Position,
    Rules,
)
from isolate_widget.rules import endings, playing
from isolate_widget.rules.history import History
from tests.examples import ONE_FROM_A_WIN, TWO_AT_ONCE


@pytest.mark.parametrize(
    ("options", "seats", "size"),
    [
        ({}, ["RY", "BG"], (6, 6)),
        ({"players": 3, "size": 5}, ["R", "Y", "B"], (5, 5)),
        ({"players": 4, "size": (12, 5)}, ["R", "Y", "B", "G"], (12, 5)),
        ({"seats": ("gr", "BY")}, ["RG", "YB"], (6, 6)),
        ({"seats": "R, Y, G"}, ["R", "Y", "G"], (6, 6)),
        ({"seats": TWO_AT_ONCE.seats}, ["RY", "BG"], (6, 6)),
    ],
)
def test_start_has_all_the_tiles_in_hand(options, seats, size):
    position = Position.start(**options)
    assert (list(position.seats.values()), position.size) == (seats, size)
    assert (position.hand, position.phase, position.turn) == ("RRRRYYYYBBBBGGGG", "placing", 1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 5}, "from 2 to 4, not 5"),
        ({"players": "2"}, "not '2'"),
        ({"size": 4}, "from 5 to 12, not 4"),
        ({"size": (6, 13)}, "not 13"),
        ({"size": (6, 6, 6)}, "not .6, 6, 6."),
        ({"seats": ("R", "R")}, "Red belongs to more than one seat"),
        ({"seats": ("RYB", "G")}, "Seat 1 has 3 colours"),
        ({"seats": ("RR", "G")}, "same colour twice"),
        ({"seats": ("R", "")}, "Seat 2 has no colour"),
        ({"seats": ("R", "X")}, "'X', which is not a colour"),
        ({"seats": ["R"]}, "2 to 4 seats"),
        ({"players": 3, "seats": "R,B"}, "3 players cannot fill 2 seats"),
        ({"rules": "push"}, "rules must be like"),
    ],
)
def test_bad_start_names_its_cause(options, cause):
    with pytest.raises(IsolateError, match=cause):
        Position.start(**options)


@pytest.mark.parametrize(
    "options", [{"contact": "x"}, {"extra_turn": None}, {"max_slide": 0}, {"quiet_limit": True}]
)
def test_bad_house_rule_is_named(options):
    with pytest.raises(IsolateError, match=f"{next(iter(options))} must be"):
        Rules(**options)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("RB./.../..R R,B 1 - - 0", "c1 stands alone"),
        ("R../.../..B R,B 1 RB - 0", "a3 and c1 stand alone"),
        ("RB/.. R,B 3 - - 0", "no such seat"),
        ("RB/.. R,RB 1 - - 0", "Red belongs to more than one seat"),
        ("RRR/RB. R,B 1 R - 0", "There are 5 red tiles"),
        ("RB/R. R,B 1 RB - 0", "does not fit on 1 empty cell"),
        ("RB/.. R,B 1 B - 0", "has no tile to place"),
        ("RB./... R,B 1 R a2:right 0", "no ban while"),
        ("RB/.. R,B 1 R - 3", "must be 0"),
        ("RBR./.... R,B 1 - b2:right 0", "must name the end tile"),
        ("RB./... R,B 1 - h9:left 0", "must name the end tile"),
        ("RR/..", "2 to 4 seats, and this has 1"),
        ("../..", "2 to 4 seats, and this has 0"),
    ],
)
def test_unplayable_position_can_be_drawn_but_not_played(text, problem):
    position = Position.parse(text)
    assert [problem in found for found in position.problems()] == [True]
    assert "Cannot be played" in position.svg()
    assert Position.parse(str(position)) == position
    assert (position.legal_moves(), position.outcome) == ((), None)
    for play in (lambda: position.play("pass"), lambda: Game(position)):
        with pytest.raises(InvalidPositionError, match=problem):
            play()


def test_cells_are_looked_up_by_name():
    assert (TWO_AT_ONCE["a3"], TWO_AT_ONCE["A3"], TWO_AT_ONCE["f6"]) == ("Y", "Y", None)
    assert TWO_AT_ONCE.tiles["b3"] == "G"
    with pytest.raises(IsolateError, match="g1 is off the board"):
        TWO_AT_ONCE["g1"]


def test_position_and_move_cannot_be_changed():
    for mapping, key in [(TWO_AT_ONCE.tiles, "a1"), (TWO_AT_ONCE.seats, 1)]:
        with pytest.raises(TypeError):
            mapping[key] = "R"
    for value, name in [(TWO_AT_ONCE, "turn"), (Move.parse("a3-b3"), "target")]:
        with pytest.raises(AttributeError):
            setattr(value, name, 2)


@pytest.mark.parametrize(
    ("move", "legal"),
    [("a3-b3", True), ("A3B3", True), (Move.parse("a3-b3"), True), ("a3-a4", False), ("?", False)],
)
def test_legality_is_asked_with_a_move_or_its_text(move, legal):
    assert TWO_AT_ONCE.is_legal(move) is (move in TWO_AT_ONCE.legal_moves()) is legal


def test_preview_tells_what_a_move_would_do():
    effect = TWO_AT_ONCE.preview("a3-b3")
    assert effect.moved == {"a3": "b3", "b3": "c3"}
    assert effect.isolated == {"a4": "R", "a2": "B"}
    assert effect.extra_move
    assert not TWO_AT_ONCE.preview("a2-a3").extra_move
    assert not ONE_FROM_A_WIN.preview("a3-b3").extra_move


@pytest.fixture
def listings(monkeypatch):
    """The states whose moves have been listed."""
    listed, moves = [], playing.moves
    monkeypatch.setattr(playing, "moves", lambda state: listed.append(state) or moves(state))
    return listed


def test_moves_are_listed_only_when_asked_for_and_then_once(listings):
    after = TWO_AT_ONCE.play("a3-b3").preview("e1-e2").position
    history = History.starting_at(after).after(Move.parse("b3-c3"))
    assert (after.outcome, after.phase, history.outcome, listings) == (None, "sliding", None, [])
    assert after.legal_moves() == after.legal_moves() != ()
    assert len(listings) == 1


def test_finished_position_refuses_a_move_before_its_outcome_is_asked_for():
    with pytest.raises(IllegalMoveError, match="seat 1 has won"):
        ONE_FROM_A_WIN.play("a3-b3").play("e1-e2")
    assert ONE_FROM_A_WIN.play("a3-b3").legal_moves() == ()


def test_position_is_whole_for_one_thread_while_another_is_working_it_out(monkeypatch):
    won, outcome = ONE_FROM_A_WIN.play("a3-b3"), endings.outcome
    seen = []

    def interrupted(state):
        monkeypatch.undo()
        with ThreadPoolExecutor(1) as other:
            seen.append(other.submit(lambda: (won.legal_moves(), won.outcome)).result())
        return outcome(state)

    monkeypatch.setattr(endings, "outcome", interrupted)
    assert [(won.legal_moves(), won.outcome)] == seen == [((), (1, "cleared"))]

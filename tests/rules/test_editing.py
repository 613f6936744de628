import numpy
import pytest
from hypothesis import given

from isolate_widget import IsolateError, Position, Rules
from isolate_widget.rules import scattering
from tests.examples import JUST_PUSHED, TWO_AT_ONCE, positions
from tests.rules.test_properties import image


@given(positions)
def test_turning_and_mirroring_agree_with_doing_it_to_the_text(position):
    assert position.mirrored() == image(position, True, False, False)
    assert position.rotated() == image(position, True, False, True) == position.rotated(-3)
    assert position.rotated(2) == image(position, True, True, False)
    assert position.rotated().mirrored().canonical() == position.canonical()
    other = position.recoloured({"R": "B", "B": "G"}).rotated()
    assert other.canonical(recolour=True) == position.canonical(recolour=True)


@given(positions)
def test_cells_and_arrays_round_trip(position):
    fields = {"seats": position.seats, "turn": position.turn, "hand": position.hand}
    for again in (
        Position.from_array(position.to_array(), **fields),
        Position.from_cells(position.tiles, size=position.size, **fields),
    ):
        assert str(again).split()[:4] == str(position).split()[:4]


def test_array_is_laid_out_as_the_board_is_drawn():
    assert numpy.array_equal(Position.parse("R.G\nYB.").to_array(), [[1, 0, 4], [2, 3, 0]])


def test_changes_make_a_new_position():
    changed = JUST_PUSHED.replace(tiles={"E3": "red", "d4": None}, turn=1, rules=Rules(max_slide=1))
    assert str(changed) == "....../....../....../.RBGR./....../RYBG.. RY,BG 1 - - 1 max_slide=1"
    assert str(JUST_PUSHED.replace(size=(4, 4))) == "...Y/.RBG/..../RYBG RY,BG 2 - d3:left 1"
    assert JUST_PUSHED.replace(hand="B").problems() == []
    assert str(JUST_PUSHED.shifted(1, 2).ban) == "e5:left"
    assert str(JUST_PUSHED.recoloured({"red": "blue"})).endswith("/BYRG.. YB,RG 2 - d3:left 1")


def test_random_position_repeats_with_its_seed():
    assert (
        Position.random(1, players=3)
        == Position.random(1, players=3)
        != Position.random(2, players=3)
    )
    assert (len(Position.random(1).tiles), len(Position.random(1, moves=5).tiles)) == (16, 5)


def test_seed_always_gives_the_same_random_placing():
    assert str(Position.random(1)) == "GRRBY./BRGRY./BGY.B./..YG../....../...... RY,BG 1 - - 0"


@pytest.mark.parametrize(
    ("options", "least"),
    [
        ({}, 4),
        ({"players": 3, "size": 5}, 3),
        ({"players": 4, "size": (12, 5)}, 4),
        ({"seats": "G,R", "size": 5}, 2),
        ({"seats": "YB,R", "rules": Rules(contact="push", max_slide=1, quiet_limit=1)}, 3),
    ],
)
def test_random_position_has_any_number_of_tiles_that_a_game_can_have(options, least):
    start = Position.start(**options)
    for tiles in range(least, 17):
        for seed in range(10):
            position = Position.random(seed, tiles=tiles, **options)
            assert (len(position.tiles), position.phase) == (tiles, "sliding")
            assert position.legal_moves()
            assert position.size == start.size
            assert (position.seats, position.rules) == (start.seats, start.rules)
    for tiles in (least - 1, 17, 7.0, "7", True):
        with pytest.raises(IsolateError, match=f"tiles must be a whole number from {least} to 16"):
            Position.random(1, tiles=tiles, **options)


def test_scattered_tiles_that_are_blocked_are_scattered_again(monkeypatch):
    blocked = Position.parse("...../...../RYBGR/...../.....")
    free = Position.parse("...../...../RYBG./R..../.....")
    layouts = iter([blocked.tiles, free.tiles])
    monkeypatch.setattr(scattering, "_cells", lambda *_: list(next(layouts)))
    assert Position.random(1, tiles=5, size=5).tiles.keys() == free.tiles.keys()


def test_scattered_tiles_repeat_with_their_seed():
    found = [Position.random(seed, tiles=7) for seed in range(20)]
    assert len(set(found)) == 20
    assert found[3] == Position.random(3, tiles=7)


def test_random_position_takes_moves_or_tiles_but_not_both():
    with pytest.raises(IsolateError, match="either moves or tiles"):
        Position.random(1, moves=16, tiles=7)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: TWO_AT_ONCE.shifted(right=1), "off the board"),
        (lambda: TWO_AT_ONCE.replace(size=5), "is off the board"),
        (lambda: TWO_AT_ONCE.replace(tiles={"a1": "RB"}), "a1 can hold one tile"),
        (lambda: TWO_AT_ONCE.recoloured({"R": "B", "Y": "B"}), "different single one"),
        (lambda: Position.from_array([[0, 5], [0, 0]]), "b2 holds 5"),
        (lambda: Position.from_array(numpy.zeros(4)), "two dimensions"),
    ],
)
def test_impossible_change_names_its_cause(make, cause):
    with pytest.raises(IsolateError, match=cause):
        make()

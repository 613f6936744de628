import numpy
import pytest
from hypothesis import given

from isolate_widget import IsolateError, Position, Rules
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

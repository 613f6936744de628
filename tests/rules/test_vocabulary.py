"""A position's cells, rows and counts, checked against what its text shows."""

import re

import numpy
import pytest

from isolate_widget import IsolateError, NotationError, Position
from tests.cases import load
from tests.examples import ONE_FROM_A_WIN, TWO_AT_ONCE

TALL = "R./B./../Y./G./../../../../../RB/YG RY,BG 1 - - 0"
UNPLAYABLE = ["RB./.../..R R,B 1 - - 0", "RRR/RB. R,RB 3 R - 0"]
TEXTS = [*(case["position"] for case in load("positions")), TALL, *UNPLAYABLE]


def name(x, y):
    return f"{chr(ord('a') + x)}{y + 1}"


def lines_from_the_bottom(text):
    return text.split()[0].split("/")[::-1]


def test_cells_and_neighbours_are_those_of_this_board_in_order():
    for width, height in [(2, 2), (6, 6), (3, 12), (12, 5), (12, 12)]:
        position = Position.from_cells({}, size=(width, height))
        places = [(x, y) for x in range(width) for y in range(height)]
        assert position.cells == tuple(name(*place) for place in places)
        for x, y in places:
            beside = tuple(name(i, j) for i, j in places if abs(i - x) + abs(j - y) == 1)
            assert position.neighbours(name(x, y)) == beside


def test_neighbours_are_asked_for_in_either_case_and_ignore_the_tiles():
    assert TWO_AT_ONCE.neighbours("B3") == ("a3", "b2", "b4", "c3")


def runs(lines):
    return [
        (number, range(*run.span()))
        for number, line in enumerate(lines)
        for run in re.finditer("[RYBG]{2,}", "".join(line))
    ]


def test_rows_are_the_unbroken_lines_of_two_or_more_tiles():
    for text in TEXTS:
        lines = lines_from_the_bottom(text)
        across = sorted([(x, y) for x in xs] for y, xs in runs(lines))
        up = sorted([(x, y) for y in ys] for x, ys in runs(zip(*lines, strict=True)))
        rows = tuple(tuple(name(*place) for place in row) for row in across + up)
        assert Position.parse(text).rows() == rows, text


def test_count_is_of_the_board_and_remaining_adds_the_hand():
    for text in TEXTS:
        position, (board, seats, _, hand, *_) = Position.parse(text), text.split()
        assert list(map(position.count, "RYBG")) == list(map(board.count, "RYBG")), text
        for seat, colours in enumerate(seats.split(","), 1):
            left = [(colour, (board + hand).count(colour)) for colour in colours]
            assert list(position.remaining(seat).items()) == left, text


def test_colour_is_named_by_letter_or_word_in_any_case():
    assert [ONE_FROM_A_WIN.count(colour) for colour in ("r", "Red", " YELLOW ")] == [1, 1, 2]


def test_cleared_colour_remains_with_no_tiles():
    assert ONE_FROM_A_WIN.play("a3-b3").remaining(numpy.int8(1)) == {"R": 0, "Y": 2}


@pytest.mark.parametrize("cell", ["g1", "a7", "a0", "", None, (0, 0)])
def test_bad_cell_is_refused(cell):
    with pytest.raises(NotationError, match="is off the board"):
        TWO_AT_ONCE.neighbours(cell)


@pytest.mark.parametrize("colour", ["purple", "RY", "X", "", None, 1, ["R"]])
def test_bad_colour_is_refused(colour):
    with pytest.raises(NotationError, match=re.escape(f"{colour!r} is not a colour")):
        TWO_AT_ONCE.count(colour)


@pytest.mark.parametrize("seat", [0, -1, 3, "1", "R", True, 1.0, None])
def test_bad_seat_is_refused(seat):
    with pytest.raises(IsolateError, match=f"seat must be .* from 1 to 2, not {seat!r}"):
        TWO_AT_ONCE.remaining(seat)


def test_empty_diagram_has_no_seat_to_ask_about():
    with pytest.raises(IsolateError, match="has no seats"):
        Position.parse("../..").remaining(1)

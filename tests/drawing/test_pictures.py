from xml.etree import ElementTree

import pytest
from IPython.core.formatters import DisplayFormatter

from isolate_widget import Game, NotationError, Position
from isolate_widget.drawing.shapes import LOOK
from tests.examples import JUST_PUSHED, ONE_FROM_A_WIN, TWO_AT_ONCE


def elements(svg, tag):
    return ElementTree.fromstring(svg).findall(f".//{{*}}{tag}")


def words(svg):
    return " ".join(text.text for text in elements(svg, "text"))


def test_text_board_shows_the_cells_and_the_turn():
    assert JUST_PUSHED.text().splitlines() == [
        "6 . . . . . .",
        "5 . . . . . .",
        "4 . . . Y . .",
        "3 . R B G . .",
        "2 . . . . . .",
        "1 R Y B G . .",
        "  a b c d e f",
        "Seat 2 to slide [RY,BG 2 - d3:left 1]",
    ]


@pytest.mark.parametrize("shown", [TWO_AT_ONCE, Game(TWO_AT_ONCE)])
def test_last_line_of_a_cell_is_a_picture_and_a_text_board(shown):
    data, _ = DisplayFormatter().format(shown)
    assert data == {"image/svg+xml": shown.svg(), "text/plain": shown.text()}
    assert "3 Y G . . . ." in repr(shown)


def test_each_tile_is_drawn_on_its_cell_with_a_shape_of_its_own():
    shapes = {look["shape"]: colour for colour, look in LOOK["tiles"].items()}
    drawn = {
        tile.get("transform"): shapes[tile[2].get("d")]
        for tile in elements(Position.parse("R.\nYB").svg(), "g")
        if tile.get("transform").endswith("scale(0.4)")
    }
    assert len(shapes) == 4
    assert drawn == {
        "translate(80 14) scale(0.4)": "R",
        "translate(80 54) scale(0.4)": "Y",
        "translate(120 54) scale(0.4)": "B",
    }


def test_picture_shows_the_seats_the_phase_and_the_result():
    assert "Seat 1 to place a tile" in words(Position.start(3).svg())
    assert "Seat 3" in words(Position.start(3).svg())
    assert "Seat 1 wins Every red tile is cleared." in words(ONE_FROM_A_WIN.play("a3-b3").svg())


def test_arrows_and_marks_are_drawn_without_ids():
    plain, noted = TWO_AT_ONCE.svg(), TWO_AT_ONCE.svg(arrows=["a3-b3", "e1-e2"], marks=["a4"])
    assert len(elements(noted, "polygon")) == 2
    assert len(elements(noted, "rect")) == len(elements(plain, "rect")) + 2
    assert " id=" not in noted
    with pytest.raises(NotationError, match="h8 is off the board"):
        TWO_AT_ONCE.svg(marks=["h8"])


def test_names_stay_text():
    svg = Game(TWO_AT_ONCE, names=["<script>&", "nul\0"]).svg()
    assert "<script>& to slide" in words(svg)
    assert not elements(svg, "script")

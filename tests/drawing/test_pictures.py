import inspect
from xml.etree import ElementTree

import pytest
from IPython.core.formatters import DisplayFormatter

from isolate_widget import Game, NotationError, Position
from isolate_widget.drawing.overlay import Overlay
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
        "Player 2 to slide [RY,BG 2 - d3:left 1]",
    ]


@pytest.mark.parametrize("shown", [TWO_AT_ONCE, Game(TWO_AT_ONCE)])
def test_last_line_of_a_cell_is_a_picture_and_a_text_board(shown):
    data, _ = DisplayFormatter().format(shown)
    assert (data["image/svg+xml"], data["text/plain"]) == (shown.svg(), shown.text())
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
    assert "Player 1 to place a tile" in words(Position.start(3).svg())
    assert "Player 3" in words(Position.start(3).svg())
    assert "Player 1 wins Every red tile is cleared." in words(ONE_FROM_A_WIN.play("a3-b3").svg())


def test_arrows_and_marks_are_drawn_without_ids():
    plain, noted = TWO_AT_ONCE.svg(), TWO_AT_ONCE.svg(arrows=["a3-b3", "e1-e2"], marks=["a4"])
    assert len(elements(noted, "polygon")) == 2
    assert len(elements(noted, "rect")) == len(elements(plain, "rect")) + 2
    assert " id=" not in noted
    with pytest.raises(NotationError, match="h8 is off the board"):
        TWO_AT_ONCE.svg(marks=["h8"])


def test_colours_reach_the_svg_with_their_alpha():
    svg = TWO_AT_ONCE.svg(arrows={"a3-b3": "green"}, fill={"c3": "#f808"})
    assert elements(svg, "polygon")[0].get("fill") == "green"
    [filled] = [rect for rect in elements(svg, "rect") if rect.get("fill-opacity")]
    assert (filled.get("fill"), filled.get("fill-opacity")) == ("#ff8800", "0.533")


def middle(rect):
    x, y, width, height = (float(rect.get(name)) for name in ("x", "y", "width", "height"))
    return x + (width / 2), y + (height / 2)


@pytest.mark.parametrize(
    ("orientation", "side"), [(0, (16, 0)), (90, (0, 16)), (180, (-16, 0)), (270, (0, -16))]
)
def test_ban_and_coordinates_turn_with_the_board(orientation, side):
    svg = JUST_PUSHED.svg(fill={"d3": "gold"}, orientation=orientation)
    rects = {rect.get("fill"): middle(rect) for rect in elements(svg, "rect")}
    x, y = rects["gold"]
    assert rects["#b3261e"] == (x + side[0], y + side[1])
    in_line = [
        t for t in elements(svg, "text") if t.get("x") == f"{x:g}" or t.get("y") == f"{y + 4:g}"
    ]
    assert {text.text for text in in_line} == {"d", "3"}


def test_coordinates_can_be_left_out():
    assert "6 5 4 3 2 1 a b c d e f" in words(TWO_AT_ONCE.svg())
    assert words(TWO_AT_ONCE.svg(coordinates=False)).startswith("Player 1 to slide")


def test_svg_and_png_name_the_same_options():
    svg, png = (dict(inspect.signature(f).parameters) for f in (Position.svg, Position.png))
    assert svg == png
    assert set(svg) > set(inspect.signature(Overlay.read).parameters)


def test_names_stay_text():
    svg = Game(TWO_AT_ONCE, names=["<script>&", "nul\0"]).svg()
    assert "<script>& to slide" in words(svg)
    assert not elements(svg, "script")

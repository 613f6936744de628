import io
import math

import pytest
from PIL import Image, ImageColor, ImageSequence

from isolate_widget import Game, Position
from isolate_widget.drawing.shapes import LOOK
from tests.drawing.test_pictures import elements, words
from tests.examples import TWO_AT_ONCE


def test_svg_takes_labels_a_caption_a_size_and_the_legal_moves():
    svg = TWO_AT_ONCE.svg(labels={"a3": "<1>"}, caption="A & B", size=568, legal=True)
    assert "<1> A & B" in words(svg)
    assert 'width="568"' in svg
    assert len(elements(svg, "polygon")) == 7


def test_png_has_each_tile_in_its_colour(tmp_path):
    data = Position.parse("R.\nYB").png(tmp_path / "p.png", size=480)
    image = Image.open(tmp_path / "p.png").convert("RGB")
    assert (image.width, data) == (480, (tmp_path / "p.png").read_bytes())
    for colour, (x, y) in {"R": (80, 14), "Y": (80, 54), "B": (120, 54)}.items():
        look = LOOK["tiles"][colour]
        assert image.getpixel((2 * x + 14, 2 * y + 20)) == ImageColor.getrgb(look["fill"])
        assert image.getpixel((2 * x + 40, 2 * y + 40)) == ImageColor.getrgb(look["ink"])


def test_row_slides_in_a_gif_and_each_move_takes_its_seconds():
    game = Game(TWO_AT_ONCE)
    assert opened(game.gif()).n_frames == 1
    game.play("a3-d3")
    game.resign(1)
    gif = opened(game.gif(seconds=0.5))
    green = ImageColor.getrgb(LOOK["tiles"]["G"]["fill"])
    lefts, times = [], []
    for frame in ImageSequence.Iterator(gif):
        line = [frame.convert("RGB").getpixel((x, 142)) for x in range(frame.width)]
        lefts.append(next(x for x, pixel in enumerate(line) if math.dist(pixel, green) < 30))
        times.append(frame.info["duration"])
    assert len(set(lefts)) >= 5
    assert lefts == sorted(lefts)
    assert sum(times) == 500 + 500 + 1500


def test_bare_diagram_has_only_the_board_and_a_caption_that_is_asked_for():
    game = Game(Position.parse("RY\nBG"), names=["North", "South"])
    game.annotate("A comment")
    assert words(game.svg(legend=False)) == "2 1 a b"
    assert words(game.svg(legend=False, caption="Hi")) == "2 1 a b Hi"
    assert opened(game.png(legend=False)).width < opened(game.png()).width


def test_fill_shows_round_a_tile():
    image = opened(TWO_AT_ONCE.png(fill={"b3": (1, 0, 1)}))
    assert [image.getpixel((x, 154))[:3] for x in range(64, 69)] == [(255, 0, 255)] * 5


def opened(png):
    return Image.open(io.BytesIO(png))


def test_gif_has_white_corners():
    assert opened(Game(TWO_AT_ONCE).gif()).convert("RGB").getpixel((0, 0)) == (255, 255, 255)


def test_translucent_colours_blend_with_what_is_under_them_in_png():
    plain = opened(TWO_AT_ONCE.png())
    tinted = opened(TWO_AT_ONCE.png(fill={"a6": "#0008"}, arrows={"c6-e6": "rgb(0 0 0 / 53.3%)"}))
    for place in (42, 34), (162, 34):
        darker = [value * 7 / 15 for value in plain.getpixel(place)[:3]]
        assert tinted.getpixel(place) == pytest.approx((*darker, 255), abs=1)


@pytest.mark.parametrize(
    "option",
    [
        {"arrows": "a3-b3"},
        {"marks": "a1"},
        {"fill": "a1"},
        {"labels": {"a1": 1}},
        {"scores": {"a3-b3": 1}},
        {"legal": True},
        {"legend": False},
        {"orientation": 90},
        {"coordinates": False},
        {"caption": "Words"},
        {"size": 40},
    ],
    ids=str,
)
def test_each_option_changes_both_kinds_of_picture(option):
    assert TWO_AT_ONCE.svg(**option) != TWO_AT_ONCE.svg()
    assert TWO_AT_ONCE.png(**option) != TWO_AT_ONCE.png()


def test_png_has_a_glyph_for_accented_greek_and_cyrillic_letters():
    def named(name):
        return Game(TWO_AT_ONCE, names=[name, "Other"]).png()

    letters = "eéüñłšőệΩЖ\N{SNOWMAN}"
    assert len(set(map(named, letters))) == len(letters)
    assert named("e\N{COMBINING ACUTE ACCENT}") == named("é")

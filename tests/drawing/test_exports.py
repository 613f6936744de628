import base64
import io
import re

import pytest
from PIL import Image, ImageColor

from isolate_widget import Game, IsolateError, Position, gallery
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


def test_gif_has_a_frame_for_each_position():
    game = Game(TWO_AT_ONCE)
    assert Image.open(io.BytesIO(game.gif())).n_frames == 1
    game.play("a3-b3 e1-e2")
    game.resign(1)
    assert Image.open(io.BytesIO(game.gif(size=150))).n_frames == 4


def captions(page):
    return re.findall("<div>(.*?)</div>", page._repr_html_())


def test_gallery_captions_positions_and_moves():
    game = Game(TWO_AT_ONCE)
    game.play("a3-b3")
    assert captions(gallery(game)) == ["Start", "1. a3-b3"]
    assert captions(gallery({"<b>": TWO_AT_ONCE, "2": game})) == ["&lt;b&gt;", "2"]
    with pytest.raises(IsolateError, match="1 captions for 2 pictures"):
        gallery([TWO_AT_ONCE] * 2, captions=["x"])


def test_gallery_takes_pictures_among_positions():
    pictures = [TWO_AT_ONCE.svg(marks="a1"), TWO_AT_ONCE.png(), Game(TWO_AT_ONCE).gif()]
    page = gallery([TWO_AT_ONCE, *pictures], size=120)._repr_html_()
    images = re.findall('width="120" [^>]*src="data:image/(.*?);base64,(.*?)"', page)
    assert [kind for kind, _ in images] == ["svg+xml", "svg+xml", "png", "gif"]
    assert [base64.b64decode(data) for _, data in images[1:]] == [
        pictures[0].encode(),
        *pictures[1:],
    ]
    assert captions(gallery({"One": pictures[1]})) == ["One"]
    assert captions(gallery(pictures[0])) == captions(gallery(pictures[1])) == [""]


@pytest.mark.parametrize("item", ["<script>", b"text", 3])
def test_gallery_refuses_what_is_not_a_picture(item):
    with pytest.raises(IsolateError, match="A gallery shows"):
        gallery([item])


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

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

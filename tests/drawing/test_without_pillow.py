"""Python in a browser may have no Pillow."""

import sys

import pytest
from PIL import ImageColor

from isolate_widget import Board
from isolate_widget.drawing.palette import channels, read_colour
from tests.examples import TWO_AT_ONCE


def test_every_css_name_is_read_as_pillow_reads_it():
    for name in ImageColor.colormap:
        assert channels(read_colour(name.upper())) == (*ImageColor.getrgb(name), 255)


def test_boards_and_svg_need_no_pillow_and_png_says_that_it_does(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    monkeypatch.delitem(sys.modules, "isolate_widget.drawing.raster", raising=False)
    svg = TWO_AT_ONCE.svg(fill={"c3": "gold"}, scores={"a3-b3": 1})
    assert ("gold" in svg, svg._repr_png_(), svg._repr_pdf_()) == (True, None, None)
    assert "image/png" not in Board(TWO_AT_ONCE)._repr_mimebundle_()[0]
    with pytest.raises(ModuleNotFoundError, match="need Pillow"):
        TWO_AT_ONCE.png()

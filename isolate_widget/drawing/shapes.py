"""The few shapes of which a picture is made, and their SVG."""

import json
import math
import re
import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import escape
from importlib.resources import files
from typing import Literal

from ..base.arguments import whole_number

Point = tuple[float, float]

LOOK = json.loads(files(__package__).joinpath("look.json").read_text(encoding="utf-8"))
"""The tiles' colours and outlines on a 100-unit square. The live board is built from it too."""

_LENGTHS = ("x", "y", "width", "height", "radius", "stroke_width", "side", "size")
_IN_A_LINE = 4
_GAP = 8
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    radius: float
    fill: str | None
    stroke: str | None = None
    stroke_width: float = 3

    def svg(self) -> str:
        outline = f' {_paint("stroke", self.stroke)} stroke-width="{self.stroke_width:g}"'
        return (
            f'<rect x="{self.x:g}" y="{self.y:g}" width="{self.width:g}" height="{self.height:g}" '
            f'rx="{self.radius:g}" {_paint("fill", self.fill)}{outline if self.stroke else ""}/>'
        )


@dataclass(frozen=True)
class Polygon:
    points: Sequence[Point]
    fill: str
    stroke: str

    def svg(self) -> str:
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in self.points)
        paints = f"{_paint('fill', self.fill)} {_paint('stroke', self.stroke)}"
        return f'<polygon points="{points}" {paints}/>'


@dataclass(frozen=True)
class Tile:
    x: float
    y: float
    side: float
    colour: str

    def layers(self) -> list[tuple[str, str]]:
        """List each outline with its fill, from the bottom up."""
        look = LOOK["tiles"][self.colour]
        return [
            (LOOK["edge"], look["edge"]),
            (LOOK["face"], look["fill"]),
            (look["shape"], look["ink"]),
        ]

    def svg(self) -> str:
        paths = "".join(f'<path d="{path}" fill="{fill}"/>' for path, fill in self.layers())
        place = f"translate({self.x:g} {self.y:g}) scale({self.side / 100:g})"
        return f'<g transform="{place}">{paths}</g>'


@dataclass(frozen=True)
class Text:
    """One line of words, whose baseline is at `y`."""

    x: float
    y: float
    words: str
    size: float
    fill: str
    anchor: Literal["start", "middle", "end"] = "start"
    bold: bool = False

    def svg(self) -> str:
        weight = ' font-weight="bold"' if self.bold else ""
        return (
            f'<text x="{self.x:g}" y="{self.y:g}" font-size="{self.size:g}" '
            f'{_paint("fill", self.fill)} text-anchor="{self.anchor}"{weight}>'
            f"{xml_text(self.words)}</text>"
        )


Shape = Box | Polygon | Tile | Text


def shifted(shape: Shape, right: float, down: float) -> Shape:
    if isinstance(shape, Polygon):
        return replace(shape, points=[(x + right, y + down) for x, y in shape.points])
    return replace(shape, x=shape.x + right, y=shape.y + down)


def zoomed(shape: Shape, times: float) -> Shape:
    """Enlarge or shrink a shape about (0, 0)."""
    if isinstance(shape, Polygon):
        return replace(shape, points=[(x * times, y * times) for x, y in shape.points])
    lengths = {name: value * times for name, value in vars(shape).items() if name in _LENGTHS}
    return replace(shape, **lengths)


@dataclass(frozen=True)
class Picture:
    width: float
    height: float
    shapes: Sequence[Shape]
    description: str
    scale: float = 1

    def scaled(self, width: int | None) -> "Picture":
        if width is None:
            return self
        return replace(self, scale=picture_width(width) / self.width)

    def placed(self, left: float, top: float) -> list[Shape]:
        """List its shapes at its scale, with its corner at a place in a larger picture."""
        return [shifted(zoomed(shape, self.scale), left, top) for shape in self.shapes]

    def svg(self) -> str:
        """Write the SVG, with no ids and no style sheet, so that any number can share a page."""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width * self.scale:g}" '
            f'height="{self.height * self.scale:g}" '
            f'viewBox="0 0 {self.width:g} {self.height:g}" role="img" '
            'font-family="Helvetica, Arial, sans-serif">'
            f"<title>{xml_text(self.description)}</title>"
            f"{''.join(shape.svg() for shape in self.shapes)}</svg>"
        )


def picture_width(size: object) -> int:
    return whole_number(size, "size", least=40, most=2000)


def _paint(attribute: str, colour: str | None) -> str:
    """Write a colour's attributes. Alpha has its own, as SVG editors draw `#rrggbbaa` black."""
    if colour and re.fullmatch("#[0-9a-f]{8}", colour):
        return f'{attribute}="{colour[:7]}" {attribute}-opacity="{int(colour[7:], 16) / 255:.3g}"'
    return f'{attribute}="{xml_text(colour or "none")}"'


def shortened(words: str, letters: int) -> str:
    """Cut the words to this many letters, of which the last is then an ellipsis."""
    return words if len(words) <= letters else f"{words[: letters - 1]}\u2026"


def text_width(words: str, size: float) -> float:
    """Estimate how wide the words are in Helvetica or a font like it."""
    return size * sum(map(_letter_width, words))


def _letter_width(letter: str) -> float:
    if letter in " .,:;!'-fijlrtI":
        return 0.32
    if letter in "mwMW%@" or unicodedata.east_asian_width(letter) in "WF":
        return 0.95
    return 0.72 if letter.isupper() else 0.58


def wrapped(words: str, width: float, size: float, most_lines: int) -> list[str]:
    """Break words into lines that fit a width, and cut them short with an ellipsis."""
    sample = words[:2000] or "x"
    letters = int(width * len(sample) / text_width(sample, size))
    return textwrap.wrap(words, max(letters, 2), max_lines=most_lines, placeholder="\u2026")


def side_by_side(pictures: Sequence[Picture]) -> Picture:
    """Join pictures into one, in lines of four."""
    width = max(picture.width for picture in pictures) + _GAP
    height = max(picture.height for picture in pictures) + _GAP
    shapes = [
        shape
        for index, picture in enumerate(pictures)
        for shape in picture.placed((index % _IN_A_LINE) * width, (index // _IN_A_LINE) * height)
    ]
    columns = min(len(pictures), _IN_A_LINE)
    lines = math.ceil(len(pictures) / _IN_A_LINE)
    description = "; ".join(picture.description for picture in pictures)
    return Picture(columns * width - _GAP, lines * height - _GAP, shapes, description)


def xml_text(text: str) -> str:
    """Escape text for HTML or SVG, and replace the characters that XML cannot hold."""
    return escape(_NOT_XML.sub("\ufffd", text))

"""Pictures as PNG and GIF, drawn with Pillow."""

import io
import re
from collections.abc import Sequence
from functools import cache

from .shapes import Box, Picture, Point, Polygon, Shape, Tile

try:
    from PIL import Image, ImageDraw, ImageFont
except ImportError as error:
    raise ImportError("PNG and GIF need Pillow: install the project's `images` extra.") from error

_SMOOTHING = 3
"""Pillow draws hard edges, so a picture is drawn this much larger and then shrunk."""
_CURVE_STEPS = 6
_LAST_FRAME_HOLD = 3


def png(picture: Picture) -> bytes:
    out = io.BytesIO()
    _image(picture).save(out, "PNG")
    return out.getvalue()


def gif(pictures: Sequence[Picture], seconds: float) -> bytes:
    """The pictures must be of one size. The last is held longer before the animation repeats."""
    frames = (_image(picture).convert("RGB") for picture in pictures)
    times = [seconds * 1000] * (len(pictures) - 1) + [seconds * 1000 * _LAST_FRAME_HOLD]
    out = io.BytesIO()
    duration = times if len(times) > 1 else times[0]
    next(frames).save(out, "GIF", save_all=True, append_images=frames, duration=duration, loop=0)
    return out.getvalue()


def _image(picture: Picture) -> Image.Image:
    scale = picture.scale
    width, height = round(picture.width * scale), round(picture.height * scale)
    image = Image.new("RGBA", (width * _SMOOTHING, height * _SMOOTHING), (255, 255, 255, 0))
    pen = ImageDraw.Draw(image)
    for shape in picture.shapes:
        _draw(pen, shape, scale * _SMOOTHING)
    return image.reduce(_SMOOTHING)


def _draw(pen: ImageDraw.ImageDraw, shape: Shape, zoom: float) -> None:
    if isinstance(shape, Box):
        # SVG centres a stroke on its edge, and Pillow keeps it inside.
        out = shape.stroke_width / 2 if shape.stroke else 0
        corners = [
            shape.x - out,
            shape.y - out,
            shape.x + shape.width + out,
            shape.y + shape.height + out,
        ]
        box = [round(value * zoom) for value in corners]
        width = round(2 * out * zoom)
        pen.rounded_rectangle(box, (shape.radius + out) * zoom, shape.fill, shape.stroke, width)
    elif isinstance(shape, Polygon):
        points = [(x * zoom, y * zoom) for x, y in shape.points]
        pen.polygon(points, shape.fill)
        pen.line([*points, points[0]], shape.stroke, round(zoom), "curve")
    elif isinstance(shape, Tile):
        unit = shape.side / 100
        for path, fill in shape.layers():
            points = [
                ((shape.x + x * unit) * zoom, (shape.y + y * unit) * zoom)
                for x, y in _outline(path)
            ]
            pen.polygon(points, fill)
    else:
        anchor = {"start": "ls", "middle": "ms", "end": "rs"}[shape.anchor]
        font = ImageFont.load_default(shape.size * zoom)
        weight = round(zoom / 3) if shape.bold else 0
        words = " ".join(shape.words.split())
        pen.text(
            (shape.x * zoom, shape.y * zoom), words, shape.fill, font, anchor, stroke_width=weight
        )


@cache
def _outline(path: str) -> list[Point]:
    """The points along an SVG path that has only the absolute commands M, L, H, V and Q."""
    points: list[Point] = []
    for command, text in re.findall(r"([MLHVQ])([\d. ]+)", path):
        first, *rest = map(float, text.split())
        x, y = points[-1] if points else (0, 0)
        if command == "Q":
            for t in (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS + 1)):
                a, b, c = (1 - t) ** 2, 2 * t * (1 - t), t**2
                points.append((a * x + b * first + c * rest[1], a * y + b * rest[0] + c * rest[2]))
        else:
            points.append(
                (first, y) if command == "H" else (x, first) if command == "V" else (first, rest[0])
            )
    return points

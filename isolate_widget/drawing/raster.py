"""Pictures as PNG, GIF and PDF, drawn with Pillow."""

import io
import math
import re
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files

try:
    from PIL import Image, ImageDraw, ImageFont
except ModuleNotFoundError as error:
    cause = "PNG and GIF need Pillow, which Python in a browser may lack. svg() needs nothing."
    raise ModuleNotFoundError(cause, name=error.name) from None


from .palette import channels
from .shapes import Box, Picture, Point, Polygon, Shape, Text, Tile, shifted

_SMOOTHING = 3
"""Pillow draws hard edges, so a picture is drawn this much larger and then shrunk."""
_MOST_PIXELS = 40_000_000
"""A picture that would take more, such as a large tree, is smoothed less."""
_NOTEBOOK_PIXELS = 3_000_000
_WIDEST_STROKE = 3
_CURVE_STEPS = 6


def png(picture: Picture) -> bytes:
    return _png(image_of(picture))


def notebook_zoom(picture: Picture) -> float:
    """Return how many pixels a unit may have in a PNG or a PDF that a notebook keeps."""
    return min(2, _zoom_for(picture, _NOTEBOOK_PIXELS))


def compact_png(picture: Picture) -> bytes:
    """Draw a PNG with a palette, which makes it less than half the size."""
    image = image_of(replace(picture, scale=min(picture.scale, notebook_zoom(picture))))
    return _png(image.quantize(method=Image.Quantize.FASTOCTREE))


def pdf(picture: Picture, sharpness: float) -> bytes:
    """Draw a PDF page, with this many pixels for each unit of the picture if there is room."""
    sharpness = min(sharpness, _zoom_for(picture, _MOST_PIXELS))
    page = on_white(image_of(replace(picture, scale=sharpness), smoothing=2))
    width, height = picture.width * picture.scale, picture.height * picture.scale
    return _pdf_page(page.quantize(method=Image.Quantize.FASTOCTREE), width, height)


def gif(frames: Sequence[tuple[Picture, float]]) -> bytes:
    """Animate pictures of one size, each shown for its seconds."""
    images = (on_white(image_of(picture)) for picture, _ in frames)
    times = [round(seconds * 1000) for _, seconds in frames]
    out = io.BytesIO()
    duration = times if len(times) > 1 else times[0]
    next(images).save(out, "GIF", save_all=True, append_images=images, duration=duration, loop=0)
    return out.getvalue()


def _zoom_for(picture: Picture, pixels: int) -> float:
    return math.sqrt(pixels / (picture.width * picture.height))


def image_of(picture: Picture, smoothing: int = _SMOOTHING) -> Image.Image:
    scale = picture.scale
    smoothing = max(1, min(smoothing, int(_zoom_for(picture, _MOST_PIXELS) / scale)))
    width, height = round(picture.width * scale), round(picture.height * scale)
    image = Image.new("RGBA", (width * smoothing, height * smoothing), (255, 255, 255, 0))
    pen = ImageDraw.Draw(image)
    zoom = scale * smoothing
    for shape in picture.shapes:
        if isinstance(shape, Box | Polygon) and _is_translucent(shape):
            _blend(image, shape, zoom)
        else:
            _draw(pen, shape, zoom)
    return image.reduce(smoothing)


def on_white(image: Image.Image) -> Image.Image:
    """Convert an image to RGB, with white in its clear corners."""
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def _png(image: Image.Image) -> bytes:
    out = io.BytesIO()
    image.save(out, "PNG")
    return out.getvalue()


def _is_translucent(shape: Box | Polygon) -> bool:
    return any(colour and channels(colour)[3] < 255 for colour in (shape.fill, shape.stroke))


def _blend(image: Image.Image, shape: Box | Polygon, zoom: float) -> None:
    """Draw a translucent shape on a layer of its own, since a pen replaces what is under it."""
    if isinstance(shape, Box):
        xs, ys = [shape.x, shape.x + shape.width], [shape.y, shape.y + shape.height]
    else:
        xs, ys = [x for x, _ in shape.points], [y for _, y in shape.points]
    left, top = (math.floor((min(values) - _WIDEST_STROKE) * zoom) for values in (xs, ys))
    right, bottom = (math.ceil((max(values) + _WIDEST_STROKE) * zoom) for values in (xs, ys))
    layer = Image.new("RGBA", (right - left, bottom - top))
    _draw(ImageDraw.Draw(layer), shifted(shape, -left / zoom, -top / zoom), zoom)
    image.alpha_composite(layer, (left, top))


def _draw(pen: ImageDraw.ImageDraw, shape: Shape, zoom: float) -> None:
    if isinstance(shape, Box):
        _draw_box(pen, shape, zoom)
    elif isinstance(shape, Polygon):
        points = [(x * zoom, y * zoom) for x, y in shape.points]
        pen.polygon(points, shape.fill)
        pen.line([*points, *points[:2]], shape.stroke, round(zoom), "curve")
    elif isinstance(shape, Tile):
        unit = shape.side / 100
        for path, fill in shape.layers():
            points = [
                ((shape.x + x * unit) * zoom, (shape.y + y * unit) * zoom)
                for x, y in _outline(path)
            ]
            pen.polygon(points, fill)
    else:
        _write(pen, shape, zoom)


def _draw_box(pen: ImageDraw.ImageDraw, box: Box, zoom: float) -> None:
    # SVG centres a stroke on the edge, and Pillow keeps it inside.
    out = box.stroke_width / 2 if box.stroke else 0
    corners = [box.x - out, box.y - out, box.x + box.width + out, box.y + box.height + out]
    place = [round(value * zoom) for value in corners]
    width = round(2 * out * zoom)
    pen.rounded_rectangle(place, (box.radius + out) * zoom, box.fill, box.stroke, width)


def _write(pen: ImageDraw.ImageDraw, text: Text, zoom: float) -> None:
    anchor = {"start": "ls", "middle": "ms", "end": "rs"}[text.anchor]
    words = unicodedata.normalize("NFC", " ".join(text.words.split()))
    font = _font(text.bold, max(text.size * zoom, 1))
    pen.text((text.x * zoom, text.y * zoom), words, text.fill, font, anchor)


@lru_cache(maxsize=32)
def _font(bold: bool, size: float) -> ImageFont.FreeTypeFont:
    """Load Arimo, which has the widths of the Helvetica and Arial that the SVG asks for."""
    file = files(__package__) / "fonts" / f"Arimo-{'Bold' if bold else 'Regular'}.ttf"
    return ImageFont.truetype(io.BytesIO(file.read_bytes()), size)


@cache
def _outline(path: str) -> list[Point]:
    """List the points along an SVG path that has only the absolute commands M, L, H, V and Q."""
    points: list[Point] = []
    for command, text in re.findall(r"([MLHVQ])([\d. ]+)", path):
        first, *rest = map(float, text.split())
        x, y = points[-1] if points else (0, 0)
        if command == "Q":
            for t in (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS + 1)):
                a, b, c = (1 - t) ** 2, 2 * t * (1 - t), t**2
                points.append((a * x + b * first + c * rest[1], a * y + b * rest[0] + c * rest[2]))
        elif command == "H":
            points.append((first, y))
        elif command == "V":
            points.append((x, first))
        else:
            points.append((first, rest[0]))
    return points


_POINTS_PER_PIXEL = 0.75


def _pdf_page(image: Image.Image, width: float, height: float) -> bytes:
    """Wrap an image that has a palette in a PDF page, whose sides are given in screen pixels.

    Pillow's own PDF is either blurred or fifty times the size.
    """
    across, down = width * _POINTS_PER_PIXEL, height * _POINTS_PER_PIXEL
    palette = bytes(image.getpalette() or [])
    return _pdf_document(
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 %.2f %.2f]/Contents 4 0 R"
        b"/Resources<</XObject<</Board 5 0 R>>>>>>" % (across, down),
        _stream("", b"%.2f 0 0 %.2f 0 0 cm /Board Do" % (across, down)),
        _stream(
            f"/Subtype/Image/Width {image.width}/Height {image.height}/BitsPerComponent 8"
            f"/ColorSpace[/Indexed/DeviceRGB {(len(palette) // 3) - 1}<{palette.hex()}>]",
            image.tobytes(),
        ),
    )


def _stream(entries: str, data: bytes) -> bytes:
    packed = zlib.compress(data)
    head = f"<<{entries}/Filter/FlateDecode/Length {len(packed)}>>"
    return b"%s\nstream\n%s\nendstream" % (head.encode(), packed)


def _pdf_document(*objects: bytes) -> bytes:
    """Join objects into a PDF file. They are numbered from 1, and the first is the catalogue."""
    count = len(objects) + 1
    body = b"%PDF-1.4\n"
    index = b"xref\n0 %d\n0000000000 65535 f \n" % count
    for number, content in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    trailer = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (count, len(body))
    return body + index + trailer

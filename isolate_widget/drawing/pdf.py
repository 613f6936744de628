"""An image as a PDF of one page. Pillow's own PDF is either blurred or fifty times the size."""

import zlib

from PIL import Image

_POINTS_PER_PIXEL = 0.75


def pdf_of(image: Image.Image, width: float, height: float) -> bytes:
    """The image must have a palette. The page's width and height are in a screen's pixels."""
    across, down = width * _POINTS_PER_PIXEL, height * _POINTS_PER_PIXEL
    palette = bytes(image.getpalette() or [])
    return _document(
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


def _document(*objects: bytes) -> bytes:
    """The objects are numbered from 1, and the first is the catalogue."""
    count = len(objects) + 1
    body, index = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % count
    for number, content in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    trailer = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (count, len(body))
    return body + index + trailer

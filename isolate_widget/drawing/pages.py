"""Pages that show themselves in a notebook and can be saved."""

import base64
from dataclasses import dataclass

from ..base.files import PathLike, write_atomically
from .shapes import xml_text


def image_html(image: str | bytes, description: str, attributes: str = "") -> str:
    """Embed SVG text, a PNG or a GIF in an `img`, which a notebook's sanitiser keeps."""
    if isinstance(image, str):
        kind = "svg+xml"
        image = image.encode()
    else:
        kind = "gif" if image.startswith(b"GIF") else "png"
    data = base64.b64encode(image).decode()
    return f'<img {attributes} alt="{xml_text(description)}" src="data:image/{kind};base64,{data}">'


@dataclass(frozen=True, repr=False)
class Page:
    """A gallery or a worksheet, which shows itself in a notebook and can be saved as HTML."""

    title: str
    body: str

    def html(self) -> str:
        """Return a whole document, which needs nothing else to be shown or printed."""
        return (
            f'<!doctype html>\n<html lang="en"><meta charset="utf-8">'
            f"<title>{xml_text(self.title)}</title>"
            "<style>@page { margin: 15mm }</style>"
            '<body style="font: 15px/1.45 sans-serif; max-width: 50em; margin: 1em auto">'
            f"{self.body}</body></html>\n"
        )

    def save(self, path: PathLike) -> None:
        write_atomically(path, self.html())

    def __repr__(self) -> str:
        return f"<Page: {self.title}>"

    def _repr_html_(self) -> str:
        return self.body

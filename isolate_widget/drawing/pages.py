"""Pages, such as a gallery or a replay, that show themselves in a notebook and can be saved."""

import json
from dataclasses import dataclass

from ..base.files import PathLike, write_as
from .media import Formats, Media, formats_of, image_html, notebook_pdf
from .shapes import Picture, xml_text

_DOCUMENT = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>@page {{ margin: 15mm }}</style>
{head}
<body{look}>{body}</body>
</html>
"""
_PAPER = ' style="font: 15px/1.45 sans-serif; max-width: 50em; margin: 1em auto; padding: 0 8px"'

# An untrusted notebook drops the style, the script and the frame, and leaves the still.
_FRAMED = """<style>
.iso-page-frame {{ width: 100%; border: 0; color-scheme: light }}
[data-jp-theme-light="false"] .iso-page-frame {{ color-scheme: dark }}
.iso-page-frame + div {{ display: none }}
</style>
<script>
addEventListener("message", ({{ source, data }}) => {{
  for (const frame of document.querySelectorAll(".iso-page-frame"))
    if (frame.contentWindow === source && data.height > 0) frame.height = data.height;
}});
</script>
<iframe class="iso-page-frame" title="{title}" sandbox="allow-scripts" height="620"
 srcdoc="{document}"></iframe>
<div>{still}<p>Trust this notebook to step through the moves.</p></div>"""


@dataclass(frozen=True, repr=False)
class Page:
    """A gallery or a worksheet, which shows itself in a notebook and can be saved."""

    title: str
    body: str
    picture: Picture | None = None
    """How it looks on paper, and where its scripts may not run."""
    front_end: str = ""
    """The style and the script that bring its replays to life, if it has any."""
    shows_moves: bool = False
    """Whether it is a replay that is not hidden."""

    def html(self) -> "Html":
        """Return a whole document, which needs nothing else to be shown or printed."""
        look = ' class="iso-page"' if self.front_end else _PAPER
        title = xml_text(self.title)
        html = Html(_DOCUMENT.format(title=title, head=self.front_end, look=look, body=self.body))
        html._page = self
        return html

    def save(self, path: PathLike) -> None:
        """Save it in the format that the extension names: HTML or, for a gallery, a picture."""
        write_as(path, {".html": self.html, ".htm": self.html, **formats_of(self.picture)})

    def __repr__(self) -> str:
        return f"<Page: {self.title}>"

    def _repr_html_(self) -> str:
        return _framed(self.html(), self) if self.front_end else self.body

    def _repr_pdf_(self) -> bytes | None:
        return notebook_pdf(self.picture)


class Html(Media, str):
    """The text of a whole web page. It is shown in a frame, from which it cannot reach out."""

    _page: Page | None = None

    def _formats(self) -> Formats:
        return {".html": lambda: self, ".htm": lambda: self}

    def _repr_html_(self) -> str:
        return self._page._repr_html_() if self._page else _framed(self, None)

    def _repr_pdf_(self) -> bytes | None:
        return self._page._repr_pdf_() if self._page else None


def page_in(html: object) -> Page | None:
    """Return the page of which this is the document, if it is known."""
    return html._page if isinstance(html, Html) else None


def script_literal(value: object) -> str:
    """Write a value as JSON in which no text can close the script that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _framed(document: str, page: Page | None) -> str:
    picture = page.picture if page else None
    still = image_html(picture.svg(), picture.description) if picture else ""
    title = xml_text(page.title if page else "Isolate")
    return _FRAMED.format(title=title, document=xml_text(document), still=still)

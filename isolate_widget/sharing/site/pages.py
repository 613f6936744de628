"""A site's own pages: the front page, one for each lesson, and the links between them."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from ...drawing.pages import script_literal
from ...drawing.shapes import xml_text
from ...session.protocol import View
from ...teaching.courses import BUILT_IN
from .contents import Contents, SiteLesson

_VERSION_FILE = "version.txt"

# A cache may hold an earlier build's page, whose files are gone. A reload gets past that.
# JupyterLite does not start unless the front page has a `jupyter-config-data` element.
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<link rel="icon" href="{top}{folder}icon.svg">
<link rel="stylesheet" href="{top}{folder}page.css">
<script type="application/json" id="isolate-page">{settings}</script>
<script>
fetch("{top}{version_file}", {{ cache: "no-store" }}).then(async (answer) => {{
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (answer.ok && !isReload && (await answer.text()) !== "{version}") location.reload();
}}, () => {{}});
</script>
<script type="module" src="{top}{folder}page.js"
 onerror="document.getElementById('isolate-failure').hidden = false"></script>
<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">{{}}</script>
<body class="iso-page">
{links}
<noscript><p>Isolate needs JavaScript, which is turned off in this browser.</p></noscript>
<p id="isolate-failure" role="alert" hidden>Isolate could not start, since {folder}page.js did not
load. The whole of the site's folder must be on a web server: it does not open from a disk.</p>
</body>
</html>
"""
_NEW_TAB = ' target="_blank"'
"""JupyterLite has no way back to the page."""
_TO_THE_FRONT = """<!doctype html>
<meta http-equiv="refresh" content="0; url=../">
<title>Isolate</title>
"""


@dataclass(frozen=True)
class Assets:
    """Where the files that every page loads are, from the top of the site."""

    folder: str
    pyodide: str
    """The script that starts Python, which may be on another host."""
    files: list[str]
    """All that a page needs offline."""
    version: str


def lessons_of(contents: Contents) -> list[SiteLesson]:
    """List a site's pages. The front page has the teacher's first lesson, or else a game."""
    if not contents.lessons:
        return [SiteLesson("Play", "", "")]
    first = contents.lessons[0]
    course = SiteLesson("How to play", BUILT_IN.read_text(encoding="utf-8"), "learn/")
    return [SiteLesson(first.title, first.text, ""), *contents.lessons, course]


def write(site: Path, contents: Contents, views: list[View], assets: Assets) -> None:
    """Write each page, with the view that it shows while Python starts."""
    pages = lessons_of(contents)
    for page, view in zip(pages, views, strict=True):
        top = "../" * page.address.count("/") or "./"
        settings = {
            "top": top,
            "version": assets.version,
            "pyodide": assets.pyodide,
            "offline": [*(quote(other.address) for other in pages), *assets.files],
            "hasNotebooks": bool(contents.all_notebooks),
            "lesson": page.text,
            "view": view,
        }
        html = _PAGE.format(
            title=xml_text(f"{page.title} \u00b7 Isolate" if page.text else "Isolate"),
            top=top,
            folder=assets.folder,
            settings=script_literal(settings),
            version_file=_VERSION_FILE,
            version=assets.version,
            links=_links(contents, page, top),
        )
        _put(site / page.address / "index.html", html)
    _put(site / _VERSION_FILE, assets.version)
    if not contents.all_notebooks:  # Visitors of a site that once had some may have bookmarks.
        _put(site / "lab" / "index.html", _TO_THE_FRONT)


def _links(contents: Contents, here: SiteLesson, top: str) -> str:
    """Link to the lessons, the notebooks and any other files. A bare game has no links."""

    def link(words: str, address: str, attributes: str = "") -> str:
        return f'<a href="{top}{address}"{attributes}>{xml_text(words)}</a>'

    links = [
        link(page.title, quote(page.address), ' aria-current="page"' * (page.text == here.text))
        for page in lessons_of(contents)[1:]
    ]
    links += (
        link(Path(name).stem, f"lab/index.html?path={quote(name)}", _NEW_TAB)
        for name in contents.notebooks
    )
    if contents.shipped:
        links.append(link("Notebooks", "lab/index.html?path=play.ipynb", _NEW_TAB))
    links += (
        link(name, f"files/{quote(name)}")
        for name, path in contents.files.items()
        if path.suffix.lower() != ".lesson"
    )
    return f'<nav class="iso-links" aria-label="This site">{"".join(links)}</nav>' if links else ""


def _put(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")

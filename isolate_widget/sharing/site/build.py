"""Putting a site together."""

import hashlib
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ...base.errors import IsolateError
from ...drawing.printing import tile_icon
from ...session import bundles
from ..notebooks import as_bytes
from . import folder, lite, packing, pages, runtime, wheels
from .contents import Contents, read_contents

_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_SERVICE_WORKER = "service-worker.js"


def build_site(
    target: Path,
    files: Sequence[Path],
    say: Callable[[str], None],
    *,
    pyodide: Path | None = None,
    with_shipped_notebooks: bool = False,
) -> None:
    """Build a site into the target, which does not change until all of the new site is ready."""
    folder.check(target)
    contents = read_contents(files, with_shipped_notebooks, say)
    if contents.all_notebooks:
        lite.check_installed()
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        home = runtime.find(pyodide, work)
        if not home:
            say("With neither --pyodide nor npm, visitors will load Pyodide from its CDN.")
        _assemble(work, contents, home, say)
        size = folder.publish(work / "site", target)
    addresses = [f"{lesson.address}  {lesson.title}" for lesson in contents.lessons]
    _list("The lessons are at these addresses. The first is the front page too.", addresses, say)
    published = sorted([*contents.files, *contents.all_notebooks])
    _list("Any visitor can read these files. Notebooks have no outputs.", published, say)
    _list("These were in the folder already, and are still there.", folder.others(target), say)
    needs = "It makes no outside request" if home else "It loads Pyodide from its CDN"
    say(f"The site is in {target} ({size / 1e6:.0f} MB). {needs}.")
    say(f'To try it: python -m http.server --bind 127.0.0.1 --directory "{target}"')


def _list(heading: str, names: Sequence[str], say: Callable[[str], None]) -> None:
    if names:
        say("\n  ".join([heading, *names]))


def _assemble(
    work: Path, contents: Contents, home: Path | None, say: Callable[[str], None]
) -> None:
    """Make the site in `work/site`, with the Pyodide in `home` if there is one."""
    site = work / "site"
    packing.gather(work / "python")
    views = packing.first_views(work / "python", [page.text for page in pages.lessons_of(contents)])
    pyodide = None
    if home:
        say("Bundling Pyodide.")
        runtime.bundle(home, work / "pyodide")
        stdlib = work / "pyodide" / runtime.STDLIB
        try:
            packing.compile_with_node(home, work / "python", stdlib, bool(contents.all_notebooks))
        except (IsolateError, FileNotFoundError) as error:
            say(f"The pages will be slower to start, since Node did not compile them. {error}")
        if contents.all_notebooks:
            wheels.add_the_kernels(home, work / "pyodide")
        pyodide = _lasting_name(work / "pyodide")
    _write_files(contents, work / "files")
    if contents.all_notebooks:
        say("Building JupyterLite.")
        lite.build(work, contents, pyodide)
    else:
        shutil.copytree(work / "files", site / "files")
    _write_scripts(work / "python", work / "page")
    own = _lasting_name(work / "page")
    shutil.move(work / "page", site / own)
    needed = [own + path.name for path in sorted((site / own).iterdir())]
    if pyodide:
        shutil.move(work / "pyodide", site / pyodide)
        python = [pyodide + runtime.served_name(name) for name in runtime.FILES]
    else:
        python = [runtime.CDN + name for name in runtime.FILES]
    names = [*needed, *python, *contents.all_notebooks, *contents.files]
    version = _digest(text.encode() for text in [*names, *map(repr, contents.lessons)])
    pages.write(site, contents, views, pages.Assets(own, python[0], [*needed, *python], version))
    # A site can have only one service worker, so JupyterLite's follows the pages' own.
    worker = site / _SERVICE_WORKER
    lites = worker.read_bytes() if worker.exists() else b""
    worker.write_bytes((bundles.SITE / _SERVICE_WORKER).read_bytes() + lites)


def _write_files(contents: Contents, files: Path) -> None:
    files.mkdir()
    for name, path in contents.files.items():
        shutil.copyfile(path, files / name)
    for name, notebook in contents.all_notebooks.items():
        notebook["metadata"]["kernelspec"] = _KERNEL
        (files / name).write_bytes(as_bytes(notebook))


def _write_scripts(python: Path, scripts: Path) -> None:
    """Put all that the pages share, apart from Pyodide, into a new folder."""
    scripts.mkdir()
    for name in ("page.js", "worker.js"):
        shutil.copyfile(bundles.SITE / name, scripts / name)
    style = bundles.STYLE + (bundles.SITE / "page.css").read_text(encoding="utf-8")
    (scripts / "page.css").write_text(style, encoding="utf-8")
    (scripts / "board.js").write_text(bundles.WHOLE, encoding="utf-8")
    (scripts / "icon.svg").write_text(tile_icon("R").svg(), encoding="utf-8")
    with zipfile.ZipFile(scripts / "python.zip", "w") as archive:
        for path in sorted(python.rglob("*")):
            if path.is_file():  # With no date, so that the same files give the same archive.
                entry = zipfile.ZipInfo(path.relative_to(python).as_posix())
                archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED, 9)


def _lasting_name(assets: Path) -> str:
    """Name a folder of the site after what it holds, so that no cache ever has to renew it."""
    digest = _digest(path.read_bytes() for path in sorted(assets.iterdir()))
    return f"static/isolate-{assets.name}-{digest}/"


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:10]

"""Packing the Python that a page runs: the part of this package that it imports, and its needs."""

import json
import shutil
import sys
from fnmatch import fnmatch
from importlib import metadata
from pathlib import Path

from ...session import bundles
from ...session.protocol import View
from .programs import run

_OWN_FILES = (
    "**/*.py",
    "**/data/*.jsonl",
    "**/data/*.lesson",
    "**/data/*.tables",
    "drawing/fonts/*",
    "drawing/look.json",
    "py.typed",
    "static/**/*",
)
"""A checkout may hold other files too, and those are not the site's to publish."""
_NOT_FOR_A_PAGE = (
    "__init__.py",
    "arena/*",
    "cli.py",
    "drawing/fonts/*",
    "drawing/raster.py",
    "publishing/*",
    "sharing/*",
    "static/labextensions/*",
    "static/site/*",
    "widget/*",
)
_VISIT = "sharing/site/visit.py"
_NEEDS = ("chardet", "markdown-it-py", "mdurl", "platformdirs", "tinycss2", "webencodings")
_FIRST_VIEWS = """
import json, os, sys
os.environ["ISOLATE_RECENT_GAMES"] = "off"
sys.path.insert(0, ".")
from isolate_widget.sharing.site.visit import Visit
for lesson in json.load(sys.stdin):
    print(Visit(lesson, lambda: None).view())
"""
_IN_PYODIDE = """
const [loader, code] = process.argv.slice(1);
const python = await (await import(loader)).loadPyodide();
python.mountNodeFS("/build", ".");
try { python.runPython(code) } catch ({ message }) { console.error(message); process.exit(1) }
"""


def own_files() -> list[str]:
    """List this package's files, by their paths inside it."""
    package = bundles.PACKAGE
    found = (path for own in _OWN_FILES for path in package.glob(own) if path.is_file())
    paths = {path.relative_to(package).as_posix() for path in found}
    return sorted(path for path in paths if "/." not in f"/{path}")


def gather(folder: Path) -> None:
    """Copy what a page imports into a new folder. The package's own `__init__` is left empty."""
    package = folder / bundles.PACKAGE.name
    for path in own_files():
        if path == _VISIT or not any(fnmatch(path, other) for other in _NOT_FOR_A_PAGE):
            _copy(bundles.PACKAGE / path, package / path)
    for inner in ("", "sharing", "sharing/site"):
        (package / inner / "__init__.py").touch()
    for need in _NEEDS:
        for file in metadata.files(need) or ():
            is_licence = file.name.upper().startswith("LICEN")
            if is_licence or (file.suffix in (".py", ".bin") and ".." not in file.parts):
                _copy(Path(file.locate()), folder / file)


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def first_views(folder: Path, lessons: list[str]) -> list[View]:
    """Make the view that a new visitor gets of each lesson, or with no text, of a game.

    That is done with nothing but the gathered files, and with none of this person's own work.
    """
    command = [sys.executable, "-I", "-S", "-B", "-c", _FIRST_VIEWS]
    views = run("Opening the pages", command, folder, json.dumps(lessons))
    return list(map(json.loads, views.splitlines()))


def compile_with_node(home: Path, library: Path, stdlib: Path, keeps_all: bool) -> None:
    """Compile the gathered files, and a standard library beside them, with the Pyodide in `home`.

    Unless it `keeps_all`, as for notebooks, that loses what a page has no use for.
    """
    work = library.parent
    paths = [f"Path('/build/{path.relative_to(work).as_posix()}')" for path in (library, stdlib)]
    code = Path(__file__).with_name("compiling.py").read_text(encoding="utf-8")
    code += f"\ncompile_imports({', '.join(paths)}, {keeps_all})"
    loader = (home / "pyodide.mjs").as_uri()
    run(
        "Compiling with Node",
        ["node", "--input-type=module", "-e", _IN_PYODIDE, loader, code],
        work,
    )

"""The `isolate` command."""

import argparse
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from .base.errors import IsolateError
from .engine.jit import cache
from .engine.jit.linking import SMALL
from .session.bundles import LAB_EXTENSIONS, NOTEBOOK_NAMES, NOTEBOOKS
from .sharing import notebooks

_SITE_USAGE = "isolate site FOLDER [LESSON ...] [--notebooks] [--pyodide PATH]"
_LAB_DEFAULTS = {
    "--LabApp.default_url": "/lab/tree/play.ipynb",
    "--LabApp.extra_labextensions_path": str(LAB_EXTENSIONS),
}


def copy_notebooks(folder: Path) -> None:
    """Copy each shipped notebook that the folder lacks. A file that is there is never touched."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in NOTEBOOK_NAMES:
        notebook = notebooks.read_cleared(NOTEBOOKS / name)
        try:
            with (folder / name).open("xb") as copy:
                copy.write(notebooks.as_bytes(notebook))
        except FileExistsError:
            continue


def read_arguments(arguments: Sequence[str]) -> tuple[Path, list[str]]:
    """Split the command's arguments into the folder to open and the flags for JupyterLab."""
    parser = argparse.ArgumentParser(
        prog="isolate",
        usage=f"isolate [FOLDER] [JupyterLab's flags]\n       {_SITE_USAGE}",
        description="Copy the Isolate notebooks into a folder, and open JupyterLab on a board.",
        epilog="Any other flag, such as --no-browser or --port 9000, goes to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--notebook-dir",
        "--ServerApp.root_dir",
        dest="folder",
        default="isolate-notebooks",
        help="the same as FOLDER (default: ./isolate-notebooks)",
    )
    ours, flags = parser.parse_known_args(arguments)
    folder = ours.folder
    for index, word in enumerate(flags):
        if word.startswith("-"):
            continue
        if index == 0 or not _takes_a_value(flags[index - 1]):
            folder = flags.pop(index)
            break
    given = {flag.partition("=")[0] for flag in flags}
    defaults = [f"{name}={value}" for name, value in _LAB_DEFAULTS.items() if name not in given]
    return Path(folder).expanduser().resolve(), [*defaults, *flags]


def _takes_a_value(flag: str) -> bool:
    """Say whether the word after this one belongs to it, as in `--port 9000`."""
    from jupyter_server.serverapp import flags as server_switches
    from jupyterlab.labapp import LabApp

    switches = {*LabApp.flags, *server_switches}
    return flag.startswith("-") and "=" not in flag and flag.lstrip("-") not in switches


def site(arguments: Sequence[str]) -> None:
    from .sharing.site.build import build_site

    def path(text: str) -> Path:
        return Path(text).expanduser().resolve()

    parser = argparse.ArgumentParser(
        prog="isolate site",
        usage=_SITE_USAGE,
        description="Build a static site on which people play and learn with only a browser.",
    )
    parser.add_argument("folder", type=path, metavar="FOLDER", help="where to put the site")
    parser.add_argument(
        "files",
        type=path,
        nargs="*",
        default=[],
        metavar="LESSON",
        help="lessons, and any notebooks or other files; the first lesson is the front page",
    )
    parser.add_argument("--notebooks", action="store_true", help="add the shipped notebooks")
    parser.add_argument(
        "--pyodide", type=path, metavar="PATH", help="its folder or archive (default: through npm)"
    )
    given = parser.parse_intermixed_args(arguments)
    try:
        build_site(
            given.folder,
            given.files,
            partial(print, flush=True),
            pyodide=given.pyodide,
            with_shipped_notebooks=given.notebooks,
        )
    except (IsolateError, OSError) as error:
        sys.exit(f"isolate site: {error}")


def main() -> None:
    if sys.argv[1:2] == ["site"]:
        site(sys.argv[2:])
    else:
        open_lab(sys.argv[1:])


def open_lab(arguments: Sequence[str]) -> None:
    folder, flags = read_arguments(arguments)
    try:
        copy_notebooks(folder)
    except OSError as error:
        sys.exit(f"isolate: cannot put the notebooks in {folder}: {error.strerror}.")

    cache.warm(SMALL)
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([f"--ServerApp.root_dir={folder}", *flags])

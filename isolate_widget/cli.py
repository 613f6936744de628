"""The `isolate` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from .engine import precompiling
from .engine.linking import SMALL
from .session.bundles import LAB_EXTENSIONS, NOTEBOOKS

_LAB_DEFAULTS = {
    "--LabApp.default_url": "/lab/tree/play.ipynb",
    "--LabApp.extra_labextensions_path": str(LAB_EXTENSIONS),
}


def copy_notebooks(folder: Path) -> None:
    """Copy each shipped notebook that the folder lacks. A file that is there is never touched."""
    folder.mkdir(parents=True, exist_ok=True)
    for notebook in NOTEBOOKS.glob("*.ipynb"):
        try:
            with (folder / notebook.name).open("xb") as copy:
                copy.write(notebook.read_bytes())
        except FileExistsError:
            continue


def read_arguments(arguments: Sequence[str]) -> tuple[Path, list[str]]:
    """The folder, and the flags for JupyterLab."""
    parser = argparse.ArgumentParser(
        prog="isolate",
        usage="isolate [FOLDER] [JupyterLab's flags]",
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
        if not word.startswith("-") and not (index and _takes_a_value(flags[index - 1])):
            folder = flags.pop(index)
            break
    given = {flag.partition("=")[0] for flag in flags}
    defaults = [f"{name}={value}" for name, value in _LAB_DEFAULTS.items() if name not in given]
    return Path(folder).expanduser().resolve(), [*defaults, *flags]


def _takes_a_value(flag: str) -> bool:
    """Whether the word after this one belongs to it, as in `--port 9000`."""
    from jupyter_server.serverapp import flags as server_switches
    from jupyterlab.labapp import LabApp

    switches = {*LabApp.flags, *server_switches}
    return flag.startswith("-") and "=" not in flag and flag.lstrip("-") not in switches


def main() -> None:
    folder, flags = read_arguments(sys.argv[1:])
    try:
        copy_notebooks(folder)
    except OSError as error:
        sys.exit(f"isolate: cannot put the notebooks in {folder}: {error.strerror}.")

    precompiling.warm(SMALL)
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([f"--ServerApp.root_dir={folder}", *flags])

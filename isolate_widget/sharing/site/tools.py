"""Running the programs that a build relies on."""

import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from ...base.errors import IsolateError

_LAST_LINES = 8


def run(what: str, command: Sequence[str], folder: Path) -> None:
    """Its output is shown only if it fails."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        lines = (done.stderr.strip() or done.stdout.strip()).splitlines()[-_LAST_LINES:]
        raise IsolateError("\n".join([f"{what} failed:", *lines]))


def download_wheels(pins: Iterable[str], folder: Path) -> None:
    """The pure-Python wheel of each `name==version`."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION

    if pins := list(pins):
        pure = [
            "--only-binary=:all:",
            "--platform=any",
            f"--python-version={PYODIDE_PYTHON_VERSION}",
        ]
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", *pure, *pins]
        run("Fetching packages with pip", command, folder)

"""Getting Pyodide, the Python that runs in a visitor's browser."""

import json
import shutil
import tarfile
from pathlib import Path
from typing import Any

from ...base.errors import IsolateError
from .programs import run

PYTHON = "3.14"
VERSION = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
LOCK = "pyodide-lock.json"
STDLIB = "python_stdlib.zip"
FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", STDLIB, LOCK)


def find(given: Path | None, work: Path) -> Path | None:
    """Return a folder that holds Pyodide: the given one, or else from npm if there is that.

    What is given is a distribution or the npm package, as a folder or an archive.
    """
    if not given:
        npm = shutil.which("npm")
        if not npm:
            return None
        run("Fetching Pyodide with npm", [npm, "pack", f"pyodide@{VERSION}"], work)
        given = next(work.glob("pyodide-*.tgz"))
    home = _unpacked(given, work / "unpacked")
    _check(home, given)
    return home


def bundle(home: Path, target: Path) -> None:
    """Copy the runtime alone, with its scripts named `.js`.

    Stock nginx knows no `.mjs`, and a browser will not run a script that is sent as anything else.
    """
    target.mkdir(parents=True)
    for name in FILES:
        shutil.copyfile(home / name, target / served_name(name))
    loader = target / served_name(FILES[0])
    loader.write_bytes(loader.read_bytes().replace(b"pyodide.asm.mjs", b"pyodide.asm.js"))
    write_lock(home, target, {})


def served_name(name: str) -> str:
    return name.replace(".mjs", ".js")


def read_lock(home: Path) -> dict[str, Any]:
    lock: dict[str, Any] = json.loads((home / LOCK).read_bytes())
    return lock


def write_lock(home: Path, target: Path, packages: dict[str, Any]) -> None:
    """Write a lock file that lists just these packages."""
    (target / LOCK).write_text(json.dumps(read_lock(home) | {"packages": packages}), "utf-8")


def _unpacked(source: Path, spare: Path) -> Path:
    """Return the folder that holds the runtime. An archive is unpacked into `spare`."""
    if source.is_dir():
        found = sorted(source.glob(f"*/{LOCK}")) if not (source / LOCK).exists() else []
        return found[0].parent if found else source
    if not source.exists():
        raise IsolateError(f"There is no Pyodide at {source}: it does not exist.")
    spare.mkdir()
    try:
        with tarfile.open(source) as archive:
            for member in archive:
                file = archive.extractfile(member) if member.isfile() else None
                if file:
                    (spare / Path(member.name).name).write_bytes(file.read())
    except (tarfile.TarError, EOFError):
        raise IsolateError(
            f"{source} is neither a folder nor a whole archive of Pyodide."
        ) from None
    return spare


def _check(home: Path, source: Path) -> None:
    unfit = f"{source} is not Pyodide {VERSION}, which the site needs"
    try:
        python = str(read_lock(home)["info"]["python"])
    except (OSError, ValueError, KeyError, TypeError):
        raise IsolateError(f"{unfit}: it has no {LOCK} that can be read.") from None
    if not python.startswith(f"{PYTHON}."):
        raise IsolateError(f"{unfit}: it has Python {python}.")
    if absent := [name for name in FILES if not (home / name).is_file()]:
        raise IsolateError(f"{unfit}: it has no {absent[0]}.")

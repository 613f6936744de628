"""Pyodide for a site: the runtime, the packages that its kernel needs, and a lock file of those."""

import hashlib
import json
import shutil
import tarfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...base.errors import IsolateError
from .tools import download_wheels, run

NEEDED = ("micropip", "ipython", "jedi")
_WELCOME = ("numpy", "pillow")
"""They are compiled, so only a full distribution has them."""
_LOCK = "pyodide-lock.json"
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")

Packages = dict[str, dict[str, Any]]


def from_npm(work: Path, say: Callable[[str], None]) -> Path | None:
    """The archive of the version that the kernel was made for, if npm is there to fetch it."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    if not (npm := shutil.which("npm")):
        say("With neither --pyodide nor npm, visitors will load Pyodide from its CDN.")
        return None
    run("Fetching Pyodide with npm", [npm, "pack", f"pyodide@{PYODIDE_VERSION}"], work)
    return next(work.glob("pyodide-*.tgz"))


def bundle(source: Path, target: Path) -> None:
    """The source is a distribution or the npm package, as a folder or an archive."""
    home = _unpacked(source, target.with_name("unpacked"))
    lock = _read_lock(home, source)
    known: Packages = lock["packages"]
    extras = [
        name for name in _WELCOME if name in known and (home / known[name]["file_name"]).exists()
    ]
    lock["packages"] = packages = _with_dependencies([*NEEDED, *extras], known)
    target.mkdir()
    absent = {n: p for n, p in packages.items() if not (home / p["file_name"]).is_file()}
    for name in [*_RUNTIME, *(p["file_name"] for n, p in packages.items() if n not in absent)]:
        shutil.copyfile(home / name, target / name)
    download_wheels((f"{name}=={package['version']}" for name, package in absent.items()), target)
    fetched = {_canonical(path.name.split("-")[0]): path for path in target.glob("*.whl")}
    for name, package in absent.items():
        digest = hashlib.sha256(fetched[name].read_bytes()).hexdigest()
        package |= {"file_name": fetched[name].name, "sha256": digest}
    (target / _LOCK).write_text(json.dumps(lock), encoding="utf-8")


def _unpacked(source: Path, spare: Path) -> Path:
    """The folder that holds the runtime."""
    if source.is_dir():
        found = sorted(source.glob(f"*/{_LOCK}")) if not (source / _LOCK).exists() else []
        return found[0].parent if found else source
    if not source.exists():
        raise IsolateError(f"There is no Pyodide at {source}: it does not exist.")
    spare.mkdir()
    try:
        with tarfile.open(source) as archive:
            for member in archive:
                if member.isfile() and (file := archive.extractfile(member)):
                    (spare / Path(member.name).name).write_bytes(file.read())
    except (tarfile.TarError, EOFError):
        raise IsolateError(
            f"{source} is neither a folder nor a whole archive of Pyodide."
        ) from None
    return spare


def _read_lock(home: Path, source: Path) -> dict[str, Any]:
    from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION

    unfit = f"{source} is not Pyodide {PYODIDE_VERSION}, which the kernel needs"
    try:
        lock: dict[str, Any] = json.loads((home / _LOCK).read_bytes())
        python = str(lock["info"]["python"])
    except (OSError, ValueError, KeyError, TypeError):
        raise IsolateError(f"{unfit}: it has no {_LOCK} that can be read.") from None
    if not python.startswith(f"{PYODIDE_PYTHON_VERSION}."):
        raise IsolateError(f"{unfit}: it has Python {python}.")
    if absent := [name for name in _RUNTIME if not (home / name).is_file()]:
        raise IsolateError(f"{unfit}: it has no {absent[0]}.")
    return lock


def _with_dependencies(names: list[str], known: Packages) -> Packages:
    found: Packages = {}
    while names:
        if (name := _canonical(names.pop())) not in found:
            found[name] = known[name]
            names += known[name]["depends"]
    return found


def _canonical(name: str) -> str:
    return name.lower().replace("_", "-")

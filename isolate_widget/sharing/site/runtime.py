"""Fetching the Python that runs in a visitor's browser: Pyodide, and the wheels that it loads."""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterable, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

from ...base.errors import IsolateError
from ...session import bundles
from .. import notebooks

KERNEL_PACKAGES = ("micropip", "ipython", "jedi")
_OPTIONAL_PACKAGES = ("numpy", "pillow")
"""They are compiled, so only a full distribution has them."""
_LOCK = "pyodide-lock.json"
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")

Packages = dict[str, dict[str, Any]]

_NAME = "isolate-widget"
_IN_A_BROWSER = {"sys_platform": "emscripten", "platform_machine": "wasm32", "extra": ""}
_THE_KERNELS_OWN = {"ipython", "traitlets", "widgetsnbextension", "jupyterlab-widgets"}
_WHEEL = "Wheel-Version: 1.0\nGenerator: isolate\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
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
_LAST_LINES = 8


def fetch_pyodide(work: Path, say: Callable[[str], None]) -> Path | None:
    """Fetch the archive of the version that the kernel needs, or return None without npm."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    npm = shutil.which("npm")
    if not npm:
        say("With neither --pyodide nor npm, visitors will load Pyodide from its CDN.")
        return None
    run("Fetching Pyodide with npm", [npm, "pack", f"pyodide@{PYODIDE_VERSION}"], work)
    return next(work.glob("pyodide-*.tgz"))


def bundle_pyodide(source: Path, target: Path) -> None:
    """Copy Pyodide's runtime and the kernel's packages, with a lock file of just those.

    The source is a distribution or the npm package, as a folder or an archive.
    """
    home = _unpacked(source, target.with_name("unpacked"))
    lock = _read_lock(home, source)
    known: Packages = lock["packages"]
    extras = [
        name
        for name in _OPTIONAL_PACKAGES
        if name in known and (home / known[name]["file_name"]).exists()
    ]
    packages = _with_dependencies([*KERNEL_PACKAGES, *extras], known)
    lock["packages"] = packages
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
    """Return the folder that holds the runtime. An archive is unpacked into `spare`."""
    if source.is_dir():
        found = sorted(source.glob(f"*/{_LOCK}")) if not (source / _LOCK).exists() else []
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
        name = _canonical(names.pop())
        if name not in found:
            found[name] = known[name]
            names += known[name]["depends"]
    return found


def _canonical(name: str) -> str:
    return name.lower().replace("_", "-")


def gather(folder: Path) -> list[Path]:
    """Put this package and what it needs into a new folder, as wheels.

    They are of the versions installed here, which match the extensions that the site is given.
    """
    folder.mkdir()
    download_wheels((f"{name}=={metadata.version(name)}" for name in sorted(needs(_NAME))), folder)
    _pack_this_package(folder)
    return sorted(folder.iterdir())


def needs(name: str) -> set[str]:
    """Name all that a package requires in a browser, directly or not."""
    from packaging.requirements import Requirement
    from packaging.utils import canonicalize_name

    direct = {
        str(canonicalize_name(requirement.name))
        for requirement in map(Requirement, metadata.requires(name) or ())
        if not requirement.marker or requirement.marker.evaluate(_IN_A_BROWSER)
    } - _THE_KERNELS_OWN
    return direct.union(*map(needs, direct))


def _pack_this_package(folder: Path) -> None:
    """Make a wheel of the installed files, since there may be no checkout or wheel to be had."""
    package = bundles.PACKAGE
    installed = metadata.distribution(_NAME)
    found = {path.relative_to(package.parent) for own in _OWN_FILES for path in package.glob(own)}
    visible = (path for path in found if not any(part.startswith(".") for part in path.parts))
    stem = f"{package.name}-{installed.version}"
    with zipfile.ZipFile(
        folder / f"{stem}-py3-none-any.whl", "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
    ) as wheel:
        for path in sorted(visible):
            if (package.parent / path).is_file():
                wheel.write(package.parent / path, path.as_posix())
        for name in bundles.NOTEBOOK_NAMES:
            wheel.writestr(f"{package.name}/notebooks/{name}", _board_cell_alone(name))
        wheel.writestr(f"{stem}.dist-info/METADATA", installed.read_text("METADATA") or "")
        wheel.writestr(f"{stem}.dist-info/WHEEL", _WHEEL)
        wheel.writestr(f"{stem}.dist-info/RECORD", "".join(f"{n},,\n" for n in wheel.namelist()))


def _board_cell_alone(name: str) -> bytes:
    """Cut a shipped notebook down to the one cell that the package reads while it runs."""
    notebook = notebooks.read_cleared(bundles.NOTEBOOKS / name)
    notebook["cells"] = [cell for cell in notebook["cells"] if cell.get("id") == "board"]
    return notebooks.as_bytes(notebook)


def run(what: str, command: Sequence[str], folder: Path) -> None:
    """Run a program, and show its output only if it fails."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        lines = (done.stderr.strip() or done.stdout.strip()).splitlines()[-_LAST_LINES:]
        raise IsolateError("\n".join([f"{what} failed:", *lines]))


def download_wheels(pins: Iterable[str], folder: Path) -> None:
    """Download the pure-Python wheel of each `name==version`."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION

    if pins := list(pins):
        pure = [
            "--only-binary=:all:",
            "--platform=any",
            f"--python-version={PYODIDE_PYTHON_VERSION}",
        ]
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", *pure, *pins]
        run("Fetching packages with pip", command, folder)

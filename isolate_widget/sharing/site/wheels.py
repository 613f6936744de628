"""The wheels that JupyterLite's kernel loads: its own, this package and what that needs."""

import hashlib
import shutil
import sys
import zipfile
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import Any

from ...session import bundles
from .. import notebooks
from . import runtime
from .packing import own_files
from .programs import run

KERNEL_PACKAGES = ("micropip", "ipython", "jedi")
_OPTIONAL_PACKAGES = ("numpy", "pillow")
"""They are compiled, so only a full distribution has them."""

Packages = dict[str, dict[str, Any]]

_NAME = "isolate-widget"
_IN_A_BROWSER = {"sys_platform": "emscripten", "platform_machine": "wasm32", "extra": ""}
_THE_KERNELS_OWN = {"ipython", "traitlets", "widgetsnbextension", "jupyterlab-widgets"}
_WHEEL = "Wheel-Version: 1.0\nGenerator: isolate\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def add_the_kernels(home: Path, target: Path) -> None:
    """Add the kernel's packages to a bundled runtime, from Pyodide's folder or else with pip."""
    known: Packages = runtime.read_lock(home)["packages"]
    extras = [
        name
        for name in _OPTIONAL_PACKAGES
        if name in known and (home / known[name]["file_name"]).exists()
    ]
    packages = _with_dependencies([*KERNEL_PACKAGES, *extras], known)
    absent = {n: p for n, p in packages.items() if not (home / p["file_name"]).is_file()}
    for name in (package["file_name"] for n, package in packages.items() if n not in absent):
        shutil.copyfile(home / name, target / name)
    download_wheels((f"{name}=={package['version']}" for name, package in absent.items()), target)
    fetched = {_canonical(path.name.split("-")[0]): path for path in target.glob("*.whl")}
    for name, package in absent.items():
        digest = hashlib.sha256(fetched[name].read_bytes()).hexdigest()
        package |= {"file_name": fetched[name].name, "sha256": digest}
    runtime.write_lock(home, target, packages)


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
    folder.mkdir(parents=True)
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
    stem = f"{package.name}-{installed.version}"
    with zipfile.ZipFile(
        folder / f"{stem}-py3-none-any.whl", "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
    ) as wheel:
        for path in own_files():
            wheel.write(package / path, f"{package.name}/{path}")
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


def download_wheels(pins: Iterable[str], folder: Path) -> None:
    """Download the pure-Python wheel of each `name==version`."""
    if pins := list(pins):
        pure = [
            "--only-binary=:all:",
            "--platform=any",
            f"--python-version={runtime.PYTHON}",
        ]
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", *pure, *pins]
        run("Fetching packages with pip", command, folder)

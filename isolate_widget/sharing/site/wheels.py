"""This package and what it needs in a browser, as wheels of the versions that are installed here.

Other versions of the widget packages might not match the extensions that the site is given.
"""

import zipfile
from importlib import metadata
from pathlib import Path

from ...session import bundles
from .. import notebooks
from .tools import download_wheels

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


def gather(folder: Path) -> list[Path]:
    folder.mkdir()
    download_wheels((f"{name}=={metadata.version(name)}" for name in sorted(needs(_NAME))), folder)
    _pack_this_package(folder)
    return sorted(folder.iterdir())


def needs(name: str) -> set[str]:
    """All that a package requires in a browser, directly or not."""
    from packaging.requirements import Requirement
    from packaging.utils import canonicalize_name

    direct = {
        str(canonicalize_name(requirement.name))
        for requirement in map(Requirement, metadata.requires(name) or ())
        if not requirement.marker or requirement.marker.evaluate(_IN_A_BROWSER)
    } - _THE_KERNELS_OWN
    return direct.union(*map(needs, direct))


def _pack_this_package(folder: Path) -> None:
    """From its installed files, since there may be neither a checkout nor a wheel to be had."""
    package, installed = bundles.PACKAGE, metadata.distribution(_NAME)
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

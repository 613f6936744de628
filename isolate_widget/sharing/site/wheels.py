"""This package and what it needs in a browser, as wheels of the versions that are installed here.

Other versions of the widget packages might not match the extensions that the site is given.
"""

import zipfile
from importlib import metadata
from pathlib import Path

from ...session import bundles
from .tools import download_wheels

_NAME = "isolate-widget"
_IN_A_BROWSER = {"sys_platform": "emscripten", "platform_machine": "wasm32", "extra": ""}
_THE_KERNELS_OWN = {"ipython", "traitlets", "widgetsnbextension", "jupyterlab-widgets"}
_WHEEL = "Wheel-Version: 1.0\nGenerator: isolate\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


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
    files = {path.relative_to(package.parent).as_posix(): path for path in package.rglob("*")}
    files |= {f"{package.name}/notebooks/{p.name}": p for p in bundles.NOTEBOOKS.glob("*.ipynb")}
    stem = f"{package.name}-{installed.version}"
    with zipfile.ZipFile(
        folder / f"{stem}-py3-none-any.whl", "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
    ) as wheel:
        for name, path in sorted(files.items()):
            if path.is_file() and "__pycache__" not in name:
                wheel.write(path, name)
        wheel.writestr(f"{stem}.dist-info/METADATA", installed.read_text("METADATA") or "")
        wheel.writestr(f"{stem}.dist-info/WHEEL", _WHEEL)
        wheel.writestr(f"{stem}.dist-info/RECORD", "".join(f"{n},,\n" for n in wheel.namelist()))

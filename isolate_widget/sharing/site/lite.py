"""JupyterLite, for a site that has notebooks. It is at the top of the site, round the pages."""

import json
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from ...base.errors import IsolateError
from ...session import bundles
from . import wheels
from .contents import Contents
from .programs import run

_EXTRA = ("jupyterlite_core", "jupyterlite_pyodide_kernel", "packaging", "pip")
_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = (_KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget")
_WHEELS = "static/wheels"
_TOP_FROM_THE_WORKER = "../" * len(Path("extensions", _KERNEL, "static").parts)
"""The kernel reads a package's address relative to its own script, so any sub-path will do."""


def check_installed() -> None:
    if not all(map(find_spec, _EXTRA)):
        raise IsolateError(
            "A site with notebooks needs the `site` extra. In the project's folder, run: "
            f'{sys.executable} -m pip install ".[site]"'
        )


def build(work: Path, contents: Contents, pyodide: str | None) -> None:
    """Build `work/site` from `work/files`. `pyodide` is its folder there, if it is bundled."""
    packages = wheels.gather(work / "wheels")
    _configure(work, contents, packages, pyodide)
    run("JupyterLite's build", [sys.executable, "-m", "jupyterlite_core", "build"], work)
    shutil.move(work / "wheels", work / "site" / _WHEELS)


def _configure(work: Path, contents: Contents, packages: list[Path], pyodide: str | None) -> None:
    """Write the settings that JupyterLite's build reads."""
    own = [f"{_TOP_FROM_THE_WORKER}{_WHEELS}/{wheel.name}" for wheel in packages]
    kernel: dict[str, object] = {
        "loadPyodideOptions": {"packages": [*wheels.KERNEL_PACKAGES, *own]}
    }
    if pyodide:
        kernel |= {"pyodideUrl": f"./{pyodide}pyodide.js", "disablePyPIFallback": True}
    page = {
        "appName": "Isolate",
        "exposeAppInBrowser": True,
        "isolateLaunch": {
            "front": next(iter(contents.all_notebooks)),
            "run": [*contents.notebooks],
        },
        "litePluginSettings": {f"{_KERNEL}:kernel": kernel},
    }
    extensions = [*map(_extension, _EXTENSIONS), bundles.LAB_EXTENSIONS / "isolate-launcher"]
    build = {
        "apps": ["lab"],
        "output_dir": "site",
        "contents": ["files"],
        "ignore_contents": [],  # It would leave out files that were named, such as Untitled.ipynb.
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        # Whatever else is installed here may need a server, or make outside requests.
        "ignore_sys_prefix": True,
        "federated_extensions": list(map(str, extensions)),
    }
    for name, settings in {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "overrides.json": {"@jupyterlab/apputils-extension:themes": {"adaptive-theme": True}},
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
    }.items():
        (work / name).write_text(json.dumps(settings), encoding="utf-8")


def _extension(name: str) -> Path:
    from jupyter_core.paths import jupyter_path

    # This Python's own come first, since they match its packages.
    homes = [f"{sys.prefix}/share/jupyter/labextensions", *jupyter_path("labextensions")]
    for path in (Path(home, name) for home in homes):
        if (path / "package.json").is_file():
            return path
    raise IsolateError(f"JupyterLab's extension {name} is missing: install this package again.")

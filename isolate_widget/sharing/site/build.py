"""Putting a site together."""

import json
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from ...base.errors import IsolateError
from ...session import bundles
from . import contents, folder, runtime

_EXTRA = ("jupyterlite_core", "jupyterlite_pyodide_kernel", "packaging", "pip")
_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = (_KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget")
_WHEELS = "static/wheels"
_TOP_FROM_THE_WORKER = "../" * len(Path("extensions", _KERNEL, "static").parts)
"""The kernel reads a package's address relative to its own script, so any sub-path will do."""


def build_site(
    target: Path, files: Sequence[Path], pyodide: Path | None, say: Callable[[str], None]
) -> None:
    """Build a site into the target, which does not change until all of the new site is ready."""
    if not all(map(find_spec, _EXTRA)):
        raise IsolateError(
            "Building a site needs the `site` extra. In the project's folder, run: "
            f'{sys.executable} -m pip install ".[site]"'
        )
    folder.check(target)
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        site = work / "site"
        launcher = contents.gather(files, work / "files", say)
        source = pyodide or runtime.fetch_pyodide(work, say)
        if source:
            say("Bundling Pyodide.")
            runtime.bundle_pyodide(source, work / "pyodide")
        say("Fetching the Python packages.")
        packages = runtime.gather(work / "wheels")
        say("Building JupyterLite.")
        _configure(work, launcher, packages, is_bundled=bool(source))
        command = [sys.executable, "-m", "jupyterlite_core", "build"]
        runtime.run("JupyterLite's build", command, work)
        shutil.move(work / "wheels", site / _WHEELS)
        if source:
            shutil.move(work / "pyodide", site / "static" / "pyodide")
        size = folder.publish(site, target)
        published = sorted(path.name for path in (work / "files").iterdir())
    _list("Any visitor can read these files. The notebooks have no outputs.", published, say)
    _list("These were in the folder already, and are still there.", folder.others(target), say)
    needs = "It makes no outside request" if source else "It loads Pyodide from its CDN"
    say(f"The site is in {target} ({size / 1e6:.0f} MB). {needs}.")
    say(f'To try it: python -m http.server --bind 127.0.0.1 --directory "{target}"')


def _list(heading: str, names: Sequence[str], say: Callable[[str], None]) -> None:
    if names:
        say("\n  ".join([heading, *names]))


def _configure(
    work: Path, launcher: contents.Launch, packages: list[Path], is_bundled: bool
) -> None:
    """Write the settings that JupyterLite's build reads."""
    own = [f"{_TOP_FROM_THE_WORKER}{_WHEELS}/{wheel.name}" for wheel in packages]
    kernel: dict[str, object] = {
        "loadPyodideOptions": {"packages": [*runtime.KERNEL_PACKAGES, *own]}
    }
    if is_bundled:
        kernel |= {"pyodideUrl": "./static/pyodide/pyodide.mjs", "disablePyPIFallback": True}
    page = {
        "appName": "Isolate",
        "exposeAppInBrowser": True,
        "isolateLaunch": launcher,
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

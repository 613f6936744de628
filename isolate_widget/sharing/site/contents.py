"""The files that a site's visitors find: the shipped notebooks, or a teacher's own."""

import re
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypedDict

from ...base.errors import IsolateError
from ...base.files import read_text
from ...session import bundles
from ...teaching import lessonfile
from ...teaching.judging import checking
from ..notebooks import Notebook, as_bytes, code_of, read_cleared

_SECONDS_TO_CHECK = 10
_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}


class Launch(TypedDict):
    """What `launcher.ts` opens first, and the notebooks that it runs up to their first board."""

    front: str
    run: list[str]


def gather(given: Sequence[Path], folder: Path, say: Callable[[str], None]) -> Launch:
    """Put the given files in a new folder, with the notebooks cleared.

    A lesson gets a notebook that shows it, unless one of the notebooks names it.
    """
    files = _by_name(given)
    own = {name: read_cleared(path) for name, path in files.items() if _is(path, ".ipynb")}
    notebooks: dict[str, Notebook] = {}
    for name, path in files.items():
        if name in own:
            notebooks[name] = own[name]
        elif _is(path, ".lesson"):
            _check_lesson(path, say)
            quoted = re.compile(f"['\"/]{re.escape(name)}['\"]")
            if not any(quoted.search(code_of(notebook)) for notebook in own.values()):
                usual = f"{path.stem}.ipynb"
                notebooks[f"{name}.ipynb" if usual in files else usual] = _showing(name)
    launch: Launch = {"front": next(iter(notebooks), "play.ipynb"), "run": list(notebooks)}
    folder.mkdir()
    for name, path in files.items():
        shutil.copyfile(path, folder / name)
    if not notebooks:
        notebooks = {
            name: read_cleared(bundles.NOTEBOOKS / name) for name in bundles.NOTEBOOK_NAMES
        }
    for name, notebook in notebooks.items():
        notebook["metadata"]["kernelspec"] = _KERNEL
        (folder / name).write_bytes(as_bytes(notebook))
    return launch


def _is(path: Path, suffix: str) -> bool:
    return path.suffix.lower() == suffix


def _by_name(given: Sequence[Path]) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for path in given:
        if not path.is_file():
            cause = "is a folder: name the files in it" if path.is_dir() else "does not exist"
            raise IsolateError(f"{path} {cause}.")
        if not files.setdefault(path.name, path).samefile(path):
            raise IsolateError(f"Two files are called {path.name}: rename one.")
    return files


def _check_lesson(path: Path, say: Callable[[str], None]) -> None:
    try:
        _, steps = lessonfile.read(read_text(path))
    except IsolateError as error:
        raise IsolateError(f"{path}: {error}") from None
    for number, step in enumerate(steps, 1):
        for flaw in checking.flaws(step, _SECONDS_TO_CHECK):
            say(f"Warning: {path.name}, step {number}: {flaw}")


def _showing(lesson: str) -> Notebook:
    """Make a notebook whose one cell shows this lesson file."""
    source = f"from isolate_widget import Lesson\n\nLesson.load({lesson!r})"
    cell = {"cell_type": "code", "id": "lesson", "source": source, "metadata": {}}
    unrun: Notebook = {"outputs": [], "execution_count": None}
    return {"cells": [cell | unrun], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}

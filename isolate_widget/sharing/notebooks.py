"""Copying a notebook for other people: what its author wrote, and nothing that a run left in it."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..base.errors import IsolateError
from ..base.files import read_text

Notebook = dict[str, Any]

# Hosts put widgets' state, authors' accounts and times of runs under names of their own choosing.
_NOTEBOOK_METADATA = ("kernelspec", "language_info", "title")
_CELL_METADATA = ("deletable", "editable", "format", "jupyter", "raw_mimetype", "slideshow", "tags")


def read_cleared(path: Path) -> Notebook:
    """Read a notebook, leaving out its outputs and all metadata but the standard settings."""
    try:
        notebook: Notebook = json.loads(read_text(path))
        cells = list(map(_cleared, notebook["cells"]))
        code_of(notebook)  # To check that each cell's source is text.
        metadata = _only(_NOTEBOOK_METADATA, notebook.get("metadata", {}))
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise IsolateError(f"{path} cannot be read as a notebook: {error}") from None
    return {"cells": cells, "metadata": metadata, **_only(("nbformat", "nbformat_minor"), notebook)}


def code_of(notebook: Notebook) -> str:
    cells = (cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    return "\n".join("".join(cell["source"]) for cell in cells)


def as_bytes(notebook: Notebook) -> bytes:
    """Write a notebook's file, laid out as Jupyter writes it."""
    text = json.dumps(notebook, ensure_ascii=False, indent=1, sort_keys=True)
    return f"{text}\n".encode(errors="backslashreplace")


def _cleared(cell: dict[str, Any]) -> dict[str, Any]:
    cleared = _only(("attachments", "cell_type", "id", "source"), cell)
    cleared["metadata"] = _only(_CELL_METADATA, cell.get("metadata", {}))
    if cell["cell_type"] == "code":
        cleared |= {"execution_count": None, "outputs": []}
    return cleared


def _only(names: Iterable[str], fields: dict[str, Any]) -> dict[str, Any]:
    return {name: fields[name] for name in names if name in fields}

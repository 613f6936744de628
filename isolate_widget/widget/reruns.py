"""Where in a notebook a widget is made, which stays the same through reruns and restarts."""

import hashlib
import json
import os
import re
from collections import Counter
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import IPython

from ..session.bundles import NOTEBOOKS

_made_by_run: Counter[object] = Counter()
_widgets: WeakValueDictionary[str, Any] = WeakValueDictionary()


class Place(NamedTuple):
    key: str = ""
    """Stands for the n-th widget that one cell of one notebook makes. Empty outside any cell."""
    slot: str = ""
    """The same for as long as this kernel runs, even where the key changes with the code."""
    is_shipped_game: bool = False
    older: Any = None
    """The widget that the last run of the cell made here."""

    def newest(self) -> Any:
        return _widgets.get(self.slot)


def next_place() -> Place:
    """Work out where the widget that is being made stands, from the request that is running."""
    request = _running_request()
    metadata = request.get("metadata", {})
    code = request.get("content", {}).get("code")
    name = metadata.get("cellId") or metadata.get("colab", {}).get("cell_id")
    if not (name or code):
        return Place()
    if (run := request.get("header", {}).get("msg_id")) not in _made_by_run:
        _made_by_run.clear()
    _made_by_run[run] += 1
    notebook = None if _is_unique(name) else os.environ.get("JPY_SESSION_NAME")
    # Where a cell has no name that lasts, its code is the next best thing.
    slot = key = _digest(notebook, name or code, _made_by_run[run])
    if str(name).startswith("vscode-notebook-cell:"):  # What follows the "#" lasts one sitting.
        key = _digest(name.partition("#")[0], code, _made_by_run[run])
    is_shipped_game = name == "board" and str(code).strip() == _shipped_code()
    return Place(key, slot, is_shipped_game, _widgets.get(slot))


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(list(parts)).encode()).hexdigest()[:16]


def _is_unique(cell: object) -> bool:
    """JupyterLab names a new cell with a UUID, by which it is known even if its file is renamed."""
    return re.fullmatch(r"[0-9a-f-]{36}", str(cell)) is not None


def occupy(place: Place, widget: object) -> None:
    _widgets[place.slot] = widget


def _shipped_code() -> str:
    cells = json.loads((NOTEBOOKS / "play.ipynb").read_bytes())["cells"]
    return next("".join(cell["source"]) for cell in cells if cell["id"] == "board")


def _running_request() -> dict[str, Any]:
    shell: Any = IPython.get_ipython()
    # JupyterLite's shell leaves this to its kernel.
    source = shell if hasattr(shell, "get_parent") else getattr(shell, "kernel", None)
    request = source.get_parent() if source and hasattr(source, "get_parent") else None
    return request if isinstance(request, dict) else {}

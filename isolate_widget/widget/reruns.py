"""Finding the widget that an earlier run of the same cell made."""

from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import IPython

Made = TypeVar("Made")


@dataclass
class _Cell(Generic[Made]):
    run: object = None
    count: int = 0
    made: dict[int, Made] = field(default_factory=dict)


class Reruns(Generic[Made]):
    """Pairs the n-th thing that a cell makes with the n-th of its last run."""

    def __init__(self) -> None:
        self._cells: dict[object, _Cell[Made]] = {}

    def replace(self, new: Made) -> Made | None:
        request = _running_request()
        # Front-ends other than JupyterLab may not name the cell; its code is the next best thing.
        key = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")
        if not key:
            return None
        cell = self._cells.setdefault(key, _Cell())
        if cell.run != (run := request.get("header", {}).get("msg_id")):
            cell.run, cell.count = run, 0
        cell.count += 1
        old, cell.made[cell.count] = cell.made.get(cell.count), new
        return old


def _running_request() -> dict[str, Any]:
    shell = IPython.get_ipython()
    request = shell.get_parent() if hasattr(shell, "get_parent") else None
    return request if isinstance(request, dict) else {}

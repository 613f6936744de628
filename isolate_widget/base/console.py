"""Telling a person who is waiting in a cell or a terminal what goes on."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm

_KERNELS = ("ipykernel", "pyodide_kernel")

may_speak = ContextVar("may_speak", default=True)


@contextmanager
def silently() -> Iterator[None]:
    """Say nothing of compiling in this block, since a board says so itself."""
    token = may_speak.set(False)
    try:
        yield
    finally:
        may_speak.reset(token)


def _is_in_a_notebook() -> bool:
    return type(sys.stdout).__module__.startswith(_KERNELS)


def say(text: str) -> None:
    """Tell why there is a wait. A notebook shows that until the cell ends, and does not keep it."""
    if not _is_in_a_notebook():
        print(text, file=sys.stderr, flush=True)
        return
    import IPython

    shell: Any = IPython.get_ipython()
    line = _NotebookLine()
    line.write(text)

    def erase(_result: object) -> None:
        shell.events.unregister("post_run_cell", erase)
        line.write("")

    shell.events.register("post_run_cell", erase)


class _NotebookLine(io.TextIOBase):
    """An output of a cell that shows only what was last written to it.

    A saved notebook would keep every state of a bar that was printed, and an export show them all.
    """

    encoding = "utf-8"

    def __init__(self) -> None:
        from IPython import display

        show: Any = display.display
        self._output = show({"text/plain": ""}, raw=True, display_id=True)

    def write(self, text: str) -> int:
        self._output.update({"text/plain": text.strip()}, raw=True)
        return len(text)


def progress_bar(total: int, unit: str, *, is_shown: bool) -> tqdm[NoReturn]:
    """Make a progress bar that leaves nothing behind. A widget would leave an error, once saved."""
    from tqdm import tqdm

    file = _NotebookLine() if is_shown and _is_in_a_notebook() else sys.stderr
    return tqdm(total=total, unit=unit, disable=not is_shown, leave=False, file=file)

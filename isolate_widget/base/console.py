"""Telling a person who is waiting in a cell or a terminal what goes on."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, NoReturn, TextIO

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


def _stream() -> TextIO:
    """Choose the stream to write to. A notebook paints the error stream red."""
    return sys.stdout if type(sys.stdout).__module__.startswith(_KERNELS) else sys.stderr


def say(text: str) -> None:
    print(text, file=_stream(), flush=True)


def progress_bar(total: int, unit: str, *, is_shown: bool) -> tqdm[NoReturn]:
    """Make a progress bar of text, since a saved notebook shows an error in place of a widget."""
    from tqdm import tqdm

    return tqdm(total=total, unit=unit, disable=not is_shown, leave=False, file=_stream())

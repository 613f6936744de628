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
    """For work that a board does, since the board itself says that the engine is compiling."""
    token = may_speak.set(False)
    try:
        yield
    finally:
        may_speak.reset(token)


def _stream() -> TextIO:
    """A notebook paints the error stream red."""
    return sys.stdout if type(sys.stdout).__module__.startswith(_KERNELS) else sys.stderr


def say(text: str) -> None:
    print(text, file=_stream(), flush=True)


def progress_bar(total: int, unit: str, *, is_shown: bool) -> tqdm[NoReturn]:
    """It is text, because a saved notebook shows an error in place of a widget."""
    from tqdm import tqdm

    return tqdm(total=total, unit=unit, disable=not is_shown, leave=False, file=_stream())

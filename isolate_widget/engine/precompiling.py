"""Filling the cache from a process of its own.

That leaves the GIL to the uncompiled engine meanwhile, and can be ended at any moment, which a
thread inside LLVM cannot.
"""

import atexit
import contextlib
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

from .cache import CodeCache, cache_home
from .linking import MaskLayout

_PROGRAM = (
    f"import sys; sys.path[:] = sys.argv[4:]; import {__name__} as p; p._fill(*sys.argv[1:4])"
)


def has_numba() -> bool:
    return importlib.util.find_spec("numba") is not None


def _usual_cache(masks: MaskLayout) -> CodeCache:
    return CodeCache(cache_home() / CodeCache.name_for(masks.words))


def cache_for(masks: MaskLayout) -> CodeCache:
    """If the usual folder cannot be written, one that lasts as long as the process."""
    if (cache := _usual_cache(masks)).is_writable():
        return cache
    folder = tempfile.mkdtemp(prefix="isolate-engine-")
    _at_exit(lambda: shutil.rmtree(folder, ignore_errors=True))
    return CodeCache(Path(folder))


def warm(masks: MaskLayout) -> None:
    """Fill the cache in the background, for the sake of other processes."""

    def work() -> None:
        if (cache := _usual_cache(masks)).is_writable() and not cache.is_whole():
            fill(cache, masks)

    if has_numba():
        threading.Thread(target=work, name="isolate-build", daemon=True).start()


def fill(cache: CodeCache, masks: MaskLayout) -> None:
    """Wait for the process, which ends with this one. The next takes up where it stopped."""
    arguments = [cache.folder, *masks, *sys.path]
    with contextlib.suppress(OSError):
        process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # So that interrupting a cell does not reach it.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        _at_exit(process.kill)
        process.wait()


def _at_exit(action: Callable[[], None]) -> None:
    """Of this process, and not of a fork of it."""
    owner = os.getpid()
    atexit.register(lambda: action() if os.getpid() == owner else None)


def _fill(folder: str, words: str, stride: str) -> None:
    from filelock import FileLock

    cache, masks = CodeCache(Path(folder)), MaskLayout(int(words), int(stride))
    with FileLock(cache.folder / "lock"):
        if not cache.is_whole():
            from .compiler import compiled_core

            cache.drop_damaged()
            compiled_core(masks, cache.folder, lambda: cache.record(is_whole=False))
            cache.record(is_whole=True)

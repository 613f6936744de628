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
from collections.abc import Iterator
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


def warm(masks: MaskLayout) -> None:
    """Fill the cache in the background, for the sake of other processes."""

    def work(precompiler: Precompiler) -> None:
        if (cache := _usual_cache(masks)).is_writable() and not cache.is_whole():
            precompiler.fill(cache)

    if has_numba():
        threading.Thread(
            target=work, args=[Precompiler(masks)], name="isolate-build", daemon=True
        ).start()


class Precompiler:
    """What it starts or makes ends with this process, though not with a fork of it.

    Make it before the thread that uses it, since Python may exit before that has done anything.
    """

    def __init__(self, masks: MaskLayout) -> None:
        self._masks, self._owner = masks, os.getpid()
        self._lock, self._is_closed = threading.Lock(), False
        self._clean_up = contextlib.ExitStack()
        atexit.register(self._close)

    def find_cache(self) -> CodeCache:
        """If the usual folder cannot be written, a temporary one."""
        if (cache := _usual_cache(self._masks)).is_writable():
            return cache
        with self._delaying_exit():
            folder = tempfile.mkdtemp(prefix="isolate-engine-")
            self._clean_up.callback(shutil.rmtree, folder, ignore_errors=True)
        return CodeCache(Path(folder))

    def fill(self, cache: CodeCache) -> None:
        """Wait for the process. If it is ended early, the next takes up where it stopped."""
        arguments = [cache.folder, *self._masks, *sys.path]
        with contextlib.suppress(OSError):
            with self._delaying_exit():
                process = subprocess.Popen(
                    [sys.executable, "-c", _PROGRAM, *map(str, arguments)],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    # So that interrupting a cell does not reach it.
                    start_new_session=True,
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
                self._clean_up.callback(process.kill)
            process.wait()

    @contextlib.contextmanager
    def _delaying_exit(self) -> Iterator[None]:
        with self._lock:
            if self._is_closed:
                raise InterruptedError("Python is exiting.")
            yield

    def _close(self) -> None:
        if os.getpid() == self._owner:
            with self._lock:
                self._is_closed = True
                self._clean_up.close()


def _fill(folder: str, words: str, stride: str) -> None:
    from filelock import FileLock

    cache, masks = CodeCache(Path(folder)), MaskLayout(int(words), int(stride))
    with FileLock(cache.folder / "lock"):
        if not cache.is_whole():
            from .compiler import compiled_core

            cache.drop_damaged()
            compiled_core(masks, cache.folder, lambda: cache.record(is_whole=False))
            cache.record(is_whole=True)

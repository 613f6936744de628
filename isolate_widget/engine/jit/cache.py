"""Where the engine keeps what it has made, and which of its compiled files can be trusted."""

from __future__ import annotations

import atexit
import contextlib
import hashlib
import importlib.util
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from ...base.files import write_atomically
from .linking import MaskLayout

_ENGINE = Path(__file__).parents[1]


def cache_home() -> Path:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen, "isolate_widget")
    usual = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    return Path(usual or os.path.expanduser("~/.cache"), "isolate_widget")


class CodeCache:
    """A folder of one build's machine code, with a checksum of each file.

    numba would load a damaged file at every start, and raise or crash.
    """

    def __init__(self, folder: Path) -> None:
        self.folder, self._manifest = folder, folder / "manifest.json"

    @staticmethod
    def name_for(words: int) -> str:
        """Named for all the sources, as numba would miss a change to a callee.

        The rest is what numba itself tells apart, so that a whole folder never lacks a function.
        """
        from llvmlite import binding

        sources = sorted(_ENGINE.glob("core/*.py"))
        sources += [
            _ENGINE / "jit" / f"{name}.py" for name in ("compiler", "intrinsics", "linking")
        ]
        facts = [
            [(str(path), path.stat().st_mtime, path.read_bytes()) for path in sources],
            (sys.version, platform.machine(), metadata.version("numba")),
            (binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()),
        ]
        return f"{hashlib.sha256(repr(facts).encode()).hexdigest()[:16]}-{words}"

    def is_writable(self) -> bool:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.folder).close()
        except OSError:
            return False
        return True

    def is_whole(self) -> bool:
        return self._recorded() == {"is_whole": True, "files": self._checksums()}

    def drop_damaged(self) -> None:
        """Delete each file that is not as it was recorded. numba then makes it again."""
        recorded = self._recorded().get("files")
        for name, checksum in self._checksums().items():
            if not (checksum and isinstance(recorded, dict) and recorded.get(name) == checksum):
                (self.folder / name).unlink()

    def record(self, *, is_whole: bool) -> None:
        manifest = {"is_whole": is_whole, "files": self._checksums()}
        write_atomically(self._manifest, json.dumps(manifest))

    def _recorded(self) -> dict[str, object]:
        with contextlib.suppress(OSError, ValueError, TypeError):
            return dict(json.loads(self._manifest.read_bytes()))
        return {}

    def _checksums(self) -> dict[str, str | None]:
        paths = self.folder.glob("*/*")
        return {path.relative_to(self.folder).as_posix(): _checksum(path) for path in paths}


def _checksum(path: Path) -> str | None:
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest()
    except OSError:
        return None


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

"""Keeping the engine's machine code on disk: filling the cache, checking it and pruning it."""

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
import time
from collections.abc import Callable, Iterator
from importlib import metadata
from pathlib import Path

import platformdirs

from ...base.files import write_atomically
from .linking import MaskLayout

_ENGINE = Path(__file__).parents[1]
_MINUTE = 60
_MONTH = 30 * 24 * 3600
_BUILD_NAME = "[0-9a-f]" * 16 + "-[0-9]"


def cache_home() -> Path:
    """Return the folder for the engine's machine code and for the tables that a user builds."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen, "isolate_widget")
    return platformdirs.user_cache_path("isolate_widget", appauthor=False, opinion=False)


def former_homes() -> list[Path]:
    """Return the folder that release 0.1 used, where that is another one, as it is on macOS."""
    if os.environ.get("NUMBA_CACHE_DIR"):
        return []
    usual = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    former = Path(usual or os.path.expanduser("~/.cache"), "isolate_widget")
    return [] if former == cache_home() else [former]


class CodeCache:
    """A folder of one build's machine code, with a checksum of each file.

    numba would load a damaged file at every start, and raise or crash.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._manifest = folder / "manifest.json"

    @staticmethod
    def name_for(words: int) -> str:
        """Name a build's folder after all its sources, as numba would miss a change to a callee.

        The name also covers all that numba tells apart, so a whole folder never lacks a function.

        The rest is what numba itself tells apart, so that a whole folder never lacks a function.
        """
        from llvmlite import binding

        sources = sorted(_ENGINE.glob("core/*.py"))
        sources += [_ENGINE / "jit" / "compiler.py", _ENGINE / "jit" / "linking.py"]
        facts = [
            [(str(path), path.stat().st_mtime, path.read_bytes()) for path in sources],
            (sys.version, platform.machine(), metadata.version("numba")),
            (binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()),
        ]
        return f"{hashlib.sha256(repr(facts).encode()).hexdigest()[:16]}-{words}"

    def claim(self) -> bool:
        """Note that this installation uses the folder now. Return False if it cannot be written."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.folder).close()
        except OSError:
            return False
        with contextlib.suppress(OSError):  # In a shared cache, the file may be another user's.
            (self.folder / _own_claim()).touch()
        return True

    def is_abandoned(self) -> bool:
        """Say whether a build that this installation no longer needs is of no use to any other.

        A process reads the folder only in the seconds after it claims it, or while it fills it.
        """
        now = time.time()
        since_change = now - self.folder.stat().st_mtime
        claims = {path.name: now - path.stat().st_mtime for path in self.folder.glob("used-by-*")}
        if not claims:  # Release 0.1 makes none, but reads the manifest at each start.
            last_read = self._manifest.stat().st_atime if self._manifest.exists() else 0
            return min(since_change, now - last_read) > _MONTH
        since_own_claim = claims.pop(_own_claim(), _MONTH)
        is_idle = min(since_change, since_own_claim) > _MINUTE
        return is_idle and all(age > _MONTH for age in claims.values())

    def is_whole(self) -> bool:
        """Say whether every function is compiled, and every file is as it was recorded."""
        return self._recorded() == {"is_whole": True, "files": self._checksums()}

    def drop_damaged(self) -> None:
        """Delete each file that is not as it was recorded. numba then makes it again."""
        files = self._recorded().get("files")
        recorded = files if isinstance(files, dict) else {}
        for name, checksum in self._checksums().items():
            if checksum is None or recorded.get(name) != checksum:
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


def _own_claim() -> str:
    """Name the file that marks a build as used by this environment on this computer."""
    installation = repr((platform.node(), sys.prefix, str(_ENGINE)))
    return f"used-by-{hashlib.sha256(installation.encode()).hexdigest()[:16]}"


def prune(keep: CodeCache) -> None:
    """Delete abandoned builds, but for those that are made from the same sources as `keep`."""
    sources = keep.folder.name.partition("-")[0]
    for home in (cache_home(), *former_homes()):
        for folder in list(home.glob(_BUILD_NAME)):
            with contextlib.suppress(OSError):  # Another process may be pruning it too.
                if not folder.name.startswith(sources) and CodeCache(folder).is_abandoned():
                    shutil.rmtree(folder)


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
        cache = _usual_cache(masks)
        if cache.claim() and not cache.is_whole():
            precompiler.fill(cache)

    if has_numba():
        Precompiler(masks).start_thread(work)


class Precompiler:
    """Fills the cache in another process, which ends with this one but not with a fork of it.

    Make it before the thread that uses it, since Python may exit before that has done anything.
    """

    def __init__(self, masks: MaskLayout) -> None:
        self._masks = masks
        self._owner = os.getpid()
        self._lock = threading.Lock()
        self._is_closed = False
        self._clean_up = contextlib.ExitStack()
        atexit.register(self._close)

    def start_thread(self, work: Callable[[Precompiler], None]) -> None:
        threading.Thread(target=work, args=[self], name="isolate-build", daemon=True).start()

    def find_cache(self) -> CodeCache:
        """Return the usual folder or, if that cannot be written, a temporary one."""
        cache = _usual_cache(self._masks)
        if cache.claim():
            return cache
        with self._delaying_exit():
            folder = tempfile.mkdtemp(prefix="isolate-engine-")
            self._clean_up.callback(shutil.rmtree, folder, ignore_errors=True)
        return CodeCache(Path(folder))

    def fill(self, cache: CodeCache) -> None:
        """Compile in another process, and wait for it. A later one resumes if it is cut short."""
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
    """Compile into a folder. This is what the `Precompiler`'s process runs."""
    from filelock import FileLock

    cache = CodeCache(Path(folder))
    masks = MaskLayout(int(words), int(stride))
    with FileLock(cache.folder / "lock"):
        if not cache.is_whole():
            from .compiler import compiled_core

            cache.drop_damaged()
            compiled_core(masks, cache.folder, lambda: cache.record(is_whole=False))
            cache.record(is_whole=True)

"""Where the engine keeps what it has made, and which of its compiled files can be trusted."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import platform
import sys
import tempfile
from importlib import metadata
from pathlib import Path

from ..game.files import write_atomically

_ENGINE = Path(__file__).parent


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
        sources += [_ENGINE / f"{name}.py" for name in ("compiler", "intrinsics", "linking")]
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

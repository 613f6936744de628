"""Compiling `core` with numba, once for each width of mask."""

import hashlib
import inspect
import mmap
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
import numpy
from llvmlite.binding import ffi
from numba.core import types
from numba.core.compiler_lock import global_compiler_lock

from . import intrinsics
from .core import alphabeta, entries, evaluation, layout, moves, ordering, proof, sampling

_MODULES = (layout, moves, ordering, evaluation, alphabeta, proof, sampling, entries)
_NOT_INLINED = {"removals", "slides", "successors", "sequences", "search", "forces_win", "visit"}

# A child that is forked in the middle of a call to LLVM crashes as it exits. So forks wait.
if hasattr(os, "register_at_fork") and (_llvm := getattr(ffi.lib, "_lock", None)):
    os.register_at_fork(
        before=_llvm.__enter__, after_in_parent=_llvm.__exit__, after_in_child=_llvm.__exit__
    )


def allocate(words: int) -> Any:
    """Zeroed memory that goes straight back to the system, where a thread's heap would keep it."""
    return numpy.frombuffer(mmap.mmap(-1, 8 * words, access=mmap.ACCESS_COPY), numpy.int64)


def compile_core(words: int, stride: int, keep_going: Callable[[], bool]) -> dict[str, Any]:
    """Copies of the core's functions, by name, that see compiled versions of all that they call."""
    bits = intrinsics.BitsType(words)
    kinds = {
        "Bits": bits,
        "Memory": intrinsics.MEMORY,
        "Buffer": intrinsics.BUFFER,
        int: types.int64,
        bool: types.boolean,
        None: types.void,
    }
    compiled = {"WORDS": words, "STRIDE": stride, **layout.record_layout(words)}
    compiled |= intrinsics.primitives(bits)
    folder = _cache_folder(words)
    for module in _MODULES:
        scope = vars(module) | compiled
        for name, function in vars(module).items():
            if getattr(function, "__module__", None) != module.__name__ or name == "record_layout":
                continue
            if not keep_going():
                raise InterruptedError("Python is exiting.")
            is_entry = module is entries
            twin = numba.njit(
                FunctionType(function.__code__, scope),
                nogil=True,
                error_model="numpy",
                forceinline=not is_entry and name not in _NOT_INLINED,
                no_cpython_wrapper=not is_entry,
                no_cfunc_wrapper=True,
            )
            scope[name] = compiled[name] = twin
            *arguments, result = (
                kinds[kind] for kind in inspect.get_annotations(function).values()
            )
            _compile(twin, result(*arguments), folder)
    return compiled


def _compile(function: Any, signature: Any, folder: Path | None) -> None:
    """One explicit signature also keeps a recursive function from crashing a later process."""
    with global_compiler_lock:
        if folder:
            usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
            try:
                function.enable_caching()
            finally:
                numba.config.CACHE_DIR = usual
        function.compile(signature)
        function.disable_compile()


def _cache_folder(words: int) -> Path | None:
    """A writable folder named for all the sources, as numba would miss a change to a callee."""
    here = Path(__file__).parent
    sources = [*sorted(here.glob("core/*.py")), here / "intrinsics.py", here / "compiler.py"]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    try:
        folder = _cache_home() / f"{digest}-{words}"
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError):
        return None
    return folder


def _cache_home() -> Path:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen, "isolate_widget")
    usual = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    return Path(usual or Path.home() / ".cache", "isolate_widget")

"""Compiling `core` with numba, or loading it from the cache."""

import inspect
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from numba.core import types
from numba.core.compiler_lock import global_compiler_lock

from . import intrinsics
from .linking import MaskLayout, linked


def compiled_core(
    masks: MaskLayout, folder: Path | None, after_each: Callable[[], object]
) -> dict[str, Any]:
    """The core's functions by name. To stop early, `after_each` may raise."""
    bits = intrinsics.BitsType(masks.words)
    kinds = {
        "Bits": bits,
        "Memory": intrinsics.MEMORY,
        "Buffer": intrinsics.BUFFER,
        int: types.int64,
        bool: types.boolean,
        None: types.void,
    }

    def finish(function: FunctionType) -> Any:
        # A symbol is made from this name. Were it shared, two builds could call each other.
        function.__qualname__ += f"_{masks.words}"
        twin = numba.njit(
            function,
            nogil=True,
            error_model="numpy",
            forceinline=vars(function).get("is_inlined", True),
            no_cpython_wrapper=not vars(function).get("is_entry"),
            no_cfunc_wrapper=True,
        )
        # A function that calls itself must find its twin while it is being compiled.
        function.__globals__[function.__name__] = twin
        *arguments, result = (kinds[kind] for kind in inspect.get_annotations(function).values())
        _compile(twin, result(*arguments), folder)
        after_each()
        return twin

    return linked(masks.constants() | intrinsics.primitives(bits), finish)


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

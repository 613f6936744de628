"""Compiling the core with numba, or loading it from the cache.

Every use of numba is in this file. Some of its names are not public, and `test_compiler.py` in
tests/engine lists those.
"""

import inspect
import operator
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_cast,
    models,
    register_model,
    type_callable,
)

from .linking import MaskLayout, linked

_WORD = ir.IntType(64)
MEMORY = types.CPointer(types.int64)
BUFFER = types.int64[::1]
ARRAY_DATA_FIELD = 4
"""The place of the data pointer in numba's structure for an array."""


class BitsType(types.Type):  # type: ignore[misc]
    """numba's type for a mask: an unsigned machine integer of 64 or 192 bits.

    A type of its own keeps numba from ever mixing a mask with a signed integer or a float.
    """

    def __init__(self, words: int) -> None:
        self.words = words
        super().__init__(f"Bits{64 * words}")


class _BitsModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: BitsType) -> None:
        super().__init__(manager, kind, ir.IntType(64 * kind.words))


def _resized(builder: Any, value: Any, kind: Any) -> Any:
    resize = builder.zext if value.type.width < kind.width else builder.trunc
    return resize(value, kind)


def _is_any(builder: Any, bits: Any) -> Any:
    return builder.icmp_unsigned("!=", bits, bits.type(0))


def _define_binary(function: Any, right: Any, instruction: str) -> None:
    def typer(a: Any, b: Any) -> Any:
        return a if isinstance(a, BitsType) and isinstance(b, right) else None

    def lower(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        a, b = arguments
        return getattr(builder, instruction)(a, _resized(builder, b, a.type))

    type_callable(function)(lambda _: typer)
    lower_builtin(function, BitsType, right)(lower)


def _define_unary(function: Any, result: Any, build: Callable[[Any, Any], Any]) -> None:
    def typer(a: Any) -> Any:
        return (result or a) if isinstance(a, BitsType) else None

    def lower(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return build(builder, *arguments)

    type_callable(function)(lambda _: typer)
    lower_builtin(function, BitsType)(lower)


register_model(BitsType)(_BitsModel)
for _plain, _in_place, _instruction in [
    (operator.and_, operator.iand, "and_"),
    (operator.or_, operator.ior, "or_"),
    (operator.xor, operator.ixor, "xor"),
]:
    _define_binary(_plain, BitsType, _instruction)
    _define_binary(_in_place, BitsType, _instruction)
_define_binary(operator.lshift, types.Integer, "shl")
_define_binary(operator.rshift, types.Integer, "lshr")
_define_unary(operator.invert, None, lambda builder, bits: builder.not_(bits))
_define_unary(
    operator.not_, types.boolean, lambda builder, bits: builder.not_(_is_any(builder, bits))
)
_define_unary(bool, types.boolean, _is_any)
lower_cast(BitsType, types.Boolean)(lambda _c, builder, _from, _to, bits: _is_any(builder, bits))


def _primitive(signature: Any, build: Callable[..., Any]) -> Any:
    """Make a function of one to three arguments, whose code `build(builder, *arguments)` writes."""

    def lower(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        value = build(builder, *arguments)
        return context.get_dummy_value() if signature.return_type == types.void else value

    typers = {
        1: lambda _, a: (signature, lower),
        2: lambda _, a, b: (signature, lower),
        3: lambda _, a, b, c: (signature, lower),
    }
    return intrinsic(typers[len(signature.args)])


def _scramble(builder: Any, number: Any) -> Any:
    for factor in (0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93):
        number = builder.mul(number, _WORD(factor))
        number = builder.xor(number, builder.lshr(number, _WORD(32)))
    return builder.and_(number, _WORD(2**63 - 1))


def _compiled_primitives(bits: BitsType) -> dict[str, Any]:
    """Return the compiled twin of each function on masks and memory in `core.primitives`."""
    mask = ir.IntType(64 * bits.words)
    word = types.int64

    def address(builder: Any, memory: Any, at: Any) -> Any:
        return builder.bitcast(builder.gep(memory, [at]), mask.as_pointer())

    def absorb(builder: Any, key: Any, value: Any) -> Any:
        for index in range(bits.words):
            part = builder.trunc(builder.lshr(value, mask(64 * index)), _WORD)
            key = _scramble(builder, builder.xor(key, part))
        return key

    def alarm(builder: Any, memory: Any) -> Any:
        # Atomic, or a tight loop might never read it again.
        return _is_any(builder, builder.load_atomic(memory, "monotonic", 8))

    definitions: dict[str, tuple[Any, Callable[..., Any]]] = {
        "bit": (bits(word), lambda b, index: b.shl(mask(1), _resized(b, index, mask))),
        "first": (bits(bits), lambda b, value: b.and_(value, b.neg(value))),
        "index_of_first": (
            word(bits),
            lambda b, value: b.trunc(b.cttz(value, ir.IntType(1)(1)), _WORD),
        ),
        "count": (word(bits), lambda b, value: b.trunc(b.ctpop(value), _WORD)),
        "load": (bits(MEMORY, word), lambda b, memory, at: b.load(address(b, memory, at), align=8)),
        "store": (
            types.void(MEMORY, word, bits),
            lambda b, memory, at, value: b.store(value, address(b, memory, at), align=8),
        ),
        "scramble": (word(word), _scramble),
        "absorb": (word(word, bits), absorb),
        "pointer": (MEMORY(BUFFER), lambda b, array: b.extract_value(array, ARRAY_DATA_FIELD)),
        "alarm": (types.boolean(MEMORY), alarm),
    }
    return {name: _primitive(*definition) for name, definition in definitions.items()}


def compiled_core(
    masks: MaskLayout, folder: Path | None, after_each: Callable[[], object]
) -> dict[str, Any]:
    """Return the core's compiled functions by name. To stop early, `after_each` may raise."""
    bits = BitsType(masks.words)
    kinds = {
        "Bits": bits,
        "Memory": MEMORY,
        "Buffer": BUFFER,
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
        annotations = inspect.get_annotations(function).values()
        *arguments, result = (kinds[annotation] for annotation in annotations)
        _compile(twin, result(*arguments), folder)
        after_each()
        return twin

    return linked(masks.constants() | _compiled_primitives(bits), finish)


def _compile(function: Any, signature: Any, folder: Path | None) -> None:
    """Compile a function for one signature, or load it from the cache in `folder`.

    Without an explicit signature, a cached recursive function can crash a later process.
    """
    with global_compiler_lock:
        if folder:
            usual = numba.config.CACHE_DIR
            numba.config.CACHE_DIR = str(folder)
            try:
                function.enable_caching()
            finally:
                numba.config.CACHE_DIR = usual
        function.compile(signature)
        function.disable_compile()

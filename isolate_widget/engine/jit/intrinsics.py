"""`core.bits` for numba: a mask is an unsigned machine integer of 64 or 192 bits.

A type of its own keeps numba from ever mixing a mask with a signed integer or a float.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_cast,
    models,
    register_model,
    type_callable,
)

_WORD = ir.IntType(64)
MEMORY = types.CPointer(types.int64)
BUFFER = types.int64[::1]


class BitsType(types.Type):  # type: ignore[misc]
    def __init__(self, words: int) -> None:
        self.words = words
        super().__init__(f"Bits{64 * words}")


class _BitsModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: BitsType) -> None:
        super().__init__(manager, kind, ir.IntType(64 * kind.words))


def _resized(builder: Any, value: Any, kind: Any) -> Any:
    return (
        builder.zext(value, kind) if value.type.width < kind.width else builder.trunc(value, kind)
    )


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
    type_callable(function)(lambda _: lambda a: (result or a) if isinstance(a, BitsType) else None)
    lower_builtin(function, BitsType)(lambda _c, builder, _s, arguments: build(builder, *arguments))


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
    """A function of one to three arguments, whose code `build(builder, *arguments)` writes."""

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


def primitives(bits: BitsType) -> dict[str, Any]:
    """The compiled twin of each function in `core.bits`."""
    mask, word = ir.IntType(64 * bits.words), types.int64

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

    data_field = 4  # of numba's array structure: meminfo, parent, nitems, itemsize, data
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
        "pointer": (MEMORY(BUFFER), lambda b, array: b.extract_value(array, data_field)),
        "alarm": (types.boolean(MEMORY), alarm),
    }
    return {name: _primitive(*definition) for name, definition in definitions.items()}

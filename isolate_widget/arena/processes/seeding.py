"""Making a bot that uses the global random generators repeat, in whatever process it plays."""

import importlib
import io
import marshal
import pickle
import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import CodeType, ModuleType
from typing import Any

_ONE_GAME_AT_A_TIME = threading.RLock()


@cache
def _numpy_random() -> ModuleType | None:
    """Imported if it can be, since a bot may first do that in the middle of a game."""
    try:
        return importlib.import_module("numpy.random")
    except ImportError:
        return None


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed Python's global generator and NumPy's, and put them back afterwards."""
    numpy = _numpy_random()
    with _ONE_GAME_AT_A_TIME:
        state, numpy_state = random.getstate(), numpy and numpy.get_state()
        try:
            random.seed(f"bots {seed}")
            if numpy:
                numpy.seed(seed % 2**32)
            yield
        finally:
            random.setstate(state)
            if numpy:
                numpy.set_state(numpy_state)


@cache
def _generators() -> list[object]:
    """The objects behind the two modules' functions."""
    modules: list[Any] = [random, _numpy_random()]
    return [module.random.__self__ for module in modules if module]


def pack(bots: object) -> bytes:
    """After `from random import choice`, a plain pickle would carry a copy of the generator."""
    import cloudpickle

    numbers = {id(generator): number for number, generator in enumerate(_generators())}

    class Packer(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, value: object) -> int | None:
            return numbers.get(id(value))

        def reducer_override(self, value: object) -> object:
            """cloudpickle would drop the name of the code's file, which tracebacks need."""
            if isinstance(value, CodeType):
                return marshal.loads, (marshal.dumps(value),)
            return super().reducer_override(value)

    Packer(out := io.BytesIO()).dump(bots)
    return out.getvalue()


class _Unpacker(pickle.Unpickler):
    def persistent_load(self, number: int) -> object:
        return _generators()[number]


def unpack(data: bytes) -> Any:
    return _Unpacker(io.BytesIO(data)).load()

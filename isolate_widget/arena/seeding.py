"""Making a bot that uses the `random` module repeat, in whatever process it plays."""

import io
import pickle
import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_GENERATOR = random.random.__self__  # type: ignore[attr-defined]
"""The one behind the module's functions."""
_FUNCTIONS = [
    name
    for name in random.__all__
    if getattr(getattr(random, name), "__self__", None) is _GENERATOR
]
_ONE_GAME_AT_A_TIME = threading.Lock()

playing: set[int] = set()
"""The threads in which the current game's bots run."""


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed the global generators, NumPy's too if it is in use, and put them back afterwards.

    Other threads, such as a Dask worker's own, draw from a spare generator meanwhile.
    """
    numpy, spare = sys.modules.get("numpy.random"), random.Random()

    def diverted(name: str) -> Callable[..., Any]:
        def draw(*values: Any, **options: Any) -> Any:
            return getattr(_GENERATOR if threading.get_ident() in playing else spare, name)(
                *values, **options
            )

        return draw

    with _ONE_GAME_AT_A_TIME:
        usual = {name: getattr(random, name) for name in _FUNCTIONS}
        state, numpy_state = _GENERATOR.getstate(), numpy and numpy.get_state()
        try:
            playing.add(threading.get_ident())
            vars(random).update({name: diverted(name) for name in _FUNCTIONS})
            _GENERATOR.seed(f"bots {seed}")
            if numpy:
                numpy.seed(seed % 2**32)
            yield
        finally:
            _GENERATOR.setstate(state)
            vars(random).update(usual)
            playing.clear()
            if numpy:
                numpy.set_state(numpy_state)


def pack(bots: object) -> bytes:
    """After `from random import choice`, a plain pickle would carry a copy of the generator."""
    import cloudpickle

    class Packer(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, value: object) -> str | None:
            return "random" if value is _GENERATOR else None

    Packer(out := io.BytesIO()).dump(bots)
    return out.getvalue()


class _Unpacker(pickle.Unpickler):
    def persistent_load(self, _name: object) -> object:
        return _GENERATOR


def unpack(data: bytes) -> Any:
    return _Unpacker(io.BytesIO(data)).load()

"""The tables' files: the one that ships, and those that were built into the cache."""

from __future__ import annotations

import hashlib
import os
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ...base.files import write_atomically
from ...rules.house import Rules
from ...rules.position import Position
from ..core.endgames import MAX_TILES
from ..jit.cache import cache_home

SHIPPED = Path(__file__).parent / "data"
LEAST_TILES = 4
"""With fewer, some colour has been cleared."""

_FORMAT = b"Isolate endgame tables 1\n"
_CHECKSUM_BYTES = 32
_PLANES = 4
"""The bytes of an entry compress better apart."""

_uses_built_tables = ContextVar("uses_built_tables", default=True)


class Variant(NamedTuple):
    """All that tables depend on. The quiet limit is no part of it."""

    size: tuple[int, int]
    contact: str
    extra_turn: str
    max_slide: int | None

    @staticmethod
    def of(size: tuple[int, int], rules: Rules) -> Variant:
        binds = rules.max_slide and rules.max_slide < max(size) - 2
        return Variant(size, rules.contact, rules.extra_turn, rules.max_slide if binds else None)

    def file_name(self, tiles: int) -> str:
        rules = f"{self.contact}-{self.extra_turn}-{self.max_slide or 'free'}"
        return f"{self.size[0]}x{self.size[1]}-{rules}-{tiles}.tables"


def built_folder() -> Path:
    return cache_home() / "tables"


@contextmanager
def shipped_tables_only() -> Iterator[None]:
    """Make the searches inside it do without the tables that only this machine has built."""
    token = _uses_built_tables.set(False)
    try:
        yield
    finally:
        _uses_built_tables.reset(token)


def tables_for(position: Position) -> bytearray | None:
    """The largest tables that this position's game could come to."""
    if position.hand or list(map(len, position.seats.values())) != [2, 2]:
        return None
    folders = (SHIPPED, built_folder()) if _uses_built_tables.get() else (SHIPPED,)
    return _largest(Variant.of(position.size, position.rules), folders)


def _largest(variant: Variant, folders: tuple[Path, ...]) -> bytearray | None:
    files = [(folder, name) for folder in folders for name in _names_in(folder)]
    for tiles in range(MAX_TILES, LEAST_TILES - 1, -1):
        wanted = variant.file_name(tiles)
        for path in (folder / name for folder, name in files if name == wanted):
            if data := _read_once(path, _stamp(path)):
                return data
    return None


def _names_in(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def _stamp(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None


@lru_cache(maxsize=4)
def _read_once(path: Path, stamp: int | None) -> bytearray | None:
    try:
        return read(path)
    except (OSError, ValueError) as error:
        advice = "The engine does without it, until build_tables makes it again."
        warnings.warn(f"{path} cannot be read ({error}). {advice}", stacklevel=1)
        return None


def read(path: Path) -> bytearray:
    content = path.read_bytes()
    if not content.startswith(_FORMAT):
        raise ValueError("it is not a file of endgame tables")
    body = content[len(_FORMAT) + _CHECKSUM_BYTES :]
    if hashlib.sha256(body).digest() != content[len(_FORMAT) :][:_CHECKSUM_BYTES]:
        raise ValueError("its checksum does not match")
    data = bytearray()
    for plane in range(_PLANES):
        inflater = zlib.decompressobj()
        part, body = inflater.decompress(body), inflater.unused_data
        data = data or bytearray(_PLANES * len(part))
        data[plane::_PLANES] = part
    return data


def write(path: Path, data: bytearray) -> None:
    body = b"".join(zlib.compress(data[plane::_PLANES]) for plane in range(_PLANES))
    write_atomically(path, _FORMAT + hashlib.sha256(body).digest() + body)

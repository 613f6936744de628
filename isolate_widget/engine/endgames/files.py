"""Finding, reading and writing the tables' files: the one that ships, and those that were built."""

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

from ...base.files import write_atomically
from ...rules.position import Position
from ..core.endgames import MAX_TILES
from ..houserules import tables_key
from ..jit.cache import cache_home, former_homes

SHIPPED = Path(__file__).parent / "data"
LEAST_TILES = 4
"""With fewer tiles than this, some colour has been cleared."""

_FORMAT = b"Isolate endgame tables 1\n"
_CHECKSUM_BYTES = 32
_PLANES = 4
"""The four bytes of an entry are stored apart, since they compress better so."""

_uses_built_tables = ContextVar("uses_built_tables", default=True)


def file_name(key: str, tiles: int) -> str:
    """Name the file of tables that have this `tables_key` and up to so many tiles."""
    return f"{key}-{tiles}.tables"


def built_folder() -> Path:
    """Return the folder that `build_tables` writes to."""
    return cache_home() / "tables"


def built_folders() -> list[Path]:
    """Return every folder that may hold built tables, with those of earlier releases."""
    return [built_folder(), *(home / "tables" for home in former_homes())]


@contextmanager
def shipped_tables_only() -> Iterator[None]:
    """Make the searches inside it do without the tables that only this machine has built."""
    token = _uses_built_tables.set(False)
    try:
        yield
    finally:
        _uses_built_tables.reset(token)


def tables_for(position: Position) -> bytearray | None:
    """Return the largest tables that this position's game could come to, if there are any."""
    if position.hand or list(map(len, position.seats.values())) != [2, 2]:
        return None
    key = tables_key(position.size, position.rules)
    folders = [SHIPPED, *built_folders()] if _uses_built_tables.get() else [SHIPPED]
    names = {folder: _names_in(folder) for folder in folders}
    for tiles in range(MAX_TILES, LEAST_TILES - 1, -1):
        wanted = file_name(key, tiles)
        for path in (folder / wanted for folder in folders if wanted in names[folder]):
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
    """Read a file, or warn that it is damaged. A new `stamp` makes it read the file again."""
    try:
        return read(path)
    except (OSError, ValueError) as error:
        advice = "The engine does without it, until build_tables makes it again."
        warnings.warn(f"{path} cannot be read ({error}). {advice}", stacklevel=1)
        return None


def read(path: Path) -> bytearray:
    """Return the tables in a file. Raise `ValueError` if it is damaged."""
    content = path.read_bytes()
    if not content.startswith(_FORMAT):
        raise ValueError("it is not a file of endgame tables")
    body = content[len(_FORMAT) + _CHECKSUM_BYTES :]
    if hashlib.sha256(body).digest() != content[len(_FORMAT) :][:_CHECKSUM_BYTES]:
        raise ValueError("its checksum does not match")
    data = bytearray()
    for plane in range(_PLANES):
        inflater = zlib.decompressobj()
        part = inflater.decompress(body)
        body = inflater.unused_data
        data = data or bytearray(_PLANES * len(part))
        data[plane::_PLANES] = part
    return data


def write(path: Path, data: bytearray) -> None:
    body = b"".join(zlib.compress(data[plane::_PLANES]) for plane in range(_PLANES))
    write_atomically(path, _FORMAT + hashlib.sha256(body).digest() + body)

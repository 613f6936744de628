"""Building endgame tables on request."""

from __future__ import annotations

import contextlib
import math
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...base.arguments import whole_number
from ...base.console import progress_bar
from ...base.errors import IsolateError
from ...rules.cells import MAX_SIDE, MIN_SIDE
from ...rules.house import Rules, as_rules
from ...rules.seats import DEFAULT_SIDE, Size, sides_of
from ..core.endgames import MAX_TILES
from ..houserules import changed_rules, tables_key
from . import files

_KNOWN_RULES = ("contact", "extra_turn", "max_slide", "quiet_limit")
"""The house rules that `patterns` and `retrograde` obey.

They take their slides from the rulebook. But they work out for themselves who moves next and who
has won, and assume that a rule treats all colours and all directions alike.
"""

_BYTES_A_POSITION = 34
_BYTES_A_PATTERN = 12_000
_SAMPLES = 500_000
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def build_tables(
    tiles: int = 7, size: Size = DEFAULT_SIDE, rules: Rules | None = None, *, progress: bool = True
) -> Path:
    """Solve every two-seat position of up to so many tiles, and return the file that holds them.

    It goes into the cache, where the engine finds it from then on. A sound file that is there
    already is kept. Tables that would not fit in memory are refused at once.
    """
    width, height = (
        whole_number(side, "A side of the board", least=MIN_SIDE, most=MAX_SIDE)
        for side in sides_of(size)
    )
    tiles = whole_number(tiles, "tiles", least=files.LEAST_TILES)
    tiles = min(tiles, width * height)
    size = width, height
    rules = as_rules(rules)
    if tiles > MAX_TILES:
        raise IsolateError(
            f"Tables of {tiles} tiles would not fit in memory: the most is {MAX_TILES}."
        )
    name = files.file_name(tables_key(size, rules), tiles)
    _check_rules(rules)
    for folder in files.built_folders():
        with contextlib.suppress(OSError, ValueError):
            files.read(folder / name)
            return folder / name
    path = files.built_folder() / name
    _check_memory(tiles, size)
    _check_folder(path.parent)
    files.write(path, solved_tables(tiles, size, rules, progress))
    return path


def solved_tables(most: int, size: tuple[int, int], rules: Rules, progress: bool) -> bytearray:
    """Solve the positions of up to `most` tiles, and return them as the core reads them."""
    from .patterns import Patterns
    from .retrograde import Solved, packed

    with progress_bar(0, "pattern", is_shown=progress) as bar:

        def track(numbers: Sequence[int], title: str) -> Iterator[int]:
            bar.set_description(title, refresh=False)
            bar.reset(len(numbers))
            for number in numbers:
                yield number
                bar.update()

        patterns = Patterns(size, rules)
        own_only = {"any": False, "own": True}[rules.extra_turn]
        solved: dict[int, Solved] = {}
        for tiles in range(files.LEAST_TILES, most + 1):
            solved[tiles] = Solved(patterns, tiles, solved, own_only, track)
        bar.set_description("saving")
        return packed(patterns, solved)


def _check_rules(rules: Rules) -> None:
    for name, value in changed_rules(rules).items():
        if name not in _KNOWN_RULES:
            raise IsolateError(f"Tables cannot be built with the house rule {name}={value!r}.")


def _check_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise IsolateError(
            f"Tables cannot be saved in {folder}: {error.strerror}. "
            "Set NUMBA_CACHE_DIR to another folder."
        ) from None


def _check_memory(tiles: int, size: tuple[int, int]) -> None:
    from .patterns import colourings_of

    each = _BYTES_A_PATTERN + _BYTES_A_POSITION * len(colourings_of(tiles))
    needed = each * _estimated_patterns(tiles, size)
    free = _free_memory()
    if needed > free:
        raise IsolateError(
            f"Tables of {tiles} tiles on {size[0]}x{size[1]} need about {needed / 1e9:,.1f} GB of "
            f"memory to build, and {free / 1e9:,.1f} GB is free. Ask for fewer tiles."
        )


def _estimated_patterns(tiles: int, size: tuple[int, int]) -> float:
    """Estimate the patterns from random scatterings of the tiles. Counting would take long."""
    import numpy

    rng = numpy.random.default_rng(0)
    width, height = size
    xs, ys = (rng.integers(side, size=(tiles, _SAMPLES), dtype=numpy.int8) for side in size)
    apart = abs(xs - xs[:, None]) + abs(ys - ys[:, None])
    is_possible = (apart == 0).sum(axis=(0, 1)) == tiles
    is_pattern = is_possible & (apart == 1).any(axis=0).all(axis=0)
    share = (int(is_pattern.sum()) + 1) / (int(is_possible.sum()) + 1)
    return share * math.comb(width * height, tiles) / (8 if width == height else 4)


def _free_memory() -> int:
    import psutil

    free: int = psutil.virtual_memory().available
    with contextlib.suppress(OSError, ValueError):
        free = min(free, int(_CONTAINER_LIMIT.read_text()))
    return free

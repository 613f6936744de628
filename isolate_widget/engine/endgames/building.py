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
from . import files

_BYTES_A_POSITION = 34
_BYTES_A_SHAPE = 12_000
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
    tiles, size, rules = min(tiles, width * height), (width, height), as_rules(rules)
    if tiles > MAX_TILES:
        raise IsolateError(
            f"Tables of {tiles} tiles would not fit in memory: the most is {MAX_TILES}."
        )
    path = files.built_folder() / files.Variant.of(size, rules).file_name(tiles)
    with contextlib.suppress(OSError, ValueError):
        files.read(path)
        return path
    _check_memory(tiles, size)
    _check_folder(path.parent)
    files.write(path, solved_tables(tiles, size, rules, progress))
    return path


def solved_tables(most: int, size: tuple[int, int], rules: Rules, progress: bool) -> bytearray:
    from .packing import packed
    from .retrograde import Solved
    from .shapes import Shapes

    with progress_bar(0, "shape", is_shown=progress) as bar:

        def track(numbers: Sequence[int], title: str) -> Iterator[int]:
            bar.set_description(title, refresh=False)
            bar.reset(len(numbers))
            for number in numbers:
                yield number
                bar.update()

        shapes = Shapes(size, rules)
        solved: dict[int, Solved] = {}
        for tiles in range(files.LEAST_TILES, most + 1):
            solved[tiles] = Solved(shapes, tiles, solved, rules.extra_turn == "own", track)
        bar.set_description("saving")
        return packed(shapes, solved)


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
    from .colourings import colourings_of

    each = _BYTES_A_SHAPE + _BYTES_A_POSITION * len(colourings_of(tiles))
    needed, free = each * _estimated_shapes(tiles, size), _free_memory()
    if needed > free:
        raise IsolateError(
            f"Tables of {tiles} tiles on {size[0]}x{size[1]} need about {needed / 1e9:,.1f} GB of "
            f"memory to build, and {free / 1e9:,.1f} GB is free. Ask for fewer tiles."
        )


def _estimated_shapes(tiles: int, size: tuple[int, int]) -> float:
    """From how many random scatterings of the tiles leave none alone. Counting would take long."""
    import numpy

    rng, (width, height) = numpy.random.default_rng(0), size
    xs, ys = (rng.integers(side, size=(tiles, _SAMPLES), dtype=numpy.int8) for side in size)
    apart = abs(xs - xs[:, None]) + abs(ys - ys[:, None])
    is_possible = (apart == 0).sum(axis=(0, 1)) == tiles
    is_shape = is_possible & (apart == 1).any(axis=0).all(axis=0)
    share = (int(is_shape.sum()) + 1) / (int(is_possible.sum()) + 1)
    return share * math.comb(width * height, tiles) / (8 if width == height else 4)


def _free_memory() -> int:
    import psutil

    free: int = psutil.virtual_memory().available
    with contextlib.suppress(OSError, ValueError):
        free = min(free, int(_CONTAINER_LIMIT.read_text()))
    return free

"""Playing many games: here, on the machine's cores or on an executor, with a progress bar."""

from __future__ import annotations

import atexit
import math
import os
import tempfile
import uuid
from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, as_completed, wait
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from ...base.arguments import whole_number
from ...base.console import progress_bar
from ...base.errors import IsolateError
from ...base.scheduler import has_threads
from ...base.words import counted, quoted
from ...engine.levels import Player
from .bots import with_source
from .fixture import Fixture, GameReport
from .workers import SHOWN_LINES, dismiss, pack, play_in_worker

_FinishedGames = Generator[tuple[int, GameReport], None, None]
"""Games as they finish, each with its fixture's index."""

_STOPPING_SECONDS = 5
_SHOWN_WIDTH = 200
_CGROUP = Path("/sys/fs/cgroup")
_QUOTA_FILES = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])
"""Where versions 2 and 1 of Linux's control groups keep a CPU quota and its period."""


def play_all(
    fixtures: Sequence[Fixture],
    entrants: Mapping[str, Player],
    executor: Executor | None,
    workers: int | None,
    progress: bool,
    unit: str = "game",
) -> dict[int, GameReport]:
    """Play the fixtures, and return their reports by index. An interrupt leaves some out."""
    if workers is not None:
        workers = whole_number(workers, "workers", least=1)
    if executor is not None and (
        hasattr(executor, "get_executor") or not hasattr(executor, "submit")
    ):
        raise IsolateError(
            "executor must be a concurrent.futures.Executor, such as a Dask client's "
            f"get_executor(), not {quoted(executor)}."
        )
    if executor is None and (workers == 1 or not has_threads()):
        played = _play_here(fixtures, entrants)
    else:
        played = _play_in_workers(fixtures, entrants, executor, workers)

    reports: dict[int, GameReport] = {}
    try:
        with progress_bar(len(fixtures), unit, is_shown=progress) as bar, closing(played):
            for index, report in played:
                reports[index] = replace(report, traceback=with_source(report.traceback))
                bar.update()
    except KeyboardInterrupt:
        done = counted(len(reports), unit)
        print(f"Interrupted: these results are of {done} out of {len(fixtures)}.")
    reports = dict(sorted(reports.items()))
    _show_printed(fixtures, reports)
    return reports


def usable_cores() -> int:
    """Count the cores that this process may use, within its affinity and its container's quota."""
    cores = os.cpu_count() or 1
    if hasattr(os, "sched_getaffinity"):
        cores = len(os.sched_getaffinity(0))
    for names in _QUOTA_FILES:
        with suppress(OSError, ValueError):  # With no quota, the file is missing or says "max".
            text = " ".join((_CGROUP / name).read_text() for name in names)
            quota, period = map(int, text.split())
            if quota > 0:
                cores = min(cores, math.ceil(quota / period))
    return cores


def _chosen(entrants: Mapping[str, Player], names: Sequence[str]) -> dict[str, Player]:
    """Pick one game's players. A puzzle's defence has a name, but is no entrant."""
    return {name: entrants[name] for name in names if name in entrants}


def _play_here(fixtures: Sequence[Fixture], entrants: Mapping[str, Player]) -> _FinishedGames:
    for index, fixture in enumerate(fixtures):
        yield index, fixture.play(_chosen(entrants, fixture.names))


def _play_in_workers(
    fixtures: Sequence[Fixture],
    entrants: Mapping[str, Player],
    executor: Executor | None,
    workers: int | None,
) -> _FinishedGames:
    """Give each game to a task of the executor, which plays it in a worker."""

    @cache
    def packed(*names: str) -> bytes:
        return pack(_chosen(entrants, names))

    for name in entrants:
        try:
            packed(name)
        except Exception as error:
            raise IsolateError(
                f"{quoted(name)} cannot be sent to another process ({error}): pass workers=1."
            ) from None
    for fixture in fixtures:  # Compile once, and let the workers load it from the cache.
        fixture.load_engine(entrants.values())

    pool = executor or ThreadPoolExecutor(workers or usable_cores(), "isolate-arena")
    # An executor cannot stop a task that has begun, but all its processes here can see a file.
    stop_file = Path(tempfile.gettempdir(), f"isolate-stop-{uuid.uuid4().hex}")
    futures: dict[Future[GameReport | None], int] = {}
    is_finished = False
    try:
        for index, fixture in enumerate(fixtures):
            future = pool.submit(play_in_worker, fixture, packed(*fixture.names), stop_file)
            futures[future] = index
        for future in as_completed(futures):
            report = future.result()
            if report is None:
                raise KeyboardInterrupt
            yield futures[future], report
        is_finished = True
    finally:
        if not is_finished:
            stop_file.touch()
            atexit.register(stop_file.unlink, missing_ok=True)
            for future in futures:
                future.cancel()
            wait([future for future in futures if not future.cancelled()], _STOPPING_SECONDS)
        if pool is not executor:
            pool.shutdown()
        dismiss(stop_file)


def _show_printed(fixtures: Sequence[Fixture], reports: Mapping[int, GameReport]) -> None:
    """Print the first lines that each bot printed in its workers."""
    lines: Counter[str] = Counter()
    for index, report in reports.items():
        for seat, line in report.printed:
            name = fixtures[index].names[seat - 1]
            lines[name] += 1
            if lines[name] <= SHOWN_LINES:
                print(f"[{name}] {line[:_SHOWN_WIDTH].encode(errors='replace').decode()}")
    for name, count in lines.items():
        if count > SHOWN_LINES:
            print(f"[{name}] printed more than this. Pass workers=1 to see it all.")

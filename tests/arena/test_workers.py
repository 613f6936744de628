"""Bots that misbehave in other processes, on every kind of executor."""

import linecache
import multiprocessing
import os
import random
import signal
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from types import ModuleType

import psutil
import pytest

from isolate_widget import IsolateError, layouts, match, tournament
from isolate_widget.arena.processes import dispatch
from tests.arena.bots import first

STARTS = layouts(2, seed=1)
QUIETLY = {"seed": 1, "progress": False, "starts": STARTS}


def from_a_cell(source, **names):
    """The function `bot`, with its source where IPython keeps a cell's."""
    linecache.cache["<cell>"] = len(source), None, source.splitlines(keepends=True), "<cell>"
    exec(compile(source, "<cell>", "exec"), names := {"__name__": "__main__", **names})
    return names["bot"]


@pytest.fixture(scope="module", params=["own", "processes", "dask"])
def executor(request):
    if request.param == "own":
        yield None
    elif request.param == "processes":
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            yield pool
    else:
        from distributed import Client, LocalCluster

        cluster = LocalCluster(
            n_workers=1, threads_per_worker=2, dashboard_address=None, host="127.0.0.1"
        )
        with cluster, Client(cluster) as client:
            yield client.get_executor()


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_until(condition):
    for _ in range(1500):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("It never happened.")


def test_bot_that_kills_its_process_forfeits_that_game_and_the_others_stand(executor):
    def entrants(fail):
        return {
            "a": lambda p: random.choice(p.legal_moves()),
            "b": first,
            "killer": lambda p: fail() if p == STARTS[1] else first(p),
        }

    found = tournament(entrants(lambda: os._exit(7)), executor=executor, **QUIETLY)
    expected = tournament(entrants(lambda: 1 / 0), workers=1, **QUIETLY)
    assert [game.moves for game in found.games] == [game.moves for game in expected.games]
    assert list(found) == list(expected)
    assert [(f.player, f.reason) for f in found.forfeits] == 2 * [
        ("killer", "The bot's process ended (exit code 7).")
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a signal")
def test_interrupt_leaves_no_bot_running(executor, tmp_path):
    def stubborn(position):
        (tmp_path / str(os.getpid())).touch()
        while True:
            try:
                time.sleep(1000)
            except BaseException:
                continue

    def interrupt():
        wait_until(lambda: any(tmp_path.iterdir()))
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    threading.Thread(target=interrupt).start()
    assert match([stubborn, first], 20, executor=executor, **QUIETLY).interrupted
    wait_until(lambda: all(has_ended(int(path.name)) for path in tmp_path.iterdir()))


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a signal")
def test_interrupt_stops_a_timed_bot_in_this_process():
    threads = []

    def spin(position):
        threads.append(threading.current_thread())
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        while True:
            pass

    assert match([spin, first], workers=1, seconds=1000, **QUIETLY).interrupted
    wait_until(lambda: not threads[0].is_alive())


def test_bot_that_python_cannot_stop_is_killed(tmp_path):
    def bot(position):
        if position not in STARTS:
            return first(position)
        (tmp_path / str(os.getpid())).touch()
        return time.sleep(1000) if position == STARTS[0] else sum(range(10**15))

    results = match([bot, "random"], seconds=0.3, **QUIETLY)
    assert [f.reason for f in results.forfeits] == 2 * [
        "TimeoutError: The bot took longer than 0.3 s."
    ]
    assert [has_ended(int(path.name)) for path in tmp_path.iterdir()] == [True, True]


def test_cells_bot_starts_each_game_afresh_and_its_traceback_shows_its_lines(capsys):
    source = """
def bot(position):
    seen.append(position)
    print("turn", len(seen))
    if len(seen) == 3:
        return input("Move? ")
    return position.legal_moves()[0]
"""
    before = set(psutil.Process().children())
    results = match({"mine": from_a_cell(source, seen=[]), "it": "random"}, 6, progress=False)
    assert set(psutil.Process().children()) <= before
    assert [len(forfeit.game.moves) for forfeit in results.forfeits] == [4, 5] * 3
    assert 'line 6, in bot\n    return input("Move? ")' in results.forfeits[0].traceback
    lines = capsys.readouterr().out.splitlines()
    assert (lines[:2], len(lines)) == (["[mine] turn 1", "[mine] turn 2"], 11)
    assert "workers=1" in lines[-1]


def test_bot_that_a_worker_cannot_import_is_an_error(monkeypatch):
    monkeypatch.setitem(sys.modules, "handed_in", module := ModuleType("handed_in"))
    exec("def bot(position): pass", vars(module))
    with pytest.raises(IsolateError, match=r"handed_in.*pass workers=1"):
        match([module.bot, first], 1, progress=False)


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({}, 3),
        ({"cpu.max": "max 100000\n"}, 3),
        ({"cpu.max": "150000 100000\n"}, 2),
        ({"cpu.max": "800000 100000\n"}, 3),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 3),
        ({"cpu/cpu.cfs_quota_us": "50000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 1),
    ],
)
def test_workers_stay_within_the_affinity_and_the_quota(files, cores, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: {0, 5, 7}, raising=False)
    monkeypatch.setattr(dispatch, "_CGROUP", tmp_path)
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert dispatch.usable_cores() == cores

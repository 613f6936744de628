"""The engine in other processes: compiling, from its cache, and with no numba or threads."""

import contextlib
import os
import shutil
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest

from isolate_widget import Position, best_move, perft
from isolate_widget.engine.jit import builds, cache
from isolate_widget.engine.jit.builds import Build
from isolate_widget.engine.jit.linking import MaskLayout

HOUR = 3600
YEAR = 365 * 24 * HOUR
OURS = cache._own_claim()
PRELUDE = """
from isolate_widget import *
from isolate_widget.engine.jit.builds import build_for
from isolate_widget.engine.jit.builds import backend_for
p = Position.parse("....../....../BBY.../....R./....GR/...... RY,BG 2 - - 0")
"""
AS_IN_PYODIDE = """
import sys, threading
def refuse(self): raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
sys.modules["numba"] = sys.modules["numpy"] = None
"""


def output(code, **env):
    command = [sys.executable, "-W", "error::UserWarning", "-c", code]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split(), done.stderr


def run(code, **env):
    words, errors = output(code, **env)
    assert errors == ""
    return words


def shared_build(side):
    """Return the folder of the build that all the tests share, once it has been compiled."""
    assert builds.backend_for((side, side)).is_compiled
    return cache.cache_home() / cache.CodeCache.name_for(MaskLayout.for_board((side, side)).words)


def copy_of_build(tmp_path):
    """Copy the build for small boards to where it is found if NUMBA_CACHE_DIR is `tmp_path`."""
    build = shared_build(6)
    return shutil.copytree(build, tmp_path / "isolate_widget" / build.name)


def test_small_questions_do_not_wait_for_the_compiler_and_a_large_one_says_why_it_does(tmp_path):
    """The compiler has one function to make, and is held up by its lock meanwhile."""
    folder = copy_of_build(tmp_path)
    next(folder.rglob("*run_key*.nbi")).unlink()
    code = f"""
from filelock import FileLock
from threading import Timer
lock = FileLock({str(folder / "lock")!r}, thread_local=False)
lock.acquire()
print(solve(p).turns, best_move(Position.start(), "easy", seed=3), build_for((6, 6)).done.is_set())
Timer(1.5, lock.release).start()
print(perft(Position.start(), 6), build_for((6, 6)).backend.is_compiled)
"""
    words, said = output(PRELUDE + code, NUMBA_CACHE_DIR=str(tmp_path))
    assert words[:3] == ["2", str(best_move(Position.start(), "easy", seed=3)), "False"]
    assert words[3:] == [str(perft(Position.start(), 6)), "True"]
    assert said.count("Compiling the Isolate engine") == 1


def test_wait_for_the_compiler_says_once_why(monkeypatch, capsys):
    build = Build(MaskLayout.for_board((6, 6)))
    build.is_compiling = True
    monkeypatch.setattr(builds, "build_for", lambda size: build)
    builds.backend_for((6, 6), SimpleNamespace(is_set=iter([False, False, True]).__next__))
    assert capsys.readouterr().err.count("Compiling the Isolate engine") == 1


def test_long_wait_is_explained_again_now_and_then(monkeypatch, capsys):
    build = Build(MaskLayout.for_board((6, 6)))
    build.is_compiling = True
    monkeypatch.setattr(builds, "build_for", lambda size: build)
    said = []
    for now in (100, 110, 125, 130):
        monkeypatch.setattr(builds, "time", SimpleNamespace(monotonic=lambda now=now: now))
        best_move(Position.start(), "beginner", seconds=0)
        said.append(capsys.readouterr().err.partition(".")[0])
    assert said == ["Compiling the Isolate engine", "", "The Isolate engine is still compiling", ""]


def test_builds_that_different_processes_cached_load_side_by_side():
    for side in (6, 9):
        shared_build(side)
    code = """
from concurrent.futures import ThreadPoolExecutor
def count(side):
    backend = backend_for((side, side))
    assert not backend.search.stats.cache_misses
    return perft(Position.start(size=side), 3), solve(p).turns
print(*(n for found in ThreadPoolExecutor().map(count, [6, 9]) for n in found))
"""
    small, large = (str(perft(Position.start(size=side), 3)) for side in (6, 9))
    assert run(PRELUDE + code) == [small, "2", large, "2"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_process_that_is_forked_during_the_loading_gets_the_compiled_engine():
    shared_build(6)
    code = """
import os, sys, warnings
warnings.simplefilter("ignore", DeprecationWarning)
build_for((6, 6))
if pid := os.fork():
    print(os.waitpid(pid, 0)[1])
else:
    print(backend_for((6, 6)).is_compiled, solve(p).turns)
"""
    assert run(PRELUDE + code) == ["True", "2", "0"]


def test_no_two_builds_share_a_symbol():
    paths = [path for side in (6, 9) for path in shared_build(side).rglob("*.nbi")]
    names = [path.name.partition("-")[0] for path in paths]
    assert len(set(names)) == len(names) > 100


def test_damaged_cache_files_are_made_again(tmp_path):
    folder = copy_of_build(tmp_path)
    next(folder.rglob("*run_key*.nbi")).write_bytes(b"")
    code = next(folder.rglob("*run_sequences*.nbc"))
    code.write_bytes(code.read_bytes()[:-2000] + bytes(2000))
    next(folder.rglob("*run_successors*.nbc")).unlink()
    assert not cache.CodeCache(folder).is_whole()
    code = "print(backend_for((6, 6)).is_compiled, perft(Position.start(), 3))"
    assert output(PRELUDE + code, NUMBA_CACHE_DIR=str(tmp_path))[0] == ["True", "4736"]
    assert cache.CodeCache(folder).is_whole()


def test_engine_compiles_with_nowhere_to_keep_a_cache(tmp_path):
    """To save time, the temporary folder starts with all of the shared build but one function."""
    (tmp_path / "file").touch()
    code = f"""
import shutil, tempfile
make = tempfile.mkdtemp
tempfile.mkdtemp = lambda **how: shutil.copytree(
    {str(shared_build(6))!r}, make(**how), dirs_exist_ok=True,
    ignore=shutil.ignore_patterns("*run_key*"),
)
print(backend_for((6, 6)).is_compiled, solve(p).turns)
"""
    words, _ = output(PRELUDE + code, NUMBA_CACHE_DIR=str(tmp_path / "file"), TMPDIR=str(tmp_path))
    assert (words, os.listdir(tmp_path)) == (["True", "2"], ["file"])


def old_build(home, name, age, claims):
    """Make a build's folder that last changed so many seconds ago, with claims of these ages."""
    folder = home / "isolate_widget" / name
    folder.mkdir(parents=True)
    for file, its_age in {"manifest.json": age, **claims}.items():
        (folder / file).touch()
        os.utime(folder / file, (time.time() - its_age,) * 2)
    os.utime(folder, (time.time() - age,) * 2)
    return folder


@pytest.mark.parametrize(
    ("age", "claims", "is_kept"),
    [
        pytest.param(HOUR, {OURS: HOUR}, False, id="replaced by a reinstall"),
        pytest.param(HOUR, {OURS: 1}, True, id="being loaded"),
        pytest.param(1, {OURS: HOUR}, True, id="being compiled"),
        pytest.param(YEAR, {"used-by-other": HOUR}, True, id="another environment's"),
        pytest.param(YEAR, {OURS: YEAR, "used-by-other": HOUR}, True, id="shared with another"),
        pytest.param(YEAR, {"used-by-other": YEAR}, False, id="long unused"),
        pytest.param(HOUR, {}, True, id="recent, of release 0.1"),
        pytest.param(YEAR, {"manifest.json": HOUR}, True, id="still read by release 0.1"),
        pytest.param(YEAR, {}, False, id="long unused, of release 0.1"),
    ],
)
def test_only_abandoned_builds_are_pruned(tmp_path, monkeypatch, age, claims, is_kept):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    folder = old_build(tmp_path, f"{'a' * 16}-1", age, claims)
    cache.prune(keep=cache.CodeCache(folder.with_name(f"{'b' * 16}-1")))
    assert folder.exists() == is_kept


def test_loading_prunes_the_last_installs_build_and_nothing_else(tmp_path):
    current = copy_of_build(tmp_path)
    kept = [current.name, f"{current.name[:-1]}3", "tables"]
    for name in [*kept[1:], f"{'a' * 16}-1"]:
        old_build(tmp_path, name, HOUR, {OURS: HOUR})
    run(PRELUDE + "backend_for((6, 6))", NUMBA_CACHE_DIR=str(tmp_path))
    assert sorted(os.listdir(current.parent)) == kept
    assert time.time() - (current / OURS).stat().st_mtime < HOUR


def test_cache_is_named_for_every_compiled_source(monkeypatch):
    before, read = cache.CodeCache.name_for(1), cache.Path.read_bytes
    monkeypatch.setattr(cache.Path, "read_bytes", lambda p: read(p) + b"#" * (p.stem == "moves"))
    assert cache.CodeCache.name_for(1) != before


@pytest.mark.parametrize("start", ["build_for((6, 6))", "warm(MaskLayout.for_board((6, 6)))"])
@pytest.mark.parametrize("lag", [0, 0.5], ids=["under way", "just starting"])
def test_script_that_ends_during_a_compile_leaves_nothing_running(tmp_path, start, lag):
    code = f"""
import queue, subprocess, time
from isolate_widget.engine.jit.linking import MaskLayout
from isolate_widget.engine.jit.cache import warm
pids = queue.Queue()
class Lagging(subprocess.Popen):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        pids.put(self.pid)
        time.sleep({lag})
subprocess.Popen = Lagging
{start}
print(pids.get())
time.sleep(0.1)
"""
    (pid,) = run(PRELUDE + code, NUMBA_CACHE_DIR=str(tmp_path))
    with contextlib.suppress(psutil.NoSuchProcess):
        while psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.01)
    (folder,) = tmp_path.glob("*/*")
    assert not cache.CodeCache(folder).is_whole()


def test_no_compiler_starts_once_python_is_exiting(tmp_path):
    code = """
import atexit
from isolate_widget.engine.jit.linking import MaskLayout
from isolate_widget.engine.jit.cache import Precompiler
atexit.register(lambda: (precompiler.fill(cache), print(cache.is_whole())))
precompiler = Precompiler(MaskLayout.for_board((6, 6)))
cache = precompiler.find_cache()
"""
    assert run(code, NUMBA_CACHE_DIR=str(tmp_path)) == ["False"]


def test_all_of_it_runs_with_no_numba_and_no_threads():
    code = """
print(backend_for((6, 6)).is_compiled, perft(Position.start(), 2), solve(p).turns)
print(best_move(p) in solve(p).first_moves, analyse(p, lines=1)[0].turns)
print(solve(Position.start(), 12, seconds=0.05).wins)
w = IsolateWidget(players=3, computer={2: "easy", 3: "expert"})
w.game.play("R@c3")
print(w.wait(), len(w.game.moves), len(review(w.game)))
print(best_play(p).turns, best_move(Position.start(), "hard", seed=1))
"""
    move = best_move(Position.start(), "hard", seed=1)
    expected = f"False 480 2 True 2 None True 3 3 2 {move}"
    assert run(AS_IN_PYODIDE + PRELUDE + code) == expected.split()


def test_computer_plays_on_the_event_loop_where_there_are_no_threads():
    code = """
import asyncio
async def main():
    w = IsolateWidget(computer={1: "beginner"}, pace=0)
    print(len(w.game.moves))
    while not w.game.moves:
        await asyncio.sleep(0.01)
    print(len(w.game.moves))
asyncio.new_event_loop().run_until_complete(main())
"""
    assert run(AS_IN_PYODIDE + PRELUDE + code) == ["0", "1"]

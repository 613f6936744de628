"""The engine in other processes: compiling, from its cache, and with no numba or threads."""

import contextlib
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest

from isolate_widget import Position, best_move, perft
from isolate_widget.engine.jit import cache, waiting
from isolate_widget.engine.jit.builds import Build
from isolate_widget.engine.jit.linking import MaskLayout

PRELUDE = """
from isolate_widget import *
from isolate_widget.engine.jit.builds import build_for
from isolate_widget.engine.jit.waiting import backend_for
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


@pytest.fixture(scope="module")
def first_runs(tmp_path_factory):
    """An empty cache, filled by one process for small boards and by another for large ones."""
    folder = str(tmp_path_factory.mktemp("cache"))
    small = """
print(solve(p).turns, best_move(Position.start(), "easy", seed=3), build_for((6, 6)).done.is_set())
print(perft(Position.start(), 7), build_for((6, 6)).backend.is_compiled)
"""
    large = "print(backend_for((9, 9)).is_compiled)"
    with ThreadPoolExecutor() as pool:
        runs = [pool.submit(output, PRELUDE + c, NUMBA_CACHE_DIR=folder) for c in (small, large)]
    return folder, *(future.result() for future in runs)


def test_small_questions_do_not_wait_for_the_compiler(first_runs):
    _, (words, _), _ = first_runs
    assert words[:3] == ["2", str(best_move(Position.start(), "easy", seed=3)), "False"]


def test_large_question_says_once_why_it_waits_and_changes_over(first_runs):
    _, (words, said), (_, said_by_other) = first_runs
    assert words[3:] == [str(perft(Position.start(), 7)), "True"]
    assert said.count("Compiling the Isolate engine") == said_by_other.count("Compiling") == 1


def test_long_wait_is_explained_again_now_and_then(monkeypatch, capsys):
    build = Build(MaskLayout.for_board((6, 6)))
    build.is_compiling = True
    monkeypatch.setattr(waiting, "build_for", lambda size: build)
    said = []
    for now in (100, 110, 125, 130):
        monkeypatch.setattr(waiting, "time", SimpleNamespace(monotonic=lambda now=now: now))
        best_move(Position.start(), "beginner", seconds=0)
        said.append(capsys.readouterr().err.partition(".")[0])
    assert said == ["Compiling the Isolate engine", "", "The Isolate engine is still compiling", ""]


def test_builds_that_different_processes_cached_load_side_by_side(first_runs):
    code = """
from concurrent.futures import ThreadPoolExecutor
def count(side):
    backend = backend_for((side, side))
    assert not backend.search.stats.cache_misses
    return perft(Position.start(size=side), 3), solve(p).turns
print(*(n for found in ThreadPoolExecutor().map(count, [6, 9]) for n in found))
"""
    small, large = (str(perft(Position.start(size=side), 3)) for side in (6, 9))
    assert run(PRELUDE + code, NUMBA_CACHE_DIR=first_runs[0]) == [small, "2", large, "2"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_process_that_is_forked_during_the_loading_gets_the_compiled_engine(first_runs):
    code = """
import os, sys, warnings
warnings.simplefilter("ignore", DeprecationWarning)
build_for((6, 6))
if pid := os.fork():
    print(os.waitpid(pid, 0)[1])
else:
    print(backend_for((6, 6)).is_compiled, solve(p).turns)
"""
    assert run(PRELUDE + code, NUMBA_CACHE_DIR=first_runs[0]) == ["True", "2", "0"]


def test_no_two_builds_share_a_symbol(first_runs):
    names = [path.name.partition("-")[0] for path in cache.Path(first_runs[0]).rglob("*.nbi")]
    assert len(set(names)) == len(names) > 100


def test_damaged_cache_files_are_made_again(first_runs, tmp_path):
    shutil.copytree(first_runs[0], tmp_path, dirs_exist_ok=True)
    (folder,) = tmp_path.glob("*/*-1")
    next(folder.rglob("*run_key*.nbi")).write_bytes(b"")
    code = next(folder.rglob("*run_sequences*.nbc"))
    code.write_bytes(code.read_bytes()[:-2000] + bytes(2000))
    next(folder.rglob("*run_successors*.nbc")).unlink()
    assert not cache.CodeCache(folder).is_whole()
    code = "print(backend_for((6, 6)).is_compiled, perft(Position.start(), 3))"
    assert output(PRELUDE + code, NUMBA_CACHE_DIR=str(tmp_path))[0] == ["True", "4736"]
    assert cache.CodeCache(folder).is_whole()


def test_engine_compiles_with_nowhere_to_keep_a_cache(tmp_path):
    (tmp_path / "file").touch()
    code = "print(backend_for((6, 6)).is_compiled, solve(p).turns)"
    words, _ = output(PRELUDE + code, NUMBA_CACHE_DIR=str(tmp_path / "file"), TMPDIR=str(tmp_path))
    assert (words, os.listdir(tmp_path)) == (["True", "2"], ["file"])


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

"""The engine in other processes: from its cache, with no cache, and with no numba or threads."""

import os
import subprocess
import sys

from isolate_widget import Position, perft
from isolate_widget.engine import compiler

PRELUDE = """
from isolate_widget import *
from isolate_widget.engine import backends
p = Position.parse("....../....../BBY.../....R./....GR/...... RY,BG 2 - - 0")
"""
AS_IN_PYODIDE = """
import sys, threading
def refuse(self): raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
sys.modules["numba"] = sys.modules["numpy"] = None
"""


def run(code, **env):
    command = [sys.executable, "-W", "error::UserWarning", "-c", code]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def test_second_process_loads_from_the_cache():
    perft(Position.start(), 1)
    code = """
backend = backends.backend_for((6, 6))
print(len(backend.search.stats.cache_hits), len(backend.search.stats.cache_misses))
print(solve(p).turns, best_move(p) in solve(p).first_moves)
print(len(analyse(Position.start(3), nodes=9999)))
"""
    assert run(PRELUDE + code) == ["1", "0", "2", "True", "3"]


def test_engine_compiles_with_nowhere_to_keep_a_cache(tmp_path):
    (tmp_path / "file").touch()
    code = "print(backends.backend_for((6, 6)).is_compiled, solve(p).turns)"
    assert run(PRELUDE + code, NUMBA_CACHE_DIR=str(tmp_path / "file")) == ["True", "2"]


def test_cache_is_named_for_every_compiled_source(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    before, read = compiler._cache_folder(1), compiler.Path.read_bytes
    monkeypatch.setattr(compiler.Path, "read_bytes", lambda p: read(p) + b"#" * (p.stem == "moves"))
    assert compiler._cache_folder(1) != before


def test_python_may_exit_in_the_middle_of_a_compile(tmp_path):
    code = (
        "import time; build = backends.build_for((6, 6)); time.sleep(2); print(build.done.is_set())"
    )
    assert run(PRELUDE + code, NUMBA_CACHE_DIR=str(tmp_path)) == ["False"]


def test_all_of_it_runs_with_no_numba_and_no_threads():
    code = """
print(backends.backend_for((6, 6)).is_compiled, perft(Position.start(), 2), solve(p).turns)
print(best_move(p) in solve(p).first_moves, analyse(p, lines=1)[0].turns)
print(solve(Position.start(), 12, seconds=0.05).wins)
w = IsolateWidget(players=3, computer={2: "easy", 3: "expert"})
w.game.play("R@c3")
print(w.wait(), len(w.game.moves), len(review(w.game)))
"""
    expected = "False 480 2 True 2 None True 3 3"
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

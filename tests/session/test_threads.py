"""Nothing deadlocks. A hang fails by the time limit."""

import os
import signal
import subprocess
import sys
import threading

import pytest

from isolate_widget import Game, IsolateWidget, Lesson, Record, Step, goals, solve
from isolate_widget.base.locks import Lock
from tests import lockguard
from tests.browserless import click, first_move, in_a_thread, send, view
from tests.examples import TWO_AT_ONCE


@pytest.mark.parametrize("same_game", [False, True])
@pytest.mark.parametrize("by_click", [False, True])
def test_observer_may_wait_for_a_thread_that_plays(same_game, by_click):
    widget, ended = IsolateWidget(), []
    other = widget if same_game else IsolateWidget(Game.from_record("R@c3"))
    widget.observe(
        lambda c: c.new.turn == 2 and ended.append(in_a_thread(lambda: click(other, "B@d3"))),
        "position",
    )
    (click if by_click else lambda _, move: widget.game.play(move))(widget, "R@c3")
    assert (ended, str(other.game.moves)) == ([True], "R@c3 B@d3")


def test_observers_of_two_games_may_play_in_each_other_at_once():
    one, two, meeting = IsolateWidget(), IsolateWidget(), threading.Barrier(2)

    def answer_in(other):
        def answer(change):
            if change.new.turn == 2:
                meeting.wait()
                other.game.play("B@d3")

        return answer

    one.observe(answer_in(two), "position")
    two.observe(answer_in(one), "position")
    thread = threading.Thread(target=click, args=(one, "R@c3"))
    thread.start()
    click(two, "R@c3")
    thread.join()
    assert str(one.game.moves) == str(two.game.moves) == "R@c3 B@d3"


def test_observer_may_wait_for_the_computer():
    widget, waited = IsolateWidget(players=3, computer={2: first_move, 3: first_move}, pace=0), []
    widget.observe(lambda _: waited.append(widget.wait(30)), "position")
    widget.game.play("R@c3")
    assert (waited, len(widget.game.moves)) == ([True] * 3, 3)


def test_closing_waits_for_no_lock():
    widget = IsolateWidget()
    assert widget._session.lock.run(lambda: in_a_thread(widget.close))


@pytest.mark.parametrize("by_click", [False, True])
def test_goal_may_wait_for_a_thread_that_uses_its_board(by_click):
    def goal(_):
        return in_a_thread(lambda: view(lesson)) or "That thread never ended."

    lesson = Lesson("Waiting", [Step("", TWO_AT_ONCE, goal, id="s")])
    click(lesson, "a3-b3") if by_click else lesson.attempt("s", "a3-b3")
    assert lesson.progress["s"].solved


@pytest.mark.parametrize("by_click", [False, True])
def test_goal_that_attempts_another_step_does_not_solve_that_one(by_click):
    def goal(_):
        lesson.attempt("other", "a2-a3")
        return True

    other = Step("", TWO_AT_ONCE, goals.isolate(2), id="other")
    lesson = Lesson("Meddling", [Step("", TWO_AT_ONCE, goal, id="s"), other])
    click(lesson, "a3-b3") if by_click else lesson.attempt("s", "a3-b3")
    assert lesson.progress["other"] == Record(tries=1)
    assert by_click or lesson.progress["s"].solved


@pytest.mark.parametrize(
    "slow_work",
    [
        lambda path: solve(TWO_AT_ONCE, 1),
        lambda path: Game().save(path),
        lambda path: Lesson("T", [Step("", TWO_AT_ONCE, bool, id="s")]).attempt("s", "a3-b3"),
    ],
)
def test_guard_notices_slow_work_under_a_lock(slow_work, tmp_path):
    Lock().run(lambda: slow_work(tmp_path / "game.isolate"))
    assert lockguard.found
    lockguard.found.clear()


def test_game_that_threads_share_loses_no_change():
    game = Game()
    widgets = [IsolateWidget(game) for _ in range(2)]

    def add_lines(widget, colour):
        for cell in (f"{file}{rank}" for file in "abcdef" for rank in range(1, 7)):
            while f"{colour}@{cell}" not in game.record():
                send(widget, "goto", number=0)
                send(widget, "move", text=f"{colour}@{cell}")

    threads = [
        threading.Thread(target=add_lines, args=pair) for pair in zip(widgets, "RY", strict=True)
    ]
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            step(thread)
    game.goto(0)
    assert len(game.variations) == 72
    assert [len(view(widget)["history"]["moves"]) for widget in widgets] == [72, 72]


def run(code, **env):
    command = [sys.executable, "-W", "ignore", "-c", f"from isolate_widget import *\n{code}"]
    done = subprocess.run(
        command, env=os.environ | env, capture_output=True, text=True, timeout=200
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="There is no fork here.")
def test_child_of_a_fork_plays_on_while_a_computer_thinks_and_the_engine_compiles(tmp_path):
    code = """
import os, sys
w = IsolateWidget(computer={1: "beginner", 2: "beginner"}, pace=0)
for _ in range(8):
    w.position = Position.start()
    w.wait(0.05)
    if not (child := os.fork()):
        w.computer = {2: "beginner"}
        w.game.goto(0)
        w.game.play("Y@f6")
        sys.exit(not (w.wait(60) and len(w.game.moves) == 2 and perft(Position.start(size=9), 1)))
    print(os.waitpid(child, 0)[1])
w.close()
"""
    assert run(code, NUMBA_CACHE_DIR=str(tmp_path)) == ["0"] * 8


def test_garbage_collector_may_close_widgets_on_the_thread_that_imports_numba():
    code = """
import gc, sys, threading
from isolate_widget.engine.jit.builds import backend_for
gc.disable()
for _ in range(3):
    IsolateWidget().close()
live, closed = IsolateWidget(), []

def collect(event, arguments):
    if event == "import" and arguments[0].startswith("numba.") and not closed:
        closed.append(threading.current_thread() is not threading.main_thread())
        live.close()
        gc.collect()

sys.addaudithook(collect)
print(backend_for((6, 6)).is_compiled, closed[0])
"""
    assert run(code) == ["True", "True"]


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="There is no timer here.")
def test_interrupting_a_loop_of_moves_leaves_no_lock_held():
    code = """
import signal
def interrupt(*_): raise KeyboardInterrupt
signal.signal(signal.SIGALRM, interrupt)
game = Game.from_record("R@c3")
for step in range(1, 500):
    try:
        signal.setitimer(signal.ITIMER_REAL, step * 7e-6)
        while True:
            game.undo(), game.redo()
    except KeyboardInterrupt:
        pass
w = IsolateWidget(game, computer={1: "beginner"}, pace=0)
game.goto(1), game.delete()
print(w.wait(60), len(game.moves))
"""
    assert run(code) == ["True", "1"]

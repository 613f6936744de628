"""A lesson is judged alike whatever the machine, the engine's form and the earlier searches."""

import itertools
import time

import pytest

from isolate_widget import Move, Position, Step, build_tables, goals
from isolate_widget.engine import repeatable
from isolate_widget.engine.endgames import files
from isolate_widget.engine.endgames.lookup import look_up
from isolate_widget.engine.jit import builds
from isolate_widget.engine.jit.builds import Build
from isolate_widget.engine.jit.linking import MaskLayout
from isolate_widget.engine.proof import ENDLESS
from isolate_widget.teaching.judging import checking, oracle, referee
from isolate_widget.teaching.judging.budget import Budget, OutOfBudgetError, limited_to
from isolate_widget.teaching.judging.feedback import hints_for
from tests.teaching.test_truth import ROOMY

BEYOND_THE_TABLES = Position.parse(
    "....../....../GBG.../R.G.../YRY.../..B... RY,BG 1 - - 0 quiet_limit=6"
)


@pytest.fixture(autouse=True)
def no_earlier_searches():
    oracle._cached_forced_win.cache_clear()
    oracle._cached_level_move.cache_clear()


def lose_numba(monkeypatch):
    build = Build(MaskLayout.for_board((6, 6)))
    build.done.set()
    monkeypatch.setattr(builds, "build_for", lambda size: build)


def slow_down(monkeypatch):
    """Make an hour pass whenever the clock is read."""
    hours = itertools.count(time.monotonic(), 3600)
    monkeypatch.setattr(time, "monotonic", lambda: next(hours))


def test_draw_that_passes_the_check_is_held_on_a_slow_machine_without_numba(monkeypatch):
    step = Step("", BEYOND_THE_TABLES, goals.hold_draw())
    assert checking.flaws(step) == []
    oracle._cached_forced_win.cache_clear()
    lose_numba(monkeypatch)
    slow_down(monkeypatch)
    _, ruling = referee.advance(step, referee.begin(step), Move.parse("a4-c4"))
    assert ruling.met


def test_slow_machine_checks_looks_ahead_and_hints_as_a_fast_one_does(monkeypatch):
    step = Step("", "Y..../RG.../...../R..../BYG..", goals.isolate(2, colour="RY"), moves=2)
    start = referee.begin(step)

    def answers():
        rulings = [referee.advance(step, start, move)[1] for move in start.position.legal_moves()]
        return checking.flaws(step), rulings, hints_for(step, start)

    fast = answers()
    slow_down(monkeypatch)
    assert answers() == fast


@pytest.mark.parametrize(
    "search",
    [
        lambda: repeatable.forced_win(ROOMY, 1, 2, 20_000),
        lambda: repeatable.forced_win(ROOMY, 1, 5, 20_000),
        lambda: repeatable.forced_win(BEYOND_THE_TABLES.play("a4-c4"), 2, ENDLESS, 20_000),
        lambda: repeatable.level_move(ROOMY, "expert", 20_000),
        lambda: repeatable.level_move(Position.start(3).play("R@c3"), "hard", 20_000),
    ],
)
def test_search_has_the_same_answer_and_cost_without_numba(search, monkeypatch):
    builds.backend_for((6, 6))
    compiled = search()
    lose_numba(monkeypatch)
    assert search() == compiled
    assert compiled.nodes > 1000


def test_expert_replies_alike_without_numba(monkeypatch):
    builds.backend_for((6, 6))
    compiled = oracle.level_move(ROOMY, "expert")
    oracle._cached_level_move.cache_clear()
    lose_numba(monkeypatch)
    assert oracle.level_move(ROOMY, "expert") == compiled


def test_answer_from_an_earlier_search_costs_as_much_as_a_fresh_one():
    oracle.level_move(ROOMY, "hard")
    with pytest.raises(OutOfBudgetError), limited_to(Budget(moves=1000, nodes=100)):
        oracle.level_move(ROOMY, "hard")


def test_tables_that_only_this_machine_has_built_are_not_used(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "cache_home", lambda: tmp_path)
    position = Position.parse("..../RB../YG.. RY,BG 1 - - 0 quiet_limit=none")
    before = repeatable.forced_win(position, 2, 3, 20_000)
    build_tables(4, size=(4, 3), progress=False)
    assert look_up(position)
    assert oracle.look_up(position) is None
    assert repeatable.forced_win(position, 2, 3, 20_000) == before

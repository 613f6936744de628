import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from isolate_widget import Game, IsolateError, IsolateWidget, match


def notebook_bot():
    """Like a function defined in a cell, it cannot be imported by name."""
    return eval(
        "lambda p: random.choice(p.legal_moves())", {"__name__": "__main__", "random": random}
    )


def run(players, games=6, **options):
    return match(players, games, **{"seed": 1, "progress": False, "workers": 1} | options)


def records(results):
    return [game.record() for game in results.games]


@pytest.fixture(scope="module")
def serial():
    return run({"mine": notebook_bot(), "computer": "easy"})


def test_table_adds_up_and_the_seats_rotate(serial):
    mine, computer = serial
    assert mine["wins"] + mine["draws"] + mine["losses"] == mine["games"] == 6
    assert (mine["wins"], mine["losses"]) == (computer["losses"], computer["wins"])
    assert computer["win_low"] < computer["win_rate"] <= computer["win_high"]
    assert [game.names[1] for game in serial.games] == ["mine", "computer"] * 3
    assert sum(row["wins"] for row in serial.by_seat) == mine["wins"] + computer["wins"]
    assert list(serial.to_pandas()["player"]) == ["mine", "computer"]
    assert IsolateWidget(serial.games[0]).outcome
    assert len({game.moves for game in serial.games}) == 6


def test_processes_and_threads_give_the_serial_results(serial):
    players, state = {"mine": notebook_bot(), "computer": "easy"}, random.getstate()
    with ThreadPoolExecutor(3) as pool:
        assert records(run(players, executor=pool)) == records(serial)
    assert random.getstate() == state
    assert records(run(players, workers=None)) == records(serial) != records(run(players, seed=2))


def test_bot_that_imports_choice_by_name_repeats_too():
    bot = eval(
        "lambda p: choice(p.legal_moves())", {"__name__": "__main__", "choice": random.choice}
    )
    with ThreadPoolExecutor(2) as pool:
        assert records(run([bot, bot], executor=pool)) == records(run([bot, bot]))


def test_dask_cluster_gives_the_serial_results(serial):
    from distributed import Client, LocalCluster

    cluster = LocalCluster(
        n_workers=2, threads_per_worker=2, dashboard_address=None, host="127.0.0.1"
    )
    with cluster, Client(cluster) as client:
        found = run({"mine": notebook_bot(), "computer": "easy"}, executor=client.get_executor())
    assert records(found) == records(serial)


def spin(position):
    while True:
        pass


@pytest.mark.parametrize(
    ("bot", "reason", "trace"),
    [
        (lambda p: 1 / 0, "ZeroDivisionError", "<lambda>"),
        (lambda p: "a1-a2", "IllegalMoveError", "cannot slide"),
        (spin, "TimeoutError", "in spin"),
    ],
)
@pytest.mark.parametrize("seats", [2, 3])
def test_failing_bot_forfeits_with_its_traceback(bot, reason, trace, seats):
    results = run([bot, *["beginner"] * (seats - 1)], 2, seconds=0.3)
    bad, good, *_ = results
    assert (bad["losses"], bad["forfeits"], good["wins" if seats == 2 else "draws"]) == (2, 2, 2)
    assert all(f.reason.startswith(reason) and trace in f.traceback for f in results.forfeits)
    assert "forfeits" in Game.from_record(results.forfeits[0].game.record()).record()


def test_interrupt_keeps_the_finished_games():
    started = []

    def impatient(position):
        started.extend([1] * (len(position.tiles) < 2))
        if len(started) == 3:
            raise KeyboardInterrupt
        return position.legal_moves()[0]

    results = run([impatient, "beginner"])
    assert (results.interrupted, len(results.games)) == (True, 2)


def test_bad_matches_are_refused():
    lock = threading.Lock()
    for players, options, cause in [
        (["easy"], {}, "from 2 to 4"),
        (["easy", "best"], {}, "not a level"),
        (["easy", lambda p: lock], {"workers": 2}, "pass workers=1"),
    ]:
        with pytest.raises(IsolateError, match=cause):
            run(players, **options)

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest

from isolate_widget import Game, IsolateError, IsolateWidget, Position, best_move, layouts, match
from tests.arena.bots import first, last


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


def test_bots_that_import_a_random_function_by_name_repeat_too():
    names = {"__name__": "__main__", "choice": random.choice, "randint": numpy.random.randint}
    bots = [
        eval("lambda p: choice(p.legal_moves())", names),
        eval("lambda p: p.legal_moves()[randint(len(p.legal_moves()))]", names),
    ]
    with ThreadPoolExecutor(1) as pool:
        assert records(run(bots, executor=pool)) == records(run(bots))


def test_name_imported_from_random_during_a_match_is_the_usual_one():
    imported = []

    def bot(position):
        from random import choice

        imported.append(choice)
        return choice(position.legal_moves())

    state = numpy.random.get_state()[1].tolist()
    run([bot, "random"], 1)
    assert imported[0] is random.choice
    assert numpy.random.get_state()[1].tolist() == state


def test_random_player_repeats_with_a_seed_and_plays_any_move():
    assert records(run(["random", " Random "])) == records(run(["random", " Random "]))
    assert len({game.moves for game in run(["random", "random"]).games}) == 6
    [position] = layouts(1, seed=1)
    chosen = {best_move(position, "random", seed=seed) for seed in range(300)}
    assert chosen == set(position.legal_moves())


def test_random_player_takes_a_seat_on_a_board_and_leaves_a_bot_its_name():
    widget = IsolateWidget(computer={1: "random"}, pace=0)
    assert widget.wait(30)
    assert (len(widget.game.moves), widget.game.names[1]) == (1, "Computer (random)")
    own = IsolateWidget(bots={"random": first}, computer={2: first})
    assert own.game.names[2] == "Bot (random)"


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_each_start_is_played_from_every_seat(seats):
    starts, names = layouts(3, seed=1, players=seats), "abcd"[:seats]
    results = run(dict.fromkeys(names, "random"), None, starts=iter(starts))
    sat = [(game.start, *pair) for game in results.games for pair in game.names.items()]
    assert len(sat) == 3 * seats * seats
    assert set(sat) == {(p, seat, name) for p in starts for seat in p.seats for name in names}


def test_repeated_games_give_the_confidence_of_the_different_ones():
    starts = layouts(3, seed=2)
    once, often = (run([first, last], games, starts=starts) for games in (6, 60))
    for few, many in zip([*once, *once.by_seat], [*often, *often.by_seat], strict=True):
        assert many["games"] == 10 * few["games"]
        for column in ("win_rate", "win_low", "win_high"):
            assert many[column] == pytest.approx(few[column])
    assert "repeated" not in repr(once)
    assert "54 games repeated" in repr(often)


def test_bot_that_plays_itself_has_one_game_for_each_seat():
    for row in run([first, first], 20).by_seat:
        assert row["win_high"] - row["win_low"] == pytest.approx(0.793, abs=0.001)


def spin(position):
    while True:
        pass


@pytest.mark.parametrize(
    ("bot", "reason", "trace"),
    [
        (lambda p: 1 / 0, "ZeroDivisionError", "<lambda>"),
        (lambda p: "a1-a2", "IllegalMoveError", "cannot slide"),
        (lambda p: "R@z9", "NotationError", "z9"),
        (lambda p: "pass", "IllegalMoveError", "The bot played pass."),
        (lambda p: None, "NotationError", "`return` missing"),
        (lambda p: exit(), "SystemExit", "exit()"),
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
    assert not any("fixture.py" in f.traceback for f in results.forfeits)
    assert f"forfeited 2 games, first with: {reason}" in repr(results)


def test_names_and_errors_stay_text():
    def bot(position):
        raise ValueError("<i>\x00\ud800\n")

    results = run({"<b>": bot, "=1": "random"}, 1)
    assert not any(tag in results._repr_html_() for tag in ("<b>", "<i>"))
    assert "'=1" in results.csv()
    assert "<i>" in results.games[0].record().encode().decode()


def test_endless_time_is_no_limit():
    assert not run([first, last], 1, seconds=float("inf")).forfeits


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
    lock, start = threading.Lock(), Position.start()
    for players, options, cause in [
        (["easy"], {}, "from 2 to 4"),
        (["easy"] * 5, {}, "use tournament"),
        ({"mine": None, "it": "easy"}, {}, "'mine' must be a function"),
        ({"x" * 300: first, "it": last}, {}, "up to 200 characters"),
        ([first, last], {"executor": 4}, "concurrent.futures.Executor"),
        ([first, last], {"starts": []}, "empty"),
        ([first, last], {"starts": start}, "not one position"),
        ([first, last], {"starts": [start, "a1"]}, "Start 2 must be a Position"),
        ([first, last], {"starts": [Position.start(3)]}, "Start 1 has 3 seats"),
        ([first, last], {"starts": [Position.random(1, moves=10_000)]}, "already over"),
        ([first, last], {"starts": [start], "start": start}, "not both"),
        ([first, last], {"starts": [start], "size": 7}, "own size"),
        ([first, last], {"starts": [start], "games": 5}, "multiple of 2, not 5"),
        (["easy", "best"], {}, "not a level"),
        (["easy", lambda p: lock], {"workers": 2}, "pass workers=1"),
    ]:
        with pytest.raises(IsolateError, match=cause):
            run(players, **options)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_by_game_has_a_row_for_each_game(seats):
    starts = layouts(2, seed=1, players=seats)
    results = match(["random"] * seats, starts=starts, seed=1, workers=1, progress=False)
    assert any(row["winner"] for row in results.by_game)
    for row, game in zip(results.by_game, results.games, strict=True):
        assert row == {
            "game": int(game.tags["Round"]),
            **{f"seat_{seat}": name for seat, name in game.names.items()},
            "start": str(game.start),
            "winner": game.names.get(game.outcome.winner),
            "winner_seat": game.outcome.winner,
            "reason": game.outcome.reason,
            "length": len(game.moves),
            "forfeited_by": None,
        }
    assert results.by_game.to_pandas()["length"].dtype == "int64"


@pytest.mark.parametrize(("rivals", "winner"), [(["a"], "a"), (["a", "b"], None)])
def test_by_game_tells_of_a_forfeit(rivals, winner):
    players = dict.fromkeys(rivals, "random") | {"broken": lambda position: 1 / 0}
    [row] = match(players, 1, seed=1, workers=1, progress=False).by_game
    assert (row["winner"], row["reason"], row["forfeited_by"]) == (winner, "forfeit", "broken")
    assert row["length"] == len(rivals)

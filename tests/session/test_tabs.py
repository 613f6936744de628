"""The tabs Play, Learn and Puzzles, and how a board speaks to the one person at it."""

import pytest

from isolate_widget import Board, Game, IsolateWidget, tutorial
from tests.browserless import Visitor, click, first_move, send, until, view
from tests.examples import ONE_FROM_A_WIN, TWO_AT_ONCE


@pytest.mark.parametrize(
    ("make", "tab"),
    [
        (IsolateWidget, "play"),
        (lambda: IsolateWidget(players=3, computer={2: "easy"}), "play"),
        (lambda: IsolateWidget(TWO_AT_ONCE), None),
        (lambda: IsolateWidget(position=TWO_AT_ONCE), None),
        (lambda: IsolateWidget(Game()), None),
        (lambda: IsolateWidget(controls=["moves"]), None),
        (lambda: IsolateWidget(TWO_AT_ONCE, controls=["learn"]), "play"),
        (Board, None),
    ],
)
def test_board_has_tabs_if_it_starts_a_game_or_is_asked_for_them(clock, make, tab):
    board = make()
    assert view(board)["tab"] == tab
    assert send(board, "tab", tab="learn") == (None if tab else "This board has no tabs.")


def test_each_tab_keeps_its_place(clock):
    w = IsolateWidget()
    click(w, "R@c3")
    send(w, "analyse", on=True)
    send(w, "tab", tab="learn")
    send(w, "open", text="colours")
    send(w, "pick", text="b4")
    send(w, "tab", tab="puzzles")
    puzzle = view(w)["tiles"]
    send(w, "tab", tab="play")
    assert (view(w)["tiles"], view(w)["coach"]["mode"]) == ({"c3": "R"}, "analysis")
    send(w, "tab", tab="learn")
    assert view(w)["lesson"]["picked"] == ["b4"]
    send(w, "tab", tab="puzzles")
    assert view(w)["tiles"] == puzzle


def test_python_and_guests_go_on_with_the_game_while_another_tab_is_open(clock):
    w = IsolateWidget(width=300, marks="a1")
    guest = Visitor(w, 2)
    changes = []
    w.observe(changes.append, "game")
    send(w, "tab", tab="learn")
    send(w, "open", text="colours")
    w.game.play("R@c3")
    assert guest.send("move", text="B@d3") is None
    assert (str(w.game.moves), changes, "lesson" in guest.screen) == ("R@c3 B@d3", [], False)
    look = view(w)["look"]
    assert (view(w)["mode"], look["width"], look["over"]) == ("lesson", 300, [])
    w.controls = ["moves"]
    assert (view(w)["mode"], view(w)["tab"]) == ("play", None)
    w.controls = None
    assert "learn" in w.controls


def test_play_tab_shows_when_a_guest_is_waiting(clock):
    w = IsolateWidget()
    guest = Visitor(w, 2)
    click(w, "R@c3")
    send(w, "tab", tab="learn")
    awaited = [view(w)["isAwaited"]]
    for kind, fields in [("draw", {}), ("move", {"text": "B@d3"})]:
        guest.send(kind, **fields)
        awaited.append(view(w)["isAwaited"])
    assert awaited == [False, True, True]


def test_work_in_the_learn_tab_is_the_tutorials_and_outlasts_a_restart(clock, kernel):
    w = kernel.run(IsolateWidget)
    send(w, "tab", tab="learn")
    send(w, "open", text="place")
    click(w, "R@c5")
    kernel.restart()
    course = tutorial()
    assert (course.progress["place"].solved, view(course)["lesson"]["current"]) == (True, "game")


def test_closing_the_board_closes_its_tabs(clock):
    w = IsolateWidget()
    send(w, "tab", tab="puzzles")
    puzzles = w._tabs.front
    w.close()
    assert puzzles is not w._session
    assert puzzles.is_closed


@pytest.mark.parametrize(
    ("options", "headline", "card"),
    [
        ({"computer": {2: first_move}}, "Your turn to slide", "You"),
        ({"computer": {2: first_move}, "names": ["North"]}, "Your turn to slide", "North"),
        ({}, "Player 1 to slide", "Player 1"),
    ],
)
def test_one_person_at_the_board_is_called_you(clock, options, headline, card):
    w = IsolateWidget(TWO_AT_ONCE, **options)
    assert (view(w)["headline"], view(w)["seats"][0]["name"]) == (headline, card)
    assert "You" not in w.game.names.values()


def test_host_and_guest_are_each_called_you(clock):
    w = IsolateWidget()
    guest = Visitor(w, 2)
    watcher = Visitor(w, None)
    click(w, "R@c3")
    assert view(w)["commentary"] == "You placed red on c3."
    assert guest.screen["headline"] == "Your turn to place a tile"
    assert watcher.screen["headline"] == "Player 2 to place a tile"


def test_engine_speaks_to_you_in_good_grammar():
    w = IsolateWidget(ONE_FROM_A_WIN, computer={2: first_move})
    send(w, "analyse", on=True)
    assert until(lambda: view(w)["coach"]["outlook"])["words"] == "you win in 1 turn"


def test_run_counts_the_extra_moves_of_this_turn(clock):
    w = IsolateWidget(TWO_AT_ONCE)
    runs = []
    for move in ("a3-b3", "e1-e2"):
        click(w, move)
        runs.append(view(w)["run"])
    assert runs == [1, 0]

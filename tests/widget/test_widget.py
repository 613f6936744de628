import copy
import json
import pickle
import random
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from traitlets import TraitError

from isolate_widget import (
    Game,
    InvalidPositionError,
    IsolateError,
    IsolateWidget,
    Position,
    Rules,
)
from isolate_widget.widget import reruns
from tests.examples import JUST_PUSHED, ONE_FROM_A_WIN, TWO_AT_ONCE
from tests.widget.browserless import deliver, send

SETUP = {
    "seats": ["G", "R", "B"],
    "names": ["North", "", "South"],
    "width": 7,
    "height": 5,
    "rules": {"contact": "push", "extra_turn": "own", "max_slide": 2, "quiet_limit": None},
    "placed": False,
}


def test_every_view_of_a_game_follows_clicks_and_cells():
    one = IsolateWidget()
    two, apart = IsolateWidget(one.game), IsolateWidget()
    send(one, "move", move="R@c3")
    two.game.play("B@d3")
    assert one._view["tiles"] == two._view["tiles"] == {"c3": "R", "d3": "B"}
    assert apart._view["tiles"] == {}


def test_observers_see_the_position_and_the_outcome_together():
    widget, seen = IsolateWidget(ONE_FROM_A_WIN), []
    widget.observe(lambda c: seen.append((c.name, c.old, widget.outcome)), ["position", "outcome"])
    send(widget, "move", move="a3-b3")
    assert seen == [("position", ONE_FROM_A_WIN, (1, "cleared")), ("outcome", None, (1, "cleared"))]


def test_observer_may_answer_a_move():
    widget = IsolateWidget()
    widget.observe(lambda c: c.new.turn == 2 and widget.game.play("B@d3"), "position")
    send(widget, "move", move="R@c3")
    assert widget._view["tiles"] == widget.position.tiles == {"c3": "R", "d3": "B"}


def test_error_in_an_observer_is_shown_and_other_views_still_follow():
    one = IsolateWidget()
    two = IsolateWidget(one.game)
    one.observe(lambda _: 1 / 0, "position")
    assert "ZeroDivisionError" in send(one, "move", move="R@c3")
    assert two._view["tiles"] == {"c3": "R"}


def test_setting_the_position_binds_a_new_game_and_keeps_the_old_one():
    widget = IsolateWidget()
    old = widget.game
    old.play("R@c3")
    widget.position = widget.position
    assert (widget.game.moves, str(old.moves)) == ((), "R@c3")
    widget.position = TWO_AT_ONCE
    old.play("B@d3")
    assert widget._view["tiles"] == TWO_AT_ONCE.tiles
    with pytest.raises(InvalidPositionError):
        widget.position = Position.parse("R.\n.B")
    with pytest.raises(TraitError):
        widget.outcome = None
    assert widget.position == TWO_AT_ONCE


def test_double_click_plays_once_and_a_stale_click_not_at_all():
    widget = IsolateWidget(TWO_AT_ONCE)
    click = {"type": "move", "move": "a3-b3", "revision": widget._view["revision"]}
    assert deliver(widget, click) is deliver(widget, dict(click)) is None
    assert "moved on" in deliver(widget, click | {"move": "e1-e2"})
    assert str(widget.game.moves) == "a3-b3"


anything = st.none() | st.booleans() | st.integers(-1, 3) | st.text(max_size=5) | st.just([{}])
fields = st.dictionaries(st.sampled_from(["move", "cell", "number", "seat", *SETUP]), anything)


@settings(max_examples=200)
@given(st.sampled_from(["move", "explain", "start", "resume", "__init__", None, []]), fields)
def test_malformed_message_is_reported_and_changes_nothing(kind, fields):
    widget = IsolateWidget(TWO_AT_ONCE)
    assert send(widget, kind, **fields)
    assert deliver(widget, [fields])
    assert (widget.position, widget.game.moves) == (TWO_AT_ONCE, ())
    widget.close()


def test_clicks_racing_a_cell_never_corrupt_the_game():
    widget, announced = IsolateWidget(), []
    widget.observe(announced.append, "position")

    def click():
        for _ in range(300):
            view = widget._view
            intent = {"type": "undo", "revision": view["revision"]}
            if view["open"]:
                intent |= {"type": "move", "move": f"{view['placeable'][0]}@{view['open'][0]}"}
            deliver(widget, intent)

    clicker = threading.Thread(target=click)
    clicker.start()
    rng = random.Random(1)
    while clicker.is_alive():
        rng.choice([widget.game.undo, widget.game.redo])()
    replay = Game()
    replay.play(widget.game.moves)
    assert replay.position == widget.position == announced[-1].new
    assert widget._view["tiles"] == replay.position.tiles
    assert [change.old for change in announced[1:]] == [change.new for change in announced[:-1]]


@pytest.mark.parametrize(
    ("cell", "reason"),
    [("c3", "middle of its row"), ("f6", "no tile on f6"), ("d1", "off the board")],
)
def test_click_that_starts_no_slide_is_explained(cell, reason):
    assert reason in send(IsolateWidget(JUST_PUSHED), "explain", cell=cell)


def test_new_game_panel_sets_everything_and_the_old_game_can_be_resumed():
    widget = IsolateWidget()
    old = widget.game
    old.play("R@c3")
    send(widget, "start", **SETUP)
    rules = Rules(**SETUP["rules"])
    assert widget.position == Position.start(seats="G,R,B", size=(7, 5), rules=rules)
    assert widget.game.names == {1: "North", 2: "Player 2", 3: "South"}
    assert widget._view["shelf"]["offering"]
    send(widget, "resume", game=widget._view["shelf"]["games"][0]["game"])
    assert widget.game is old
    assert widget._view["shelf"] == {"games": [], "offering": False}


def test_rematch_lets_the_next_player_start_in_their_own_colours():
    widget = IsolateWidget(players=3, size=7, names=["A", "B", "C"])
    widget.game.agree_draw()
    send(widget, "rematch")
    assert widget.position == Position.start(seats="Y,B,R", size=7)
    assert list(widget.game.names.values()) == ["B", "C", "A"]


def test_running_a_cell_again_offers_each_widget_the_game_that_it_replaced(monkeypatch):
    def run(number):
        request = {"metadata": {"cellId": "one"}, "header": {"msg_id": number}}
        monkeypatch.setattr(reruns, "_running_request", lambda: request)
        return IsolateWidget(), IsolateWidget()

    played = run(1)[1].game
    played.play("R@c3")
    run(2)
    first, second = run(3)
    assert not first._view["shelf"]["offering"]
    send(second, "resume", game=second._view["shelf"]["games"][0]["game"])
    assert second.game is played


def test_game_on_show_can_be_copied_and_a_closed_widget_lets_go():
    widget = IsolateWidget()
    for other in (copy.deepcopy(widget.game), pickle.loads(pickle.dumps(widget.game))):
        other.play("R@c3")
    widget.close()
    widget.game.play("R@a1")
    assert widget._view["tiles"] == {}


def test_synced_state_is_json_and_the_plain_text_is_a_board():
    widget = IsolateWidget(JUST_PUSHED)
    assert json.loads(widget.get_state()["_view"])["ban"]["cell"] == "d3"
    assert widget._repr_mimebundle_()[0]["text/plain"] == widget.game.text()


def test_arguments_that_contradict_or_are_unknown_are_refused():
    with pytest.raises(IsolateError, match="already has its own players"):
        IsolateWidget(Game(), players=3)
    with pytest.raises(TypeError, match="no argument named player"):
        IsolateWidget(player=3)

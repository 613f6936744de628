import base64
import inspect
import json
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isolate_widget import Game, IsolateWidget, Position, Rules
from isolate_widget.game.game import snapshot_of
from isolate_widget.session import protocol
from isolate_widget.session.modes import edit, lesson, play, story
from tests.browserless import SETUP, click, comment, deliver, message, send, view
from tests.examples import JUST_PUSHED, ONE_FROM_A_WIN, TWO_AT_ONCE
from tools import make_protocol

MODES = [play.PlayMode, story.StoryMode, edit.EditMode, lesson.LessonMode]
FIELDS = {
    name: [field for field in kind.__annotations__ if field != "type"]
    for kind in get_args(protocol.Intent)
    for name in get_args(kind.__annotations__["type"])
}


def test_typescript_is_generated_from_the_protocol():
    assert make_protocol.TARGET.read_text(encoding="utf-8") == make_protocol.typescript()


def test_modes_handle_exactly_the_protocols_intents_with_their_fields_and_a_policy():
    handlers = [(n[3:], getattr(mode, n)) for mode in MODES for n in dir(mode) if n[:3] == "on_"]
    assert {name for name, _ in handlers} == set(FIELDS)
    for name, handler in handlers:
        assert hasattr(handler, "policy"), f"Put a @Policy on {handler.__qualname__}."
        fields = [*FIELDS[name], "actor"] if handler.takes_actor else FIELDS[name]
        inspect.signature(handler).bind(None, **dict.fromkeys(fields))


def test_double_click_plays_once_and_a_stale_click_not_at_all():
    widget = IsolateWidget(TWO_AT_ONCE)
    first, stale = message(widget, "move", text="a3-b3"), message(widget, "move", text="e1-e2")
    assert deliver(widget, first) is deliver(widget, dict(first)) is None
    assert "moved on" in deliver(widget, stale)
    assert (str(widget.game.moves), view(widget)["answered"]) == (
        "a3-b3",
        {"test": stale["number"]},
    )


anything = st.none() | st.booleans() | st.integers(-1, 3) | st.text(max_size=5) | st.just([{}])
fields = st.dictionaries(st.sampled_from(["text", "cell", "number", "seat", *SETUP]), anything)


@settings(max_examples=200)
@given(
    st.sampled_from(["move", "explain", "start", "resume", "load", "__init__", None, []]), fields
)
def test_malformed_message_is_refused_and_changes_nothing(kind, fields):
    widget = IsolateWidget(TWO_AT_ONCE)
    for content in (message(widget, kind, **fields), [fields]):
        assert deliver(widget, content)
        assert view(widget)["notice"]["kind"] == "refusal"
    assert (widget.position, widget.game.moves) == (TWO_AT_ONCE, ())
    widget.close()


def test_message_is_taken_as_json_text():
    widget = IsolateWidget()
    assert deliver(widget, json.dumps(message(widget, "start", **SETUP))) is None
    assert widget.position.rules == Rules(**SETUP["rules"])
    assert "it is not JSON" in deliver(widget, '{"intent":')


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"size": [7, None]}, "intent.size[1] must be a whole number, not None"),
        ({"size": [7]}, "intent.size must have 2 items"),
        ({"rules": SETUP["rules"] | {"max_slide": "2"}}, "rules.max_slide must be a whole number"),
        ({"rules": {}}, "rules.contact is missing"),
        ({"clock": 5}, "no field named 'clock'"),
        ({"type": "begin"}, "intent.type must name an intent, not 'begin'"),
    ],
)
def test_message_that_cannot_be_read_is_answered_with_the_field_that_is_wrong(change, cause):
    widget = IsolateWidget()
    content = message(widget, "start", **SETUP | change)
    assert cause in deliver(widget, json.dumps(content))
    assert view(widget)["answered"] == {"test": content["number"]}


@pytest.mark.parametrize(
    ("cell", "reason"),
    [("c3", "middle of its row"), ("f6", "no tile on f6"), ("d1", "off the board")],
)
def test_click_that_starts_no_slide_is_explained(cell, reason):
    assert reason in send(IsolateWidget(JUST_PUSHED), "explain", text=cell)


def test_new_game_panel_sets_everything():
    widget = IsolateWidget()
    send(widget, "start", **SETUP)
    rules = Rules(**SETUP["rules"])
    assert widget.position == Position.start(seats="G,R,B", size=(7, 5), rules=rules)
    assert widget.game.names == {1: "North", 2: "Player 2", 3: "South"}


@pytest.mark.parametrize("names", [["North", "north ", ""], ["Player 2", "", ""]])
def test_two_seats_cannot_share_a_name(names):
    widget = IsolateWidget()
    game = widget.game
    assert "Two seats are called" in send(widget, "start", **SETUP | {"names": names})
    assert widget.game is game


def test_rematch_lets_the_next_player_start_in_their_own_colours():
    widget = IsolateWidget(players=3, size=7, names=["A", "B", "C"])
    widget.game.agree_draw()
    send(widget, "rematch")
    assert widget.position == Position.start(seats="Y,B,R", size=7)
    assert list(widget.game.names.values()) == ["B", "C", "A"]


def moves_in(widget):
    return widget.game.record().split("\n\n")[1].strip()


def test_another_move_after_undo_is_the_main_line():
    widget = IsolateWidget(ONE_FROM_A_WIN)
    click(widget, "e1-e2")
    send(widget, "undo")
    click(widget, "a3-b3")
    assert moves_in(widget) == "1. a3-b3 (1. e1-e2)"
    assert '[Result "seat 1 wins, cleared"]' in widget.game.record()


def test_ending_that_is_taken_back_stands_until_the_new_line_has_its_own():
    widget = IsolateWidget()
    send(widget, "resign", number=1)
    send(widget, "undo")
    click(widget, "R@c3")
    assert moves_in(widget) == "resign:1 (1. R@c3 $here)"
    send(widget, "resign", number=2)
    assert moves_in(widget) == "1. R@c3 (resign:1) resign:2"


def test_looking_through_a_finished_game_makes_variations():
    widget = IsolateWidget(ONE_FROM_A_WIN)
    click(widget, "a3-b3")
    send(widget, "goto", number=0)
    click(widget, "a3-c3")
    assert moves_in(widget) == "1. a3-b3 (1. a3-c3 $here)"


def test_opened_game_makes_variations_until_it_is_played_on():
    widget = IsolateWidget()
    send(widget, "load", text=base64.b64encode(b"R@c3").decode())
    send(widget, "undo")
    click(widget, "Y@c3")
    assert moves_in(widget) == "1. R@c3 (1. Y@c3 $here)"
    send(widget, "undo")
    click(widget, "R@c3 B@d3")
    send(widget, "undo")
    click(widget, "G@d3")
    assert moves_in(widget) == "1. R@c3 (1. Y@c3) 2. G@d3 (2. B@d3)"


def main_line(widget):
    return str(snapshot_of(widget.game).tree.at_start().cursor.main_end().history.moves)


@pytest.mark.parametrize("promote", [lambda w: send(w, "promote"), lambda w: w.game.promote()])
@pytest.mark.parametrize("sequel", ["", " G@c4"])
@pytest.mark.parametrize("is_resumed", [False, True])
def test_chosen_main_line_outlasts_a_move_in_another_line(tmp_path, promote, sequel, is_resumed):
    widget = IsolateWidget(autosave=tmp_path / "game.isolate")
    click(widget, "R@a1")
    widget.game.undo()
    widget.game.play("Y@c3")
    promote(widget)
    click(widget, sequel)
    if is_resumed:
        widget.close()
        widget = IsolateWidget(autosave=tmp_path / "game.isolate")
    send(widget, "goto", number=0)
    click(widget, "R@a1 B@a2")
    assert main_line(widget) == f"Y@c3{sequel}"


def test_play_goes_on_as_usual_after_the_moves_that_were_chosen():
    widget = IsolateWidget()
    widget.game.add_line("R@a1")
    widget.game.play("Y@c3")
    send(widget, "promote")
    click(widget, "G@c4")
    send(widget, "undo")
    click(widget, "B@d3")
    assert main_line(widget) == "Y@c3 B@d3"


def test_chosen_ending_is_not_replaced_by_replaying_it():
    widget = IsolateWidget()
    widget.game.add_line("R@a1")
    widget.game.resign(1)
    send(widget, "promote")
    send(widget, "undo")
    send(widget, "resign", number=2)
    assert '[Result "seat 2 wins, resigned"]' in widget.game.record()


def test_script_makes_a_variation_that_the_computers_answer_leaves_as_one(clock):
    widget = IsolateWidget(computer={2: lambda position: position.legal_moves()[0]})
    click(widget, "R@c3")
    widget.game.undo()
    widget.game.play("Y@c3")
    widget.wait()
    assert moves_in(widget) == "1. R@c3 (1. Y@c3 2. B@b3 $here)"


def test_comment_lands_on_the_move_on_which_it_was_begun():
    widget = IsolateWidget()
    click(widget, "R@c3")
    game, begun = widget.game, view(widget)
    game.play("B@d3")
    comment(widget, "Mine.", begun)
    assert moves_in(widget) == "1. R@c3 {Mine.} 2. B@d3"
    widget.game = Game()
    comment(widget, "Still mine.", begun)
    assert ("{Still mine.}" in game.record(), moves_in(widget)) == (True, "")


def test_comment_on_a_move_that_was_deleted_is_given_back():
    widget = IsolateWidget()
    click(widget, "R@c3")
    begun = view(widget)
    widget.game.delete()
    assert comment(widget, "Long thoughts.", begun).endswith("Long thoughts.")


@pytest.fixture
def reviewing(clock):
    widget = IsolateWidget(ONE_FROM_A_WIN, computer={2: "beginner"})
    click(widget, "a3-b3")
    send(widget, "review", on=True)
    return widget


def test_deletion_during_a_review_is_refused_on_its_board(reviewing):
    assert send(reviewing, "delete") == "That cannot be done during a review."
    assert moves_in(reviewing) == "1. a3-b3"


def test_deletion_from_elsewhere_ends_the_review(reviewing, clock):
    send(IsolateWidget(reviewing.game), "delete")
    clock.advance(1)
    assert (view(reviewing)["mode"], view(reviewing)["notice"]) == ("play", None)


def test_closing_the_view_that_is_reviewing_leaves_the_other_playing(reviewing):
    other = IsolateWidget(reviewing.game)
    reviewing.close()
    send(other, "undo")
    click(other, "e1-e2")
    assert other.wait()
    assert len(other.game.moves) > 1

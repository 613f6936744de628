import base64
import copy
import json
import pickle
import random
import threading

import pytest
from traitlets import TraitError, link, validate

from isolate_widget import (
    Game,
    InvalidPositionError,
    IsolateError,
    IsolateWidget,
    Position,
    tutorial,
)
from tests.browserless import (
    send,
    view,
)
from tests.examples import JUST_PUSHED, ONE_FROM_A_WIN, TWO_AT_ONCE


def test_every_view_of_a_game_follows_clicks_and_cells():
    one = IsolateWidget()
    two, apart = IsolateWidget(one.game), IsolateWidget()
    send(one, "move", text="R@c3")
    two.game.play("B@d3")
    assert view(one)["tiles"] == view(two)["tiles"] == {"c3": "R", "d3": "B"}
    assert view(apart)["tiles"] == {}


def test_observers_see_the_position_and_the_outcome_together():
    widget, seen = IsolateWidget(ONE_FROM_A_WIN), []
    widget.observe(lambda c: seen.append((c.name, c.old, widget.outcome)), ["position", "outcome"])
    send(widget, "move", text="a3-b3")
    assert seen == [("position", ONE_FROM_A_WIN, (1, "cleared")), ("outcome", None, (1, "cleared"))]


def test_observer_may_answer_a_move():
    widget = IsolateWidget()
    widget.observe(lambda c: c.new.turn == 2 and widget.game.play("B@d3"), "position")
    send(widget, "move", text="R@c3")
    assert view(widget)["tiles"] == widget.position.tiles == {"c3": "R", "d3": "B"}


def test_error_in_an_observer_is_shown_and_other_views_still_follow():
    one = IsolateWidget()
    two = IsolateWidget(one.game)
    one.observe(lambda _: 1 / 0, "position")
    assert "ZeroDivisionError" in send(one, "move", text="R@c3")
    _, first_frame, source, *_ = view(one)["notice"]["traceback"].splitlines()
    assert (__file__ in first_frame, "1 / 0" in source) == (True, True)
    assert view(two)["tiles"] == {"c3": "R"}


def test_setting_the_position_binds_a_new_game_and_keeps_the_old_one():
    widget = IsolateWidget()
    old = widget.game
    old.play("R@c3")
    widget.position = widget.position
    assert widget.game is old
    widget.position = str(TWO_AT_ONCE)
    assert (widget.game.moves, str(old.moves)) == ((), "R@c3")
    old.play("B@d3")
    assert view(widget)["tiles"] == TWO_AT_ONCE.tiles
    with pytest.raises(InvalidPositionError):
        widget.position = Position.parse("R.\n.B")
    with pytest.raises(TraitError):
        widget.outcome = None
    assert widget.position == TWO_AT_ONCE


def test_clicks_racing_a_cell_never_corrupt_the_game():
    widget, announced = IsolateWidget(), []
    widget.observe(announced.append, "position")

    def keep_clicking():
        for _ in range(300):
            now = view(widget)
            if now["open"]:
                send(widget, "move", text=f"{now['placeable'][0]}@{now['open'][0]}")
            else:
                send(widget, "undo")

    clicker = threading.Thread(target=keep_clicking)
    clicker.start()
    rng = random.Random(1)
    while clicker.is_alive():
        rng.choice([widget.game.undo, widget.game.redo])()
    replay = Game()
    replay.play(widget.game.moves)
    assert replay.position == widget.position == announced[-1].new
    assert view(widget)["tiles"] == replay.position.tiles
    assert [change.old for change in announced[1:]] == [change.new for change in announced[:-1]]


def test_game_on_show_can_be_copied_and_a_closed_widget_lets_go():
    widget = IsolateWidget()
    for other in (copy.deepcopy(widget.game), pickle.loads(pickle.dumps(widget.game))):
        other.play("R@c3")
    seen = []
    widget.observe(seen.append, "position")
    assert widget.game.moves == ()
    widget.close()
    widget.game.play("R@a1")
    assert seen == []


def test_closed_widget_displays_as_a_picture(monkeypatch):
    widget, shown = IsolateWidget(JUST_PUSHED), []
    widget.close()
    monkeypatch.setattr("IPython.display.display", lambda data, **_: shown.append(data))
    widget._ipython_display_()
    ((png, text),) = [(data.pop("image/png"), data) for data in shown]
    assert base64.b64decode(png) == widget.game._repr_png_()
    assert text == {"text/plain": widget.game.text()}
    assert widget._repr_mimebundle_()[0]["image/png"] == png


def changes_of(widget):
    seen = []
    widget.observe(lambda change: seen.append((change.name, change.new)))
    return seen


def test_every_trait_notifies_whoever_changes_it(clock):
    one = IsolateWidget()
    two = IsolateWidget(one.game)
    seen, other = changes_of(one), changes_of(two)
    send(one, "seat", seat=2, player="easy")
    two.pace = 0.1
    assert seen == other == [("computer", {2: "easy"}), ("pace", 0.1)]
    send(one, "edit")
    one.editing = False
    assert [new for name, new in seen if name == "editing"] == [True, False]
    assert (dict(seen)["game"], one.pace, one.computer) == (one.game, 0.1, {2: "easy"})


def test_second_view_takes_the_games_pace_unless_it_is_given_one():
    one = IsolateWidget(pace=0.1)
    assert IsolateWidget(one.game).pace == 0.1
    IsolateWidget(one.game, pace=0.6)
    assert one.pace == 0.6
    with pytest.raises(TraitError):
        one.pace = -1


def test_traits_can_be_linked():
    one, two = IsolateWidget(), IsolateWidget()
    link((one, "position"), (two, "position"))
    game = one.game
    game.play("R@c3")
    assert (two.position, one.game) == (game.position, game)


def test_move_while_notifications_are_held_does_not_replace_the_game():
    widget = IsolateWidget(ONE_FROM_A_WIN)
    game, seen = widget.game, changes_of(widget)
    with widget.hold_trait_notifications():
        game.play("a3-b3")
        assert seen == []
    assert (widget.game, [name for name, _ in seen]) == (
        game,
        ["position", "outcome", "length", "cursor"],
    )


def test_move_that_lands_just_as_the_hold_ends_does_not_replace_the_game():
    class Racing(IsolateWidget):
        @validate("position")
        def _move_meanwhile(self, proposal):
            game.play("B@d3")
            return proposal.value

    widget = Racing()
    game = widget.game
    with widget.hold_trait_notifications():
        game.play("R@c3")
    assert (widget.game, str(game.moves)) == (game, "R@c3 B@d3")


def test_loop_of_thousands_of_moves_sends_few_views_and_the_last(clock, monkeypatch):
    widget, sent = IsolateWidget(), []
    monkeypatch.setattr(widget, "send_state", lambda _: sent.append(view(widget)["tiles"]))
    monkeypatch.setattr(widget.comm, "kernel", object(), raising=False)
    for _ in range(2000):
        widget.game.play("R@c3")
        widget.game.undo()
        clock.advance(0.0005)
    widget.game.play("Y@f6")
    clock.advance(1)
    assert (sent[-1], 50 < len(sent) < 200) == ({"f6": "Y"}, True)


@pytest.mark.parametrize("make", [IsolateWidget, tutorial])
def test_rerunning_a_cell_keeps_one_bundle_and_an_older_board_says_so(make, kernel):
    first, *_, last = widgets = [kernel.run(make) for _ in range(10)]
    sizes = [len(json.dumps(widget.get_state())) for widget in widgets]
    assert sum(sizes[:-1]) < sizes[-1]
    first._handle_custom_msg("wake", [])
    assert (first._esm, first._css) == (last._esm, last._css)
    assert "later run" in view(first)["warning"]
    assert view(last)["warning"] is None


@pytest.mark.parametrize(("before", "after"), [(1, 0), (0, 0), (1, 1)])
def test_replaced_board_gives_way_to_the_newest_unless_it_is_shown_for_its_own_sake(
    before, after, kernel, monkeypatch
):
    first, sent = kernel.run(IsolateWidget), []
    for _ in range(before):
        first._repr_mimebundle_()
    *_, newest = (kernel.run(IsolateWidget) for _ in range(2))
    for _ in range(after):
        first._repr_mimebundle_()
    monkeypatch.setattr(first, "send", lambda answer: sent.append(answer["newest"]))
    first._handle_custom_msg("reopen", [])
    gives_way = before and not after
    assert (sent, first._esm == newest._esm) == ([newest.model_id] * gives_way, not gives_way)


def test_synced_state_is_json_and_the_plain_text_is_a_board():
    widget = IsolateWidget(JUST_PUSHED)
    assert json.loads(widget.get_state()["_view"])["ban"]["cell"] == "d3"
    assert widget._repr_mimebundle_()[0]["text/plain"] == widget.game.text()


def test_arguments_that_contradict_or_are_unknown_are_refused():
    with pytest.raises(IsolateError, match="already has its own players"):
        IsolateWidget(Game(), players=3)
    with pytest.raises(TypeError, match="no argument named player"):
        IsolateWidget(player=3)

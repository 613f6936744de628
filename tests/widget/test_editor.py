import pytest

from isolate_widget import InvalidPositionError, IsolateWidget, Position
from tests.examples import TWO_AT_ONCE
from tests.widget.browserless import send

LONE = Position.parse("R../.../.BB")


def test_python_sees_each_edit_and_cancel_gives_the_game_back():
    widget, seen = IsolateWidget(TWO_AT_ONCE), []
    game = widget.game
    game.play("a3-b3")
    widget.editing = True
    widget.observe(lambda change: seen.append(change.new["f6"]), "position")
    send(widget, "paint", cell="f6", colour="R")
    assert widget._view["editor"]["problems"] == widget.position.problems() != []
    send(widget, "unedit")
    send(widget, "clear")
    assert (seen, widget.position.tiles) == (["R", None, None], {})
    send(widget, "cancel")
    assert (widget.game, widget.editing, widget._view["editor"]) == (game, False, None)


def test_unplayable_position_can_be_edited_but_not_played():
    widget = IsolateWidget(LONE, editing=True)
    assert "a3 stands alone" in send(widget, "finish", analyse=False)
    with pytest.raises(InvalidPositionError):
        widget.editing = False
    send(widget, "carry", cell="a3", to="b2")
    send(widget, "finish", analyse=True)
    assert (widget.editing, widget._view["coach"]["mode"]) == (False, "analysis")
    assert widget.game.start == Position.parse(".../.R./.BB")
    widget.close()


@pytest.mark.parametrize(
    ("intent", "fields", "cause"),
    [
        ("fields", {"size": [2, 2]}, "off the board"),
        ("fields", {"hand": "RX"}, "not a colour"),
        ("paste", {"text": "R . X"}, "Line 1"),
    ],
)
def test_bad_entry_is_refused_and_loses_nothing(intent, fields, cause):
    widget = IsolateWidget(LONE, editing=True)
    assert cause in send(widget, intent, **fields)
    assert widget.position == LONE


def test_computers_sit_out_the_editing_and_keep_their_seats():
    widget = IsolateWidget(TWO_AT_ONCE, computer={2: "beginner"}, pace=0)
    widget.editing = True
    send(widget, "fields", turn=2)
    assert widget.wait(60)
    assert widget.game.moves == ()
    widget.editing = False
    assert widget.wait(60)
    assert widget.game.moves

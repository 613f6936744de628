import pytest

from isolate_widget import Game, InvalidPositionError, IsolateWidget, Position
from tests.browserless import (
    send,
    view,
)
from tests.examples import TWO_AT_ONCE

LONE = Position.parse("R../.../.BB")


def test_python_sees_each_edit_and_cancel_gives_the_game_back():
    widget, seen = IsolateWidget(TWO_AT_ONCE), []
    game = widget.game
    game.play("a3-b3")
    widget.editing = True
    widget.observe(lambda change: seen.append(change.new["f6"]), "position")
    send(widget, "paint", cell="f6", to="R")
    assert view(widget)["editor"]["problems"] == widget.position.problems() != []
    send(widget, "undo")
    send(widget, "clear")
    assert (seen, widget.position.tiles) == (["R", None, None], {})
    send(widget, "cancel")
    assert (widget.game, widget.editing, view(widget)["mode"]) == (game, False, "play")


def test_unplayable_position_can_be_edited_but_not_played():
    widget = IsolateWidget(LONE, editing=True)
    assert "a3 stands alone" in send(widget, "finish", fields={})
    with pytest.raises(InvalidPositionError):
        widget.editing = False
    send(widget, "carry", cell="a3", to="b2")
    send(widget, "finish_to_analyse", fields={})
    assert (widget.editing, view(widget)["coach"]["mode"]) == (False, "analysis")
    assert widget.game.start == Position.parse(".../.R./.BB")
    widget.close()


@pytest.mark.parametrize("intent", ["fields", "finish"])
@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"size": [2, 2]}, "off the board"),
        ({"hand": "RX"}, "not a colour"),
        ({"text": "R . X"}, "Line 1"),
    ],
)
def test_bad_entry_is_refused_and_the_editor_stays_open(intent, fields, cause):
    widget = IsolateWidget(TWO_AT_ONCE, editing=True)
    assert cause in send(widget, intent, fields=fields)
    assert (widget.position, widget.editing) == (TWO_AT_ONCE, True)


def test_editor_keeps_the_names():
    widget = IsolateWidget(TWO_AT_ONCE, names=["North", "South"])
    send(widget, "edit")
    assert [seat["name"] for seat in view(widget)["seats"]] == ["North", "South"]
    send(widget, "finish", fields={"seats": "R,Y,B"})
    assert list(widget.game.names.values()) == ["North", "South", "Player 3"]


@pytest.mark.parametrize(("late", "fields"), [("finish", {"fields": {}}), ("cancel", {})])
def test_game_that_python_sets_closes_the_editor_and_is_not_replaced(late, fields):
    widget, game = IsolateWidget(TWO_AT_ONCE, editing=True), Game()
    widget.game = game
    assert "cannot be done" in send(widget, late, **fields)
    assert (widget.game, widget.editing) == (game, False)


def test_painted_tiles_come_from_the_hand_and_go_back_to_it_once_placing_has_begun():
    widget = IsolateWidget(Position.start().play("Y@d3"), editing=True)
    send(widget, "paint", cell="c3", to="R")
    assert (widget.position.hand.count("R"), widget.position.problems()) == (3, [])
    send(widget, "paint", cell="c3", to="B")
    assert (widget.position.hand, widget.position.problems()) == ("RRRRYYYBBBGGGG", [])
    send(widget, "clear")
    assert widget.position.hand == Position.start().hand


@pytest.mark.parametrize("fields", [{}, {"size": [7, 7]}])
def test_position_painted_on_a_fresh_board_has_no_hand(fields):
    widget = IsolateWidget(editing=True)
    send(widget, "fields", fields=fields)
    for cell, colour in TWO_AT_ONCE.tiles.items():
        send(widget, "paint", cell=str(cell), to=colour)
    assert (widget.position.tiles, widget.position.hand) == (TWO_AT_ONCE.tiles, "")


@pytest.mark.parametrize(
    ("intent", "fields"),
    [("paint", {"cell": "d1", "to": "G"}), ("fields", {"fields": {"turn": 1}}), ("clear", {})],
)
def test_edited_position_owes_nothing_to_the_last_games_moves(intent, fields):
    widget = IsolateWidget(TWO_AT_ONCE)
    widget.game.play("a2-a3")
    before = widget.position
    send(widget, "edit")
    assert (widget.position, before.quiet, bool(before.ban)) == (before, 1, True)
    send(widget, intent, **fields)
    assert (widget.position.quiet, widget.position.ban) == (0, None)
    send(widget, "fields", fields={"text": str(before)})
    send(widget, "paint", cell="d1", to="G")
    assert (widget.position.quiet, widget.position.ban) == (1, before.ban)


def test_no_computer_moves_in_a_position_that_is_analysed(clock):
    widget = IsolateWidget(TWO_AT_ONCE, computer={1: "beginner"}, editing=True)
    send(widget, "finish_to_analyse", fields={})
    clock.advance(5)
    assert (widget.game.moves, widget.game.names[1]) == ((), "Player 1")
    assert view(widget)["slides"]


def test_short_hand_is_left_alone_while_there_are_tiles_to_spare():
    widget = IsolateWidget(Position.parse(".../RB./...", hand="RB"), editing=True)
    send(widget, "paint", cell="c2", to="R")
    assert widget.position.hand == "RB"


@pytest.mark.parametrize("intent", ["hint", "delete", "draw", "place"])
def test_intent_of_another_mode_is_refused(intent):
    widget = IsolateWidget(LONE, editing=True)
    assert send(widget, intent) == "That cannot be done in the editor."
    assert (widget.position, widget.editing) == (LONE, True)


def test_computers_sit_out_the_editing_and_keep_their_seats():
    widget = IsolateWidget(TWO_AT_ONCE, computer={2: "beginner"}, pace=0)
    widget.editing = True
    send(widget, "fields", fields={"turn": 2})
    assert widget.wait(60)
    assert widget.game.moves == ()
    widget.editing = False
    assert widget.wait(60)
    assert widget.game.moves

import copy
import io
import json

import pytest
import traitlets
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from ipywidgets import HBox, IntSlider, Tab, VBox, dlink, link
from ipywidgets.embed import embed_minimal_html

from isolate_widget import (
    Board,
    Game,
    InvalidPositionError,
    IsolateError,
    IsolateWidget,
    Position,
)
from isolate_widget.session import bundles
from isolate_widget.widget import fallback, traits
from tests.browserless import click, notice, send, view
from tests.examples import TWO_AT_ONCE

OPTIONS = {
    "arrows": {"a3-b3": "green"},
    "marks": ["a4"],
    "fill": {"c3": "#f808"},
    "labels": {"a2": 1},
    "scores": {"a3-b3": 0.7},
    "orientation": 90,
    "coordinates": False,
    "width": 200,
    "interactive": False,
}
LONE = Position.parse("R../.../.BY")


@pytest.mark.parametrize("kind", [Board, IsolateWidget])
@pytest.mark.parametrize(("name", "value"), OPTIONS.items())
def test_option_is_an_argument_and_a_trait_that_can_be_linked(kind, name, value):
    one, other, plain = kind(TWO_AT_ONCE), kind(TWO_AT_ONCE), view(kind(TWO_AT_ONCE))["look"]
    link((one, name), (other, name))
    setattr(one, name, value)
    assert getattr(other, name) == value
    assert view(other)["look"] == view(kind(TWO_AT_ONCE, **{name: value}))["look"] != plain


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("arrows", {"a3-b3": 'red" onload="x'}, "colour"),
        ("marks", ["g7"], "g7 is off the board"),
        ("scores", {"a3-b3": "high"}, "finite number"),
        ("orientation", 45, "0, 90, 180 or 270"),
        ("width", "wide", "width"),
        ("cursor", 1, "The move to go to"),
        ("controls", ["clock"], "'clock' is not a control"),
    ],
)
def test_bad_value_is_an_error_and_changes_nothing(name, value, cause):
    board = IsolateWidget(TWO_AT_ONCE, marks="a1")
    before = getattr(board, name), view(board)
    with pytest.raises(IsolateError, match=cause):
        setattr(board, name, value)
    assert (getattr(board, name), view(board)) == before


def test_overlay_outlasts_moves_and_games_and_stays_out_of_the_record():
    board = Board(TWO_AT_ONCE, labels={"f6": "far", "a1": "near"})
    click(board, "a3-b3")
    assert "far" in json.dumps(view(board)["look"]["over"])
    assert "far" not in board.game.record()
    board.position = "RY./.../.BG"
    assert view(board)["look"]["spoken"] == [["a1", "labelled near"]]


def test_value_that_was_read_changed_and_set_again_is_drawn():
    board = Board(TWO_AT_ONCE)
    board.arrows |= {"a3-b3": "green"}
    assert view(board)["look"]["spoken"] == [["a3", "arrow a3-b3"]]
    assert Board().arrows == {}


@pytest.mark.parametrize("name", ["arrows", "marks", "fill", "labels", "scores", "computer"])
def test_dictionary_cannot_be_changed_in_place(name):
    value = getattr(IsolateWidget(), name)
    for change in (lambda: value.__setitem__("a1", 1), lambda: value.update(a1=1), value.clear):
        with pytest.raises(TypeError, match="Set a whole value"):
            change()


@pytest.mark.parametrize(("name", "item"), [("marks", "a1"), ("controls", "help")])
def test_list_cannot_be_changed_in_place_but_its_copy_can(name, item):
    board = IsolateWidget(marks=["b2"], controls=["seats"])
    value = getattr(board, name)
    for change in (lambda: value.append(item), lambda: value.__delitem__(0), value.sort):
        with pytest.raises(TypeError, match="Set a whole value"):
            change()
    longer = copy.copy(value)
    longer.append(item)
    setattr(board, name, longer)
    assert getattr(board, name) == [*value, item]


def test_list_can_be_added_to_as_a_whole():
    board = Board(marks=["a1"])
    board.marks += ["b2"]
    assert view(board)["look"]["spoken"] == [["a1", "ringed"], ["b2", "ringed"]]


def test_slider_and_cursor_follow_each_other_as_the_line_grows_and_shrinks():
    board, slider, shorter = Board(), IntSlider(), Game()
    dlink((board, "length"), (slider, "max"))
    link((slider, "value"), (board, "cursor"))
    click(board, "R@c3 B@d3 Y@c4 G@d4")
    assert (slider.value, slider.max) == (4, 4)
    slider.value = 3
    assert (board.game.cursor, len(board.position.tiles)) == (3, 3)
    shorter.play("R@a1 B@a2")
    shorter.undo()
    board.game = shorter
    assert (slider.value, slider.max, shorter.cursor) == (1, 2, 1)


def test_listeners_hear_what_a_person_did_and_nothing_else():
    board, heard = Board(TWO_AT_ONCE), []
    assert not view(board)["look"]["reportsClicks"]
    board.on_click(heard.append)
    board.on_move(heard.append)
    assert view(board)["look"]["reportsClicks"]
    send(board, "move", text="a3-a2")
    assert "middle of its row" in send(board, "click", text="a2")
    click(board, "a3-b3")
    board.game.play("e1-e2")
    board.on_click(heard.append, remove=True)
    send(board, "click", text="f6")
    assert heard == ["a2", TWO_AT_ONCE.preview("a3-b3")]


def test_board_that_is_not_interactive_reports_clicks_and_takes_no_move():
    board, heard = Board(TWO_AT_ONCE, interactive=False), []
    board.on_click(heard.append)
    send(board, "click", text="f6")
    assert "only for looking at" in send(board, "move", text="a3-b3")
    assert (heard, board.game.moves, view(board)["slides"]) == (["f6"], (), [])


def test_listeners_error_is_shown_until_the_next_click():
    board = Board(TWO_AT_ONCE, interactive=False)
    board.on_click(lambda cell: cell == "a1" and 1 / 0)
    send(board, "click", text="a1")
    assert "ZeroDivisionError" in notice(board)
    assert send(board, "click", text="a2") is None


def test_only_a_bare_board_shows_a_position_that_cannot_be_played():
    board = Board(LONE)
    board.position = LONE.mirrored()
    assert view(board)["tiles"] == LONE.mirrored().tiles
    with pytest.raises(InvalidPositionError):
        IsolateWidget().position = LONE


def test_embedded_page_carries_the_board():
    page = io.StringIO()
    embed_minimal_html(page, views=[board := Board(TWO_AT_ONCE, marks="a1")])
    state = page.getvalue().split('widget-state+json">')[1].split("</script>")[0]
    state = json.loads(state)["state"][board.model_id]["state"]
    assert (state["_esm"], state["_css"]) == (bundles.GRID, bundles.GRID_STYLE)
    assert state["_anywidget_id"]
    assert json.loads(state["_view"]) == view(board)


def test_container_is_displayed_with_one_picture_of_its_boards():
    shell = InteractiveShell.instance()
    try:
        boards = [Board(TWO_AT_ONCE), IsolateWidget()]
        for board in boards:
            board.comm.kernel = True
        shell.user_ns |= {"with_boards": VBox([HBox([Tab(boards), IntSlider()])]), "other": HBox()}
        with capture_output() as shown:
            shell.run_cell("display(with_boards, other)")
    finally:
        InteractiveShell.clear_instance()
    box, picture, other = (output.data for output in shown.outputs)
    assert all("application/vnd.jupyter.widget-view+json" in data for data in (box, other))
    assert f"Isolate: {TWO_AT_ONCE}; Isolate: {Position.start()}" in picture["text/html"]
    assert "image/png" in picture
    assert "only a picture" in picture["text/html"]


def test_traitlets_still_has_the_private_names_that_fact_uses():
    seen = []

    class Spy(traitlets.TraitType):
        def _cross_validate(self, obj, value):
            seen.append(obj._cross_validation_lock)
            return value

    class Owner(traitlets.HasTraits):
        number = Spy(0)

    owner = Owner()
    assert Owner.number._validate(owner, 1) == 1, "traits.SessionTrait.set calls _validate"
    with owner.hold_trait_notifications():
        owner.number = 2
    assert seen[0] is False, "traits.SessionTrait needs _validate to call _cross_validate"
    assert True in seen, "traits.SessionTrait needs _cross_validation_lock to be set as a hold ends"


def test_observers_are_told_of_a_change_that_set_no_trait():
    slider, changes = IntSlider(), []
    slider.observe(changes.append, "value")
    traits.notify_observers(slider, "value", 1, 2)
    assert [(c.owner, c.name, c.old, c.new) for c in changes] == [(slider, "value", 1, 2)]


def test_ipywidgets_still_has_its_private_list_of_widgets():
    assert IntSlider() in fallback.live_widgets(), "fallback.live_widgets reads _instances"

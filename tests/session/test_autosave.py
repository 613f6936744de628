import datetime
import subprocess
import sys

import pytest

from isolate_widget import Game, IsolateError, IsolateWidget, Rules
from isolate_widget.game import annotations
from tests.browserless import (
    SETUP,
    click,
    comment,
    first_move,
    send,
    view,
    visit,
)
from tests.examples import ONE_FROM_A_WIN, TWO_AT_ONCE

TODAY = str(datetime.date.today())


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.isolate"


def files(path):
    games = sorted(path.parent.glob("*.isolate"))
    return {file.name.replace(TODAY, "today"): str(Game.load(file).moves) for file in games}


def test_game_is_resumed_and_only_the_newest_widget_saves(path):
    old = IsolateWidget(players=3, autosave=path)
    old.game.play("R@c3")
    new = IsolateWidget(autosave=path, computer={3: None})
    old.game.play("Y@c4")
    new.game.play("Y@d3")
    assert files(path) == {"game.isolate": "R@c3 Y@d3"}


def test_variation_on_a_finished_game_goes_into_its_file(path):
    IsolateWidget(ONE_FROM_A_WIN, autosave=path).game.play("a3-b3")
    widget = IsolateWidget(autosave=path)
    widget.game.undo()
    widget.game.play("e1-e2")
    assert files(path) == {"game.isolate": "e1-e2"}
    assert [str(node.moves) for node in Game.load(path).walk()] == ["", "a3-b3", "e1-e2"]


def test_next_game_sets_the_last_aside_under_a_dated_name_that_nothing_has(path):
    path.with_stem(f"game-{TODAY}").write_text("Y@f6")
    widget = IsolateWidget(autosave=path)
    for move in ("R@c3", "B@a1"):
        widget.game.play(move)
        for _ in range(3):
            send(widget, "start", **SETUP | {"seats": ["B", "R", "G"]})
    assert files(path) == {
        "game.isolate": "",
        "game-today.isolate": "Y@f6",
        "game-today-2.isolate": "R@c3",
        "game-today-3.isolate": "B@a1",
    }


def test_version_that_something_else_wrote_is_set_aside(path):
    widget = IsolateWidget(autosave=path)
    path.write_text("Y@f6")
    click(widget, "R@c3")
    assert f"changed game.isolate. That is now in game-{TODAY}" in view(widget)["warning"]
    assert files(path) == {"game.isolate": "R@c3", "game-today.isolate": "Y@f6"}


def test_resumed_file_is_left_as_it_was_typed_until_the_game_changes(path):
    path.write_text("Club night\n1. red c3")
    assert str(IsolateWidget(autosave=path).game.moves) == "R@c3"
    assert path.read_text() == "Club night\n1. red c3"


def test_main_line_that_was_chosen_stays_through_a_restart_and_further_play(path):
    widget = IsolateWidget(autosave=path)
    widget.game.play("R@c3 B@d3")
    widget.game.add_line("G@c4", at=1)
    widget.game.undo()
    visit(widget, "G@c4")
    send(widget, "promote")
    widget = IsolateWidget(autosave=path)
    click(widget, "Y@c5")
    send(widget, "goto", number=1)
    click(widget, "B@d3 Y@e3")
    widget.game.goto(1)
    assert str(widget.game.variations) == "G@c4 B@d3"


def test_position_in_the_editor_is_resumed(path):
    widget = IsolateWidget(TWO_AT_ONCE, autosave=path)
    send(widget, "edit")
    send(widget, "paint", cell="f6", to="G")
    again = IsolateWidget(TWO_AT_ONCE, autosave=path)
    assert (again.editing, again.position) == (True, widget.position)


@pytest.mark.parametrize("refuses_flock", [False, True])
def test_kernels_that_write_at_the_same_moment_lose_nothing(path, refuses_flock):
    code = f"""
import errno, fcntl, sys
from isolate_widget import IsolateWidget
def refuse(*_):
    raise OSError(errno.ENOLCK, "No locks available")
if {refuses_flock}:
    fcntl.flock = refuse
boards = [IsolateWidget(autosave=f"{path.parent}/{{number}}.isolate") for number in range(20)]
for board in boards:
    print(flush=True), input()
    board.game.play(sys.argv[1])
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    kernels = [subprocess.Popen([sys.executable, "-c", code, m], **pipes) for m in ("R@a1", "Y@f6")]
    for _ in range(20):
        assert [kernel.stdout.readline() for kernel in kernels] == [b"\n"] * 2
        for kernel in kernels:
            kernel.stdin.write(b"\n")
    for kernel in kernels:
        kernel.communicate()
    saved = list(files(path).values())
    assert (saved.count("R@a1"), saved.count("Y@f6")) == (20, 20)


@pytest.mark.parametrize("text", ["R@c3 oops", '{"a": 1}'])
def test_unreadable_file_is_left_alone(path, text):
    path.write_text(text)
    with pytest.raises(IsolateError, match="cannot be resumed"):
        IsolateWidget(autosave=path)
    assert path.read_text() == text


@pytest.mark.parametrize(
    "clash",
    [
        {"players": 3},
        {"size": 7},
        {"seats": "RB,YG"},
        {"rules": Rules(max_slide=1)},
        {"names": ["X"]},
        {"position": ONE_FROM_A_WIN},
    ],
)
def test_arguments_that_contradict_the_saved_game_are_an_error(path, clash):
    IsolateWidget(autosave=path).game.play("R@c3")
    with pytest.raises(IsolateError, match=f"differs in its {next(iter(clash))}"):
        IsolateWidget(autosave=path, **clash)
    assert files(path) == {"game.isolate": "R@c3"}


CELLS = [
    {"players": 2, "size": 6, "names": ["North", "South"]},
    {"position": ONE_FROM_A_WIN},
    {"seats": "RB,YG", "rules": Rules(max_slide=1), "computer": {2: "easy"}},
    {"computer": {2: first_move}},
]


@pytest.mark.parametrize("cell", CELLS)
@pytest.mark.parametrize(
    "intents",
    [
        [("start", SETUP | {"players": ["person", "person", "hard"]})],
        [("rematch", {})],
        [("edit", {}), ("finish", {"fields": {"text": str(TWO_AT_ONCE)}})],
        [("seat", {"seat": 2, "player": "person"})],
    ],
)
def test_unchanged_cell_resumes_whatever_the_board_did(cell, intents, path, clock):
    widget = IsolateWidget(autosave=path, **cell)
    for kind, fields in intents:
        assert send(widget, kind, **fields) is None
    widget.game.play(first_move(widget.position))
    for _ in range(2):
        again = IsolateWidget(autosave=path, **cell)
        assert (again.game.record(), again.computer) == (widget.game.record(), widget.computer)
    with pytest.raises(IsolateError, match="differs in its"):
        IsolateWidget(autosave=path, size=9)


@pytest.mark.parametrize(
    ("argument", "seats"),
    [(None, {1: "easy"}), ({2: "hard"}, {1: "hard"}), ({}, {}), ({1: "hard"}, {1: "hard"})],
)
def test_changed_computer_argument_never_takes_the_persons_seat_unasked(
    argument, seats, path, clock
):
    send(IsolateWidget(autosave=path, computer={2: "easy"}), "rematch")
    assert IsolateWidget(autosave=path, computer=argument).computer == seats


def test_only_the_file_named_is_resumed_and_rewritten(path):
    others = {"game-2.isolate": "R@a2", "game-2025.isolate": "R@a3"}
    for name, moves in others.items():
        path.with_name(name).write_text(moves)
    click(IsolateWidget(autosave=path), "R@f6")
    assert files(path) == others | {"game.isolate": "R@f6"}


def test_winning_move_is_saved_though_an_observer_starts_another_game(path):
    other = IsolateWidget(ONE_FROM_A_WIN)
    widget = IsolateWidget(other.game, autosave=path)
    other.observe(lambda _: setattr(widget, "game", Game()), "outcome")
    other.game.play("a3-b3")
    assert files(path) == {"game.isolate": "", "game-today.isolate": "a3-b3"}


def test_tags_are_saved_as_text_and_a_bad_one_stops_nothing(path):
    widget = IsolateWidget(autosave=path)
    widget.game.tags["Round"] = 1
    assert Game.load(path).tags["Round"] == "1"
    widget.game.tags["two words"] = "x"
    widget.game.play("R@c3")
    assert files(path) == {"game.isolate": "R@c3"}
    assert "'two words'" in view(widget)["warning"]


def test_each_tag_is_checked_a_few_times_however_many_there_are(path, monkeypatch):
    widget, checked = IsolateWidget(autosave=path), []
    monkeypatch.setattr(annotations, "_check_tag", lambda name, *_: checked.append(name))
    widget.game.tags = {f"Tag{number}": "x" for number in range(500)}
    assert len(Game.load(path).tags) == 500
    assert 0 < checked.count("Tag0") < 5


def test_notes_on_a_finished_game_go_into_its_file(path):
    widget = IsolateWidget(ONE_FROM_A_WIN, autosave=path)
    click(widget, "a3-b3")
    comment(widget, "Won.")
    send(widget, "undo")
    comment(widget, "Look.")
    IsolateWidget(autosave=path).game.tags["Event"] = "Club"
    assert list(files(path)) == ["game.isolate"]
    assert all(note in path.read_text() for note in ("{Won.}", "{Look.}", '"Club"'))


def test_line_tried_in_a_review_is_not_saved(path, clock):
    widget = IsolateWidget(ONE_FROM_A_WIN, autosave=path)
    click(widget, "a3-b3")
    send(widget, "review", on=True)
    send(widget, "step", number=-1)
    click(widget, "e1-e2")
    assert widget.position == ONE_FROM_A_WIN.play("e1-e2")
    assert files(path) == {"game.isolate": "a3-b3"}

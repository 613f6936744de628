import pytest

from isolate_widget import Game, IsolateError, IsolateWidget, Rules
from tests.browserless import (
    SETUP,
    click,
    comment,
    first_move,
    send,
    view,
)
from tests.examples import ONE_FROM_A_WIN, TWO_AT_ONCE


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.isolate"


def files(path):
    return {file.name: str(Game.load(file).moves) for file in path.parent.iterdir()}


def test_game_is_resumed_and_only_the_newest_widget_saves(path):
    old = IsolateWidget(players=3, autosave=path)
    old.game.play("R@c3")
    new = IsolateWidget(autosave=path, computer={3: None})
    old.game.play("Y@c4")
    new.game.play("Y@d3")
    assert files(path) == {"game.isolate": "R@c3 Y@d3"}


def test_finished_game_is_never_overwritten(path):
    IsolateWidget(ONE_FROM_A_WIN, autosave=path).game.play("a3-b3")
    finished = path.read_bytes()
    widget = IsolateWidget(autosave=path)
    widget.game.undo()
    assert list(files(path)) == ["game.isolate"]
    widget.game.play("e1-e2")
    assert (path.read_bytes(), files(path)["game-2.isolate"]) == (finished, "e1-e2")
    assert str(IsolateWidget(autosave=path).game.moves) == "e1-e2"


def test_new_game_takes_a_new_file(path):
    widget = IsolateWidget(autosave=path)
    widget.game.play("R@c3")
    send(widget, "rematch")
    widget.game.play("B@a1")
    assert files(path) == {"game.isolate": "R@c3", "game-2.isolate": "B@a1"}


def test_file_changed_by_something_else_is_left_alone(path):
    widget = IsolateWidget(autosave=path)
    path.write_text("Y@f6")
    click(widget, "R@c3")
    assert "Something else changed game.isolate" in view(widget)["warning"]
    assert files(path) == {"game.isolate": "Y@f6", "game-2.isolate": "R@c3"}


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


def test_failure_to_save_is_shown_and_the_game_goes_on(tmp_path):
    (folder := tmp_path / "gone").mkdir()
    widget = IsolateWidget(autosave=folder / "game.isolate")
    folder.rename(tmp_path / "moved")
    click(widget, "R@c3")
    assert "could not be saved" in view(widget)["warning"]
    assert widget.position["c3"] == "R"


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


def test_newest_file_is_resumed_across_a_gap(path):
    for name, moves in [
        ("game", "R@a1"),
        ("game-3", "R@a3"),
        ("game-10", "R@a4"),
        ("game-x", "R@a5"),
    ]:
        path.with_stem(name).write_text(moves)
    widget = IsolateWidget(autosave=path)
    assert str(widget.game.moves) == "R@a4"
    widget.game = Game.from_record("R@f6")
    assert files(path)["game-11.isolate"] == "R@f6"


def test_winning_move_is_saved_though_an_observer_starts_another_game(path):
    other = IsolateWidget(ONE_FROM_A_WIN)
    widget = IsolateWidget(other.game, autosave=path)
    other.observe(lambda _: setattr(widget, "game", Game()), "outcome")
    other.game.play("a3-b3")
    assert files(path) == {"game.isolate": "a3-b3", "game-2.isolate": ""}


def test_tags_are_saved_as_text_and_a_bad_one_stops_nothing(path):
    widget = IsolateWidget(autosave=path)
    widget.game.tags["Round"] = 1
    assert Game.load(path).tags["Round"] == "1"
    widget.game.tags["two words"] = "x"
    widget.game.play("R@c3")
    assert files(path) == {"game.isolate": "R@c3"}
    assert "'two words'" in view(widget)["warning"]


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
    send(widget, "undo")
    click(widget, "e1-e2")
    assert widget.position == ONE_FROM_A_WIN.play("e1-e2")
    assert files(path) == {"game.isolate": "a3-b3"}

import pytest

from isolate_widget import Game, IsolateError, IsolateWidget, Rules
from tests.examples import ONE_FROM_A_WIN
from tests.widget.browserless import send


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
    assert "Something else changed game.isolate" in send(widget, "move", move="R@c3")
    assert files(path) == {"game.isolate": "Y@f6", "game-2.isolate": "R@c3"}


def test_unreadable_file_is_left_alone(path):
    path.write_text("R@c3 oops")
    with pytest.raises(IsolateError, match="cannot be resumed"):
        IsolateWidget(autosave=path)
    assert path.read_text() == "R@c3 oops"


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
    assert "could not be saved" in send(widget, "move", move="R@c3")
    assert widget.position["c3"] == "R"

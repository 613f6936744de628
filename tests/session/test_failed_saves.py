"""A save that fails is a warning, and is tried again until it succeeds."""

import errno
import os
import subprocess
import sys

import pytest

from isolate_widget import Game, IsolateWidget, Lesson, Step, goals
from tests.browserless import SETUP, Disk, click, listed, page, send, view
from tests.examples import TWO_AT_ONCE


@pytest.fixture
def disk(monkeypatch):
    return Disk(monkeypatch)


def moves_in(folder):
    return sorted(str(Game.load(file).moves) for file in folder.glob("*.isolate"))


@pytest.mark.parametrize("autosaves", [False, True])
def test_game_that_has_left_the_board_is_saved_when_the_disk_allows(
    autosaves, disk, clock, store, tmp_path
):
    widget = IsolateWidget(autosave=tmp_path / "game.isolate" if autosaves else None)
    warnings = []
    widget._session.owner.redraw = lambda: warnings.append(view(widget)["warning"])
    click(widget, "R@c3")
    disk.is_full = True
    click(widget, "B@d3")
    send(widget, "start", **SETUP)
    click(widget, "G@a1")
    for _ in range(3):
        clock.advance(5)
        assert "could not be saved yet: No space left on device, in /" in warnings[-1]
    assert (len(listed(widget)), moves_in(store)) == (2, ["R@c3"])
    disk.is_full = False
    clock.advance(5)
    assert warnings[-1] is None
    assert moves_in(tmp_path if autosaves else store) == ["G@a1", "R@c3 B@d3"]


def test_rerun_resumes_the_moves_that_are_not_yet_in_the_file(disk, clock, tmp_path):
    widget = IsolateWidget(autosave=tmp_path / "game.isolate")
    disk.is_full = True
    widget.game.play("R@c3")
    again = IsolateWidget(autosave=tmp_path / "game.isolate")
    assert (str(again.game.moves), "game.isolate" in view(again)["warning"]) == ("R@c3", True)
    disk.is_full = False
    clock.advance(5)
    assert (moves_in(tmp_path), view(again)["warning"]) == (["R@c3"], None)


def test_closing_a_board_tries_again_at_once(disk, clock, store, tmp_path):
    widget = IsolateWidget(autosave=tmp_path / "game.isolate")
    disk.is_full = True
    click(widget, "R@c3")
    disk.is_full = False
    widget.close()
    assert moves_in(tmp_path) == moves_in(store) == ["R@c3"]


def test_python_tries_again_as_it_exits(tmp_path):
    code = """
import os
from isolate_widget import IsolateWidget
os.mkdir("club")
w = IsolateWidget(autosave="club/game.isolate")
os.rename("club", "away")
open("club", "w").close()
w.game.play("R@c3")
os.remove("club")
os.rename("away", "club")
"""
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    assert moves_in(tmp_path / "club") == ["R@c3"]


@pytest.mark.parametrize("is_named", [False, True])
def test_learner_goes_on_while_progress_cannot_be_saved(is_named, disk, clock, kernel, tmp_path):
    def cell():
        steps = [Step("", TWO_AT_ONCE, goals.isolate(2), id="two")]
        return Lesson("Test", steps, progress=tmp_path / "me.json" if is_named else None)

    disk.is_full = True
    click(lesson := cell(), "a3-b3")
    assert (lesson.progress["two"].solved, "No space" in view(lesson)["warning"]) == (True, True)
    disk.is_full = False
    clock.advance(5)
    assert view(lesson)["warning"] is None
    kernel.restart()
    assert cell().progress["two"].solved


def test_step_is_saved_before_the_board_says_that_it_is_solved(tmp_path):
    lesson = Lesson("Test", [Step("", TWO_AT_ONCE)], progress=tmp_path / "me.json")
    drawn = []
    lesson._session.owner.redraw = lambda: drawn.append((tmp_path / "me.json").exists())
    click(lesson, "a3-b3")
    assert set(drawn) == {True}


def test_folder_that_cannot_be_made_is_a_warning_and_the_game_goes_on(store, clock):
    store.parent.mkdir(exist_ok=True)
    store.write_text("a file in the folder's place")
    click(widget := IsolateWidget(), "R@c3 B@d3")
    assert f"{store} should be a folder" in view(widget)["warning"]
    assert "cannot be read" in page(widget)["refusal"]
    store.unlink()
    click(widget, "Y@c4")
    assert (view(widget)["warning"], moves_in(store)) == (None, ["R@c3 B@d3 Y@c4"])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no flock.")
@pytest.mark.parametrize(
    ("call", "code"),
    [
        ("os.chmod", errno.EPERM),
        ("os.chmod", errno.ENOTSUP),
        ("os.fchmod", errno.ENOTSUP),
        ("fcntl.flock", errno.ENOLCK),
        ("fcntl.flock", errno.ENOSYS),
    ],
)
def test_saving_works_on_a_drive_that_refuses_modes_or_locks(call, code, monkeypatch, tmp_path):
    def refuse(*_, **__):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(call, refuse)
    widget = IsolateWidget(autosave=tmp_path / "game.isolate")
    click(widget, "R@c3 B@d3")
    assert (view(widget)["warning"], moves_in(tmp_path)) == (None, ["R@c3 B@d3"])
    for tries in (1, 2):
        step = Step("", TWO_AT_ONCE, goals.isolate(2), id="two")
        lesson = Lesson("Test", [step], progress=tmp_path / "me.json")
        lesson.attempt("two", "a2-a3")
        assert lesson.progress["two"].tries == tries

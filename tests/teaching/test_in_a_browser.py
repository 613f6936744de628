"""Progress and games when Python runs in a browser, whose drive a folder stands in for."""

import pytest

from isolate_widget import IsolateWidget, Lesson, Step, goals, gradebook
from isolate_widget.base import storage
from tests.browserless import click, message, send
from tests.examples import TWO_AT_ONCE

STEPS = [Step("", TWO_AT_ONCE, goals.isolate(count), id=f"s{count}") for count in (1, 2)]


@pytest.fixture
def drive(tmp_path, monkeypatch):
    (folder := tmp_path / "drive").mkdir()
    monkeypatch.setattr(storage, "drive", lambda: folder)
    monkeypatch.delenv("ISOLATE_RECENT_GAMES")
    return folder


@pytest.mark.parametrize(
    ("typed", "file"), [("x" * 99, "x" * 60 + ".json"), (" ../Zo\u00eb / 7B. ", "Zo\u00eb-7B.json")]
)
def test_download_has_the_work_of_another_tab_and_a_safe_name(drive, tmp_path, typed, file):
    first, second = Lesson("A", STEPS), Lesson("A", STEPS)
    click(first, "a3-b3")
    send(second, "open", text="s2")
    click(second, "a3-b3")
    assert (drive / "my-progress.json").exists()
    name, text = first._session.handle(message(first, "hand_in", text=typed))["file"]
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / name).write_text(text)
    assert (name, [row["solved"] for row in gradebook(tmp_path / "class", first)]) == (file, [2])


def test_name_given_in_one_lesson_serves_another_that_is_already_open(drive):
    first, second = Lesson("A", STEPS), Lesson("B", STEPS)
    first._session.handle(message(first, "hand_in", text="Student One"))
    name, _ = second._session.handle(message(second, "hand_in", text=""))["file"]
    assert name == "Student-One.json"
    assert [path.name for path in drive.glob("*.json")] == ["my-progress.json"]


def test_games_are_kept_on_the_drive(drive):
    click(IsolateWidget(), "R@c3")
    assert len(list(drive.glob("recent-games/*.isolate"))) == 1

"""In a course, a double click counts as one try or one skip."""

import pytest

from isolate_widget import Lesson, Step, goals
from tests.browserless import deliver, message, send, view
from tests.examples import ONE_FROM_A_WIN, TWO_AT_ONCE

WIN = Step("", ONE_FROM_A_WIN, goals.win(), id="win")
QUESTION = Step("", TWO_AT_ONCE, goals.cells("a3"), id="ask")
TRIES = [
    (QUESTION, "answer", {}),
    (WIN, "move", {"text": "a3-f6"}),
    (WIN, "move", {"text": "e1-e2"}),
]


def tries(lesson, step):
    return lesson._session.mode.course.store[step.id].tries


def play_out(clock):
    for _ in range(5):
        clock.advance(5)


@pytest.mark.parametrize(("step", "kind", "fields"), TRIES)
def test_double_click_is_one_try_and_a_later_click_another(clock, tmp_path, step, kind, fields):
    lesson = Lesson("Clicks", [step], progress=tmp_path / "progress.json")
    for content in [message(lesson, kind, **fields) for _ in range(2)]:
        assert deliver(lesson, content) is None
    play_out(clock)
    assert (tries(lesson, step), view(lesson)["answered"]) == (1, {"test": content["number"]})
    send(lesson, kind, **fields)
    play_out(clock)
    assert tries(lesson, step) == 2


def test_quick_check_of_other_cells_is_another_try(clock, tmp_path):
    lesson = Lesson("Clicks", [QUESTION], progress=tmp_path / "progress.json")
    send(lesson, "answer")
    send(lesson, "pick", text="a3")
    send(lesson, "answer")
    assert (tries(lesson, QUESTION), view(lesson)["lesson"]["result"]) == (2, "solved")


def test_skip_of_the_next_step_is_not_taken_for_a_double_click(clock, tmp_path):
    lesson = Lesson("Clicks", [WIN, QUESTION], progress=tmp_path / "progress.json")
    for content in [message(lesson, "next") for _ in range(2)]:
        deliver(lesson, content)
    assert not view(lesson)["lesson"]["hasEnded"]
    send(lesson, "next")
    assert view(lesson)["lesson"]["hasEnded"]

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from filelock import FileLock

from isolate_widget import Lesson, NotationError, Record, Step, Trainer, goals, puzzles, tutorial
from isolate_widget.base import files
from tests.browserless import click, message, send, view
from tests.examples import ONE_FROM_A_WIN, TWO_AT_ONCE

FORMATS = Path(__file__).parents[1] / "formats"
SOLVED = Record(solved=True, tries=1)


def step(**changes):
    return Step(**{"text": "Two.", "position": TWO_AT_ONCE, "goal": goals.isolate(2)} | changes)


TWO, WIN = step(id="two"), Step("Win.", ONE_FROM_A_WIN, goals.win(), id="win")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "me.json"


@pytest.fixture(params=["kernel", "file"])
def lesson_of(request, path):
    kept = path if request.param == "file" else None
    return lambda *steps, title="Test": Lesson(title, steps, progress=kept)


def solve(lesson, index=0):
    assert lesson.attempt(lesson.steps[index], "a3-b3")


def solved(lesson):
    return [record.solved for record in lesson.progress.values()]


def write_version_1(path, lessons):
    path.write_text(json.dumps({"format": "isolate-progress", "version": 1, "lessons": lessons}))


@pytest.mark.parametrize(
    "edit",
    [
        {"title": "Now titled"},
        {"id": "named"},
        {"text": "Reworded.", "hint": "New.", "success": "Yes.", "responses": {"a2-a3": "No."}},
        {"arrows": "e1-e2", "marks": "a4"},
        {"moves": 1},
    ],
)
def test_work_is_kept_through_an_edit_that_leaves_the_question(lesson_of, edit):
    solve(lesson_of(step()))
    assert list(lesson_of(WIN, step(**edit)).progress.values()) == [Record(), SOLVED]


@pytest.mark.parametrize(
    "edit",
    [
        {"position": ONE_FROM_A_WIN},
        {"position": f"{TWO_AT_ONCE} contact=push"},
        {"goal": goals.isolate(1)},
        {"moves": 2},
        {"replies": "e1-e2"},
        {"opponent": "easy"},
    ],
)
def test_work_on_a_changed_question_is_neither_shown_nor_destroyed(lesson_of, edit):
    solve(lesson_of(TWO))
    edited = lesson_of(step(id="two", **edit))
    assert view(edited)["lesson"]["steps"] == [["two", "", False, ""]]
    edited.attempt("two", "a3-a2")
    assert edited.progress["two"] == Record(tries=1)
    assert lesson_of(TWO).progress["two"] == SOLVED


def test_tries_add_up_across_a_new_title(lesson_of):
    untitled, titled = lesson_of(step()), lesson_of(step(title="Two"))
    for lesson in (untitled, titled, untitled, titled):
        lesson.attempt(lesson.steps[0], "a2-a3")
    assert titled.progress["two"] == Record(tries=4)


def test_work_follows_its_question_when_like_ids_are_renumbered(lesson_of):
    first, second = step(title="Go"), step(title="Go", goal=goals.isolate(1))
    solve(lesson_of(first, second), 1)
    swapped = lesson_of(second, first)
    assert solved(swapped) == [True, False]
    swapped.attempt("go-2", "a2-a3")
    assert list(lesson_of(first, second).progress.values()) == [Record(tries=1), SOLVED]


def test_one_solution_counts_once_for_a_question_that_is_asked_twice(lesson_of):
    solve(lesson_of(TWO, TWO), 1)
    assert solved(lesson_of(TWO, TWO)) == [False, True]
    assert sum(solved(lesson_of(step(title="A"), step(title="B")))) == 1


def test_title_may_differ_in_case_spacing_and_how_an_accent_is_typed(lesson_of):
    solve(lesson_of(TWO, title="Café Łódź 1 2"))
    assert solved(lesson_of(TWO, title="CAFE\u0301\u00a0 łódź1 2")) == [True]
    assert solved(lesson_of(TWO, title="Café Łódź 12")) == [False]


@pytest.mark.parametrize("do", [solve, lambda lesson: click(lesson, "a3-b3")])
def test_titles_that_differ_in_accents_are_different_lessons(lesson_of, do):
    do(lesson_of(TWO, title="Bài ba"))
    other = lesson_of(TWO, title="Bài bà")
    assert solved(other) == [False]
    do(other)
    other.reset()
    assert solved(lesson_of(TWO, title="Bài ba")) == [True]


def test_what_a_person_does_outlasts_a_restart_and_what_a_script_attempts_does_not(kernel, store):
    solve(lesson := Lesson("Test", [TWO, WIN]), 1)
    lesson.attempt("two", "a2-a3")
    Trainer().next()
    assert not store.exists()
    click(lesson, "a3-b3")
    assert lesson.progress == {"two": Record(solved=True, tries=2), "win": SOLVED}
    kernel.restart()
    assert Lesson("Test", [TWO, WIN]).progress == {"two": SOLVED, "win": Record()}


def test_trainer_keeps_a_persons_work_too(kernel):
    send(Trainer(), "next")
    kernel.restart()
    assert list(Trainer().progress.values()) == [Record(skipped=True)]


def test_progress_stays_in_the_kernel_where_boards_are_to_write_nothing(monkeypatch, tmp_path):
    monkeypatch.setenv("ISOLATE_RECENT_GAMES", "off")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    click(Lesson("Test", [TWO]), "a3-b3")
    assert (solved(Lesson("Test", [TWO])), list(tmp_path.iterdir())) == ([True], [])


def test_start_over_forgets_this_lesson_for_good(lesson_of, kernel):
    click(lesson_of(TWO, title="Apart"), "a3-b3")
    click(lesson := lesson_of(TWO, WIN), "a3-b3")
    solve(lesson, 1)
    send(lesson, "start_over")
    assert (solved(lesson), view(lesson)["lesson"]["current"]) == ([False, False], "two")
    kernel.restart()
    assert solved(lesson_of(TWO, WIN)) + solved(lesson_of(TWO, title="Apart")) == [0, 0, 1]


def test_download_holds_this_lessons_work_and_no_other_from_the_data_folder(path):
    click(Lesson("Private", [TWO]), "a3-b3")
    click(lesson := Lesson("Test", [TWO, WIN]), "a3-b3")
    _, text = lesson._session.handle(message(lesson, "hand_in", text="student-1"))["file"]
    path.write_text(text)
    assert (solved(Lesson("Test", [TWO, WIN], progress=path)), "Private" in text) == ([1, 0], False)


def test_two_open_copies_lose_none_of_each_others_tries(lesson_of):
    one, other = lesson_of(TWO), lesson_of(TWO)
    for lesson in (one, other, one, other):
        lesson.attempt("two", "a2-a3")
    send(one, "hint")
    solve(other)
    one.attempt("two", "a2-a3")
    assert one.progress["two"] == other.progress["two"] == Record(solved=True, tries=5, hints=1)


def test_reset_is_not_undone_by_another_copy_and_spares_other_lessons(lesson_of):
    one, other, apart = lesson_of(TWO, WIN), lesson_of(TWO, WIN), lesson_of(TWO, title="Apart")
    solve(other)
    solve(apart)
    one.reset()
    solve(other, 1)
    assert (solved(one), solved(apart)) == ([False, True], [True])


def test_kernels_that_write_at_once_lose_no_try(path):
    code = f"""
from isolate_widget import *
lesson = Lesson("Test", [Step("", "{TWO_AT_ONCE}", goals.isolate(2))], progress={str(path)!r})
print(flush=True), input()
for _ in range(60):
    lesson.attempt(lesson.steps[0], "a2-a3")
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    kernels = [subprocess.Popen([sys.executable, "-c", code], **pipes) for _ in range(2)]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:
        kernel.stdin.write(b"\n")
    for kernel in kernels:
        kernel.communicate()
    assert Lesson("Test", [TWO], progress=path).progress["two"] == Record(tries=120)


def test_try_that_cannot_be_saved_is_saved_with_the_next(path, monkeypatch, clock):
    monkeypatch.setattr(files, "_SECONDS_TO_WAIT", 0)
    lesson = Lesson("Test", [TWO, WIN], progress=path)
    with FileLock(path.with_name(".me.json.lock")), pytest.raises(OSError, match="Another kernel"):
        solve(lesson)
    assert (solved(lesson), path.exists()) == ([True, False], False)
    solve(lesson, 1)
    assert Lesson("Test", [TWO, WIN], progress=path).progress == {"two": SOLVED, "win": SOLVED}


def test_file_that_vanishes_under_an_open_lesson_is_put_back(path):
    solve(lesson := Lesson("Test", [TWO, WIN], progress=path))
    path.unlink()
    solve(lesson, 1)
    assert solved(Lesson("Test", [TWO, WIN], progress=path)) == [True, True]


@pytest.mark.parametrize(
    ("version", "lessons", "cause"),
    [
        (3, "{}", "has version 3"),
        (1, "{\n// Mine\n}", "line 2, '// Mine', is not JSON"),
        (1, '{"A": {"s": {"tries": 1.5}}}', "'tries' set to 1.5"),
        (1, '{"A": {"s": {"tries": "x"}}}', "'s' has 'tries' set to 'x'"),
        (1, '{"A": {"s": {}, "s": {}}}', "'s' is given twice"),
        (2, '{"A": {}}', "'A' should hold a list"),
        (2, '{"A": [{"step": "s"}]}', "entry 1 of 'A' needs"),
        (2, '{"A": [{"step": "s", "question": "q", "hints": -1}]}', "'hints' set to -1"),
    ],
)
def test_unreadable_file_is_never_overwritten(path, version, lessons, cause, clock):
    lesson = Lesson("Test", [TWO], progress=path)
    text = f'{{"format": "isolate-progress", "version": {version}, "lessons": {lessons}}}'
    path.write_text(text)
    click(lesson, "a3-b3")
    assert "me.json cannot be read" in view(lesson)["warning"]
    with pytest.raises(NotationError, match=cause):
        Lesson("Test", [TWO], progress=path)
    assert path.read_text() == text


def test_file_may_be_pasted_from_a_chat_or_written_by_another_program(path):
    write_version_1(path, {"Test": {"two": {"tries": 2.0, "hints": "1"}}})
    path.write_text(f"```json\n{path.read_text()}\n```\n", newline="\r\n")
    record = Lesson("Test", [TWO], progress=path).progress["two"]
    assert repr(record) == repr(Record(tries=2, hints=1))


def test_version_1_opens_whole_and_survives_being_rewritten(path):
    shutil.copy(FORMATS / "progress-1.json", path)
    for version in (1, 2):
        assert json.loads(path.read_text())["version"] == version
        course = tutorial(progress=path)
        assert course.progress["colours"] == Record(solved=True, tries=2, hints=1, shown=True)
        assert course.progress["neutral"] == Record(skipped=True)
        solve(Lesson("Another", [TWO], progress=path))


def test_version_1_work_follows_a_new_title_and_then_notices_a_change(path):
    write_version_1(path, {"Test": {step().id: {"solved": True, "tries": 1}}})
    lesson = Lesson("Test", [step(title="Two"), WIN], progress=path)
    assert lesson.progress["two"] == SOLVED
    solve(lesson, 1)
    assert solved(Lesson("Test", [step(title="Two", moves=2)], progress=path)) == [False]


def test_version_1_work_under_two_spellings_is_added_up(path):
    work = {"tries": 2, "skipped": True}, {"solved": True, "tries": 1}
    write_version_1(path, {"test": {"two": work[0]}, "TEST": {"two": work[1]}})
    assert Lesson("Test", [TWO], progress=path).progress["two"] == Record(solved=True, tries=3)


def test_version_2_keeps_opening(path):
    def stays_low(game):
        return "a5" not in list(game.position.tiles)[:9] or "Keep off a5."

    shutil.copy(FORMATS / "progress-2.json", path)
    low = step(id="low", goal=stays_low & goals.spare("G"), moves=2, replies="e1-e2")
    assert Lesson("Café", [TWO, WIN, low], progress=path).progress == {
        "two": Record(solved=True, tries=2, hints=1),
        "win": Record(shown=True, skipped=True),
        "low": Record(tries=1),
    }
    assert tutorial(progress=path).progress["colours"].solved


def test_trainer_keeps_puzzles_from_outside_its_pool_and_not_a_changed_one(path):
    first, second = puzzles(turns=1)[:2]
    for puzzle in (second, first):
        assert Trainer([puzzle], progress=path).attempt(puzzle.solution)
    assert list(Trainer([first], progress=path).progress) == [second.id, first.id]
    assert list(Trainer([replace(first, turns=2)], progress=path).progress) == [second.id]

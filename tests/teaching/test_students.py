"""One row for each student, however many files they hand in."""

import json
import shutil
from pathlib import Path

import pytest

from isolate_widget import Lesson, Trainer, gradebook
from tests.browserless import click, message, send, view

from .handins import NOTEBOOK, STEPS, brief, graded, progress

ONE = "Student One"
DOUBT = "In doubt"


@pytest.fixture(autouse=True)
def _in_the_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def download(lesson, typed=""):
    """Give the file's name and text, or None if the board asks for a name."""
    return lesson._session.handle(message(lesson, "hand_in", text=typed)).get("file")


def signature(file):
    student = json.loads(file[1])["student"]
    return student["name"], student["id"]


@pytest.mark.parametrize("typed", ["", "  ", "./"])
def test_download_needs_a_name(typed):
    assert download(Lesson("Test", STEPS), typed) is None


def test_name_is_given_once_for_all_lessons_and_outlasts_start_over(kernel):
    already_open = Lesson("Other", STEPS)
    first = signature(download(lesson := Lesson("Test", STEPS), f" {ONE} "))
    send(lesson, "start_over")
    assert signature(download(already_open)) == first
    kernel.restart()
    assert signature(download(Trainer())) == signature(download(Lesson("Test", STEPS))) == first
    assert view(Lesson("New", STEPS))["lesson"]["student"] == ONE


def test_name_lasts_for_the_kernel_where_nothing_is_written(monkeypatch, store):
    monkeypatch.setenv("ISOLATE_RECENT_GAMES", "off")
    click(lesson := Lesson("Test", STEPS), "a3-b3")
    assert brief(graded(dict([download(lesson, ONE)]))) == [(ONE, 1, None)]
    assert signature(download(Lesson("Other", STEPS)))[0] == ONE
    assert not store.exists()


def test_named_file_carries_its_own_name_and_borrows_none():
    download(Lesson("Test", STEPS), "Student Two")
    lesson = Lesson("Test", STEPS, progress="one.json")
    assert download(lesson) is None
    first = signature(download(lesson, ONE))
    lesson.attempt("a", "a3-b3")
    lesson.reset()
    shutil.move("one.json", "moved.json")
    assert signature(download(Lesson("Other", STEPS, progress="moved.json"))) == first


def test_corrected_name_holds_for_every_lesson_and_keeps_the_id():
    _, key = signature(download(lesson := Lesson("Test", STEPS), "Student Oen"))
    download(Lesson("Other", STEPS), ONE)
    assert signature(download(lesson)) == (ONE, key)


def test_work_before_and_after_start_over_is_one_students_and_counts_once():
    lesson = Lesson("Test", STEPS)
    click(lesson, "a3-b3")
    send(lesson, "next")
    click(lesson, "a3-b3")
    _, before = download(lesson, ONE)
    send(lesson, "start_over")
    send(lesson, "move", text="a3-a2")
    send(lesson, "open", text="c")
    click(lesson, "a3-b3")
    table = graded({"monday.json": before, "friday.json": download(lesson)[1]})
    assert brief(table) == [(ONE, 3, None)]
    assert [(row["students"], row["tries"]) for row in table.by_step] == [(1, 1)] * 3


@pytest.mark.parametrize(
    "later", ["s (1).json", "s(2).json", "s - Copy.json", "s-Copy1.json", "s.json.bak"]
)
def test_later_copy_is_the_same_student_with_a_note(later):
    table = graded({"s.json": progress(), later: progress(2, 1)})
    assert brief(table) == [("s", 2, None)]
    assert [row["note"] for row in table.titled] == [f"One student's 2 files: s.json and {later}."]
    assert [row["students"] for row in table.by_step] == [1, 1, 0]


def test_unsolved_work_is_continued_under_a_new_step_id_and_not_added_twice():
    early = progress(2).replace("true", "false").replace('"a"', '"old-id"')
    Path("class").mkdir()
    Path("class/s.json").write_text(early)
    Path("class/s (1).json").write_text(progress(3))
    for lesson in (Lesson("Test", STEPS), None):
        (row,) = gradebook("class", lesson)
        assert (row["solved"], row["tries"], row["problem"]) == (1, 3, None)


CASES = {
    "older files of one name whose work differs": (
        {"s.json": progress(2), "s (1).json": progress(1, 1)},
        [("s", 1, DOUBT), ("s (1)", 2, DOUBT)],
    ),
    "unnamed files whose work differs": (
        {"my-progress.json": progress(2), "my-progress (1).json": progress(1, 1)},
        [("my-progress", 1, None), ("my-progress (1)", 2, None)],
    ),
    "unnamed files with the same work": (
        {"my-progress.json": progress(1), "my-progress (1).json": progress(1)},
        [("my-progress", 1, DOUBT), ("my-progress (1)", 1, DOUBT)],
    ),
    "an unnamed file that another continues": (
        {"my-progress.json": progress(3), "my-progress (1).json": progress(3, 1)},
        [("my-progress", 2, DOUBT)],
    ),
    "a file that two people's could continue": (
        {"s.json": progress(1), "s (1).json": progress(1, 1), "s (2).json": progress(1, 2)},
        [("s", 1, DOUBT), ("s (1)", 2, DOUBT), ("s (2)", 2, DOUBT)],
    ),
    "one file name in two folders": (
        {"7a/s.json": progress(1), "7b/s.json": progress(1)},
        [("7a/s", 1, None), ("7b/s", 1, None)],
    ),
    "one file name with two people's names in it": (
        {"s.json": progress(1, name=ONE), "s (1).json": progress(1, 1, name="Student Two")},
        [(ONE, 1, None), ("Student Two", 2, None)],
    ),
    "one name with two ids": (
        {"a.json": progress(1, name=ONE, id="1"), "b.json": progress(1, 1, name=ONE, id="2")},
        [(ONE, 2, DOUBT), (ONE, 1, DOUBT)],
    ),
    "an older file does not join two ids": (
        {
            "Student-One.json": progress(1, 1, 1),
            "a.json": progress(1, 1, name=ONE, id="1"),
            "b.json": progress(1, name=ONE, id="2"),
        },
        [(ONE, 3, DOUBT), (ONE, 1, DOUBT)],
    ),
    "one id under any file names": (
        {"a.json": progress(1, name=ONE), "x/b.txt": progress(1, 1, name=ONE)},
        [(ONE, 2, None)],
    ),
    "an older file and its named sequel": (
        {"student-one.json": progress(2), "b.json": progress(2, 1, name=ONE)},
        [(ONE, 2, None)],
    ),
    "lessons in different files": (
        {"a.json": progress(1, name=ONE), "b.json": progress(2, 2, name=ONE, title="Other")},
        [(ONE, 1, None)],
    ),
    "a signed file copied to three people": (
        {
            "a.json": progress(1, 2, name="Teacher"),
            "b.json": progress(3, name="Teacher"),
            "c.json": progress(1, name="Teacher"),
        },
        [("Teacher", 2, DOUBT), ("Teacher", 1, DOUBT), ("Teacher", 1, DOUBT)],
    ),
    "a second student who starts over at one computer": (
        {"a.json": progress(1, name=ONE), "b.json": progress(1, name="Two", id=ONE, restarts=1)},
        [(ONE, 1, DOUBT), ("Two", 1, DOUBT)],
    ),
    "a second name on the same work": (
        {"a.json": progress(1, name=ONE), "b.json": progress(1, 1, name="Two", id=ONE)},
        [(ONE, 1, DOUBT), ("Two", 2, DOUBT)],
    ),
    "a damaged second copy": (
        {"s.json": progress(1), "s (1).json": "{"},
        [("s", 1, "s (1).json cannot be read as a progress file")],
    ),
}


@pytest.mark.parametrize(("files", "rows"), CASES.values(), ids=CASES)
def test_students_are_told_apart_in_whatever_order_their_files_come(files, rows):
    assert brief(graded(files)) == rows
    assert sorted(brief(graded(dict(reversed(files.items()))))) == sorted(rows)


def test_only_a_notebook_gets_a_row_and_one_beside_progress_does_not():
    table = graded(
        {
            "s1.json": progress(1),
            "s1.ipynb": NOTEBOOK,
            "s2.ipynb": NOTEBOOK,
            "s2 (1).ipynb": NOTEBOOK,
            "s3/my-progress.json": progress(1),
            "s3/notebooks/work.ipynb": NOTEBOOK,
            "s4/work.ipynb": NOTEBOOK,
            "s4/more.ipynb": NOTEBOOK,
        }
    )
    assert brief(table) == [
        ("s1", 1, None),
        ("s2", None, "Handed in no progress file, only s2.ipynb and s2 (1).ipynb."),
        ("s3/my-progress", 1, None),
        ("s4", None, "Handed in no progress file, only s4/work.ipynb and s4/more.ipynb."),
    ]
    assert 's2,,,,,,"Handed in no progress file' in table.csv()


def test_rows_come_in_natural_order():
    names = ["ä", "B", "é1", "E2", "e10", "Ø", "student-2", "Student-10", "z"]
    table = graded({f"{name}.json": progress(1) for name in sorted(names)})
    assert [row["student"] for row in table] == names


def test_name_stays_text():
    table = graded({"a.json": progress(1, name="=<b>\ud83d")})
    assert "<td>=&lt;b&gt;\\ud83d</td>" in table._repr_html_()
    assert "'=<b>\\ud83d" in table.csv()


def test_file_that_a_classmate_signed_is_a_problem():
    files = {"Student Two_22_assignsubmission_file_/a.json": progress(1, name=ONE)}
    rows = brief(graded(files, students=[ONE, "Student Two"]))
    assert rows[1] == ("Student Two", 1, DOUBT)

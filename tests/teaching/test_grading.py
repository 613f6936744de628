import csv
import io
import json
import os
import sys
from pathlib import Path

import pytest

from isolate_widget import Lesson, Step, goals, gradebook
from tests.browserless import send
from tests.examples import ONE_FROM_A_WIN, TWO_AT_ONCE

TWO = Step("Two.", TWO_AT_ONCE, goals.isolate(2), title="Two")
ONE = Step("One.", TWO_AT_ONCE, goals.isolate(1), title="Two")
WIN = Step("Win.", ONE_FROM_A_WIN, goals.win(), id="win")


@pytest.fixture(autouse=True)
def _in_the_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hand_in(file, *steps, title="Test"):
    lesson = Lesson(title, steps or [TWO], progress=file)
    for step in lesson.steps:
        assert lesson.attempt(step, "a3-b3")


def grades(*steps):
    return gradebook(".", Lesson("Test", steps or [TWO, WIN]))


def brief(table):
    return [(row["student"], row["solved"], row["problem"]) for row in table]


def test_rows_keep_their_keys_and_names_stay_text():
    Path(".ipynb_checkpoints").mkdir()
    for name in ("=1+1.json", ".ipynb_checkpoints/copy.json"):
        hand_in(name)
    Path("a&b.json").write_text("{")
    Path("c&d.md").write_text("Notes")
    table = grades()
    good, bad = table
    head, *rows = csv.reader(io.StringIO(table.csv()))
    assert ",".join(head) == "student,lesson,solved,tries,hints,shown,problem,step: two,step: win"
    assert list(good.values()) == ["=1+1", "Test", 1, 1, 0, 0, None, "solved", ""]
    assert (bad["solved"], bad["step: two"]) == (None, None)
    assert [row[0] for row in rows] == ["'=1+1", "a&b"]
    assert all(text in table._repr_html_() for text in ("<td>a&amp;b</td>", "c&amp;d.md"))
    assert list(gradebook(".").to_pandas()["student"]) == ["=1+1", "a&b"]


def test_steps_are_shown_as_on_the_worksheet():
    hand_in("a.json")
    table, sheet = grades(), Lesson("Test", [TWO, WIN]).worksheet().html()
    for heading in ("1. Two", "Step 2"):
        assert f"<th>{heading}</th>" in table._repr_html_()
        assert heading in repr(table).splitlines()[0]
        assert f">{heading}</h3>" in sheet


def test_changed_question_is_flagged_until_it_is_solved_again():
    hand_in("a.json", TWO, WIN)
    (row,) = grades(WIN, ONE)
    assert (row["solved"], row["tries"], row["step: two"]) == (1, 1, "changed")
    assert row["problem"] == "Not counted: work on an earlier form of step 2."
    hand_in("a.json", ONE)
    assert brief(grades(WIN, ONE)) == [("a", 2, None)]


def test_untitled_step_is_credited_after_gaining_a_title_and_flagged_after_a_change():
    hand_in("a.json", Step("", TWO_AT_ONCE, goals.isolate(2)))
    assert brief(grades(TWO)) == [("a", 1, None)]
    assert brief(grades(ONE)) == [("a", 0, "Not counted: work on an earlier form of step 1.")]


FIRST, OLD, NEW, LAST = (
    Step("", TWO_AT_ONCE, goal)
    for goal in (None, goals.isolate(2), goals.isolate(1), goals.one_of("a3-b3"))
)


def standings(row):
    return [word for key, word in row.items() if key.startswith("step: ")]


def test_edited_untitled_step_is_found_by_its_place_and_flagged_until_solved_again():
    hand_in("a.json", FIRST, OLD, LAST)
    hand_in("b.json", OLD)
    table = grades(FIRST, NEW, LAST)
    assert list(map(standings, table)) == [["solved", "changed", "solved"], ["", "changed", ""]]
    assert {row["problem"] for row in table} == {"Not counted: work on an earlier form of step 2."}
    assert "step-" not in repr(table)
    hand_in("a.json", NEW)
    assert brief(grades(FIRST, NEW, LAST))[0] == ("a", 3, None)


def test_removed_untitled_step_marks_no_other_as_changed():
    hand_in("a.json", FIRST, OLD, LAST)
    (row,) = grades(FIRST, LAST, WIN)
    assert standings(row) == ["solved", "solved", ""]
    assert row["problem"] == "Not counted: work on 1 untitled step, since changed or removed."


@pytest.mark.parametrize("done", [[TWO], [TWO, FIRST]])
def test_step_that_two_lessons_share_is_no_problem(done):
    hand_in("a.json", *done, title="Last week")
    hand_in("a.json", WIN)
    assert brief(grades()) == [("a", 1, None)]


def test_version_1_is_credited_with_a_note_that_outlasts_a_rewrite():
    lessons = {"Test": {"two": {"solved": True, "tries": 1}}}
    content = {"format": "isolate-progress", "version": 1, "lessons": lessons}
    Path("a.json").write_text(json.dumps(content))
    for solved in (1, 2):
        assert brief(grades()) == [("a", solved, None)]
        assert "Version 1 progress: whether step 1 changed is not known." in repr(grades())
        Lesson("Test", [TWO, WIN], progress="a.json").attempt("win", "a3-b3")


def test_titles_match_loosely_and_work_under_another_is_reported():
    hand_in("a.json", title="TÉ ST")
    hand_in("b.json", title="Old")
    hand_in("c.json", TWO, title="Old")
    hand_in("c.json", WIN)
    hand_in("d.json", ONE, title="Next week")
    hand_in("d.json", WIN)
    assert brief(grades()) == [
        ("a", 1, "Counted: work under the title 'TÉ ST', whose accents differ."),
        ("b", 0, "No work on this lesson, only on 'Old'."),
        ("c", 1, "Not counted: work on this lesson's steps under the title 'Old'."),
        ("d", 1, None),
    ]
    assert {row["lesson"] for row in gradebook(".")} == {"TÉ ST", "Test", "Old", "Next week"}


def test_title_with_other_accents_counts_only_for_want_of_the_lessons_own():
    hand_in("a.json", TWO, WIN, title="Tést")
    hand_in("a.json", WIN, title="TEST")
    hand_in("b.json", ONE, title="Tést")
    assert brief(grades()) == [
        ("a", 1, "Not counted: work on this lesson's steps under the title 'Tést'."),
        ("b", 0, "No work on this lesson, only on 'Tést'."),
    ]


@pytest.mark.parametrize("name", ["a", "a.txt", "a.JSON", "a.json.txt", "a.progress"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_progress_counts_whatever_its_extension(name, encoding):
    hand_in(name)
    Path(name).write_text(Path(name).read_text(), encoding)
    assert brief(grades()) == [("a", 1, None)]


@pytest.mark.parametrize("name", ["a.json", "a.txt"])
def test_file_cut_short_anywhere_gets_a_row_with_its_problem(name):
    hand_in(name)
    whole, lesson = Path(name).read_bytes().strip(), Lesson("Test", [TWO])
    for damaged in [*(whole[:end] for end in range(1, len(whole))), bytes(64), b"\x81" + whole]:
        Path(name).write_bytes(damaged)
        for table in (gradebook(".", lesson), gradebook(".")):
            ((student, solved, problem),) = brief(table)
            assert (student, bool(solved)) == ("a", False)
            assert "cannot be read" in problem


def test_other_files_are_listed_and_get_no_row():
    Path("broken.json").write_text("[]")
    grades().save("grades.csv")
    Path("broken.json").unlink()
    Lesson("Test", [TWO]).save("week.lesson")
    Path("empty").touch()
    assert (len(grades()), grades().ignored) == (0, ("empty", "grades.csv", "week.lesson"))
    assert "Not progress files: empty, grades.csv" in repr(grades())


def test_empty_json_file_is_a_hand_in_that_went_wrong():
    Path("a.json").touch()
    assert brief(grades()) == [("a", 0, "The file a.json is empty.")]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such names.")
def test_odd_names_and_links_get_rows_that_can_be_saved():
    hand_in(os.fsdecode(b"caf\xe9.json"))
    Path(os.fsdecode(b"d\xe9.json")).write_text("{")
    Path("link").symlink_to("nowhere")
    named, damaged, link = brief(grades())
    assert named == ("caf\\xe9", 1, "The file's name is not UTF-8: rename it.")
    assert "d\\xe9.json cannot be read" in damaged[2]
    assert link == ("link", None, "link cannot be opened: No such file or directory.")
    hand_in("e.json", title="Half \ud83d")
    gradebook(".").save("grades.csv")
    assert "Half \\ud83d" in Path("grades.csv").read_text("utf-8")


def test_with_no_lesson_a_question_that_differs_between_files_is_flagged():
    hand_in("a.json", TWO)
    hand_in("b.json", ONE)
    hand_in("c.json", WIN)
    problem = "The question of 'two' changed: pass the lesson."
    assert brief(gradebook(".")) == [("a", 1, problem), ("b", 1, problem), ("c", 1, None)]


def test_summary_puts_the_hardest_step_first():
    steps = [
        Step("", TWO_AT_ONCE, goals.isolate(2), title=title)
        for title in ("Unseen", "Easy", "Slow", "Skipped")
    ]
    for file in ("a.json", "b.json"):
        lesson = Lesson("Test", steps, progress=file)
        for step, move in [("easy", "a3-b3"), ("slow", "a2-a3"), ("slow", "a3-b3")]:
            lesson.attempt(step, move)
    send(lesson, "open", text="skipped")
    send(lesson, "next")
    assert [list(row.values()) for row in grades(*steps).by_step] == [
        ["4. Skipped", 1, 0, 0, 0, 0, 1],
        ["3. Slow", 2, 2, 4, 0, 0, 0],
        ["2. Easy", 2, 2, 2, 0, 0, 0],
        ["1. Unseen", 0, 0, 0, 0, 0, 0],
    ]

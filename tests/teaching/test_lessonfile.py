import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isolate_widget import IsolateError, Lesson, Move, NotationError, Step, goals, tutorial
from isolate_widget.teaching import lessonfile
from tests.examples import TWO_AT_ONCE
from tests.teaching.test_lesson import FORMATS

SAMPLE = (FORMATS / "lesson-1.lesson").read_text(encoding="utf-8")


def test_version_2_opens_whole_with_its_chapters():
    lesson = Lesson.load(FORMATS / "lesson-2.lesson")
    assert [step.chapter for step in lesson.steps] == ["Sliding", "", "Looking"]
    assert lesson.text() == (FORMATS / "lesson-2.lesson").read_text(encoding="utf-8")


def test_version_1_opens_whole():
    lesson = Lesson.load(FORMATS / "lesson-1.lesson")
    first, second = lesson.steps
    assert lesson.title == "Caf\u00e9 \u201crows\u201d"
    assert (
        first.text == "Isolate **two** \u2013 no <script>.\n\n    indented: code\nStep: not a field"
    )
    assert first.goal == (goals.isolate(2, exactly=True) | goals.one_of("e1-e2")) & ~goals.spare(
        "RY"
    )
    assert (first.position, first.moves, first.opponent) == (TWO_AT_ONCE, 2, "easy")
    assert (first.hints, first.responses) == (
        ("One.", "Two: more."),
        {Move.parse("a2-a3"): "Not that."},
    )
    assert second.goal == goals.cells("a2 b1")
    assert lesson.text() == SAMPLE


def test_course_saves_and_loads(tmp_path):
    tutorial().save(tmp_path / "course.lesson")
    assert Lesson.load(tmp_path / "course.lesson").steps == tutorial().steps


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE.replace("\n", "\r\n").encode("utf-16"),
        SAMPLE.encode("cp1252"),
        SAMPLE.encode("utf-8-sig"),
        "Homework for Monday\n```text\n" + SAMPLE + "```\n",
        "\n\n".join(f"\t{line} " for line in SAMPLE.splitlines()),
        SAMPLE.replace("Goal: cells('a2 b1')", "GOAL : Cells(\u201cA2, B1\u201d)"),
        SAMPLE.replace("If a2-a3", "if A2 \u2013 A3").replace("Isolate lesson", "ISOLATE LESSON"),
        SAMPLE.replace("R./.B R,B 1 - - 0", "\n  R .\n  . B"),
    ],
)
def test_lesson_as_people_save_it_reads_like_the_clean_form(text):
    assert Lesson.parse(text).text() == SAMPLE


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("lesson 1", "lesson 3", "Line 1: this lesson has version 3"),
        ("Moves: 2", "Chapter: Late", "Line 12, chapter: a chapter's name goes just before"),
        ("Isolate lesson 1\n", "", "Line 1: 'Isolate lesson 1' must come first"),
        ("Moves: 2", "Mooves: 2", "Line 12, 'Mooves: 2'"),
        ("Moves: 2", "Moves: two", "Line 12, moves: moves must be a whole number"),
        ("Moves: 2", "Moves: 2\nMoves: 3", "Line 13, moves: it is given twice"),
        ("Moves: 2", "If" + " " * 100_000 + "x", "Line 12"),
        ("easy", "best", "Line 14, opponent: 'best' is not a level"),
        ("R./.B", "R./.X", "'X' is not a cell"),
        ("Position: R./.B R,B 1 - - 0\n", "", "has no 'Position:'"),
        ("cells('a2 b1')", "__import__('os').getcwd()", "is not a goal"),
        ("cells('a2 b1')", "cells(open('x'))", "is not a goal"),
        ("exactly=True", "exactly=no", "Line 11, goal: exactly must be True or False, not 'no'"),
        ("exactly=True", "exactly='false'", "exactly must be True or False"),
        ("exactly=True", "exactly=true, exactly=false", "given exactly twice"),
        ("exactly=True", "color=red", "unexpected keyword argument 'color'"),
        ("exactly=True", "red", "too many positional arguments"),
        ("cells('a2 b1')", "~" * 1900 + "win()", "nested too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_mistake_names_its_line_and_cause(old, new, cause):
    with pytest.raises(NotationError, match=cause):
        Lesson.parse(SAMPLE.replace(old, new))


def test_function_goal_cannot_be_saved_and_the_old_file_is_kept(tmp_path):
    (path := tmp_path / "mine.lesson").write_text(SAMPLE, encoding="utf-8")
    with pytest.raises(IsolateError, match="function"):
        Lesson("Test", [Step("", TWO_AT_ONCE, lambda game: True)]).save(path)
    assert path.read_text(encoding="utf-8") == SAMPLE


class Unnamed(type(goals.any_move())):
    """An author's own goal, which is written like the one that it extends."""


@pytest.mark.parametrize(
    ("title", "steps", "cause"),
    [
        ("T", [Step("x" * 20_000, TWO_AT_ONCE)] * 250, "5,000,000 characters"),
        ("T", [Step("", TWO_AT_ONCE, goals.one_of(["a3-b3"] * 400), id="s")], "'s'.* 2,000"),
        ("T", [Step("", TWO_AT_ONCE, title="\u0130" * 20_000)], "An id is text of up to"),
        ("T", [Step("Smile \ud83d", TWO_AT_ONCE)], "Smile .* half of a character"),
        ("Smile \ud83d", [Step("", TWO_AT_ONCE)], "half of a character"),
        ("T", [Step("a\0" * 500, TWO_AT_ONCE)], "null characters"),
        ("T", [Step("", TWO_AT_ONCE, Unnamed())], "Its goal would not be read back"),
    ],
    ids=["file", "goal", "id", "text", "title", "nulls", "subclass"],
)
def test_lesson_that_would_not_be_read_back_is_not_written(title, steps, cause):
    with pytest.raises(IsolateError, match=cause):
        lessonfile.write(title, steps)


def test_limit_on_a_file_counts_characters_even_if_it_comes_as_bytes(monkeypatch):
    monkeypatch.setattr(lessonfile, "_MAX_TEXT", 1000)
    steps = [Step("\u00e9" * 800, TWO_AT_ONCE)]
    assert lessonfile.read(lessonfile.write("T", steps).encode()) == ("T", steps)


prose = st.text(max_size=30) | st.text("|:` \n\t\u00a0Step", max_size=20)
simple_goals = st.sampled_from(
    [goals.win(2), goals.spare("RB"), goals.draw(), goals.isolate(2, colour="G")]
)
any_goal = st.recursive(
    simple_goals,
    lambda inner: st.builds(lambda a, b, n: [a & b, a | b, ~a][n], inner, inner, st.integers(0, 2)),
    max_leaves=5,
)


@settings(max_examples=300)
@given(prose, prose, any_goal)
def test_any_text_and_goal_come_back_unchanged(text, title, goal):
    step = Step(text, TWO_AT_ONCE, goal, title=title, hint=text, responses={"pass": text})
    assert lessonfile.read(lessonfile.write("T", [step])) == ("T", [step])


@settings(max_examples=300)
@given(st.integers(0, len(SAMPLE)), st.integers(0, 20), st.text(max_size=5))
def test_damaged_lesson_is_read_or_refused_clearly(at, cut, junk):
    with contextlib.suppress(IsolateError):
        title, steps = lessonfile.read(SAMPLE[:at] + junk + SAMPLE[at + cut :])
        assert lessonfile.read(lessonfile.write(" ".join(title.split()), steps))[1] == steps

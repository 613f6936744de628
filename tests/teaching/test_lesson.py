import re
from pathlib import Path

import pytest

from isolate_widget import (
    IsolateError,
    Lesson,
    Position,
    Step,
    goals,
    gradebook,
    tutorial,
)
from isolate_widget.teaching.progress.store import Record
from tests.browserless import (
    send,
    until,
    view,
)
from tests.examples import ONE_FROM_A_WIN, TWO_AT_ONCE
from tests.teaching.house_rules import house_rules

FORMATS = Path(__file__).parents[1] / "formats"
TWO = Step(
    "Two.", TWO_AT_ONCE, goals.isolate(2), id="two", hint="Mine.", responses={"e1-e2": "No."}
)
WIN = Step("Win.", ONE_FROM_A_WIN, goals.win(), id="win")


def panel(lesson):
    return view(lesson)["lesson"]


def test_course_passes_its_check():
    assert tutorial().check() == []


@pytest.mark.parametrize(
    ("step", "flaw"),
    [
        (Step("", TWO_AT_ONCE, goals.isolate(3)), "no solution"),
        (Step("", TWO_AT_ONCE, goals.one_of("a3-a2 a3-b3")), "a3-a2, in its goal, is never legal"),
        (Step("", TWO_AT_ONCE, responses={"c3-c4": "No."}), "There is no tile on c3"),
        (Step("", TWO_AT_ONCE, replies="f6-f5"), "f6-f5 is not legal"),
        (Step("", "Y..../RG.../...../R..../BYG..", goals.isolate(2, colour="RY")), "give moves=2"),
        (Step("", "R../.../.BB"), "a3 stands alone"),
        (Step("", ONE_FROM_A_WIN.play("a3-b3")), "already over"),
        (Step("", TWO_AT_ONCE, marks="h1"), "h1 is off the board"),
        (Step("", TWO_AT_ONCE, goals.cells("a9")), "a9 is off the board"),
        (Step("", TWO_AT_ONCE, lambda game: 1 / 0), "ZeroDivisionError"),
        (
            Step("", Position.start(), lambda g: len(g.moves) > 2, moves=2, replies="R@a1"),
            "R@a1 is not legal",
        ),
    ],
)
def test_check_finds_a_flaw_and_the_board_still_shows(step, flaw):
    (found,) = Lesson("Test", [TWO, step]).check()
    assert found.startswith("Step 2")
    assert flaw in found
    assert view(Lesson("Test", [step]))["tiles"] == step.position.tiles


def test_miss_is_played_out_and_then_taken_back():
    lesson = Lesson("Test", [TWO])
    lesson.pace = 60
    send(lesson, "move", text="e1-e2")
    assert (str(lesson.game.moves), view(lesson)["slides"]) == ("e1-e2", [])
    assert (panel(lesson)["result"], panel(lesson)["feedback"]) == ("missed", "<p>No.</p>\n")
    send(lesson, "retry")
    lesson.pace = 0
    send(lesson, "move", text="a2-a3")
    until(lambda: view(lesson)["slides"])
    assert (lesson.position, panel(lesson)["result"]) == (TWO_AT_ONCE, "missed")


def test_script_answers_and_then_the_level_does():
    step = Step(
        "",
        Position.start(),
        lambda g: len(g.moves) == 5,
        id="s",
        moves=3,
        replies="G@d3",
        opponent="easy",
    )
    lesson = Lesson("Test", [step])
    assert str(lesson.attempt("s", "R@c3").replies) == "G@d3"
    assert lesson.attempt("s", "R@c4").replies[0].colour in "BG"
    assert lesson.attempt("s", lesson.position.legal_moves()[0])


def test_hints_come_in_stages_and_show_me_leaves_the_step_to_do():
    lesson = Lesson("Test", [TWO, WIN])
    lesson.pace, seen = 0, []
    for _ in range(4):
        send(lesson, "hint")
    assert panel(lesson)["hints"] == [
        "<p>Mine.</p>\n",
        "<p>Look at a3.</p>\n",
        "<p>Slide the tile on a3 right to b3.</p>\n",
    ]
    assert (view(lesson)["marks"], view(lesson)["arrows"]) == (["a3"], ["a3-b3"])
    lesson.observe(lambda change: seen.append(change.new), "position")
    send(lesson, "show")
    until(lambda: not panel(lesson)["busy"] and len(seen) > 1)  # Observers run after the change.
    assert seen == [TWO_AT_ONCE.play("a3-b3"), TWO_AT_ONCE]
    send(lesson, "next")
    assert panel(lesson)["current"] == "win"
    assert lesson.progress == {"two": Record(hints=3, shown=True, skipped=True), "win": Record()}


def test_progress_survives_a_new_lesson_with_edited_and_reordered_steps():
    first = Lesson("Test", [Step("Typo", TWO_AT_ONCE, goals.isolate(2)), WIN])
    first.attempt(first.steps[0], "a3-b3")
    again = Lesson("Test", [Step("Fixed", TWO_AT_ONCE, goals.isolate(2)), WIN][::-1])
    assert [record.solved for record in again.progress.values()] == [False, True]
    assert not any(record.solved for record in Lesson("Other", again.steps).progress.values())


def test_like_steps_get_ids_of_their_own():
    assert list(Lesson("Test", [TWO, TWO, TWO]).progress) == ["two", "two-2", "two-3"]
    with pytest.raises(IsolateError, match="no step 'one': try 'two'"):
        Lesson("Test", [TWO]).attempt("one", "a3-b3")


def test_markdown_is_rendered_and_html_stays_text():
    text = "**Bold** <img src=x onerror=y> [z](javascript:alert(1)) ![p](http://example.invalid/p)"
    lesson = Lesson("<i>", [Step(text, TWO_AT_ONCE, title="<b>")])
    for html in (panel(lesson)["task"], lesson.worksheet().html()):
        assert "<strong>Bold</strong> &lt;img" in html
        assert not any(bad in html for bad in ("<img src", "<i>", "<b></h3", 'href="javascript'))


def test_only_the_answer_sheet_has_the_answers():
    lesson = Lesson("Test", [TWO])
    assert "a3-e3" not in lesson.worksheet().html()
    assert "a3-b3; or a3-c3, a3-d3 or a3-e3" in lesson.worksheet(answers=True).html()


def test_worksheet_tells_the_student_of_scripted_replies():
    position = "....../....../YBG.../....../...... RY,BG 1 RB - 0"
    lesson = Lesson("Test", [Step("Place, and win.", position, goals.win(2), replies="B@d3")])
    assert "the reply is <code>B@d3</code>" in lesson.worksheet().html()
    assert "(B@d3)" in lesson.worksheet(answers=True).html()


@pytest.mark.parametrize("rules", list(house_rules()), ids=str)
def test_worksheet_states_every_house_rule(rules):
    def text(position):
        page = Lesson("Test", [Step("", position, id="s")]).worksheet().html()
        return re.sub("<img[^>]*>", "", page)

    assert text(TWO_AT_ONCE.replace(rules=rules)) != text(TWO_AT_ONCE)


def test_gradebook_notes_work_on_a_question_that_has_another_title(tmp_path):
    def lesson(title, **options):
        return Lesson("Test", [Step("", TWO_AT_ONCE, goals.cells("a3"), title=title)], **options)

    lesson("Middle", progress=tmp_path / "one.json").attempt("middle", "a3")
    (row,) = gradebook(tmp_path, lesson("Three")).titled
    assert (row["solved"], row["note"]) == (1, "Work under another title counts for step 1.")
    with pytest.raises(TypeError, match=r"Lesson\.load"):
        gradebook(tmp_path, "week.lesson")

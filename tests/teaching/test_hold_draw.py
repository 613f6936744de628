import pytest

from isolate_widget import IsolateError, Lesson, Position, Step, best_play, goals
from isolate_widget.teaching.judging import oracle, referee
from isolate_widget.teaching.judging.feedback import answer_to, hints_for
from tests.teaching.test_goals import WIN_IN_TWO, accepted

BOARD = "Y...../R...../....../R...../G...BB/......"
ONE_DRAW = Position.parse(BOARD)
STEP = Step("Hold.", ONE_DRAW, goals.hold_draw(), id="s")


def test_only_a_move_that_does_not_lose_is_accepted():
    assert accepted(ONE_DRAW, goals.hold_draw()) == {"a3-a2"}
    assert accepted(ONE_DRAW, goals.hold_draw() & goals.spare("blue")) == {"a3-a2"}
    assert "a3-a2" not in accepted(ONE_DRAW, ~goals.hold_draw())
    assert "e3-e2" in accepted(WIN_IN_TWO, goals.hold_draw())


def test_loss_that_the_quiet_limit_cuts_short_is_a_draw():
    late = Position.parse(f"{BOARD} RY,BG 1 - - 46")
    held = accepted(late, goals.hold_draw())
    assert held == set(map(str, best_play(late, seconds=None).best_moves)) > {"a3-a2"}


def test_move_that_isolates_a_tile_is_judged_before_the_turn_ends():
    position = Position.parse("....../....../....../GYR.../.RB.../.R....")
    lesson = Lesson("Test", [Step("", position, goals.hold_draw(), id="s")])
    assert position.preview("b2-d2").extra_move
    assert lesson.attempt("s", "b2-d2").result == "missed"
    assert lesson.attempt("s", "b2-c2").message == "Go on."
    while (
        feedback := lesson.attempt("s", best_play(lesson.position).best_moves[0])
    ).result != "solved":
        assert feedback.result == "continue"


def test_it_has_hints_an_answer_and_a_form_in_a_lesson_file():
    assert [h.text for h in hints_for(STEP, referee.begin(STEP))] == [
        "Look at a3.",
        "Slide the tile on a3 down to a2.",
    ]
    assert answer_to(STEP).words == "a3-a2"
    assert Lesson.parse(Lesson("Test", [STEP]).text()).steps == (STEP,)


def test_lost_position_has_no_solution():
    lost = Step("", WIN_IN_TWO.play("e3-e2"), goals.hold_draw())
    [flaw] = Lesson("Test", [lost]).check()
    assert "nothing meets hold_draw()" in flaw


@pytest.mark.parametrize(
    ("position", "cause"),
    [(Position.start(), "cannot be proved"), (Position.start(3), "for two seats")],
)
def test_position_with_no_proof_is_an_error(position, cause, monkeypatch):
    monkeypatch.setattr(oracle, "_DRAW_NODES", 10_000)
    lesson = Lesson("Test", [Step("", position, goals.hold_draw(), id="s")])
    with pytest.raises(IsolateError, match=cause):
        lesson.attempt("s", "R@c3")
    assert cause in lesson.check()[0]
    assert "s" not in lesson.progress or not lesson.progress["s"].tries


def test_check_lists_a_step_in_which_only_a_later_move_has_no_proof():
    step = Step("", "....../.....Y/..BYRB/..GY../..R.../......", goals.hold_draw(), id="s")
    lesson = Lesson("Test", [step])
    assert lesson.attempt("s", "f4-d4").result == "continue"
    with pytest.raises(IsolateError, match="cannot be proved"):
        lesson.attempt("s", "c2-c3")
    assert "cannot be proved" in lesson.check()[0]

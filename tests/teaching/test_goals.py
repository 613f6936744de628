import itertools
from contextlib import suppress
from pathlib import Path

import pytest

from isolate_widget import IsolateError, Lesson, Position, Step, find_puzzles, goals, puzzles, solve
from isolate_widget.teaching import lessonfile
from tests.examples import ONE_FROM_A_WIN, TWO_AT_ONCE

THREAT = Position.parse("...../..RB./..RB./...Y./..GYG")
WIN_IN_TWO = Position.parse("....../....../BBY.../....R./....GR/...... RY,BG 2 - - 0")
LAST_GREEN = Position.parse("....../....../R...../YG..../....RY/....BR")
"""a3-b3 isolates a red tile. a4-a2 isolates the last green one, and so loses."""


def accepted(position, goal, **options):
    """The first moves that are not ruled a miss."""
    lesson = Lesson("Test", [Step("", position, goal, id="s", **options)])

    def works(move):
        lesson.reset()
        return lesson.attempt("s", move).result != "missed"

    return {str(move) for move in position.legal_moves() if works(move)}


def where(position, condition):
    return {
        str(m)
        for m in position.legal_moves()
        if condition("".join(position.preview(m).isolated.values()))
    }


@pytest.mark.parametrize(
    ("goal", "condition"),
    [
        (None, lambda taken: True),
        (goals.isolate(2), lambda taken: len(taken) >= 2),
        (goals.isolate(1, exactly=True), lambda taken: len(taken) == 1),
        (goals.isolate(colour="green"), lambda taken: "G" in taken),
        (goals.isolate() & goals.spare("B"), lambda taken: taken and "B" not in taken),
        (
            goals.isolate(2) | goals.isolate(colour="G"),
            lambda taken: len(taken) > 1 or "G" in taken,
        ),
        (~goals.isolate(), lambda taken: not taken),
        (lambda game: game.piles[1] == "RB", lambda taken: sorted(taken) == ["B", "R"]),
    ],
)
def test_every_move_that_meets_a_goal_is_accepted_and_no_other(goal, condition):
    assert accepted(TWO_AT_ONCE, goal) == where(TWO_AT_ONCE, condition) != set()


@pytest.mark.parametrize(
    "goal",
    [
        goals.isolate(),
        goals.isolate(exactly=True),
        goals.isolate() | goals.win(),
        ~goals.isolate(),
        ~~goals.isolate(),
        ~(goals.win() | goals.isolate()),
        ~(goals.isolate() & goals.any_move()),
    ],
    ids=repr,
)
def test_isolating_the_tile_that_loses_meets_neither_isolate_nor_its_opposite(goal):
    assert "a4-a2" not in accepted(LAST_GREEN, goal)


def test_goal_that_names_a_colour_may_ask_for_the_tile_that_loses():
    assert "a4-a2" in accepted(LAST_GREEN, goals.isolate(colour="green"))


def test_in_order_needs_each_move_in_its_place():
    goal = goals.in_order("R@c3 Y@c4")
    step = Step("", Position.start(), goal, id="s", moves=2, replies="B@d3")
    lesson = Lesson("Test", [step])
    assert accepted(step.position, goal, moves=2, replies="B@d3") == {"R@c3"}
    assert lesson.attempt("s", "R@c3 R@c4").message == "c4 is the right cell, but not for red."
    assert lesson.attempt("s", "R@c3 Y@c4")
    assert Lesson.parse(lesson.text()).steps == (step,)


@pytest.mark.parametrize("name", lessonfile._GOALS)
def test_every_goal_is_documented_and_prints_as_a_call_that_makes_it(name):
    page = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
    assert f"`{name}(" in page, "Add a row to the table of goals in docs/teaching.md."
    made = []
    for count in range(3):
        for arguments in itertools.product([2, "a3", "a3-b3", "R"], repeat=count):
            with suppress(IsolateError, TypeError):
                made.append(getattr(goals, name)(*arguments))
    assert made
    assert [lessonfile.read_goal(repr(goal)) for goal in made] == made


def test_one_of_accepts_just_those():
    assert accepted(TWO_AT_ONCE, goals.one_of("a2-a3", ["e1-e2"])) == {"a2-a3", "e1-e2"}


@pytest.mark.parametrize(("position", "turns"), [(ONE_FROM_A_WIN, 1), (WIN_IN_TWO, 2)])
def test_win_accepts_what_the_solver_proves(position, turns):
    assert accepted(position, goals.win(turns)) == set(map(str, solve(position, turns).first_moves))


def test_avoid_losing_shows_how_a_miss_loses():
    assert accepted(THREAT, goals.avoid_losing()) == {"e1-d1", "e1-c1"}
    feedback = Lesson("Test", [Step("", THREAT, goals.avoid_losing(), id="s")]).attempt(
        "s", "c4-d4"
    )
    position = THREAT.play("c4-d4")
    for move in feedback.replies:
        position = position.play(move)
    assert (feedback.result, position.outcome.winner) == ("missed", 2)


def test_question_needs_exactly_its_cells_even_on_an_unplayable_board():
    lesson = Lesson("Test", [Step("", "R../.../.BB", goals.cells("a3", "b1"), id="s")])
    assert lesson.attempt("s", "a3").message == "Right so far. Find 1 more cell."
    assert (
        lesson.attempt("s", "a3 b1 c1").message
        == "c1 is not right: this blue tile is not one that the question asks for."
    )
    assert lesson.attempt("s", ["B1", "a3"])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: goals.isolate(0), "number of tiles"),
        (lambda: goals.isolate(exactly="no"), "exactly must be True or False, not 'no'"),
        (lambda: Step("", TWO_AT_ONCE, id=0), "An id is text"),
        (lambda: find_puzzles(1, placing="no"), "placing must be True or False"),
        (lambda: puzzles(theme=3), "not a theme"),
        (lambda: goals.spare("pink"), "not a colour"),
        (lambda: goals.win() & goals.cells("a1"), "asks a question"),
        (lambda: goals.one_of(), "at least one"),
        (lambda: goals.win() and goals.draw(), "with &"),
        (lambda: Step("", TWO_AT_ONCE, goals.win), "Call the goal"),
        (lambda: Step("", TWO_AT_ONCE, "a3-b3"), "A goal is"),
    ],
)
def test_authors_slip_is_named(make, cause):
    with pytest.raises(IsolateError, match=cause):
        make()

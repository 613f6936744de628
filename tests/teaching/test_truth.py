"""Every answer to a try is true, as a plain search of the rules finds it."""

import re
from functools import cache, reduce
from operator import or_

import pytest

from isolate_widget import Lesson, NotationError, Position, Step, goals, tutorial
from isolate_widget.teaching.judging import referee
from isolate_widget.teaching.judging.budget import Budget
from isolate_widget.teaching.judging.feedback import feedback_for
from isolate_widget.teaching.lessonfile import read_goal
from tests.examples import TWO_AT_ONCE
from tests.teaching.test_goals import WIN_IN_TWO

STEPS = {step.id: step for step in tutorial().steps}


@cache
def wins_this_turn(position):
    """Whether the seat to move can win before its turn ends."""
    seat = position.turn
    return any(
        after.outcome.winner == seat
        if after.outcome
        else after.turn == seat and wins_this_turn(after)
        for after in map(position.play, position.legal_moves())
    )


def took(count, colours="RYBG"):
    return lambda attempt: sum(colour in colours for colour in attempt.taken) >= count


def won(attempt):
    return bool(attempt.outcome) and attempt.outcome.winner == attempt.seat


def safe(attempt):
    if attempt.outcome:
        return attempt.outcome.winner in (None, attempt.seat)
    return attempt.position.turn != attempt.seat and not wins_this_turn(attempt.position)


def moves_made(count):
    return lambda attempt: len(attempt.own) >= count


def turns_made(count):
    return lambda attempt: attempt.turns_spent >= count


ONE_MOVE = moves_made(1)
MEANINGS = {
    **dict.fromkeys(["place", "push", "ban", "pass"], (ONE_MOVE, ONE_MOVE)),
    "distance": (lambda attempt: attempt.position["e4"] == "B", ONE_MOVE),
    "obstacles": (lambda attempt: attempt.position["c3"] == "R", ONE_MOVE),
    "isolate": (took(1, "R"), ONE_MOVE),
    "extra-move": (took(2, "RY"), moves_made(2)),
    "two": (took(2), ONE_MOVE),
    "three": (took(3), ONE_MOVE),
    "four": (took(4), ONE_MOVE),
    "theirs": (took(1, "B"), ONE_MOVE),
    "spare": (lambda attempt: took(1, "R")(attempt) and not took(1, "BG")(attempt), ONE_MOVE),
    "win": (won, ONE_MOVE),
    "draws": (lambda attempt: bool(attempt.outcome) and not attempt.outcome.winner, ONE_MOVE),
    "runs": (won, turns_made(1)),
    "defend": (safe, turns_made(1)),
    "attack": (won, turns_made(2)),
    "deny": (safe, turns_made(1)),
}
"""For each step, in the rules' own terms: what solves it, and when the learner's moves are over."""


def test_every_step_that_is_solved_by_moves_has_a_meaning():
    played = {key for key, step in STEPS.items() if not step.goal.is_question}
    assert played == {*MEANINGS, "game"}


@pytest.mark.parametrize("key", MEANINGS)
def test_every_try_at_a_step_gets_a_true_answer(key):
    step, (is_solved, is_over) = STEPS[key], MEANINGS[key]

    def truth(attempt, move):
        after = attempt.after(move)
        if is_solved(after) or is_over(after) or after.outcome:
            return "solved" if is_solved(after) else "missed"
        while after.awaits_reply:
            after = after.after(referee._reply(step, after))
        moves = () if after.outcome else after.position.legal_moves()
        is_alive = any(truth(after, onward) != "missed" for onward in moves)
        return "continue" if is_alive else "missed"

    waiting, results = [referee.begin(step)], set()
    while waiting:
        attempt = waiting.pop()
        for move in attempt.position.legal_moves():
            after, ruling = referee.advance(step, attempt, move)
            feedback = feedback_for(step, ruling, ())
            taken = attempt.position.preview(move).isolated
            assert feedback.result == truth(attempt, move), (attempt.moves, move, feedback)
            assert (feedback.message == "Go on.") == (feedback.result == "continue")
            assert len(feedback.message.split()) > 2 or feedback.result != "missed"
            if claim := re.match(r"That isolated ([^.,]*)", feedback.message):
                counts = sum(map(int, re.findall(r"\d+", claim[1])))
                assert counts == len(taken) or "had to stay" in feedback.message
            waiting += [after] if feedback.result == "continue" else []
            results.add(feedback.result)
    assert "solved" in results


@pytest.mark.parametrize("key", [key for key, step in STEPS.items() if step.goal.is_question])
def test_every_wrong_cell_gets_a_reason_of_its_own(key):
    step = STEPS[key]
    for cell in set(step.position.cells) - step.goal.cells:
        why = step.goal.judge_answer(step.position, frozenset([cell])).why
        assert why.startswith(f"{cell} is not right: it ")
        assert ("has no tile" in why) <= (step.position[cell] is None)


@pytest.mark.parametrize(
    ("key", "moves", "message"),
    [
        ("extra-move", "a1-a2", "That isolated no tile, so your turn ended."),
        ("extra-move", "a1-b1 b1-c1", "That isolated no tile. So far you have isolated 1 red."),
        ("attack", "R@c2", "Your opponent answers by placing a blue tile on d3"),
        ("push", "b3-c3", "b3 is in the middle of its row: push a3."),
        ("pass", "b3-c3", "You must pass"),
        ("rows", "c3", "c3 is not right: it is in the middle of the row."),
        ("neutral", "b4", "b4 is not right: it is red, not green."),
        ("isolated", "d4", "it shares a side with e4, so it is not isolated."),
        ("sides", "a4", "a4 is not right: it shares no side with a tile."),
        ("distance", "d2-a2", "never pulled"),
        ("distance", "e2-d2", "e2 is not the tile to push"),
    ],
)
def test_message_is_about_the_move_just_made(key, moves, message):
    assert message in tutorial().attempt(key, moves).message


@pytest.mark.parametrize(
    ("board", "right", "wrong", "why"),
    [
        ("..../RYB./....", "b2", "a2", "it is at the end of the row"),
        ("R.../RYR./B...", "a1 a3 c2", "b2", "it has 2 neighbours"),
    ],
)
def test_reason_is_not_a_colour_that_fits_by_chance(board, right, wrong, why):
    lesson = Lesson("Test", [Step("", board, goals.cells(right), id="s")])
    assert lesson.attempt("s", wrong).message == f"{wrong} is not right: {why}."


def answers(goal, position, tries, **options):
    lesson = Lesson("Test", [Step("", position, goal, id="s", **options)])
    lesson.reset()
    return [(f.result, str(f.replies)) for f in (lesson.attempt("s", m) for m in tries.split())]


@pytest.mark.parametrize(
    "goal",
    [
        goals.win(2) & goals.any_move(),
        goals.any_move() & goals.win(2),
        goals.win(2) | goals.win(1),
        goals.win(2) & goals.win(3),
    ],
)
def test_combined_goal_meets_the_same_defence_as_its_part(goal):
    for move in map(str, WIN_IN_TWO.legal_moves()):
        assert answers(goal, WIN_IN_TWO, move) == answers(goals.win(2), WIN_IN_TWO, move)


ROOMY = Position.parse("....../.RYBG./.YRGB./.BGRY./.GBYR./......")


@pytest.mark.parametrize("goal", [goals.spare("blue"), goals.spare("blue") & goals.any_move()])
def test_restraint_lasts_for_all_the_moves(goal):
    lesson = Lesson("Test", [Step("", ROOMY, goal, id="s", moves=3, opponent="beginner")])
    results = []
    for _ in range(3):
        position = lesson.position
        quiet = next(m for m in position.legal_moves() if not position.preview(m).isolated)
        results.append(lesson.attempt("s", quiet).result)
    assert results == ["continue", "continue", "solved"]


def test_restraint_beside_an_aim_ends_with_it():
    goal = goals.spare("green") & goals.isolate(2)
    assert answers(goal, TWO_AT_ONCE, "a3-b3", moves=3) == [("solved", "")]


def test_search_that_runs_out_of_work_promises_nothing(monkeypatch):
    monkeypatch.setattr(referee, "_LOOK_AHEAD", Budget(moves=0, nodes=0))
    feedback = tutorial().attempt("extra-move", "a1-b1")
    assert (feedback.result, feedback.message) == ("continue", "It is your move.")


def test_check_says_what_it_could_not_settle():
    endless = Step("", Position.start(), lambda game: False, moves=8, opponent="beginner")
    (found,) = Lesson("Test", [endless]).check(seconds=0.05)
    assert found.endswith("Whether it has a solution could not be settled in 0.05 s.")


def test_goal_may_be_nested_deeply_but_not_without_end():
    deep = read_goal("~" * 150 + "isolate(2)")
    assert Lesson("Test", [Step("", TWO_AT_ONCE, deep, id="s")]).attempt("s", "a3-b3")
    with pytest.raises(NotationError, match="nested too deeply"):
        read_goal("~" * 300 + "win()")
    with pytest.raises(NotationError, match="nested too deeply"):
        reduce(or_, [goals.win()] * 300)

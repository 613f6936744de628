"""A lesson on its board: rings, hints, the wait for a search, and how a course ends."""

import pytest

from isolate_widget import IsolateWidget, Lesson, Step, goals, recent_games, solve, tutorial
from isolate_widget.teaching.judging import referee
from tests.browserless import click, listed, message, send, view
from tests.examples import ONE_FROM_A_WIN, TWO_AT_ONCE
from tests.teaching.test_goals import WIN_IN_TWO

SAME_TILES = "isolate(1, colour='R') & isolate(1, colour='B', exactly=True) & spare('G')"


def panel(lesson):
    return view(lesson)["lesson"]


def course_at(step):
    send(course := tutorial(), "open", text=step)
    return course


def play(lesson, clock, move):
    click(lesson, str(move))
    while panel(lesson)["busy"]:
        clock.advance(1)


def test_rings_follow_their_tiles_and_leave_with_them(clock):
    step = Step("", TWO_AT_ONCE, goals.isolate(3), moves=2, marks="a3 a4 f6")
    lesson = Lesson("Test", [step])
    lesson.game.play("a3-b3")
    assert view(lesson)["marks"] == ["b3", "f6"]


def test_threat_and_hint_have_different_colours(clock):
    course = course_at("defend")
    while panel(course)["hasHint"]:
        send(course, "hint")
        clock.advance(1)
    arrows = [shape for shape in view(course)["look"]["over"] if shape["kind"] == "Polygon"]
    assert len({arrow["fill"] for arrow in arrows}) == len(arrows) == 2
    assert course.progress["defend"].hints == len(panel(course)["hints"]) == 3


@pytest.mark.parametrize(
    "make", [lambda: IsolateWidget(TWO_AT_ONCE), lambda: Lesson("T", [Step("", TWO_AT_ONCE)])]
)
def test_refusal_shows_its_cause_until_the_next_move(make):
    send(board := make(), "move", text="a3-a2")
    assert view(board)["cause"] == ["a3", None]
    click(board, "a3-b3")
    assert not view(board).get("cause")


def test_board_shows_the_move_and_says_so_while_it_is_judged(clock):
    course = course_at("runs")
    move = course.position.legal_moves()[0]
    click(course, str(move))
    assert (panel(course)["working"], course.game.moves, view(course)["slides"]) == (
        True,
        (move,),
        [],
    )
    send(course, "retry")
    clock.advance(60)
    assert (course.game.moves, course.progress["runs"].tries) == ((), 0)


def test_whole_game_outlasts_show_me_undo_and_a_visit_to_another_step(clock):
    course = course_at("game")
    for _ in range(2):
        play(course, clock, course.position.legal_moves()[0])
    played = course.game.moves
    assert "no one solution" in send(course, "show")
    send(course, "open", text="ban")
    send(course, "open", text="game")
    assert course.game.moves == played
    send(course, "undo")
    assert course.game.moves == played[:2]


def test_whole_game_can_be_finished_on_any_board_after_a_restart(clock, kernel):
    course = course_at("game")
    play(course, clock, "R@c3")
    kernel.restart()
    (kept,) = listed(board := IsolateWidget())
    send(board, "resume", text=kept["key"])
    assert (board.game.moves, board.computer) == (course.game.moves, {2: "beginner"})


def test_whole_game_comes_back_in_its_course_until_it_is_started_again(clock, kernel):
    course = course_at("game")
    for _ in range(3):
        play(course, clock, course.position.legal_moves()[0])
    send(course, "undo")
    played = course.game.moves
    kernel.restart()
    course = tutorial()
    assert (panel(course)["current"], course.game.moves) == ("game", played)
    play(course, clock, course.position.legal_moves()[0])
    played = course.game.moves
    assert [game.moves for game in recent_games()] == [played]
    send(course, "retry")
    kernel.restart()
    assert course_at("game").game.moves == ()
    assert [game.moves for game in recent_games()] == [played]


def test_game_that_follows_a_course_comes_back_until_it_is_over(clock, kernel):
    def game_after_a_restart():
        kernel.restart()
        send(course := tutorial(), "tab", tab="play")
        return course

    click(game_after_a_restart(), "R@c3")
    course = game_after_a_restart()
    assert view(course)["tiles"] == {"c3": "R"}
    send(course, "resign", number=1)
    now = view(game_after_a_restart())
    assert (now["tiles"], now["players"]) == ({}, ["person", "easy"])


def test_course_ends_with_its_skipped_steps_and_leads_on_and_back(clock):
    steps = [Step("", TWO_AT_ONCE, id=key) for key in "abc"]
    lesson = Lesson("Test", steps)
    send(lesson, "next")
    click(lesson, "a3-b3")
    send(lesson, "next")
    assert (panel(lesson)["hasNext"], panel(lesson)["hasEnded"]) == (True, False)
    click(lesson, "a3-b3")
    assert (panel(lesson)["hasNext"], panel(lesson)["hasEnded"]) == (False, True)
    assert [solved for _, _, solved, _ in panel(lesson)["steps"]] == [False, True, True]
    assert view(lesson)["tab"] is None
    send(lesson, "tab", tab="puzzles")
    assert (panel(lesson)["course"][:7], view(lesson)["tab"]) == ("Grade 1", "puzzles")
    send(lesson, "tab", tab="play")
    click(lesson, "R@c3")
    assert view(lesson)["players"] == ["person", "easy"]
    assert lesson.attempt("a", "a3-b3")
    send(lesson, "tab", tab="learn")
    assert (panel(lesson)["hasEnded"], view(lesson)["tab"]) == (True, "learn")


@pytest.mark.parametrize(
    ("step", "task", "text"),
    [
        ({"text": "Rows slide.\n\nPush **one**."}, "Push <strong>one</strong>.", "Rows slide."),
        ({"text": "Push one.", "title": "Rows"}, "Push one.", ""),
        ({"text": "word " * 30, "title": "<Rows>"}, "&lt;Rows&gt;", "word word"),
        ({"text": "> Push one."}, "Isolate 2 tiles", "Push one."),
        ({"text": ""}, "Isolate 2 tiles", ""),
    ],
)
def test_headline_is_the_last_paragraph_or_else_the_title_or_the_goal(step, task, text):
    shown = panel(Lesson("Test", [Step(position=TWO_AT_ONCE, goal=goals.isolate(2), **step)]))
    assert shown["task"] == task
    assert text in shown["text"] if text else not shown["text"]


def test_every_step_of_the_course_ends_with_its_task_and_has_cards_if_it_speaks_of_them():
    course = tutorial()
    without_cards = []
    for step in course.steps:
        send(course, "open", text=step.id)
        assert panel(course)["task"].endswith("."), step.id
        if not panel(course)["hasCards"]:
            without_cards.append(step.id)
            assert "card" not in " ".join([step.text, step.success, *step.hints]), step.id
    assert {"colours", "rows", "push", "ban"} <= set(without_cards)


@pytest.mark.parametrize(
    ("start", "answer", "goal"),
    [
        (TWO_AT_ONCE, "a3-b3", SAME_TILES),
        (TWO_AT_ONCE, "a2-a3", "one_of('a2-a3')"),
        (ONE_FROM_A_WIN, "a3-b3", "win(1)"),
        (WIN_IN_TWO, None, "win(2)"),
    ],
)
def test_position_and_answer_are_copied_as_a_step_that_the_answer_solves(start, answer, goal):
    board = IsolateWidget(start)
    assert "Play the answer" in send(board, "download", text="step")
    board.game.annotate('Say "why".\n')
    board.game.play(answer or solve(start, 2).line)
    reply = board._session.handle(message(board, "download", text="step"))
    _, source = reply["file"]
    assert str(board.game.line[0]) in reply["accepts"]
    lesson = Lesson("Test", [step := eval(source, {"Step": Step, "goals": goals})])
    own = [
        m
        for m, p in zip(board.game.line, board.game.positions(), strict=False)
        if p.turn == start.turn
    ]
    assert (repr(step.goal), step.text, lesson.check()) == (goal, 'Say "why".', [])
    assert lesson.attempt(step, own)


def test_show_me_names_only_the_learners_moves_and_claims_no_win_for_them(clock):
    lesson = Lesson("Test", [Step("", WIN_IN_TWO, goals.win(2))])
    step = lesson.steps[0]
    solved = referee.solution(step, referee.begin(step))
    own = " ".join(str(effect.move) for effect in solved.own)
    assert own != str(solved.moves)
    send(lesson, "show")
    headlines = []
    while panel(lesson)["busy"]:
        clock.idle()
        headlines.append(view(lesson)["headline"])
    assert f"<code>{own}</code>" in panel(lesson)["feedback"]
    assert "That is one way" in headlines
    assert "You win" not in headlines


def test_play_does_not_send_a_learner_back_to_their_lesson_for_the_rules(clock):
    lesson = Lesson("Test", [Step("", TWO_AT_ONCE, goals.isolate(2))])
    send(lesson, "tab", tab="play")
    assert view(lesson)["cameFromLesson"]
    assert not view(IsolateWidget())["cameFromLesson"]

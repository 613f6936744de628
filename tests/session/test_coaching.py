"""What the coach says at a board: hints, warnings, a review's story and a reason to come back."""

import random

import pytest

from isolate_widget import (
    Game,
    IsolateWidget,
    Lesson,
    Move,
    Position,
    Step,
    Trainer,
    best_move,
    puzzles,
    tutorial,
)
from tests.benchmarks.strength import greedy
from tests.browserless import click, send, until, view
from tests.coach import plain
from tests.examples import ONE_FROM_A_WIN, TWO_AT_ONCE

THREATENED = ONE_FROM_A_WIN.replace(turn=2)
BLUNDER = Move.parse("e1-e2")
SAVES = [m for m in THREATENED.legal_moves() if not plain.wins(THREATENED.play(m), 1, 1)]


def hints(widget):
    """Press Hint until it gives the move, and list what each stage says and rings."""
    stages = []
    while not stages or not view(widget)["coach"]["lines"]:
        send(widget, "hint")
        stages.append(until(lambda: view(widget)["coach"]["hint"]))
    return [(stage["text"], stage["cells"]) for stage in stages]


def test_hint_says_what_to_look_for_then_the_tile_then_the_move_and_why():
    look, tile, move = hints(IsolateWidget(ONE_FROM_A_WIN))
    assert look == ("You can win in one slide. Look at the ringed tiles.", ["a4"])
    assert tile == ("Push the ringed tile.", ["a3"])
    assert move[0].startswith("Slide the tile on a3 right to b3. This wins the game")


def test_hint_warns_of_a_threat_first_and_agrees_with_the_analysis():
    widget = IsolateWidget(THREATENED)
    assert hints(widget)[0][0].startswith("Careful! Your opponent could win next.")
    hinted = view(widget)["coach"]["lines"]
    send(widget, "analyse", on=True)
    assert view(widget)["coach"]["lines"][:1] == hinted


@pytest.mark.parametrize(("level", "warns"), [("easy", True), ("medium", None)])
def test_gentle_level_has_threats_pointed_out_until_that_is_switched_off(clock, level, warns):
    widget = IsolateWidget(THREATENED, computer={1: level})
    clock.idle()
    assert (view(widget)["warns"], "threat" in view(widget)) == (warns, bool(warns))
    if warns:
        assert view(widget)["threat"]["cells"] == ["a4"]
        send(widget, "warn", on=False)
        assert (view(widget)["warns"], "threat" in view(widget)) == (False, False)


def story_of(widget):
    send(widget, "review", on=True)
    return until(lambda: view(widget)["review"]["story"])


@pytest.fixture
def lost():
    game = Game(THREATENED)
    game.play(BLUNDER, "a3-b3")
    widget = IsolateWidget(game, computer={1: "easy"})
    story_of(widget)
    until(lambda: view(widget)["headline"] == "Before move 1")
    return widget


def test_review_opens_on_why_the_game_was_lost_and_plays_it_out(lost):
    story = view(lost)["review"]["story"]
    assert story["summary"] == "The computer won, and move 1 let that happen."
    assert story["moments"][0]["text"].startswith("This lets the computer win. Its last red tile")
    assert (view(lost)["marks"], view(lost)["arrows"]) == (["a4"], [str(BLUNDER)])
    send(lost, "demonstrate", number=0)
    until(lambda: "R" not in view(lost)["tiles"].values())


def test_leaving_a_review_brings_back_the_end_of_the_game(lost):
    send(lost, "step", number=1)
    send(lost, "review", on=False)
    assert view(lost)["phase"] == "over"


def test_second_try_accepts_every_move_that_works_and_changes_no_game(lost):
    moves = lost.game.line
    for move in [BLUNDER, *SAVES]:
        send(lost, "try_again", number=0)
        click(lost, str(move))
        story = view(lost)["review"]["story"]
        assert (story["retry"] == "failed") == (move == BLUNDER), (move, story["ruling"])
    assert (lost.game.line, len(list(lost.game.walk()))) == (moves, 3)


def test_review_is_kept_once_beside_the_notes_that_were_there(lost):
    lost.game.goto(1)
    lost.game.annotate(comment="Mine.")
    for _ in range(2):
        assert "now in the list" in send(lost, "keep_review")
    record = lost.game.record()
    assert f"{BLUNDER}?? {{Mine. This lets the computer win." in " ".join(record.split())
    assert record.count("This lets") == 1
    assert len(Game.from_record(record).line) == 2
    lost.game.goto(0)
    assert len(lost.game.variations) > 1


def test_story_counts_the_times_that_only_the_computers_tiles_were_cleared():
    game = Game(Position.parse("B....G/RY..YR/....../BG..BG/....../...... RY,BG 1 - - 0"))
    game.play("a5-b5 f5-e5")
    game.resign(1)
    summary = story_of(IsolateWidget(game, computer={2: "easy"}))["summary"]
    assert summary == (
        "The computer won, because you resigned. Twice, you cleared only another player's tiles."
    )


def test_winning_run_is_praised():
    puzzle = next(p for p in puzzles(turns=1, players=2) if len(p.solution) == 3)
    game = Game(puzzle.position)
    game.play(puzzle.solution)
    story = story_of(IsolateWidget(game, computer={3 - puzzle.position.turn: "easy"}))
    praise = "Well played! You won the game in three slides."
    assert (story["summary"], [m["text"] for m in story["moments"]]) == ("You won.", [praise])


def test_win_of_many_slides_is_mentioned_as_hard_to_find_and_gets_no_sign():
    position = next(p for p in puzzles(turns=1, players=2) if len(p.solution) >= 6).position
    quiet = next(m for m in position.legal_moves() if not position.preview(m).isolated)
    game = Game(position)
    game.play(quiet)
    game.agree_draw()
    widget = IsolateWidget(game, computer={3 - position.turn: "easy"})
    story = story_of(widget)
    assert story["aside"].endswith(" slides), but it was hard to find.")
    assert [fault["sign"] for fault in view(widget)["review"]["faults"]] == [""]


def test_each_of_ten_lost_games_is_explained_as_a_plain_search_would():
    rng = random.Random(0)
    explained = 0
    while explained < 10:
        game = Game()
        while not game.outcome:
            is_mine = game.position.turn == 1
            game.play(greedy(game, rng) if is_mine else best_move(game, "medium", seed=explained))
        if game.outcome.winner != 2:
            continue
        positions = game.positions()
        widget = IsolateWidget(game, computer={2: "medium"})
        story = story_of(widget)
        moments = widget._session.mode._review.story.moments
        causes = [moment for moment in moments if moment.kind in ("allows", "ending")]
        assert causes
        assert len(moments) <= 3
        assert story["summary"].startswith("The computer won")
        for moment in causes:
            before = positions[moment.start]
            assert plain.played(before, moment.line).outcome.winner == 2
            if moment.kind == "allows" and "cut off" in moment.text:
                assert plain.wins(positions[moment.start + 1], 2, 1)
                assert not plain.wins(before, 2, 1)
        widget.close()
        explained += 1


@pytest.mark.parametrize(
    ("position", "moves", "counts", "due"),
    [
        (ONE_FROM_A_WIN, "a3-b3", "won 3, drawn 0 and lost 0", "medium"),
        (TWO_AT_ONCE, "", "won 0, drawn 0 and lost 3", "beginner"),
    ],
)
def test_score_against_a_level_follows_a_game_and_suggests_another(position, moves, counts, due):
    standings = []
    for _ in range(3):
        widget = IsolateWidget(position, computer={2: "easy"})
        click(widget, moves) if moves else send(widget, "resign", number=1)
        standings.append(until(lambda widget=widget: view(widget)["standing"]))
    assert [standing["due"] for standing in standings] == [None, None, due]
    assert standings[-1]["words"] == f"Against easy you have {counts}."
    finished = widget.game
    send(widget, "level", text=due)
    assert (dict(widget.computer), finished.names[2]) == ({1: due}, "Computer (easy)")


def test_wrong_try_says_who_answered_and_its_refutation_can_be_skipped(clock):
    puzzle = next(p for p in puzzles() if p.id == "0748e239")
    lesson = Lesson("Test", [puzzle.step()])
    wrong = [m for m in puzzle.position.legal_moves() if m != puzzle.solution[0]]
    tries = {move: lesson.attempt(puzzle.id, move) for move in wrong}
    move = next(move for move in wrong if "f5 down to f4" in tries[move].message)
    assert tries[move].message.startswith("Your opponent answers by sliding the tile on f5 down")
    send(lesson, "retry")
    click(lesson, str(move))
    clock.idle()
    assert view(lesson)["lesson"]["canCatchUp"]
    send(lesson, "catch_up")
    assert (view(lesson)["lesson"]["busy"], lesson.position) == (False, puzzle.position)


def test_step_that_teaches_that_either_colour_will_do_says_so_after_a_miss():
    assert "one red tile or three yellow tiles" in tutorial().attempt("win", "e2-b2").message


def test_course_starts_with_the_fun_and_opens_on_its_map_when_finished(clock):
    steps = tutorial().steps
    first = steps[: [bool(step.chapter) for step in steps].index(True, 1)]
    assert [step.id for step in first] == ["isolate", "extra-move", "win", "place", "game"]
    assert sum(len(f"{step.text} {step.success}".split()) for step in first) <= 150

    def make():
        return Lesson("Two", [Step("", TWO_AT_ONCE, id=key, chapter=key) for key in "ab"])

    lesson = make()
    assert not view(lesson)["lesson"]["isOnMap"]
    assert all(lesson.attempt(key, "a3-b3") for key in "ab")
    lesson = Lesson.parse(make().text())
    assert view(lesson)["lesson"]["isOnMap"]
    assert view(lesson)["lesson"]["steps"] == [["a", "", True, "a"], ["b", "", True, "b"]]
    send(lesson, "open", text="b")
    assert not view(lesson)["lesson"]["isOnMap"]


def test_missed_puzzle_comes_back_after_three_others_and_the_streak_is_shown():
    trainer = Trainer(puzzles(turns=1, grade=1), seed=1)
    missed = trainer.puzzle
    served = []
    for number in range(6):
        if number:
            assert trainer.attempt(trainer.puzzle.solution).solved
        trainer.next()
        served.append(trainer.puzzle)
    assert [puzzle == missed for puzzle in served] == [False, False, False, True, False, False]
    assert "Streak: 5" in view(trainer)["lesson"]["course"]


def test_trainer_serves_the_wins_and_saves_that_were_missed_in_recent_games(clock):
    quiet = next(m for m in ONE_FROM_A_WIN.legal_moves() if not ONE_FROM_A_WIN.preview(m).isolated)
    click(IsolateWidget(ONE_FROM_A_WIN, computer={2: "easy"}, pace=60), str(quiet))
    click(IsolateWidget(THREATENED, computer={1: "easy"}, pace=60), str(BLUNDER))
    trainer = Trainer()
    clock.idle()
    served = {}
    for _ in range(4):
        trainer.next()
        if "From your games" in view(trainer)["lesson"]["course"]:
            served[trainer.puzzle.position] = view(trainer)["lesson"]["title"]
            assert trainer.attempt(trainer.puzzle.solution).solved
    assert served == {
        ONE_FROM_A_WIN: "Win on this turn",
        THREATENED: "Do not let your opponent win",
    }

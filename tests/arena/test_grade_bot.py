from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest

from isolate_widget import IsolateError, Position, Trainer, best_play, grade_bot, puzzles, solve
from isolate_widget.arena import grading
from isolate_widget.teaching.judging import referee
from tests.arena.bots import first

SAMPLE = puzzles(turns=[1, 2, 3])[::8]
DRAWS = puzzles(theme="draw")


def grade(bot, given=SAMPLE, **options):
    return grade_bot(bot, given, **{"workers": 1, "progress": False} | options)


def perfect(position):
    return solve(position, 3).first_moves[-1]


def test_any_winning_line_solves_a_puzzle():
    assert {puzzle.turns for puzzle in SAMPLE} == {1, 2, 3}
    other = next(p for p in puzzles() if perfect(p.position) != p.solution[0])
    report = grade(perfect, given := [*SAMPLE, other])
    assert (report.solved, report.total, report.failures) == (len(given), len(given), ())


@pytest.mark.parametrize("puzzle", puzzles(turns=[2, 3])[::15] + puzzles(turns=5)[:1], ids=repr)
def test_bot_meets_the_same_replies_as_a_learner(puzzle):
    def choose(position):
        return solve(position, puzzle.turns).line[0]

    def bot(position):
        bots_positions.append(position)
        return choose(position)

    bots_positions = []
    assert grade(bot, [puzzle]).solved == 1

    trainer = Trainer([puzzle])
    learners_positions = [trainer.position]
    while (feedback := trainer.attempt(choose(trainer.position))).result == "continue":
        learners_positions.append(trainer.position)
    assert feedback.solved
    assert bots_positions == learners_positions


def test_bots_time_limit_leaves_out_the_referees_time(monkeypatch):
    told = []
    advance = referee.advance

    def watched(*arguments):
        told.append("referee")
        return advance(*arguments)

    monkeypatch.setattr(referee, "advance", watched)
    fixture = grading._fixture(SAMPLE[0], seed=0, seconds=None)
    fixture.play({"The bot": perfect}, lambda moves, seat: told.append(seat))
    assert told[:3] == [fixture.start.turn, None, "referee"]


def test_failure_shows_a_true_solution_even_if_the_puzzles_own_does_not_fit():
    changed = replace(SAMPLE[0], position=SAMPLE[1].position)
    [failure] = grade(lambda position: "no idea", [changed]).failures
    assert failure.game.variations[0] in solve(changed.position, changed.turns).first_moves


def test_anything_with_a_position_and_turns_is_a_puzzle():
    own = SimpleNamespace(position=SAMPLE[0].position, turns=SAMPLE[0].turns)
    assert [(row["puzzle"], row["solved"]) for row in grade(perfect, [own])] == [(1, True)]


def test_first_move_alone_does_not_solve_a_puzzle():
    given = [puzzle for puzzle in puzzles(turns=2) if "gift" not in puzzle.themes][:10]
    known = {puzzle.position: puzzle.solution[0] for puzzle in given}
    report = grade(lambda position: known.get(position, "no idea"), given)
    assert report.solved == 0
    assert all(failure.game.cursor >= 1 for failure in report.failures)


def test_failure_opens_on_a_board_before_the_mistake_with_a_win_beside_it():
    report = grade("random")
    assert report.solved + len(report.failures) == report.total == len(SAMPLE)
    assert [row["puzzle"] for row in report if not row["solved"]] == [
        failure.puzzle.id for failure in report.failures
    ]
    assert len(report.failures) > 20
    for failure in report.failures:
        game = failure.game
        mistake, better = game.variations
        wins = solve(game, failure.puzzle.turns).first_moves
        assert (mistake in wins, better in wins) == (False, True)
        assert f"It played {mistake}" in failure.reason
        assert failure.reason in game.annotation.comment
    bundle, _ = failure._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert bundle["text/plain"] == game.text()


def test_best_play_solves_long_wins_and_draws():
    with_a_run = replace(
        DRAWS[0], position=Position.parse("....../....../....../GYR.../.RB.../.R....")
    )
    given = [puzzles(turns=4)[0], puzzles(turns=12)[0], *DRAWS, with_a_run]
    assert grade(lambda position: best_play(position).best_moves[0], given).solved == len(given)


def test_move_that_loses_fails_a_draw_however_slowly():
    def slowest_loss(position):
        return max(position.legal_moves(), key=lambda m: best_play(position.play(m)).turns or 0)

    report = grade(slowest_loss, DRAWS)
    assert len(report.failures) == len(DRAWS)
    for failure in report.failures:
        mistake, better = failure.game.variations
        turns = best_play(failure.puzzle.position.play(mistake)).turns
        assert failure.reason.endswith(f"gives up the draw and loses in {turns} turns.")
        assert better == failure.puzzle.solution[0]
    assert grade(lambda position: "no idea", DRAWS[:1]).solved == 0


def test_grade_is_the_same_in_workers_and_whatever_else_is_set():
    given = SAMPLE[::4]
    rows = list(grade("random", given))
    with ThreadPoolExecutor(1) as pool:
        assert list(grade("random", given[::-1], executor=pool)) == rows[::-1]
    assert list(grade("random", given, seed=1)) != rows


def test_error_fails_only_its_puzzle():
    def bot(position):
        if position == SAMPLE[1].position:
            raise ValueError("<b>")
        return perfect(position)

    report = grade(bot, SAMPLE[:3])
    [failure] = report.failures
    assert (report.solved, failure.puzzle, failure.reason) == (2, SAMPLE[1], "ValueError: <b>")
    assert "in bot" in failure.traceback
    assert "&lt;b" in report._repr_html_()


def test_untried_puzzles_are_neither_solved_nor_failed():
    def bot(position):
        if position == SAMPLE[2].position:
            raise KeyboardInterrupt
        return perfect(position)

    report = grade(bot, SAMPLE[:5])
    assert (report.solved, report.total, report.failures, report.interrupted) == (2, 5, (), True)
    assert "3 untried" in repr(report)


@pytest.mark.parametrize(
    ("bot", "given", "cause"),
    [
        (None, SAMPLE, "must be a function"),
        (first, [], "no puzzles"),
        (first, puzzles, "must be like puzzles"),
        (first, [Position.start()], "number 1 is"),
        (first, [replace(puzzles(turns=2)[0], turns=1)], "no forced win in 1 turn"),
        (first, [replace(puzzles()[0], themes=("draw",))], "no draw to hold"),
    ],
)
def test_bad_arguments_are_refused(bot, given, cause):
    with pytest.raises(IsolateError, match=cause):
        grade(bot, given)

import pytest
from hypothesis import given

from isolate_widget import Game, Position, analyse, review, solve
from tests.cases import load
from tests.engine.test_solver import CROWDED
from tests.examples import ONE_FROM_A_WIN, games


@given(games)
def test_lines_are_legal_ordered_and_proved_only_when_true(game):
    position, lines = game.position, analyse(game, nodes=60_000, lines=3)
    assert len(lines) == (0 if game.outcome else min(3, len(position.legal_moves())))
    assert len({line.move for line in lines}) == len(lines)
    assert [line.score for line in lines] == sorted((line.score for line in lines), reverse=True)
    for line in lines:
        after = position
        for move in line.moves:
            after = after.play(move)
        assert sum(line.shares) == pytest.approx(1)
        assert line.proved == (abs(line.score) == 1)
        if line.winner == position.turn and line.turns <= 4:
            assert solve(position, line.turns).wins


@pytest.mark.parametrize("case", load("forced_wins"))
def test_analysis_agrees_with_the_solver(case):
    best = analyse(Position.parse(case["position"]), nodes=1_500_000, lines=1)[0]
    assert (best.score == 1 and best.turns <= case["turns"]) == case["wins"]
    if case["wins"]:
        assert best.verdict.startswith(f"wins in {case['turns']} turn")


@pytest.mark.parametrize("position", [CROWDED, Position.start(), Position.start(4).play("R@c3")])
def test_node_budget_repeats_exactly(position):
    assert analyse(position, nodes=200_000) == analyse(position, nodes=200_000)


def test_review_finds_a_missed_win():
    game, steps = Game(ONE_FROM_A_WIN), []
    game.play("e1-e2")
    (judgement,) = review(game, progress=lambda *step: steps.append(step))
    assert (judgement.verdict, judgement.proved, steps) == ("missed win", True, [(1, 1)])
    assert judgement.better.move in solve(ONE_FROM_A_WIN, 1).first_moves


def test_review_finds_a_win_given_away():
    game = Game(Position.parse("....../....../B...../YG..../....RY/....RG RY,BG 1 - - 0"))
    game.play("a3-b3")
    (judgement,) = review(game)
    assert judgement.verdict in ("allowed win", "missed win")
    assert (judgement.winner, judgement.shares) == (2, (0, 1))


def test_review_blames_the_move_that_allowed_a_win_and_not_those_after_it():
    safe = [m for m in CROWDED.legal_moves() if CROWDED.play(m).turn == 2]
    blunder = next(m for m in safe if solve(CROWDED.play(m), 2).wins)
    game = Game(CROWDED)
    game.play(blunder, solve(CROWDED.play(blunder), 2).line)
    judgements = review(game)
    assert [j.move for j in judgements] == list(game.moves)
    assert [j.verdict for j in judgements if j.better] == ["allowed win"]
    assert str(judgements[0]).startswith(f"1. {blunder}: allowed win; better was ")


@given(games.filter(lambda game: len(game.moves) < 31))
def test_any_game_can_be_reviewed(game):
    judgements = review(game, nodes=3000)
    assert [j.number for j in judgements] == list(range(1, len(game.moves) + 1))

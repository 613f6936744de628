import pytest
from hypothesis import given, settings

from isolate_widget import Game, IsolateError, Position, Rules, solve
from tests.cases import load
from tests.engine.plain import wins_by_the_rules
from tests.examples import ONE_FROM_A_WIN, games, positions_of

CROWDED = Position.parse("....../.R..../YRB.../GGBG../.BYRB./..YGY. RY,BG 1 - - 0")


@pytest.mark.parametrize("case", load("forced_wins"))
def test_forced_wins(case):
    position = Position.parse(case["position"])
    solution = solve(position, case["turns"], seconds=None)
    assert solution.wins is case["wins"]
    assert sorted(map(str, solution.first_moves)) == sorted(case["first_moves"])
    if solution.wins:
        assert (
            solution.turns
            == solve(position, case["turns"] + 1, seconds=None).turns
            == case["turns"]
        )
        assert solution.line[0] in solution.first_moves
        turns = 1
        for move in solution.line:
            before, position = position, position.play(move)
            turns += before.turn == Position.parse(case["position"]).turn != position.turn
        assert (position.outcome.winner, turns) == (int(case["position"].split()[2]), case["turns"])


@settings(max_examples=120)
@given(games)
def test_solver_agrees_with_a_plain_search_in_every_variant(game):
    for position in positions_of(game)[-4:]:
        turns = 2 if len(position.tiles) <= 7 and not position.hand else 1
        assert solve(position, turns).wins == wins_by_the_rules(position, position.turn, turns)


def test_quiet_limit_can_save_the_defender():
    text = "....../....../BBY.../....R./....GR/...... RY,BG 2 - - "
    assert solve(Position.parse(text + "0"), 2).wins
    assert solve(Position.parse(text + "0", rules=Rules(quiet_limit=1)), 2).wins is False


def test_running_out_of_time_is_unknown():
    solution = solve(CROWDED, 12, seconds=0.01)
    assert (solution.wins, solution.turns, solution.first_moves) == (None, None, ())
    assert str(solution) == "unknown"


def test_refutation_shows_its_horizon():
    solution = solve(CROWDED, 2)
    assert (solution.horizon, str(solution)) == (2, "no forced win in 2 turns")
    assert "horizon=2" in repr(solution)


def test_solution_reads_as_a_sentence():
    assert str(solve(Game(ONE_FROM_A_WIN), 1)).startswith("wins in 1 turn: a3-")


@pytest.mark.parametrize("options", [{"turns": 0}, {"seconds": -1}, {"seconds": float("nan")}])
def test_bad_limits_are_refused(options):
    with pytest.raises(IsolateError, match="must be"):
        solve(CROWDED, **options)

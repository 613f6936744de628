import pytest

from isolate_widget import Game, Position
from tests.cases import as_json, load


@pytest.mark.parametrize("case", load("positions"), ids=lambda case: case.get("name"))
def test_position_has_these_moves_and_this_outcome(case):
    position = Position.parse(case["position"])
    assert str(position) == case["position"]
    assert position.problems() == []
    assert as_json(position.outcome) == case["outcome"]
    assert len(position.legal_moves()) == len(case["moves"])
    assert {str(m): str(position.play(m)) for m in position.legal_moves()} == case["moves"]


@pytest.mark.parametrize("case", load("games"))
def test_game_ends_as_recorded(case):
    game = Game(Position.parse(case["start"]))
    game.play(*case["moves"])
    assert str(game.position) == case["end"]
    assert as_json(game.outcome) == case["outcome"]


def sequences(position, length):
    moves = position.legal_moves()
    if length == 1:
        return len(moves)
    return sum(sequences(position.play(move), length - 1) for move in moves)


@pytest.mark.parametrize("case", load("perft"))
def test_move_sequences_are_counted_right(case):
    position = Position.parse(case["position"])
    assert [sequences(position, length) for length in (1, 2, 3)] == case["counts"]

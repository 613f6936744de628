import random

import pytest

from isolate_widget import Game, Position
from isolate_widget.game.layout import fair_placements


def wins_this_turn(position):
    for move in position.legal_moves():
        after = position.play(move)
        if after.outcome:
            if after.outcome.winner == position.turn:
                return True
        elif after.turn == position.turn and wins_this_turn(after):
            return True
    return False


@pytest.mark.parametrize(("players", "size"), [(2, 6), (3, 6), (4, 6), (2, 5), (2, 8), (2, 12)])
def test_first_slider_has_no_win_on_that_turn(players, size):
    layouts = set()
    for seed in range(25):
        game = Game(Position.start(players, size=size))
        game.play(fair_placements(game.position, random.Random(seed)))
        assert game.position.phase == "sliding"
        assert not wins_this_turn(game.position)
        layouts.add(game.position)
    assert len(layouts) == 25

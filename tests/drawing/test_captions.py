import pytest

from isolate_widget import Game, Position, Rules
from isolate_widget.drawing.captions import commentary, countdown, seat_names
from isolate_widget.game.game import snapshot_of
from isolate_widget.rules.history import History
from isolate_widget.session.views.game import game_view
from tests.examples import MUST_PASS, ONE_FROM_A_WIN, TWO_AT_ONCE
from tests.game.test_game import ROUND_TRIP, SHUTTLE

SHORT = Position.parse(str(SHUTTLE), rules=Rules(quiet_limit=2))


@pytest.mark.parametrize(
    ("start", "moves", "headline", "remark"),
    [
        (Position.start(), "R@c3", "Player 2 to place a tile", "Player 1 placed red on c3."),
        (TWO_AT_ONCE, "a2-a3", "Player 2 to slide", "Player 1 slid a2 to a3."),
        (TWO_AT_ONCE, "a3-b3", "Player 1 moves again", "and isolated 1 red and 1 blue."),
        (MUST_PASS, "", "Player 2 must pass", "would push that row back"),
        (MUST_PASS, "pass", "Player 1 to slide", "Player 2 passed."),
        (SHORT, "a3-b3", "Player 2 to slide", "Draw in 1 move unless a tile is isolated."),
        (SHORT, "a3-b3 a1-b1", "Draw", "No tile was isolated for 2 moves in a row."),
        (SHUTTLE, f"{ROUND_TRIP} a3-b3", "Player 2 to slide", "a third time is a draw"),
        (ONE_FROM_A_WIN, "a3-b3", "Player 1 wins", "Every red tile is cleared."),
        (Position.parse("RB\n.."), "", "Draw", "no row can slide"),
    ],
)
def test_status_says_where_the_game_stands(start, moves, headline, remark):
    game = Game(start)
    game.play(moves)
    view = game_view(snapshot_of(game), can_move=True)
    assert view["headline"] == headline
    assert remark in view["commentary"]


@pytest.mark.parametrize(
    ("limit", "shown", "urgent"), [(50, 25, 10), (200, 100, 10), (7, 4, 2), (1, 1, 1), (None, 0, 0)]
)
def test_countdown_runs_for_half_the_limit_and_is_announced_near_the_end(limit, shown, urgent):
    rules, end = Rules(quiet_limit=limit), limit or 99
    for quiet in range(end + 1):
        position = Position.parse(f"RB..../....../YG..../...... RY,BG 1 - - {quiet}", rules=rules)
        history = History.starting_at(position)
        near, to_go = countdown(history), end - quiet
        assert bool(near) == (0 < to_go <= shown)
        assert not near or near.words.startswith(f"Draw in {to_go} move")
        is_announced = "Draw in" in commentary(history, seat_names(position))
        assert is_announced == bool(near and near.is_urgent) == (0 < to_go <= urgent)

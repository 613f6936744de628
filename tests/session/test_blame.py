"""Which moves a review holds against the players."""

import pytest

from isolate_widget import Game, IsolateWidget, Move, Position, review
from isolate_widget.engine.reviewing import decisive_move
from isolate_widget.session.modes import game as game_mode
from isolate_widget.session.modes import play as play_mode
from tests.browserless import SETUP, click, send, view
from tests.session.test_endgames import LONG_WIN

CARELESS = "R@d3 G@c3 Y@d4 G@d2 R@d1 G@c1 R@e1 B@b1 Y@c2 G@d5 R@b3 B@a3 Y@a4 B@c4 Y@e2 B@e5"
TWO_PEOPLE = {"seats": ["RY", "BG"], "names": ["", ""], "players": ["person"] * 2, "size": [6, 6]}


@pytest.fixture
def blamed(clock, monkeypatch):
    """Ends a game and gives the numbers of its faults. The board's own placing is `CARELESS`."""

    def the_rest(position, rng):
        return list(map(Move.parse, CARELESS.split()[len(position.tiles) :]))

    def blamed(widget):
        send(widget, "resign", number=1)
        send(widget, "review", on=True)
        clock.advance(1)
        found = view(widget)["review"]
        assert found["progress"] == 1
        return [fault["number"] for fault in found["faults"]]

    for mode in (game_mode, play_mode):
        monkeypatch.setattr(mode, "fair_placements", the_rest)
    return blamed


def test_players_are_blamed_only_for_the_tiles_that_they_placed(blamed):
    by_hand, helped = IsolateWidget(), IsolateWidget()
    click(by_hand, CARELESS)
    click(helped, " ".join(CARELESS.split()[:14]))
    send(helped, "place")
    assert (blamed(by_hand), blamed(helped)) == ([14, 15], [14])


def test_new_game_with_its_tiles_placed_has_no_faults(blamed):
    widget = IsolateWidget()
    rules = {name: getattr(widget.position.rules, name) for name in SETUP["rules"]}
    assert send(widget, "start", **SETUP | TWO_PEOPLE | {"rules": rules, "placed": True}) is None
    assert (str(widget.game.moves), blamed(widget)) == (CARELESS, [])


@pytest.mark.parametrize(
    ("moves", "verdicts", "decisive"),
    [
        ("d5-d3 c5-b5", ["missed win", "allowed win"], 2),
        ("d5-d3 c5-b5 d2-d3", ["missed win", "allowed win", "missed win"], None),
    ],
)
def test_fault_that_the_winner_let_pass_decided_nothing(moves, verdicts, decisive):
    game = Game(Position.parse(LONG_WIN))
    game.play(moves)
    game.resign(2)
    judgements = review(game)
    assert [judgement.verdict for judgement in judgements] == verdicts
    assert decisive_move(judgements, game.outcome) == decisive

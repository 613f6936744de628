import copy
import pickle
import random
import sys

import pytest

from isolate_widget import Game, IllegalMoveError, IsolateError, NotationError, Position, Rules
from isolate_widget.game.game import snapshot_of, subscribe
from tests.examples import ONE_FROM_A_WIN, TWO_AT_ONCE

SHUTTLE = Position.parse("""
    R Y .
    . . .
    B G .
""")
ROUND_TRIP = "a3-b3 a1-b1 c3-b3 c1-b1"


def test_isolated_tiles_go_to_the_movers_pile():
    game = Game(TWO_AT_ONCE)
    game.play("a3-b3")
    assert game.piles == {1: "RB", 2: ""}


@pytest.mark.parametrize(
    ("last", "error", "cause"),
    [("a1-a2", IllegalMoveError, "Move 3 of 3, a1-a2: There is no"), ("x", NotationError, "'x'")],
)
def test_several_moves_are_played_all_or_none(last, error, cause):
    game = Game(TWO_AT_ONCE)
    game.play("a2-a3")
    game.undo()
    before = pickle.dumps(game)
    with pytest.raises(error, match=cause):
        game.play("a3-b3", "e1-e2", last)
    assert pickle.dumps(game) == before
    game.redo()
    assert str(game.moves) == "a2-a3"


def test_a_variation_keeps_the_line_that_it_left():
    game = Game()
    game.play("R@c3 B@d3 Y@c4")
    game.goto(1)
    game.play("G@b3")
    assert not game.redo()
    game.undo()
    game.play("B@d3")
    game.goto(3)
    assert str(game.moves) == "R@c3 B@d3 Y@c4"


@pytest.mark.parametrize("number", [-1, 2, 1.0, "1"])
def test_goto_stays_within_the_line(number):
    game = Game()
    game.play("R@c3")
    with pytest.raises(IsolateError, match="from 0 to 1"):
        game.goto(number)


def test_third_repetition_draws_and_only_the_current_line_counts():
    game = Game(SHUTTLE)
    game.play(ROUND_TRIP, ROUND_TRIP)
    assert game.outcome is None
    game.goto(0)
    game.play(ROUND_TRIP, ROUND_TRIP, "a3-b3")
    assert (game.outcome, game.position.outcome) == ((None, "repetition"), None)
    with pytest.raises(IllegalMoveError, match="three times"):
        game.play("a1-b1")


def test_resigning_and_agreeing_can_be_taken_back():
    game = Game()
    game.play("R@c3")
    game.resign(1)
    assert (game.outcome, len(game.moves)) == ((2, "resigned"), 1)
    game.goto(0)
    assert game.outcome is None
    game.goto(1)
    assert game.outcome == (2, "resigned")
    game.undo()
    assert (game.outcome, len(game.moves)) == (None, 1)
    game.agree_draw()
    assert game.outcome == (None, "agreed")


def test_only_one_of_two_resigns_and_only_while_the_game_goes_on():
    with pytest.raises(IllegalMoveError, match="one of two"):
        Game(Position.start(3)).resign(1)
    with pytest.raises(IsolateError, match="from 1 to 2"):
        Game().resign(3)
    for end in (Game.agree_draw, lambda game: game.resign(1)):
        with pytest.raises(IllegalMoveError, match="over"):
            end(Game(ONE_FROM_A_WIN.play("a3-b3")))


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_copy_has_the_variations_the_cursor_and_the_names(clone):
    game = Game(names=["Red side"])
    game.play("R@c3 B@d3 Y@c4")
    game.goto(1)
    game.play("G@b3")
    game.resign(1)
    game.goto(1)
    game.goto(0)
    other = clone(game)
    assert (other.moves, other.names) == ((), {1: "Red side", 2: "Player 2"})
    other.goto(2)
    assert (str(other.moves), other.outcome) == ("R@c3 G@b3", (2, "resigned"))
    other.goto(1)
    other.play("B@d3")
    assert other.redo()
    assert game.moves == ()


def test_game_longer_than_the_stack_is_deep_can_be_copied():
    rules = Rules(quiet_limit=None)
    start = Position.parse("/".join(["RY" + "." * 10, "BG" + "." * 10] * 4), rules=rules)
    game, rng = Game(start), random.Random(1)
    for _ in range(sys.getrecursionlimit() + 100):
        quiet = [m for m in game.position.legal_moves() if not game.position.preview(m).isolated]
        game.play(rng.choice(quiet))
    assert copy.deepcopy(game).moves == game.moves


@pytest.mark.parametrize("names", ["Ab", ["a", "b", "c"], {0: "a"}, [1, 2], ["x" * 201]])
def test_bad_names_are_refused(names):
    with pytest.raises(IsolateError, match="name"):
        Game(names=names)


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.tags.update(Round=1),
        lambda game: game.tags.setdefault("Round", 1),
        lambda game: game.tags.__ior__({"Round": 1}),
        lambda game: setattr(game, "tags", {"Round": 1}),
    ],
)
def test_tags_are_a_dictionary_of_text_whose_changes_are_the_games(change):
    game, told = Game(), []
    subscribe(game, lambda: told.append(game.record()))
    change(game)
    assert (game.tags["Round"], ['[Round "1"]' in record for record in told]) == ("1", [True])
    assert type(pickle.loads(pickle.dumps(game.tags))) is dict
    del game.tags["Round"]
    assert "Round" not in told[-1]


def test_every_subscriber_is_told_even_if_one_raises_and_a_snapshot_stays_as_it_was():
    game, told = Game(), []
    before = snapshot_of(game)
    subscribe(game, lambda: told.append("last"), last=True)
    stop = subscribe(game, lambda: 1 / 0)
    subscribe(game, lambda: told.append("other"))
    with pytest.raises(ZeroDivisionError):
        game.play("R@c3")
    stop()
    assert (game.redo(), told, before.history.moves) == (False, ["other", "last"], ())

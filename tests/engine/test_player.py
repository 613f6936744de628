import random
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isolate_widget import (
    Game,
    IllegalMoveError,
    IsolateError,
    Position,
    best_move,
    best_play,
    solve,
)
from isolate_widget.engine.jit.builds import backend_for
from isolate_widget.engine.jit.linking import MaskLayout, uncompiled
from isolate_widget.engine.levels import LEVELS
from isolate_widget.engine.player import choose, choose_with
from isolate_widget.engine.search.running import Limits
from isolate_widget.game.game import history_of
from isolate_widget.rules.history import History
from tests.benchmarks.strength import greedy, level, whole_game
from tests.cases import load
from tests.engine.plain import small_games
from tests.engine.test_solver import CROWDED
from tests.examples import ONE_FROM_A_WIN, games, seeds

WON = [case for case in load("forced_wins") if case["wins"]]


@settings(max_examples=120)
@given(games, st.sampled_from(list(LEVELS)), st.sampled_from([0, 0.02]), st.sampled_from([1, 3]))
def test_every_level_plays_a_legal_move_in_every_variant(game, name, seconds, threads):
    if game.outcome:
        game.undo()
    assert best_move(game, name, seconds=seconds, threads=threads) in game.position.legal_moves()


@pytest.mark.parametrize("case", WON)
def test_expert_turns_a_forced_win_into_a_win(case):
    game = Game(Position.parse(case["position"]))
    hero = game.position.turn
    while not game.outcome:
        game.play(best_move(game, "expert" if game.position.turn == hero else "medium", seed=1))
    assert game.outcome.winner == hero


@pytest.mark.parametrize("name", ["beginner", "hard"])
def test_same_seed_gives_the_same_game_and_others_differ(name):
    first, again, other = (whole_game([level(name)] * 2, seed).moves for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("position", [CROWDED, Position.start(3)])
def test_expert_repeats_with_a_seed(position):
    assert best_move(position, seed=5) == best_move(position, seed=5)


def test_higher_level_sees_more_of_the_winning_runs():
    positions = [Position.parse(case["position"]) for case in WON if case["turns"] == 1]
    wins = {position: solve(position, 1).first_moves for position in positions}
    beginner, easy, hard = (
        sum(best_move(position, name, seed=1) in moves for position, moves in wins.items())
        for name in ("beginner", "easy", "hard")
    )
    assert beginner < easy < hard


@settings(max_examples=40)
@given(games | small_games, st.sampled_from(list(LEVELS)), seeds)
def test_seeded_move_is_the_same_compiled_and_uncompiled(game, name, seed):
    if game.outcome:
        game.undo()
    size, history, limits = game.start.size, history_of(game), Limits(nodes=8_000)
    forms = backend_for(size), uncompiled(MaskLayout.for_board(size))
    compiled, plain = (choose_with(form, history, LEVELS[name], limits, seed) for form in forms)
    assert compiled == plain


def test_low_level_does_not_take_a_tile_that_would_leave_the_game_dead():
    position = Position.parse("....../....../.R..../.YBGR./....../...... RY,BG 1 - - 0")
    assert position.play("b3-c3").is_dead()
    moves = {best_move(position, "easy", seed=seed) for seed in range(20)}
    assert not any(position.play(move).is_dead() for move in moves)


def test_top_level_places_so_as_to_win_on_its_first_turn():
    game = Game()
    rng = random.Random(0)
    while game.position.hand:
        game.play((level("hard") if game.position.turn == 1 else greedy)(game, rng))
    assert solve(game.position, 1).wins


def test_last_placement_denies_a_win_if_it_can():
    tested = 0
    for seed in range(40):
        game, rng = Game(), random.Random(seed)
        for _ in range(15):
            game.play(greedy(game, rng))
        position = game.position
        safe = [m for m in position.legal_moves() if not solve(position.play(m), 1).wins]
        if 0 < len(safe) < len(position.legal_moves()) / 2:
            tested += 1
            assert best_move(position, seed=seed) in safe
    assert tested >= 3


@pytest.mark.parametrize(
    ("text", "blunder", "turns"),
    [
        ("....RG/BYBY../...YRR/....GB/..G..R/..G..B RY,BG 2 - f4:left 37", "a5-b5", 2),
        ("GY..../YB..../..YYB./....B./....G./....R. RY,BG 2 - e4:left 3", "b6-b4", 4),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_hurried_expert_keeps_out_of_a_loss_past_its_depth(text, blunder, turns, seed):
    position = Position.parse(text)
    assert solve(position.play(blunder), turns).wins
    move = choose(history_of(position), LEVELS["expert"], Limits(nodes=100_000), seed)
    assert position.play(move).turn != position.turn
    assert solve(position.play(move), turns).wins is False


@pytest.mark.parametrize("seed", range(3))
def test_expert_offers_a_tile_that_loses_a_long_ending(seed):
    position = Position.parse("....../..BY../....Y./...YRG/....B./...... RY,BG 2 - e2:up 7")
    offer = position.play(best_move(position, seed=seed))
    taken = [
        best_play(offer.play(reply))
        for reply in offer.legal_moves()
        if set(offer.preview(reply).isolated.values()) & set("RY")
    ]
    assert any(play.result == "loss" and play.turns >= 7 for play in taken)


def test_engine_steers_by_the_games_history():
    """Seat 2 is lost on the board, unless the position after one of its moves is a third repeat."""
    for case in WON:
        position = Position.parse(case["position"])
        if case["turns"] == 3 and len(position.seats) == 2:
            lost = position.play(solve(position, 3).line[0])
            if lost.turn != position.turn and len(lost.legal_moves()) > 3:
                break
    quiet = [m for m in lost.legal_moves() if not lost.preview(m).isolated]
    for move in quiet[:3]:
        seen_twice = History(lost.play(move), None, ("", ""), times_seen=2)
        history = History(lost, None, ("", ""), before=seen_twice)
        assert choose(history, LEVELS["expert"], Limits(), 1) == move


@pytest.mark.parametrize("position", [CROWDED, Position.start(4)])
def test_search_stops_when_asked_and_leaves_python_free_meanwhile(position):
    limits = Limits(seconds=3600, threads=2)
    threading.Timer(0.05, limits.cancelled.set).start()
    move = choose(history_of(position), LEVELS["expert"], limits, 1)
    assert move in position.legal_moves()


def test_bad_requests_are_refused():
    with pytest.raises(IsolateError, match="'grandmaster' is not a level: choose beginner"):
        best_move(CROWDED, "grandmaster")
    with pytest.raises(IllegalMoveError, match="over"):
        best_move(ONE_FROM_A_WIN.play("a3-b3"))
    with pytest.raises(IsolateError, match="threads must be"):
        best_move(CROWDED, threads=0)

import pickle
import random
import sys

import pytest
from pettingzoo.test import api_test, render_test, seed_test

from isolate_widget import Game, IllegalMoveError, IsolateError, Position, Rules
from isolate_widget.arena import gymnasium, pettingzoo
from isolate_widget.arena.pettingzoo import env
from isolate_widget.rules.state import State
from tests.examples import JUST_PUSHED
from tests.teaching.house_rules import house_rules

has_openspiel = sys.version_info >= (3, 11) and sys.platform != "win32"


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("players", [2, 3, 4])
def test_pettingzoos_own_tests(players):
    api_test(env(players), num_cycles=300)
    seed_test(lambda: env(players))
    assert pettingzoo.__all__ == ["env"]


@pytest.mark.parametrize("truncated", [[0, 1, 2], [1]])
def test_after_a_truncation_every_agent_steps_with_none(truncated):
    table = env(3)
    table.reset()
    table.step(0)
    position = table.position
    for seat in truncated:
        table.truncations[f"player_{seat}"] = True
    for _ in table.agent_iter():
        assert table.last()[2:4] == (False, True)
        table.step(None)
    assert table.agents == []
    assert table.position == position


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("start", [JUST_PUSHED, str(JUST_PUSHED), JUST_PUSHED.text()])
def test_every_game_begins_at_the_start_with_its_seat_to_move(start):
    table = env(start=start)
    api_test(table, num_cycles=60)
    table.reset()
    assert (table.position, table.agent_selection) == (JUST_PUSHED, "player_1")


@pytest.mark.parametrize("make", [gymnasium.env, pettingzoo.env])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": JUST_PUSHED, "size": 6}, "leave out size"),
        ({"start": JUST_PUSHED, "players": 2, "rules": Rules()}, "leave out players and rules"),
        ({"start": JUST_PUSHED.replace(tiles={"f6": "R"})}, "f6 stands alone"),
        ({"start": Position.random(1, moves=10_000)}, "already over"),
        ({"start": Game()}, "must be a Position or its text"),
    ],
)
def test_bad_start_is_refused_with_its_cause(make, options, cause):
    with pytest.raises(IsolateError, match=cause):
        make(**options)


def test_rendering():
    render_test(lambda render_mode: env(render_mode=render_mode))
    shown = env(render_mode="ansi")
    shown.reset()
    assert shown.render() == Position.start().text()


@pytest.mark.parametrize(
    ("seed", "rules"), list(enumerate([Rules()] * 12 + list(house_rules()))), ids=str
)
def test_environment_follows_the_game(seed, rules):
    players = 2 + seed % 3
    rng = random.Random(seed)
    table = env(players, 5, rules=rules)
    game = Game(Position.start(players, size=5, rules=rules))
    rewards = {}
    table.reset()
    with pytest.raises(IllegalMoveError):
        table.step(len(table.moves) - 1)
    for agent in table.agent_iter():
        seen, rewards[agent], over, _, _ = table.last()
        assert table.position == game.position
        assert over == bool(game.outcome)
        if over:
            table.step(None)
            continue
        legal = seen["action_mask"].nonzero()[0]
        assert {table.moves[action] for action in legal} == set(game.position.legal_moves())
        action = rng.choice(legal)
        table.step(action)
        game.play(table.moves[action])
    winners = [int(agent[-1]) + 1 for agent in rewards if rewards[agent] > 0]
    assert winners == ([game.outcome.winner] if game.outcome.winner else [])


def test_observation_leaves_out_nothing_that_changes_during_a_game():
    fixed = {"grid", "seats", "rules"}
    in_the_planes = {"tiles", "hand", "ban", "turn", "quiet"}
    assert set(State._fields) == fixed | in_the_planes, "Give the new field a plane in encoding.py."


@pytest.mark.skipif(not has_openspiel, reason="OpenSpiel has no wheel for this Python")
@pytest.mark.parametrize("players", [2, 3, 4])
def test_openspiels_own_test(players):
    import pyspiel

    import isolate_widget.arena.openspiel  # noqa: F401

    game = pyspiel.load_game("python_isolate", {"players": players})
    pyspiel.random_sim_test(game, num_sims=3, serialize=True, verbose=False)
    assert len(game.new_initial_state().legal_actions()) == len(
        Position.start(players).legal_moves()
    )


@pytest.mark.skipif(not has_openspiel, reason="OpenSpiel has no wheel for this Python")
def test_openspiel_game_pickles():
    import pyspiel

    import isolate_widget.arena.openspiel  # noqa: F401

    game = pickle.loads(pickle.dumps(pyspiel.load_game("python_isolate(players=3,size=7)")))
    state = game.new_initial_state()
    assert state.position == Position.start(3, size=7)
    state.apply_action(0)
    assert pickle.loads(pickle.dumps(state)).observation_tensor(0) == state.observation_tensor(0)

import random

import gymnasium
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from isolate_widget import IllegalMoveError, IsolateError, Position
from isolate_widget.arena.gymnasium import env
from tests.examples import JUST_PUSHED, ONE_FROM_A_WIN


def wanderer(position):
    return random.choice(position.legal_moves())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"opponent": "random", "seat": None, "players": 3, "size": (5, 7)},
        {"opponent": wanderer, "seat": 2, "render_mode": "rgb_array"},
        {"opponent": "random", "start": JUST_PUSHED},
    ],
)
def test_gymnasiums_own_check(options):
    check_env(env(**options))


def episode(table, seed):
    (_, info), rng, rewards, is_over = table.reset(seed=seed), random.Random(seed), [], False
    while not is_over:
        legal = table.action_masks().nonzero()[0]
        assert table.position.turn == table.seat
        assert {table.moves[action] for action in legal} == set(table.position.legal_moves())
        assert list(info["action_mask"].nonzero()[0]) == list(legal)
        _, reward, is_over, _, info = table.step(rng.choice(legal))
        rewards.append(reward)
    return table.seat, table.position, rewards


@pytest.mark.parametrize("opponent", ["random", wanderer])
def test_reward_is_the_agents_result_and_a_seed_repeats(opponent):
    table = env(opponent, seat=None)
    episodes = [episode(table, seed) for seed in range(12)]
    for seat, position, (*early, reward) in episodes:
        winner = position.outcome and position.outcome.winner
        assert (any(early), reward) == (False, 1 if winner == seat else -1 if winner else 0)
    assert {seat for seat, _, _ in episodes} == {1, 2}
    assert {rewards[-1] for _, _, rewards in episodes} >= {1, -1}
    assert episode(table, 3) == episodes[3]


def test_illegal_action_loses_and_says_why():
    table = env("random")
    table.reset()
    with pytest.raises(IllegalMoveError, match="not an action"):
        table.step(len(table.moves))
    _, reward, is_over, _, info = table.step(len(table.moves) - 1)
    assert (reward, is_over, info["illegal"][:5]) == (-1, True, "pass:")
    with pytest.raises(ResetNeeded):
        table.step(0)


@pytest.mark.parametrize("options", [{"opponent": "best"}, {"seat": 3}, {"render_mode": "svg"}])
def test_bad_option_is_named(options):
    with pytest.raises(IsolateError, match=repr(*options.values())):
        env(**options)


@pytest.mark.filterwarnings("error")
def test_make_finds_the_id_that_the_environment_gives():
    made = gymnasium.make(env().spec.id, opponent="random", size=5, render_mode="ansi")
    observation, _ = made.reset(seed=1)
    assert observation.shape == (5, 5, 18)
    assert made.render() == made.unwrapped.position.text()


def test_make_rebuilds_an_environment_from_its_spec():
    again = gymnasium.make(env("random", seat=3, players=3).spec)
    again.reset(seed=1)
    assert again.unwrapped.position.turn == 3


def test_make_vec_runs_several_environments():
    several = gymnasium.make_vec(env().spec.id, num_envs=2, opponent="random")
    observations, _ = several.reset(seed=1)
    assert observations.shape == (2, 6, 6, 18)


def test_every_episode_begins_at_the_start():
    table = gymnasium.make(env("random", seat=2, start=str(JUST_PUSHED)).spec).unwrapped
    for seed in range(2):
        _, info = table.reset(seed=seed)
        assert table.position == JUST_PUSHED
        table.step(info["action_mask"].argmax())


def test_opponent_moves_first_if_the_start_is_its_turn():
    start = Position.start(size=(7, 5)).play("R@c3")
    table = env(lambda position: "B@d3", start=start)
    observation, _ = table.reset()
    assert table.position == start.play("B@d3")
    assert observation.shape == (5, 7, 18)


def test_game_that_ends_before_the_agent_moves_is_begun_again():
    table = env("random", seat=2, start=ONE_FROM_A_WIN)
    for seed in range(40):
        table.reset(seed=seed)
        assert table.action_masks().any()


def test_start_from_which_the_agent_never_moves_is_an_error():
    with pytest.raises(IsolateError, match=r"before seat 2 had a move.*seat=1"):
        env("medium", seat=2, start=ONE_FROM_A_WIN).reset(seed=1)

import random

import gymnasium
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from isolate_widget import IllegalMoveError, IsolateError
from isolate_widget.arena.gymnasium import env


def wanderer(position):
    return random.choice(position.legal_moves())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"opponent": "random", "seat": None, "players": 3, "size": (5, 7)},
        {"opponent": wanderer, "seat": 2, "render_mode": "rgb_array"},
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

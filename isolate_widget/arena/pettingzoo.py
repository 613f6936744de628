"""Isolate as a PettingZoo AEC environment. It needs the `pettingzoo` extra."""

from __future__ import annotations

from typing import Any

import numpy
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ..game.game import history_of
from ..rules.house import Rules
from ..rules.position import Position
from ..rules.seats import Size
from .encoding import METADATA, PLANES, Episode, actions, read_render_mode, read_start, rendered

__all__ = ["env"]


def env(
    players: int | None = None,
    size: Size | None = None,
    *,
    rules: Rules | None = None,
    start: Position | str | None = None,
    render_mode: str | None = None,
) -> Any:
    """Make an environment with an agent for each seat, named `player_0` and so on.

    Each game begins at `start`, or else on an empty board, by default 6 by 6 with two seats. An
    illegal action raises `IllegalMoveError`.
    """
    return OrderEnforcingWrapper(_AllSeats(read_start(start, players, size, rules), render_mode))


class _AllSeats(AECEnv):  # type: ignore[misc]
    metadata = METADATA | {"name": "isolate_v0", "is_parallelizable": False}

    def __init__(self, start: Position, render_mode: str | None) -> None:
        super().__init__()
        self.render_mode = read_render_mode(render_mode)
        self._start = start
        self._episode = Episode(history_of(start))
        self.moves = actions(start.size)
        """The move that each action stands for."""
        self.possible_agents = [f"player_{seat - 1}" for seat in start.seats]
        board = (*start.size[::-1], PLANES)
        mask = (len(self.moves),)
        self.action_spaces = {
            agent: spaces.Discrete(len(self.moves)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, board, numpy.float32),
                action_mask=spaces.Box(0, 1, mask, numpy.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def position(self) -> Position:
        return self._episode.position

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Start a new game. It has no chance in it, so the seed changes nothing."""
        self._episode = Episode(history_of(self._start))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.position.turn - 1]

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent) + 1
        mask = numpy.zeros(len(self.moves), numpy.int8)
        if seat == self.position.turn:
            mask[self._episode.legal_actions()] = 1
        return {"observation": self._episode.planes(seat), "action_mask": mask}

    def step(self, action: Any) -> None:
        if self.truncations[self.agent_selection]:  # No game can go on without one of its seats.
            self.truncations = dict.fromkeys(self.agents, True)
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._episode = self._episode.after(action)
        self.rewards = dict(zip(self.agents, self._episode.returns(), strict=True))
        self.terminations = dict.fromkeys(self.agents, self._episode.history.outcome is not None)
        self.agent_selection = self.agents[self.position.turn - 1]
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        return rendered(self.position, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

"""Isolate as a Gymnasium environment for one agent. It needs the `pettingzoo` extra."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import gymnasium
import numpy
from numpy.typing import NDArray

from ..base.arguments import whole_number
from ..base.errors import IllegalMoveError, IsolateError
from ..engine.levels import Player, read_player
from ..engine.player import choose_as
from ..engine.search.running import Limits
from ..game.game import history_of
from ..rules.house import Rules
from ..rules.move import Move
from ..rules.position import Position
from ..rules.seats import Size
from .encoding import METADATA, PLANES, Episode, actions, read_render_mode, read_start, rendered
from .processes.bots import ask, seeded

__all__ = ["env"]

_Planes = NDArray[numpy.float32]
_Info = dict[str, Any]

_ID = "Isolate-v0"
_MOST_RESTARTS = 100


def env(
    opponent: Player = "easy",
    *,
    seat: int | None = 1,
    players: int | None = None,
    size: Size | None = None,
    rules: Rules | None = None,
    start: Position | str | None = None,
    render_mode: str | None = None,
) -> Any:
    """Make an environment in which the agent plays `seat`, and `opponent` the other seats.

    Each game begins at `start`, or else on an empty board, by default 6 by 6 with two seats. If
    another seat is to move there, the opponent plays within `reset`. With `seat=None`, a seat is
    drawn at each reset. An action that `action_masks()` rules out loses the game, and
    `info["illegal"]` says why.
    """
    position = read_start(start, players, size, rules)
    made = _AgainstOpponent(position, read_player(opponent), seat, render_mode)
    options = {
        "opponent": opponent,
        "seat": seat,
        "players": players,
        "size": size,
        "rules": rules,
        "start": start,
        "render_mode": render_mode,
    }
    made.spec = replace(gymnasium.spec(_ID), kwargs=options)
    return made


gymnasium.register(_ID, f"{__name__}:env")


class _AgainstOpponent(gymnasium.Env[_Planes, Any]):
    metadata = METADATA

    def __init__(
        self, start: Position, opponent: Player, seat: int | None, render_mode: str | None
    ) -> None:
        seats = list(start.seats)
        if seat is not None:
            seats = [whole_number(seat, "seat", least=1, most=len(seats))]
        self._start = start
        self._opponent = opponent
        self._seats = seats
        self._episode = Episode(history_of(start))
        self._is_running = False
        self.seat = seats[0]
        """The agent's seat in this episode."""
        self.moves = actions(start.size)
        """The move that each action stands for."""
        self.render_mode = read_render_mode(render_mode)
        self.action_space = gymnasium.spaces.Discrete(len(self.moves))
        self.observation_space = gymnasium.spaces.Box(0, 1, (*start.size[::-1], PLANES))

    @property
    def position(self) -> Position:
        return self._episode.position

    def action_masks(self) -> NDArray[numpy.bool_]:
        """Say of each action whether it is legal now."""
        mask = numpy.zeros(len(self.moves), numpy.bool_)
        if self._is_running:
            mask[self._episode.legal_actions()] = True
        return mask

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[_Planes, _Info]:
        """Start a game and play it up to the agent's first move.

        Gymnasium has no episode without a step, so a game that ends sooner is begun again.
        """
        super().reset(seed=seed)
        for _ in range(_MOST_RESTARTS):
            self.seat = int(self.np_random.choice(self._seats))
            self._advance(Episode(history_of(self._start)))
            if self._is_running:
                return self._episode.planes(self.seat), self._info()
        raise IsolateError(
            f"The opponent ended {_MOST_RESTARTS} games in a row before seat {self.seat} had a "
            f"move. Choose another start, or seat={self._start.turn}, which moves first there."
        )

    def step(self, action: Any) -> tuple[_Planes, float, bool, bool, _Info]:
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("No game is under way: call reset().")
        move = self._episode.move(action)
        try:
            after = self._episode.after(action)
        except IllegalMoveError as error:
            self._is_running = False
            info = self._info() | {"illegal": f"{move}: {error}"}
            return self._episode.planes(self.seat), -1.0, True, False, info
        self._advance(after)
        reward = self._episode.returns()[self.seat - 1]
        return self._episode.planes(self.seat), reward, not self._is_running, False, self._info()

    def render(self) -> Any:
        return rendered(self.position, self.render_mode)

    def _advance(self, episode: Episode) -> None:
        """Let the opponent play on from there, until the agent is to move or the game is over."""
        while not episode.history.outcome and episode.position.turn != self.seat:
            episode = Episode(episode.history.after(self._reply(episode)))
        self._episode = episode
        self._is_running = not episode.history.outcome
        if self.render_mode == "human":
            self.render()

    def _reply(self, episode: Episode) -> Move:
        seed = int(self.np_random.integers(2**32))
        if isinstance(self._opponent, str):
            return choose_as(self._opponent, episode.history, Limits(), seed)
        with seeded(seed):
            return ask(self._opponent, episode.position, None)

    def _info(self) -> _Info:
        """Return the step's info, with a mask of the type that `action_space.sample` takes."""
        return {"action_mask": self.action_masks().astype(numpy.int8)}

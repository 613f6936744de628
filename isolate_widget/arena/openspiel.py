"""Isolate as the OpenSpiel game "python_isolate". It needs the `openspiel` extra.

Importing this module registers the game. Its parameters are `players` and `size`, and it always has
the standard rules. A state has the game's `.position`.
"""

from __future__ import annotations

from typing import Any

import numpy
import pyspiel
from open_spiel.python.observation import IIGObserverForPublicInfoGame

from ..game.game import history_of
from ..rules.position import Position
from .encoding import PLANES, Episode, actions

__all__: list[str] = []

_KIND = pyspiel.GameType
_TYPE = _KIND(
    short_name="python_isolate",
    long_name="Python Isolate",
    dynamics=_KIND.Dynamics.SEQUENTIAL,
    chance_mode=_KIND.ChanceMode.DETERMINISTIC,
    information=_KIND.Information.PERFECT_INFORMATION,
    utility=_KIND.Utility.ZERO_SUM,
    reward_model=_KIND.RewardModel.TERMINAL,
    max_num_players=4,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={"players": 2, "size": 6},
)


class _SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, int] | None = None) -> None:
        params = {**_TYPE.parameter_specification, **(params or {})}
        start = Position.start(params["players"], size=params["size"])
        tiles = len(start.hand)
        seats = len(start.seats)
        assert start.rules.quiet_limit, "OpenSpiel needs a bound on a game's length."
        info = pyspiel.GameInfo(
            num_distinct_actions=len(actions(start.size)),
            max_chance_outcomes=0,
            num_players=seats,
            min_utility=-1 / (seats - 1),
            max_utility=1.0,
            utility_sum=0.0,
            # Each tile is placed once, and the quiet limit bounds the wait for each removal.
            max_game_length=tiles + tiles * start.rules.quiet_limit,
        )
        super().__init__(_TYPE, info, params)
        self._start = start

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the parameters, since OpenSpiel's own pickle would skip `__init__`."""
        return _SpielGame, (self.get_parameters(),)

    def new_initial_state(self) -> _SpielState:
        return _SpielState(self, self._start)

    def make_py_observer(self, kind: Any = None, params: Any = None) -> Any:
        if kind is None or (kind.public_info and not kind.perfect_recall):
            return _SpielObserver(self._start.size)
        return IIGObserverForPublicInfoGame(kind, params)


class _SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _SpielGame, start: Position) -> None:
        super().__init__(game)
        self.episode = Episode(history_of(start))

    @property
    def position(self) -> Position:
        return self.episode.position

    def current_player(self) -> Any:
        return pyspiel.PlayerId.TERMINAL if self.is_terminal() else self.position.turn - 1

    def is_terminal(self) -> bool:
        return self.episode.history.outcome is not None

    def returns(self) -> list[float]:
        return self.episode.returns()

    def _legal_actions(self, player: int) -> list[int]:
        return self.episode.legal_actions()

    def _apply_action(self, action: int) -> None:
        self.episode = self.episode.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        return str(self.episode.move(action))

    def __str__(self) -> str:
        return str(self.position)


class _SpielObserver:
    def __init__(self, size: tuple[int, int]) -> None:
        width, height = size
        self.tensor = numpy.zeros(PLANES * height * width, numpy.float32)
        self.dict = {"observation": self.tensor.reshape(PLANES, height, width)}

    def set_from(self, state: _SpielState, player: int) -> None:
        self.dict["observation"][:] = state.episode.planes(player + 1).transpose(2, 0, 1)

    def string_from(self, state: _SpielState, player: int) -> str:
        return str(state)


pyspiel.register_game(_TYPE, _SpielGame)

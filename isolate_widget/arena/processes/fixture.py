"""One game that is to be played, in this process or another."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...engine.jit.waiting import backend_for
from ...engine.levels import RANDOM, Player
from ...engine.player import best_move
from ...game.game import Game
from ...rules.move import Move
from ...rules.position import Position
from . import seeding
from .asking import ask
from .tracebacks import reason_text, traceback_text


@dataclass(frozen=True)
class GameReport:
    """How a game went, in a form that is cheap to send back."""

    moves: str
    forfeiter: int | None = None
    reason: str = ""
    traceback: str = ""
    printed: tuple[tuple[int, str], ...] = ()
    """The first lines that each bot printed in a worker, with its seat."""


@dataclass(frozen=True)
class Fixture:
    names: tuple[str, ...]
    """The players, in the order of their seats."""
    start: Position
    seed: int
    seconds: float | None

    def play(
        self,
        players: Sequence[Player],
        tell: Callable[[str, int | None], object] = lambda moves, seat: None,
    ) -> GameReport:
        """`tell` gets the moves so far, with a bot's seat before it thinks and None after."""
        game, rng, moves = Game(self.start), random.Random(self.seed), ""
        self.load_engine(players)
        with seeding.seeded(self.seed):
            while not self.is_over(game):
                seat = game.position.turn
                if isinstance(player := players[seat - 1], str):
                    game.play(move := self.computer_move(game, player, rng.getrandbits(32)))
                    moves += f" {move}"
                    continue
                tell(moves, seat)
                try:
                    game.play(move := ask(player, game.position, self.seconds))
                except KeyboardInterrupt:
                    raise
                except BaseException as error:
                    return GameReport(moves, seat, reason_text(error), traceback_text(error))
                moves += f" {move}"
                tell(moves, None)
        return GameReport(moves)

    def load_engine(self, players: Sequence[Player]) -> None:
        """For a level, and for a timed bot, which must not pay for the loading if it calls one."""
        if any(self.seconds is not None if callable(p) else p != RANDOM for p in players):
            backend_for(self.start.size)

    def is_over(self, game: Game) -> bool:
        return game.outcome is not None

    def computer_move(self, game: Game, level: str, seed: int) -> Move:
        return best_move(game, level, seconds=self.seconds, seed=seed)

    def game(self, report: GameReport) -> Game:
        game = Game(self.start, names=self.names)
        game.play(report.moves)
        return game

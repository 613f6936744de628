"""One game that is to be played, in this process or another."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from ...engine.jit.builds import backend_for
from ...engine.levels import RANDOM, Player
from ...engine.player import best_move
from ...game.game import Game
from ...rules.move import Move
from ...rules.position import Position
from .bots import ask, reason_text, seeded, traceback_text


@dataclass(frozen=True)
class GameReport:
    """How a game went, in a form that is cheap to send between processes."""

    moves: str
    forfeiter: int | None = None
    """The seat whose bot forfeited, if one did."""
    reason: str = ""
    traceback: str = ""
    printed: tuple[tuple[int, str], ...] = ()
    """The first lines that the bots printed in a worker, each with its bot's seat."""


@dataclass(frozen=True)
class Fixture:
    """A scheduled game: who sits where, from which position, and with which seed."""

    names: tuple[str, ...]
    """The players, in the order of their seats."""
    start: Position
    seed: int
    seconds: float | None
    """The limit for each move."""

    def play(
        self,
        players: Mapping[str, Player],
        tell: Callable[[str, int | None], object] = lambda moves, seat: None,
    ) -> GameReport:
        """Play the game, with the players found by name.

        `tell` is given the moves so far and a bot's seat before the bot thinks, and None in place
        of the seat once it has answered.
        """
        self.load_engine(players.values())
        game = Game(self.start)
        rng = random.Random(self.seed)
        moves = ""
        is_over = game.outcome is not None
        with seeded(self.seed):
            while not is_over:
                seat = game.position.turn
                player = players[self.names[seat - 1]]
                if isinstance(player, str):
                    move = best_move(game, player, seconds=self.seconds, seed=rng.getrandbits(32))
                else:
                    tell(moves, seat)
                    try:
                        move = ask(player, game.position, self.seconds)
                    except KeyboardInterrupt:
                        raise
                    except BaseException as error:
                        return GameReport(moves, seat, reason_text(error), traceback_text(error))
                    tell(moves, None)
                made, is_over = self.advance(game, move)
                moves += "".join(f" {each}" for each in made)
        return GameReport(moves)

    def advance(self, game: Game, move: Move) -> tuple[Sequence[Move], bool]:
        """Play a player's move. Return all the moves that this made, and whether play stops."""
        game.play(move)
        return [move], game.outcome is not None

    def load_engine(self, players: Iterable[Player]) -> None:
        """Wait for the compiled engine, if the game needs it."""
        if any(map(self.needs_engine, players)):
            backend_for(self.start.size)

    def needs_engine(self, player: Player) -> bool:
        """Say whether the engine must be loaded before a game of this player's."""
        if callable(player):
            # A bot may call the engine, and loading it must not count against the bot's time.
            return self.seconds is not None
        return player != RANDOM

    def game(self, report: GameReport) -> Game:
        """Rebuild the game that a report tells of."""
        game = Game(self.start, names=self.names)
        game.play(report.moves)
        return game

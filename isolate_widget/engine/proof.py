"""Who wins, in how many turns and by which line, and how that is put into words."""

from dataclasses import dataclass
from typing import Literal

from ..base.words import counted
from ..drawing.captions import said_of
from ..rules.move import Moves

ENDLESS = 100_000
"""A number of turns so large that only the end of the game ends a line."""

GameResult = Literal["win", "draw", "loss"]


@dataclass(frozen=True)
class Proof:
    """What a search or the endgame tables have proved about a position."""

    winner: int | None
    """The seat that can force a win, or None if none of the seats that were asked about can."""
    turns: int = 0
    """How many turns of its own the winner needs."""
    horizon: int = ENDLESS
    """With no winner, for how many turns that is proved. A longer win may exist."""
    best_moves: Moves = Moves()  # noqa: RUF009
    """Every move that keeps both the result and the turns, if they were asked for."""
    line: Moves = Moves()  # noqa: RUF009
    """The shortest way to the win against the longest defence, if it was asked for."""

    def settles(self, turns: int) -> bool:
        """Say whether it answers if there is a forced win within so many turns."""
        return self.winner is not None or self.horizon >= turns

    def result_for(self, seat: int) -> GameResult | None:
        """Return how the game ends for a seat, by a proof about every seat, or None if unknown."""
        if self.winner:
            return "win" if self.winner == seat else "loss"
        return "draw" if self.horizon == ENDLESS else None


DRAW = Proof(None)


def say_result(result: GameResult, turns: int | None = None, *, is_brief: bool = False) -> str:
    """Word a proved result, such as "wins in 2 turns" or, with no turns, "loses at once"."""
    if result == "draw":
        return "draw" if is_brief else "a draw with best play"
    verb = "wins" if result == "win" else "loses"
    if turns is None:
        return f"{verb} at once"
    return f"{verb} in {turns if is_brief else counted(turns, 'turn')}"


def say_result_for(name: str, result: GameResult, turns: int | None) -> str:
    """Word a player's proved result as a sentence. No turns are left in a game that is over."""
    if result == "draw":
        return f"It is {say_result(result)}."
    if not turns:
        return sentence(name, "has won" if result == "win" else "has lost")
    return sentence(name, say_result(result, turns))


def sentence(name: str, words: str) -> str:
    """Make a sentence of a player's name and words that open with a verb.

    >>> sentence("mine", "wins in 1 turn"), sentence("You", "wins in 1 turn")
    ('mine wins in 1 turn.', 'You win in 1 turn.')
    """
    return f"{name}{said_of(name, words)[len(name) :]}."


def say_ruled_out(result: GameResult, horizon: int | None, preposition: str = "within") -> str:
    """Word what a search has ruled out, such as "no forced win within 3 turns"."""
    reach = f" {preposition} {counted(horizon, 'turn')}" if horizon else ""
    return f"no forced {result}{reach}"


def say_deadline(turns: int) -> str:
    """Word how soon the mover has to win, such as "on this turn" or "within 2 turns"."""
    return "on this turn" if turns == 1 else f"within {turns} turns"


def say_wait(turns: int) -> str:
    """Word how soon another seat wins, such as "on their next turn" or "in 2 turns"."""
    return "on their next turn" if turns == 1 else f"in {turns} turns"


def say_win(turns: int) -> str:
    """Name a win by its length, such as "win in 2 turns"."""
    return f"win in {counted(turns, 'turn')}"

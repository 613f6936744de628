"""Grading a bot on puzzles."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any, Protocol

from ..base.arguments import whole_number
from ..base.errors import IsolateError
from ..base.words import counted, quoted
from ..drawing.shapes import xml_text
from ..drawing.tables import Table, Value
from ..engine.bestplay import BestPlay, best_play
from ..engine.levels import Player
from ..engine.search.running import Limits
from ..engine.solver import MAX_TURNS, least_turns, solve
from ..game.game import Game, history_of
from ..rules.display import Playable
from ..rules.history import History
from ..rules.move import Move, Moves
from ..rules.position import Position, playable
from .matches import read_entrant
from .processes.dispatch import play_all
from .processes.fixture import Fixture, GameReport
from .results import brief

_BOT, _DEFENCE = "The bot", "The defence"
_SHOWN_FAILURES = 10
_PROOF_SECONDS = 5


class ForcedWin(Protocol):
    """What is needed of a `Puzzle`. One that has "draw" among its `themes` is a draw to hold."""

    @property
    def position(self) -> Position: ...
    @property
    def turns(self) -> int: ...


@dataclass(frozen=True, repr=False)
class PuzzleFailure(Playable):
    """A puzzle that a bot did not solve. Shown in a cell, it opens on a board."""

    puzzle: ForcedWin
    game: Game
    """With its cursor where the bot went wrong, and a solution from there as a variation."""
    reason: str
    traceback: str

    def __repr__(self) -> str:
        return f"<PuzzleFailure: {brief(self.reason)}>"


@dataclass(frozen=True, repr=False)
class BotGrade(Table):
    """A row for each puzzle that was tried. It shows the count and the first failures."""

    solved: int
    total: int
    """How many puzzles were set, whether or not an interrupt left some untried."""
    failures: tuple[PuzzleFailure, ...]
    interrupted: bool

    def __repr__(self) -> str:
        lines = [f"Solved {self.solved} of {counted(self.total, 'puzzle')}."]
        if self.interrupted:
            lines.append(f"An interrupt left {self.total - len(self)} untried.")
        for index, failure in enumerate(self.failures[:_SHOWN_FAILURES]):
            lines.append(f"failures[{index}]: {brief(failure.reason)}")
        if (more := len(self.failures) - _SHOWN_FAILURES) > 0:
            lines.append(f"And {more} more.")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        return f"<p>{'<br>'.join(map(xml_text, repr(self).splitlines()))}</p>"


@dataclass(frozen=True)
class _PuzzleFixture(Fixture, ABC):
    """A game that stops as soon as the seat to move has solved its puzzle or failed it."""

    turns: int

    @abstractmethod
    def flaw(self) -> str:
        """Why it cannot be set, if it cannot."""

    @abstractmethod
    def is_solved(self, game: Game) -> bool: ...

    @abstractmethod
    def fault(self, game: Game, mistake: Move) -> str:
        """What is wrong with a move from here, in words that can follow it."""

    @abstractmethod
    def remedy(self, game: Game) -> tuple[str, Moves]:
        """What could be done from here, and how."""


class _WinFixture(_PuzzleFixture):
    """The seat to move must win in so many turns, against the defence that holds out longest."""

    def flaw(self) -> str:
        wins = solve(self.start, self.turns, seconds=None).turns
        return "" if wins else f"has no forced win in {counted(self.turns, 'turn')}"

    def is_solved(self, game: Game) -> bool:
        return game.outcome is not None and game.outcome.winner == self.start.turn

    def fault(self, game: Game, mistake: Move) -> str:
        turns = self.turns_needed(history_of(game))
        return f"and missed a win {'on this turn' if turns == 1 else f'in {turns} turns'}"

    def remedy(self, game: Game) -> tuple[str, Moves]:
        return "wins", solve(game, self.turns_left(history_of(game)), seconds=None).line

    def is_over(self, game: Game) -> bool:
        return not self.turns_needed(history_of(game))

    def computer_move(self, game: Game, level: str, seed: int) -> Move:
        if game.position.turn == self.start.turn:
            return super().computer_move(game, level, seed)
        history = history_of(game)
        moves = game.position.legal_moves()
        return max(moves, key=lambda move: self.turns_needed(history.after(move)) or 0)

    def turns_left(self, history: History) -> int:
        seat = self.start.turn
        effects = (moment.effect for moment in history.moments() if moment.effect)
        return self.turns - sum(effect.seat == seat != effect.position.turn for effect in effects)

    def turns_needed(self, history: History) -> int | None:
        """0 once it has won, and None once it can no longer force that in the turns left."""
        if history.outcome:
            return 0 if history.outcome.winner == self.start.turn else None
        left = self.turns_left(history)
        return least_turns(history.position, self.start.turn, left, Limits()) if left else None


class _DrawFixture(_PuzzleFixture):
    """The seat to move must end its turn in a position that is not lost."""

    def flaw(self) -> str:
        is_draw = best_play(self.start, seconds=_PROOF_SECONDS).result == "draw"
        return "" if is_draw and not self.start.outcome else "has no draw to hold that is proved"

    def is_over(self, game: Game) -> bool:
        return self.is_solved(game) or bool(self._loses_in(game.position))

    def is_solved(self, game: Game) -> bool:
        has_ended = game.outcome is not None or game.position.turn != self.start.turn
        return has_ended and not self._loses_in(game.position)

    def fault(self, game: Game, mistake: Move) -> str:
        after = game.position.play(mistake)
        when = "at once" if after.outcome else f"in {counted(self._loses_in(after), 'turn')}"
        return f"which gives up the draw and loses {when}"

    def remedy(self, game: Game) -> tuple[str, Moves]:
        position, line = game.position, []
        while position.turn == self.start.turn and not position.outcome:
            line.append(_proved(position).best_moves[0])
            position = position.play(line[-1])
        return "holds the draw", Moves(line)

    def _loses_in(self, position: Position) -> int:
        """The other seat's turns, at least 1, or 0 if it cannot force a win."""
        proved = _proved(position)
        is_lost = proved.result == ("loss" if position.turn == self.start.turn else "win")
        return max(proved.turns or 0, 1) if is_lost else 0


def _proved(position: Position) -> BestPlay:
    if not (proved := best_play(position, seconds=_PROOF_SECONDS)).result:
        raise IsolateError(f"Whether {position} is a draw cannot be proved.")
    return proved


def grade_bot(
    bot: Player,
    puzzles: Iterable[ForcedWin],
    *,
    seconds: float | None = None,
    seed: int | None = 0,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> BotGrade:
    """Have a bot play out each puzzle, such as those of `puzzles()` or `find_puzzles()`.

    Any line that forces the win within the puzzle's turns solves it, and in a draw puzzle any turn
    that holds the draw. A move that gives that up fails it, as does whatever would forfeit a game.
    The options are those of `match`.
    """
    entrants = {_BOT: read_entrant(bot, "The bot"), _DEFENCE: "expert"}
    given, limit = _read_puzzles(puzzles), Limits(seconds).seconds
    fixtures = [_fixture(puzzle, seed, limit) for puzzle in given]
    for number, fixture in enumerate(fixtures, 1):
        if flaw := fixture.flaw():
            raise IsolateError(f"Puzzle {number} {flaw}.")
    reports = play_all(fixtures, entrants, executor, workers, progress, unit="puzzle")
    rows: list[list[Value]] = []
    failures = []
    for index, report in reports.items():
        puzzle = given[index]
        if failure := _failure(puzzle, fixtures[index], report):
            failures.append(failure)
        name, reason = getattr(puzzle, "id", index + 1), brief(failure.reason) if failure else ""
        rows.append([name, puzzle.turns, not failure, reason])
    columns, solved = ("puzzle", "turns", "solved", "reason"), len(rows) - len(failures)
    return BotGrade(columns, rows, solved, len(given), tuple(failures), len(rows) < len(given))


def _read_puzzles(puzzles: Any) -> list[ForcedWin]:
    given = list(puzzles) if isinstance(puzzles, Iterable) else [puzzles]
    if not given:
        raise IsolateError("There are no puzzles to grade the bot on.")
    for number, puzzle in enumerate(given, 1):
        if not (hasattr(puzzle, "position") and hasattr(puzzle, "turns")):
            raise IsolateError(
                f"puzzles must be like puzzles(turns=1), but number {number} is {quoted(puzzle)}."
            )
    return given


def _fixture(puzzle: ForcedWin, seed: int | None, seconds: float | None) -> _PuzzleFixture:
    """Its seed does not depend on which other puzzles are set."""
    turns = whole_number(puzzle.turns, "A puzzle's turns", least=1, most=MAX_TURNS)
    start = playable(puzzle.position)
    names = tuple(_BOT if seat == start.turn else _DEFENCE for seat in start.seats)
    rng = random.Random(None if seed is None else f"{seed} {start}")
    kind = _DrawFixture if "draw" in getattr(puzzle, "themes", ()) else _WinFixture
    return kind(names, start, rng.getrandbits(62), seconds, turns)


def _failure(
    puzzle: ForcedWin, fixture: _PuzzleFixture, report: GameReport
) -> PuzzleFailure | None:
    game = fixture.game(report)
    if fixture.is_solved(game):
        return None
    mistake = None if report.forfeiter else game.moves[-1]
    if mistake:
        game.annotate(glyph="?")
        game.undo()
    reason = f"It played {mistake}, {fixture.fault(game, mistake)}." if mistake else report.reason
    does, line = fixture.remedy(game)
    if line:
        game.add_line(line)
        game.annotate(f"{brief(reason)}\nThis {does}: {line}", arrows=line[:1])
    return PuzzleFailure(puzzle, game, reason, report.traceback)

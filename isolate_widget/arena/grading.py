"""Grading a bot on puzzles."""

from __future__ import annotations

import random
from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any, Protocol

from ..drawing.shapes import xml_text
from ..drawing.sheets import Table, Value
from ..engine.levels import Player
from ..engine.running import Limits
from ..engine.solver import MAX_TURNS, least_turns, solve
from ..game.game import Game, history_of
from ..rules.errors import IsolateError
from ..rules.history import History
from ..rules.move import Move
from ..rules.numbers import whole_number
from ..rules.position import Position, playable
from ..rules.words import counted, quoted
from .dispatch import play_all
from .fixture import Fixture, GameReport
from .matches import read_entrant
from .results import brief

_BOT, _DEFENCE = "The bot", "The defence"
_SHOWN_FAILURES = 10


class ForcedWin(Protocol):
    """What is needed of a `Puzzle`."""

    @property
    def position(self) -> Position: ...
    @property
    def turns(self) -> int: ...


@dataclass(frozen=True, repr=False)
class PuzzleFailure:
    """A puzzle that a bot did not solve. Shown in a cell, it opens on a board."""

    puzzle: ForcedWin
    game: Game
    """With its cursor where the bot went wrong, and a win from there as a variation."""
    reason: str
    traceback: str

    def __repr__(self) -> str:
        return f"<PuzzleFailure: {brief(self.reason)}>"

    def _widget(self) -> Any:
        from ..widget.widget import IsolateWidget

        return IsolateWidget(self.game, controls=["seats", "moves", "analyse"])

    def _ipython_display_(self) -> None:
        self._widget()._ipython_display_()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self._widget()._repr_mimebundle_(**options)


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
class _PuzzleFixture(Fixture):
    """The seat to move must win in so many turns, against the defence that holds out longest."""

    turns: int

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

    Any line that forces the win within the puzzle's turns solves it. A move that gives that up
    fails it, as does whatever would forfeit a game. The options are those of `match`.
    """
    entrants = {_BOT: read_entrant(bot, "The bot"), _DEFENCE: "expert"}
    given, limit = _read_puzzles(puzzles), Limits(seconds).seconds
    fixtures = [_fixture(puzzle, seed, limit) for puzzle in given]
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
        turns = whole_number(puzzle.turns, "A puzzle's turns", least=1, most=MAX_TURNS)
        if not solve(playable(puzzle.position), turns, seconds=None).turns:
            raise IsolateError(f"Puzzle {number} has no forced win in {counted(turns, 'turn')}.")
    return given


def _fixture(puzzle: ForcedWin, seed: int | None, seconds: float | None) -> _PuzzleFixture:
    """Its seed does not depend on which other puzzles are set."""
    start = puzzle.position
    names = tuple(_BOT if seat == start.turn else _DEFENCE for seat in start.seats)
    rng = random.Random(None if seed is None else f"{seed} {start}")
    return _PuzzleFixture(names, start, rng.getrandbits(62), seconds, puzzle.turns)


def _failure(
    puzzle: ForcedWin, fixture: _PuzzleFixture, report: GameReport
) -> PuzzleFailure | None:
    game = fixture.game(report)
    if game.outcome and game.outcome.winner == fixture.start.turn:
        return None
    mistake = None if report.forfeiter else game.moves[-1]
    if mistake:
        game.annotate(glyph="?")
        game.undo()
    win = solve(game, fixture.turns_left(history_of(game)), seconds=None)
    when = "on this turn" if win.turns == 1 else f"in {win.turns} turns"
    reason = f"It played {mistake}, and missed a win {when}." if mistake else report.reason
    if win.line:
        game.add_line(win.line)
        game.annotate(f"{brief(reason)}\nThis wins: {win.line}", arrows=win.line[:1])
    return PuzzleFailure(puzzle, game, reason, report.traceback)

"""Grading a bot on puzzles. The referee of lessons judges its moves and replies to them."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from typing import Any

from ..base.arguments import whole_number
from ..base.errors import IllegalMoveError, IsolateError
from ..base.words import counted, quoted
from ..drawing.tables import Table, Value
from ..engine.levels import Player
from ..engine.proof import say_result
from ..engine.solver import MAX_TURNS
from ..game.game import Game
from ..rules.display import Playable
from ..rules.move import Move, Moves
from ..rules.position import playable
from ..teaching.judging import referee
from ..teaching.judging.attempt import Attempt
from ..teaching.puzzles.puzzle import Puzzle, flaw_of, is_draw
from .matches import read_entrant, read_seconds
from .processes.dispatch import play_all
from .processes.fixture import Fixture, GameReport
from .results import brief

_BOT = "The bot"
_DEFENCE = "The defence"
_SHOWN_FAILURES = 10


@dataclass(frozen=True, repr=False)
class PuzzleFailure(Playable):
    """A puzzle that a bot did not solve. Shown in a cell, it opens on a board."""

    puzzle: Puzzle
    game: Game
    """The bot's try. Its cursor is where the bot went wrong, with a solution as a variation."""
    reason: str
    traceback: str

    def __repr__(self) -> str:
        return f"<PuzzleFailure: {brief(self.reason)}>"


@dataclass(frozen=True, repr=False)
class BotGrade(Table):
    """A table with a row for each puzzle that was tried. It shows the count and first failures."""

    solved: int
    total: int
    """How many puzzles were set, whether or not an interrupt left some untried."""
    failures: tuple[PuzzleFailure, ...]
    interrupted: bool

    def _parts(self) -> Sequence[str]:
        lines = [f"Solved {self.solved} of {counted(self.total, 'puzzle')}."]
        if self.interrupted:
            lines.append(f"An interrupt left {self.total - len(self)} untried.")
        for index, failure in enumerate(self.failures[:_SHOWN_FAILURES]):
            lines.append(f"failures[{index}]: {brief(failure.reason)}")
        if len(self.failures) > _SHOWN_FAILURES:
            lines.append(f"And {len(self.failures) - _SHOWN_FAILURES} more.")
        return lines


def grade_bot(
    bot: Player,
    puzzles: Iterable[Puzzle],
    *,
    seconds: float | None = None,
    seed: int | None = 0,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> BotGrade:
    """Have a bot play out each puzzle, such as those of `puzzles()` or `find_puzzles()`.

    The bot is judged and answered just as a person is in a `Trainer`. Any line that forces the win
    within the puzzle's turns solves it, and in a draw puzzle any turn that holds the draw. A move
    that gives that up fails it, as does whatever would forfeit a game. The options are those of
    `match`.
    """
    entrants = {_BOT: read_entrant(bot, _BOT)}
    given = _read_puzzles(puzzles)
    limit = read_seconds(seconds)
    fixtures = [_fixture(puzzle, seed, limit) for puzzle in given]
    for number, fixture in enumerate(fixtures, 1):
        if flaw := flaw_of(fixture.puzzle):
            raise IsolateError(f"Puzzle {number} {flaw}.")
    reports = play_all(fixtures, entrants, executor, workers, progress, unit="puzzle")

    rows: list[list[Value]] = []
    failures = []
    for index, report in reports.items():
        puzzle = given[index]
        failure = _failure(puzzle, fixtures[index], report)
        if failure:
            failures.append(failure)
        reason = brief(failure.reason) if failure else ""
        rows.append([getattr(puzzle, "id", index + 1), puzzle.turns, not failure, reason])
    return BotGrade(
        ("puzzle", "turns", "solved", "reason"),
        rows,
        solved=len(rows) - len(failures),
        total=len(given),
        failures=tuple(failures),
        interrupted=len(rows) < len(given),
    )


def _read_puzzles(puzzles: Any) -> list[Puzzle]:
    """Check the puzzles that were given. Anything with a `position` and `turns` will do."""
    given = list(puzzles) if isinstance(puzzles, Iterable) else [puzzles]
    if not given:
        raise IsolateError("There are no puzzles to grade the bot on.")
    for number, puzzle in enumerate(given, 1):
        if not (hasattr(puzzle, "position") and hasattr(puzzle, "turns")):
            raise IsolateError(
                f"puzzles must be like puzzles(turns=1), but number {number} is {quoted(puzzle)}."
            )
    return given


@dataclass(frozen=True)
class _PuzzleFixture(Fixture):
    """A game in which the referee plays the other seats, and stops at a solution or a miss."""

    puzzle: Puzzle

    def advance(self, game: Game, move: Move) -> tuple[Sequence[Move], bool]:
        before = self.attempt(game)
        after, ruling = referee.advance(self.puzzle.step(), before, move)
        made = after.moves[len(before.moves) :]
        game.play(made)
        return made, ruling.met is not None

    def needs_engine(self, player: Player) -> bool:
        """The referee needs the engine, whoever plays."""
        return True

    def attempt(self, game: Game) -> Attempt:
        """Return a game's moves as an attempt at the puzzle."""
        return reduce(Attempt.after, game.moves, referee.begin(self.puzzle.step()))


def _fixture(given: Puzzle, seed: int | None, seconds: float | None) -> _PuzzleFixture:
    """Schedule a puzzle, with a seed that does not depend on which other puzzles are set."""
    turns = whole_number(given.turns, "A puzzle's turns", least=1, most=MAX_TURNS)
    start = playable(given.position)
    if isinstance(given, Puzzle):
        puzzle = given
    else:
        themes = tuple(getattr(given, "themes", ()))
        puzzle = Puzzle(start, turns, grade=1, themes=themes, solution=Moves())
    names = tuple(_BOT if seat == start.turn else _DEFENCE for seat in start.seats)
    rng = random.Random(None if seed is None else f"{seed} {start}")
    return _PuzzleFixture(names, start, rng.getrandbits(62), seconds, puzzle)


def _failure(given: Puzzle, fixture: _PuzzleFixture, report: GameReport) -> PuzzleFailure | None:
    """Say where the bot went wrong and what it could have played, or None if it did not."""
    game = fixture.game(report)
    attempt = fixture.attempt(game)
    if report.forfeiter:
        solved = _solution(fixture.puzzle, attempt)
        reason = report.reason
    else:
        last_move = attempt.own[-1].move
        attempt = attempt.taken_back()
        after, ruling = referee.advance(fixture.puzzle.step(), attempt, last_move)
        if ruling.met:
            return None
        solved = _solution(fixture.puzzle, attempt)
        if is_draw(fixture.puzzle):
            loses = say_result("loss", None if after.outcome else ruling.loses_in)
            reason = f"It played {last_move}, which gives up the draw and {loses}."
        else:
            reason = f"It played {last_move}, and missed {_missed_win(attempt, solved)}."
        game.goto(len(attempt.moves) + 1)
        game.annotate(glyph="?")
        game.undo()
    if solved:
        line = solved.moves[len(attempt.moves) :]
        result = "holds the draw" if is_draw(fixture.puzzle) else "wins"
        game.add_line(line)
        game.annotate(f"{brief(reason)}\nThis {result}: {line}", arrows=line[:1])
    return PuzzleFailure(given, game, reason, report.traceback)


def _solution(puzzle: Puzzle, attempt: Attempt) -> Attempt | None:
    """Play an attempt on to a solution. The puzzle's own saves a search, if it fits."""
    step = puzzle.step()
    made = len(attempt.moves)
    if puzzle.solution[made:] and puzzle.solution[:made] == attempt.moves:
        with suppress(IllegalMoveError):  # The puzzle may be a copy with another position.
            solved = reduce(Attempt.after, puzzle.solution[made:], attempt)
            if step.goal.judge(solved, True).met:
                return solved
    return referee.solution(step, attempt)


def _missed_win(attempt: Attempt, solved: Attempt | None) -> str:
    """Name the win that a solution reaches from this point of an attempt."""
    if not solved:  # The bot had repeated moves, and every win would now end in a repetition.
        return "the win"
    turns = solved.turn_number - attempt.turns_spent
    return "a win on this turn" if turns == 1 else f"a win in {turns} turns"

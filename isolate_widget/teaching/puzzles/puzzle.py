"""Puzzles, and the collection that ships."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from ...base.arguments import whole_number
from ...base.errors import IsolateError
from ...base.words import listing, quoted
from ...engine.proof import say_win
from ...engine.solver import MAX_TURNS
from ...rules.display import Playable
from ...rules.move import Move, Moves, read_moves
from ...rules.position import Position
from .. import goals
from ..judging import oracle, referee
from ..judging.attempt import Attempt
from ..step import Step

GRADES = 5
THEMES = {
    "placing": "It starts by placing a tile.",
    "quiet": "Its first slide isolates nothing.",
    "run": "One turn is a run of three moves or more.",
    "double": "One slide isolates several tiles at once.",
    "sacrifice": "It takes an opponent's tile on the way.",
    "ban": "The ban stops your opponent from pushing the row back.",
    "gift": "The defender is forced to take your last tile.",
    "endgame": "",
    "draw": "",
}
"""Each theme, with the remark that a learner reads after solving such a puzzle."""
SAVE = "save"
"""The theme of a puzzle from a person's own game, whose task is not to lose at once."""


@dataclass(frozen=True, repr=False)
class Puzzle(Playable):
    """A position in which the seat to move forces a win or, with the theme "draw", holds a draw.

    Shown in a cell, it can be played.
    """

    position: Position
    turns: int
    """The least number of turns that it takes. A draw is held in one."""
    grade: int
    """How hard it is, from 1 to 5."""
    themes: tuple[str, ...]
    solution: Moves
    """One line that solves it, with the replies."""

    @property
    def id(self) -> str:
        return hashlib.sha256(str(self.position).encode()).hexdigest()[:8]

    @property
    def players(self) -> int:
        return len(self.position.seats)

    @property
    def first_moves(self) -> Moves:
        """Every first move that solves it, in the order of the legal moves."""
        step = self.step()
        working = set(_working_moves(step, referee.begin(step)))
        return Moves(move for move in self.position.legal_moves() if move in working)

    @property
    def is_unique(self) -> bool:
        """Whether each of the solver's moves in `solution` is the only one that works there.

        A move works if the puzzle can still be solved after it in the turns that are left.
        """
        step = self.step()
        attempt = referee.begin(step)
        for move in self.solution:
            if not attempt.awaits_reply and list(_working_moves(step, attempt)) != [move]:
                return False
            attempt = attempt.after(move)
        return True

    def step(self) -> Step:
        """Return the puzzle as a step for a `Lesson`."""
        if SAVE in self.themes:
            return self._save_step()
        return self._draw_step() if is_draw(self) else self._win_step()

    def _win_step(self) -> Step:
        task = "Win on this turn" if self.turns == 1 else f"Win in {self.turns} turns"
        whose = " of your own" if self.position.rules.extra_turn == "own" else ""
        text = f"Each tile{whose} that you isolate earns another move in the same turn."
        if self.position.hand:
            text += " Placing a tile takes a turn."
        text += f"\n\n{task}, whatever the defence." if self.turns > 1 else f"\n\n{task}."
        success = self._success("One way to win is")
        return Step(
            text, self.position, goals.win(self.turns), id=self.id, title=task, success=success
        )

    def _save_step(self) -> Step:
        text = "One wrong move here, and the game is lost.\n\nDo not let your opponent win."
        goal = goals.avoid_losing(1)
        return Step(text, self.position, goal, id=self.id, title="Do not let your opponent win")

    def _draw_step(self) -> Step:
        return Step(
            "A wrong move may take many turns to lose.\n\nFind the one move that does not lose.",
            self.position,
            goals.hold_draw(),
            id=self.id,
            title="Hold the draw",
            success=self._success("The draw is held by"),
        )

    def _success(self, lead: str) -> str:
        remarks = (words for theme, words in THEMES.items() if words and theme in self.themes)
        return " ".join([f"Solved. {lead} `{self.solution}`.", *remarks])

    def __repr__(self) -> str:
        task = "hold the draw" if is_draw(self) else f"win in {self.turns}"
        task = "save the game" if SAVE in self.themes else task
        return f"<Puzzle {self.id}: {task}, grade {self.grade}>"


def _working_moves(step: Step, attempt: Attempt) -> Iterator[Move]:
    """Yield each next move after which the step can still be solved."""
    for solved in referee.solutions(step, attempt):
        yield solved.moves[len(attempt.moves)]


def is_draw(puzzle: Puzzle) -> bool:
    """Say whether a puzzle's task is to hold a draw, and not to win."""
    return "draw" in puzzle.themes


def flaw_of(puzzle: Puzzle) -> str | None:
    """Say what is untrue of a puzzle, in words that can follow its name, or None if it is sound."""
    position = puzzle.position
    if SAVE in puzzle.themes:
        return "is a save, and has no win or draw to find"
    if not is_draw(puzzle):
        if oracle.turns_to_win(position, position.turn, puzzle.turns):
            return None
        return f"has no forced {say_win(puzzle.turns)}"
    with suppress(IsolateError):  # No proof was found, or there are more than two seats.
        wins = (oracle.turns_to_win_ever(position, seat) for seat in position.seats)
        if not position.outcome and not any(wins):
            return None
    return "has no draw to hold that is proved"


def to_line(puzzle: Puzzle) -> str:
    """Write a puzzle as a line of the files that ship."""
    return json.dumps(vars(puzzle) | {"solution": str(puzzle.solution)}, default=str)


def _from_line(line: str) -> Puzzle:
    stored = json.loads(line)
    return Puzzle(
        Position.parse(stored["position"]),
        stored["turns"],
        stored["grade"],
        tuple(stored["themes"]),
        read_moves(stored["solution"]),
    )


@cache
def read_file(name: str) -> tuple[Puzzle, ...]:
    """Read the puzzles in one of the files that ship."""
    text = (files("isolate_widget.teaching") / "data" / name).read_text(encoding="utf-8")
    return tuple(map(_from_line, text.splitlines()))


def puzzles(
    *,
    turns: int | Iterable[int] | None = None,
    grade: int | Iterable[int] | None = None,
    players: int | Iterable[int] | None = None,
    theme: str | Iterable[str] = (),
) -> list[Puzzle]:
    """List the shipped puzzles, easiest first.

    Each has one of the values given for `turns`, `grade` and `players`, and every theme given. They
    are all forced wins, unless the theme "draw" is asked for.
    """
    themes = read_themes(theme)
    lengths = _allowed(turns, "turns", 1, MAX_TURNS)
    grades = _allowed(grade, "grade", 1, GRADES)
    seats = _allowed(players, "players", 2, 4)
    return [
        puzzle
        for puzzle in (*read_file("puzzles.jsonl"), *read_file("endgames.jsonl"))
        if puzzle.turns in lengths and puzzle.grade in grades and puzzle.players in seats
        if themes.issubset(puzzle.themes) and is_draw(puzzle) == ("draw" in themes)
    ]


def read_themes(theme: str | Iterable[str]) -> set[str]:
    """Check a `theme=` argument, which is one theme or several."""
    names = theme if isinstance(theme, Iterable) and not isinstance(theme, str) else [theme]
    themes = {str(name).strip().lower() for name in names}
    if unknown := sorted(themes - set(THEMES)):
        raise IsolateError(f"{quoted(unknown[0])} is not a theme: choose {listing(THEMES, 'or')}.")
    return themes


def _allowed(given: int | Iterable[int] | None, name: str, least: int, most: int) -> set[int]:
    """Check the numbers given for a filter. None allows them all."""
    if given is None:
        return set(range(least, most + 1))
    numbers = given if isinstance(given, Iterable) else [given]
    return {whole_number(number, name, least=least, most=most) for number in numbers}

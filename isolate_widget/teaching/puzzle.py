"""Puzzles, and the collection that ships."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from ..rules.errors import IsolateError
from ..rules.move import Moves, read_moves
from ..rules.numbers import whole_number
from ..rules.position import Position
from ..rules.words import listing, quoted
from . import goals
from .step import Step

GRADES = 5
THEMES = {
    "placing": "it starts with a placement",
    "run": "a turn has three moves or more",
    "double": "one slide isolates two tiles or more",
    "quiet": "the first slide isolates nothing",
    "sacrifice": "an opponent's tile is taken on the way",
    "ban": "it would fail if the defender could push the row back",
    "gift": "the defender is forced to take the last tile",
    "endgame": "there are six tiles or fewer",
}


@dataclass(frozen=True, repr=False)
class Puzzle:
    """A position in which the seat to move forces a win. Shown in a cell, it can be played."""

    position: Position
    turns: int
    """The least number of turns that it takes."""
    grade: int
    """From 1, the easiest, to 5."""
    themes: tuple[str, ...]
    solution: Moves
    """One winning line, with the replies."""

    @property
    def id(self) -> str:
        return hashlib.sha256(str(self.position).encode()).hexdigest()[:8]

    @property
    def players(self) -> int:
        return len(self.position.seats)

    def step(self) -> Step:
        """The puzzle as a step for a `Lesson`."""
        task = "Win on this turn" if self.turns == 1 else f"Win in {self.turns} turns"
        text = "Each tile that you isolate earns another move in the same turn."
        if self.turns > 1:
            text = f"Force a win, whatever the defence. {text}"
        if self.position.hand:
            text += " Placing a tile takes a turn."
        reasons = listing(THEMES[theme] for theme in self.themes if theme != "endgame")
        success = f"Solved. In the main line, {reasons}." if reasons else "Solved."
        return Step(
            text, self.position, goals.win(self.turns), id=self.id, title=task, success=success
        )

    def __repr__(self) -> str:
        return f"<Puzzle {self.id}: win in {self.turns}, grade {self.grade}>"

    def _widget(self) -> Any:
        from ..widget.lesson import Lesson

        return Lesson(f"Puzzle {self.id}", [self.step()])

    def _ipython_display_(self) -> None:
        self._widget()._ipython_display_()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self._widget()._repr_mimebundle_(**options)


def to_line(puzzle: Puzzle) -> str:
    return json.dumps(vars(puzzle) | {"solution": str(puzzle.solution)}, default=str)


@cache
def _shipped() -> tuple[Puzzle, ...]:
    lines = (files(__package__) / "data" / "puzzles.jsonl").read_text(encoding="utf-8").splitlines()
    return tuple(
        Puzzle(
            Position.parse(p["position"]),
            p["turns"],
            p["grade"],
            tuple(p["themes"]),
            read_moves(p["solution"]),
        )
        for p in map(json.loads, lines)
    )


def puzzles(
    *,
    turns: int | Iterable[int] | None = None,
    grade: int | Iterable[int] | None = None,
    players: int | Iterable[int] | None = None,
    theme: str | Iterable[str] = (),
) -> list[Puzzle]:
    """The shipped puzzles, easiest first, with any number given and every theme given."""
    themes = {str(name).strip().lower() for name in ([theme] if isinstance(theme, str) else theme)}
    if unknown := sorted(themes - set(THEMES)):
        raise IsolateError(f"{quoted(unknown[0])} is not a theme: choose {listing(THEMES, 'or')}.")
    lengths = _allowed(turns, "turns", 1, 3)
    grades, seats = _allowed(grade, "grade", 1, GRADES), _allowed(players, "players", 2, 4)
    return [
        puzzle
        for puzzle in _shipped()
        if puzzle.turns in lengths and puzzle.grade in grades and puzzle.players in seats
        if themes.issubset(puzzle.themes)
    ]


def _allowed(given: int | Iterable[int] | None, name: str, least: int, most: int) -> set[int]:
    if given is None:
        return set(range(least, most + 1))
    numbers = given if isinstance(given, Iterable) else [given]
    return {whole_number(number, name, least=least, most=most) for number in numbers}

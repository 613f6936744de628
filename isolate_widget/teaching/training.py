"""Puzzles served to suit how the learner is doing."""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping
from types import MappingProxyType

from ..game.files import PathLike
from ..game.game import LOCK
from ..rules.errors import IsolateError
from ..rules.move import Move
from ..widget.view import Json
from .classroom import Classroom, Feedback
from .progress import Ledger, Record
from .puzzle import GRADES, Puzzle
from .puzzle import puzzles as shipped

_TITLE = "Puzzles"
_RISE, _FALL = 0.34, 0.4


class Trainer(Classroom):
    """A widget that serves puzzles: harder after a clean solution, and easier after trouble.

    It draws on the shipped puzzles unless given others. Progress is kept as a `Lesson`'s is.
    """

    def __init__(
        self,
        puzzles: Iterable[Puzzle] | None = None,
        *,
        progress: PathLike | None = None,
        seed: int | None = None,
    ) -> None:
        self._pool = shipped() if puzzles is None else list(puzzles)
        if not self._pool or not all(isinstance(puzzle, Puzzle) for puzzle in self._pool):
            raise IsolateError("A trainer needs a list of puzzles, such as puzzles(turns=2).")
        random.Random(seed).shuffle(self._pool)
        self._ledger = Ledger(_TITLE, progress)
        self._puzzle = self._choose(None)
        super().__init__(self._puzzle.step(), self._ledger)

    @property
    def puzzle(self) -> Puzzle:
        """The one on the board."""
        return self._puzzle

    @property
    def progress(self) -> Mapping[str, Record]:
        """By the id of each puzzle that has been tried, oldest first."""
        with LOCK:
            return MappingProxyType(dict(self._ledger.records))

    @property
    def level(self) -> float:
        """The grade that suits the learner now, from 1 to 5."""
        level = 1.0
        for record in self._ledger.records.values():
            if _is_clean(record):
                level += _RISE
            elif not record.solved or record.shown or record.tries + record.hints > 2:
                level -= _FALL
            level = min(max(level, 1), GRADES)
        return level

    def attempt(self, *moves: Move | str | Iterable[Move | str]) -> Feedback:
        """Make the learner's moves, as clicks would."""
        return self._attempt(self._step, moves)

    def next(self) -> None:
        """Go on to another puzzle. One that is not solved counts as skipped."""
        with LOCK:
            self._note(skipped=True)
            self._move_on()

    def _choose(self, last: Puzzle | None) -> Puzzle:
        """New puzzles come first, then those left unsolved, and then any."""
        level, records = self.level, self._ledger.records

        def rank(puzzle: Puzzle) -> tuple[bool, bool, bool, float]:
            new, solved = puzzle.id not in records, self._ledger[puzzle.id].solved
            return puzzle is last, not new, solved, abs(puzzle.grade - level)

        chosen = min(self._pool, key=rank)
        self._pool.append(self._pool.pop(self._pool.index(chosen)))
        return chosen

    def _move_on(self) -> None:
        self._puzzle = self._choose(self._puzzle)
        self._open(self._puzzle.step())

    def _heading(self) -> Json:
        solved = sum(record.solved for record in self._ledger.records.values())
        return {
            "course": f"Grade {self._puzzle.grade} of {GRADES} \u00b7 {solved} solved so far",
            "title": self._step.title,
            "steps": [],
            "current": self._step.id,
            "hasNext": True,
        }


def _is_clean(record: Record) -> bool:
    return record == Record(solved=True, tries=1)

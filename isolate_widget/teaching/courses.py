"""Which step comes next: a lesson's in their order, or puzzles to suit the learner."""

import copy
import math
import random
from collections import Counter
from collections.abc import Iterable
from importlib.resources import files
from itertools import takewhile

from ..base.errors import IsolateError
from ..base.files import PathLike
from ..base.words import listing, quoted
from . import lessonfile
from .progress.records import Record
from .progress.store import ProgressStore
from .puzzles.puzzle import GRADES, Puzzle, puzzles
from .step import Step, one_line

_RISE = 0.34
_FALL = 0.4
_OTHERS_BETWEEN = 3


class StepCourse:
    def __init__(self, title: str, steps: Iterable[Step], progress: PathLike | None) -> None:
        self.progress_file = progress
        self.title = one_line(title, "A lesson's title")
        self.steps = _with_distinct_ids(steps if isinstance(steps, Iterable) else [steps])
        self.store = ProgressStore(self.title, self.steps, progress)

    def find(self, step: object) -> Step:
        key = step.id if isinstance(step, Step) else step
        ids = [known.id for known in self.steps]
        if key not in ids:
            known = listing(map(repr, ids), "or")
            raise IsolateError(f"This lesson has no step {quoted(key)}: try {known}.")
        return self.steps[ids.index(str(key))]

    def next_step(self, step: Step | None) -> Step:
        """Give the step after this one or, if there is none, the first that is unsolved."""
        later = self.steps[self.steps.index(step) + 1 :] if step else self._still_ahead()
        return next(iter([*later, *self._unsolved()]), step or self.steps[0])

    def _still_ahead(self) -> list[Step]:
        """List the unsolved steps from the one that the learner reached last."""
        ids = [step.id for step in self.steps]
        reached = [key for key in self.store.records if key in ids]
        ahead = self.steps[ids.index(reached[-1]) :] if reached else ()
        records = ((step, self.store[step.id]) for step in ahead)
        return [step for step, record in records if not (record.solved or record.skipped)]

    def is_last(self, step: Step) -> bool:
        """Say whether the course ends once this step is solved or skipped."""
        return step is self.steps[-1] or not self._unsolved()

    def heading(self, step: Step) -> str:
        place = f"step {self.steps.index(step) + 1} of {len(self.steps)}"
        chapters = [each.chapter for each in self.steps[: self.steps.index(step) + 1]]
        chapter = next((f" \u00b7 {name}" for name in reversed(chapters) if name), "")
        return f"{self.title}: {place if self._unsolved() else 'complete'}{chapter}"

    @property
    def is_complete(self) -> bool:
        return len(self.steps) > 1 and not self._unsolved()

    def leave(self, step: Step, was_clean: bool) -> None:
        """Hear how a step went. A lesson's order does not depend on that."""

    def _unsolved(self) -> list[Step]:
        return [step for step in self.steps if not self.store[step.id].solved]


class PuzzleCourse:
    steps: tuple[Step, ...] = ()
    """A trainer lists no steps, since it chooses them one at a time."""

    is_complete = False

    def __init__(
        self, pool: list[Puzzle] | None, progress: PathLike | None, seed: int | None
    ) -> None:
        """With no pool, it serves the shipped puzzles and any from the person's own games."""
        self.takes_own_puzzles = pool is None
        pool = puzzles() if pool is None else pool
        if not pool or not all(isinstance(puzzle, Puzzle) for puzzle in pool):
            raise IsolateError("A trainer needs a list of puzzles, such as puzzles(turns=2).")
        self.progress_file = progress
        random.Random(seed).shuffle(pool)
        self._pool = pool
        self._own: set[Puzzle] = set()
        self.store = ProgressStore("Puzzles", map(Puzzle.step, pool), progress)
        self._served = 0
        self._was_back = False
        """Whether the last puzzle had come back. Then the next is a new one."""
        records = self.store.records
        self._due = {key: _OTHERS_BETWEEN for key in records if not records[key].solved}
        """For each missed puzzle's id, after how many have been served it is to come back."""

    def add_own(self, found: Iterable[Puzzle]) -> None:
        """Take in puzzles from the person's own games, which are served before the others."""
        known = {puzzle.id for puzzle in self._pool}
        for puzzle in found:
            if puzzle.id not in known:
                known.add(puzzle.id)
                self.store.add(puzzle.step())
                self._own.add(puzzle)
                self._pool.insert(0, puzzle)

    def leave(self, step: Step, was_clean: bool) -> None:
        """Bring a puzzle back after a few others if it was missed, but only once in a sitting."""
        self._was_back = self._due.pop(step.id, None) is not None
        if not (was_clean or self._was_back):
            self._due[step.id] = self._served + _OTHERS_BETWEEN

    @property
    def streak(self) -> int:
        """Count the latest puzzles in a row that were solved at the first try, with no answer."""
        latest = reversed(list(self.store.records.values()))
        return len(list(takewhile(lambda r: r.solved and r.tries == 1 and not r.shown, latest)))

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle that was served last."""
        return self._pool[-1]

    @property
    def level(self) -> float:
        level = 1.0
        for record in list(self.store.records.values()):
            if record == Record(solved=True, tries=1):
                level += _RISE
            elif not record.solved or record.shown or record.tries + record.hints > 2:
                level -= _FALL
            level = min(max(level, 1), GRADES)
        return level

    def find(self, step: object) -> Step:
        raise IsolateError("A trainer chooses its own puzzles.")

    def next_step(self, step: Step | None) -> Step:
        """Choose a missed puzzle that is due, or else a new one, or else one that is unsolved.

        Every other new one is from the person's games, if there are any. The rest suit the level.
        """
        level = self.level
        last = step and self.puzzle
        records = self.store.records
        wants_own = last not in self._own

        def rank(puzzle: Puzzle) -> tuple[float, ...]:
            key = puzzle.id
            is_due = self._due.get(key, math.inf) <= self._served and not self._was_back
            is_solved = key in records and records[key].solved
            is_other_kind = (puzzle in self._own) != wants_own
            distance = abs(puzzle.grade - level)
            return puzzle is last, not is_due, key in records, is_solved, is_other_kind, distance

        self._pool.append(self._pool.pop(self._pool.index(min(self._pool, key=rank))))
        self._served += 1
        return self.puzzle.step()

    def is_last(self, step: Step) -> bool:
        return False

    def heading(self, step: Step) -> str:
        solved = sum(record.solved for record in self.store.records.values())
        puzzle = self.puzzle
        source = "From your games" if puzzle in self._own else f"Grade {puzzle.grade} of {GRADES}"
        standing = f"Your level: {self.level:.1f} \u00b7 Streak: {self.streak}"
        return f"{source} \u00b7 {standing} \u00b7 {solved} solved so far"


Course = StepCourse | PuzzleCourse
BUILT_IN = files("isolate_widget.teaching") / "data" / "course.lesson"


def built_in_course(progress: PathLike | None) -> StepCourse:
    return StepCourse(*lessonfile.read(BUILT_IN.read_bytes()), progress)


def _with_distinct_ids(steps: Iterable[Step]) -> tuple[Step, ...]:
    """Check the steps, and add a number to the id of any that shares one."""
    found = {}
    seen = Counter[str]()
    for step in steps:
        if not isinstance(step, Step):
            raise IsolateError(f"A lesson is made of Steps, not {quoted(step)}.")
        key = step.id
        while step.id in found:
            seen[key] += 1
            step = copy.copy(step)
            vars(step)["id"] = f"{key}-{seen[key] + 1}"
        found[step.id] = step
    if not found:
        raise IsolateError("A lesson needs at least one step.")
    return tuple(found.values())

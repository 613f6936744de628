"""Which step comes next: a lesson's in their order, or puzzles to suit the learner."""

import copy
import random
from collections import Counter
from collections.abc import Iterable
from importlib.resources import files

from ..base.errors import IsolateError
from ..base.files import PathLike
from ..base.words import listing, quoted
from . import lessonfile
from .progress.records import Record
from .progress.store import ProgressStore
from .puzzles.puzzle import GRADES, Puzzle
from .step import Step, one_line

_RISE = 0.34
_FALL = 0.4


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
        later = self.steps[self.steps.index(step) + 1 :] if step else ()
        return next(iter([*later, *self._unsolved()]), step or self.steps[0])

    def is_last(self, step: Step) -> bool:
        """Say whether the course ends once this step is solved or skipped."""
        return step is self.steps[-1] or not self._unsolved()

    def heading(self, step: Step) -> str:
        place = f"step {self.steps.index(step) + 1} of {len(self.steps)}"
        return f"{self.title}: {place if self._unsolved() else 'complete'}"

    def _unsolved(self) -> list[Step]:
        return [step for step in self.steps if not self.store[step.id].solved]


class PuzzleCourse:
    steps: tuple[Step, ...] = ()
    """A trainer lists no steps, since it chooses them one at a time."""

    def __init__(self, pool: list[Puzzle], progress: PathLike | None, seed: int | None) -> None:
        if not pool or not all(isinstance(puzzle, Puzzle) for puzzle in pool):
            raise IsolateError("A trainer needs a list of puzzles, such as puzzles(turns=2).")
        self.progress_file = progress
        random.Random(seed).shuffle(pool)
        self._pool = pool
        self.store = ProgressStore("Puzzles", map(Puzzle.step, pool), progress)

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
        """Choose a puzzle near the level: a new one, or else one left unsolved, or else any."""
        level = self.level
        last = step and self.puzzle

        def rank(puzzle: Puzzle) -> tuple[bool, bool, bool, float]:
            tried = puzzle.id in self.store.records
            solved = self.store[puzzle.id].solved
            return puzzle is last, tried, solved, abs(puzzle.grade - level)

        self._pool.append(self._pool.pop(self._pool.index(min(self._pool, key=rank))))
        return self.puzzle.step()

    def is_last(self, step: Step) -> bool:
        return False

    def heading(self, step: Step) -> str:
        solved = sum(record.solved for record in self.store.records.values())
        return f"Grade {self.puzzle.grade} of {GRADES} \u00b7 {solved} solved so far"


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

"""The hints that a learner has had on a step, and those that are left."""

from ..teaching.goals.goal import Hint
from ..teaching.step import Step


class Hints:
    """The author's come first, and last for the step. The others hold for one position."""

    def __init__(self, step: Step) -> None:
        self._authors, self._authors_given = step.hints, 0
        self.position_changed()

    def position_changed(self) -> None:
        self.worked_out: list[Hint] = []
        self._further: list[Hint] | None = None

    @property
    def are_left(self) -> bool:
        return self._further != []

    @property
    def texts(self) -> list[str]:
        return [*self._authors[: self._authors_given], *(hint.text for hint in self.worked_out)]

    def give(self, further: list[Hint] | None = None) -> bool:
        """Give the next one. False if `further` ones have to be worked out first."""
        if self._authors_given < len(self._authors):
            self._authors_given += 1
        elif waiting := further or self._further:
            self.worked_out, self._further = [*self.worked_out, waiting[0]], waiting[1:]
        else:
            return False
        return True

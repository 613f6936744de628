"""What a learner is told: the feedback on a try, hints, and a step's answer."""

from dataclasses import dataclass
from typing import Literal

from ...rules.move import Moves
from ..goals.goal import Ruling
from ..step import Step


@dataclass(frozen=True)
class Feedback:
    """The answer to an attempt. It is true if the step was solved."""

    result: Literal["solved", "continue", "missed", "illegal"]
    message: str
    replies: Moves = Moves()  # noqa: RUF009
    """What the other seats played, or would have played to refute a miss."""

    @property
    def solved(self) -> bool:
        return self.result == "solved"

    def __bool__(self) -> bool:
        return self.solved

    def __repr__(self) -> str:
        return f"{self.result}: {self.message}"


def feedback_for(step: Step, ruling: Ruling, replies: Moves) -> Feedback:
    """Put a ruling into the words that the learner reads."""
    if ruling.met:
        words = "\n\n".join(filter(None, [ruling.why, step.success]))
        return Feedback("solved", words or "Well done.", replies)
    if ruling.met is False:
        return Feedback("missed", ruling.why, replies)
    if ruling.why or step.goal.is_whole_game:
        return Feedback("continue", ruling.why, replies)
    return Feedback("continue", "Go on." if ruling.is_in_reach else "It is your move.", replies)

"""A learner's work on the one step that is on the board: their attempt, its feedback and hints."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from ...base.errors import IllegalMoveError
from ...drawing.captions import YOU
from ...game.snapshot import Snapshot
from ...rules.cells import Cell
from ...rules.move import Move, Moves
from ...rules.refusals import Cause, cause_of
from ...teaching.goals.goal import Hint, Ruling
from ...teaching.judging import referee
from ...teaching.judging.attempt import Attempt
from ...teaching.judging.feedback import Feedback, feedback_for
from ...teaching.step import Step

_DEMONSTRATION_BEATS = 1.2
_TAKE_BACK_BEATS = 2.5


class Scene(NamedTuple):
    """Something that the board is yet to show: after a pause, these moves from the start."""

    beats: float
    moves: Sequence[Move]


class Exercise:
    """A move is ruled on whole, with its replies. The board then catches up a scene at a time."""

    def __init__(self, step: Step, attempt: Attempt) -> None:
        self.step = step
        self.attempt = attempt
        self.scenes: list[Scene] = []
        self.is_working = False
        """Whether the referee is searching for its answer."""
        self.was_skipped = False
        self.is_on_the_map = False
        """Whether the course's map is shown in the place of this step's words."""
        self.has_stumbled = False
        """Whether the learner has missed, or has been shown the answer."""
        self.feedback: Feedback | None = None
        self.cause: Cause | None = None
        self.picked: frozenset[Cell] = frozenset()
        self.hints: list[Hint] = []
        """Those that have been given for this position, after the author's own."""
        self._authors_hints_given = 0
        self._further_hints: list[Hint] | None = None

    @property
    def is_solved(self) -> bool:
        return bool(self.feedback)

    @property
    def is_busy(self) -> bool:
        return bool(self.scenes) or self.is_working

    @property
    def needs_search(self) -> bool:
        return bool(self.step.goal.turns) or (self.step.moves or 1) > 1

    def as_game(self) -> Snapshot:
        """Make the game that shows the attempt, with the learner as "You"."""
        position = self.step.position
        numbers = itertools.count(1) if len(position.seats) > 2 else itertools.repeat("")
        names = [
            YOU if seat == position.turn else f"Opponent {next(numbers)}" for seat in position.seats
        ]
        return Snapshot.starting_at(position, names).played(*self.attempt.moves)

    def say(self, feedback: Feedback | None, refusal: Exception | None = None) -> None:
        self.feedback = feedback
        self.is_on_the_map = False
        self.has_stumbled |= feedback is not None and feedback.result == "missed"
        self.cause = cause_of(refusal) if refusal else None

    def refuse(self, move: Move) -> Feedback | None:
        """Answer a move if it is illegal, and otherwise return None."""
        try:
            self.attempt.after(move)
        except IllegalMoveError as error:
            self.say(Feedback("illegal", self.step.responses.get(move, str(error))), error)
            return self.feedback
        return None

    def take_ruling(self, attempt: Attempt, ruling: Ruling) -> Feedback:
        """Queue the scenes that show what became of a move, and take a miss back."""
        line = [*attempt.moves, *ruling.sequel]
        made = len(self.attempt.moves) + 1
        feedback = feedback_for(self.step, ruling, Moves(line[made:]))
        self.say(feedback)
        self.scenes = [Scene(1, line[:end]) for end in range(made, len(line) + 1)]
        if ruling.met is False:
            goal = self.step.goal
            resumes = goal.is_whole_game or (goal.resumes and not self.step.replies)
            attempt = self.attempt if resumes else referee.begin(self.step)
            self.scenes.append(Scene(_TAKE_BACK_BEATS, attempt.moves))
        self.go_to(attempt)
        return feedback

    def take_answer(self, picked: frozenset[Cell]) -> Feedback:
        """Rule on the cells that answer a question."""
        self.picked = picked
        ruling = self.step.goal.judge_answer(self.step.position, picked)
        feedback = feedback_for(self.step, ruling, Moves())
        self.say(feedback)
        return feedback

    def demonstrate(self, solved: Attempt) -> None:
        """Queue the scenes that play a solution and then take it back."""
        own = Moves(effect.move for effect in solved.own)
        self.say(Feedback("continue", f"Watch: `{own}`. Then try it yourself."))
        solution = solved.moves
        ends = range(len(solution) + 1)
        self.scenes = [Scene(_DEMONSTRATION_BEATS, solution[:end]) for end in ends]
        self.scenes.append(Scene(_TAKE_BACK_BEATS, []))

    def go_to(self, attempt: Attempt) -> None:
        if attempt.moves != self.attempt.moves:
            self.hints = []
            self._further_hints = None
        self.attempt = attempt

    @property
    def has_hint(self) -> bool:
        return self._further_hints != [] and not (self.is_solved or self.is_working)

    @property
    def hint_texts(self) -> list[str]:
        authors = self.step.hints[: self._authors_hints_given]
        return [*authors, *(hint.text for hint in self.hints)]

    def give_hint(self, further: list[Hint] | None = None) -> bool:
        """Give the next hint. Return False if `further` ones have to be worked out first."""
        self.is_on_the_map = False
        waiting = further or self._further_hints
        if self._authors_hints_given < len(self.step.hints):
            self._authors_hints_given += 1
        elif waiting:
            self.hints = [*self.hints, waiting[0]]
            self._further_hints = waiting[1:]
        else:
            return False
        return True

"""A board on which one step at a time is tried. Lessons and the puzzle trainer are built on it."""

from __future__ import annotations

import itertools
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, Literal

import traitlets

from ..drawing.captions import YOU
from ..engine.backends import build_for
from ..game.game import LOCK, Game, changing, flattened, shown_only
from ..rules.cells import Cell, read_cells
from ..rules.colours import named
from ..rules.errors import IllegalMoveError, IsolateError
from ..rules.move import Move, Moves
from ..widget.jobs import Job
from ..widget.messages import Message
from ..widget.model import BoardModel, Handler, explain
from ..widget.view import NO_CHOICES, Json
from . import referee
from .conditions import Ruling
from .hints import Hint, next_hint
from .markup import to_html
from .moving import Cells
from .progress import Ledger
from .step import Step
from .winning import Finish, Win

_TAKE_BACK_BEATS = 2.5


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


class Classroom(BoardModel):
    """The ruling on a move is made at once. The board then catches up, a beat at a time."""

    pace = traitlets.Float(0.8, min=0, max=60)

    def __init__(self, step: Step, ledger: Ledger) -> None:
        self._ledger = ledger
        self._scenes: list[tuple[float, Callable[[], object]]] = []
        self._job: Job[None] | None = None
        super().__init__(self._set_up(step))

    @abstractmethod
    def _heading(self) -> Json:
        """The title, and how to get to other steps."""

    @abstractmethod
    def _move_on(self) -> None:
        """Open whatever comes next."""

    def _set_up(self, step: Step) -> Game:
        self._cut()
        self._step, self._play = step, referee.begin(step)
        self._feedback: Feedback | None = None
        self._hints: list[Hint] = []
        self._picked: frozenset[Cell] = frozenset()
        position, others = step.position, itertools.count(1)
        if step.goal.turns or (step.moves or 1) > 1:
            build_for(position.size)
        names = [
            YOU
            if seat == position.turn
            else f"Opponent {next(others) if len(position.seats) > 2 else ''}"
            for seat in position.seats
        ]
        return shown_only(position, names)

    def _open(self, step: Step) -> None:
        self.game = self._set_up(step)

    def _note(self, **changes: Any) -> None:
        if not (record := self._ledger[self._step.id]).solved:
            self._ledger[self._step.id] = replace(record, **changes)

    def _count_try(self, solved: bool) -> None:
        record = self._ledger[self._step.id]
        self._note(tries=record.tries + 1, solved=solved, skipped=record.skipped and not solved)

    @property
    def _is_solved(self) -> bool:
        return bool(self._feedback)

    def _try_move(self, move: Move) -> Feedback:
        step, before = self._step, self._play
        try:
            play, ruling = referee.advance(step, before, move)
        except IllegalMoveError as error:
            self._feedback = Feedback("illegal", step.responses.get(move, str(error)))
            self._count_try(False)
            return self._feedback
        _, *replies = (*play.moves[len(before.effects) :], *ruling.sequel)
        feedback = self._feedback_for(ruling, Moves(replies))
        self._scenes = [(0, partial(self._sync, [*before.moves, move]))]
        self._scenes += [(1, partial(self.game.play, reply)) for reply in replies]
        if ruling.met is False:
            # Only a forced win is sure to be still there one move earlier.
            is_exact = isinstance(step.goal, Win) and not play.against_script
            play = before if is_exact else referee.begin(step)
            self._scenes.append((_TAKE_BACK_BEATS, partial(self._sync, play.moves)))
        if play != before:
            self._hints = [hint for hint in self._hints if hint.is_authors]
        self._play, self._feedback = play, feedback
        try:
            if ruling.met is not None:
                self._count_try(ruling.met)
        finally:
            self._next_scene()
        return feedback

    def _try_answer(self, goal: Cells, picked: frozenset[Cell]) -> Feedback:
        self._picked = picked
        self._feedback = self._feedback_for(goal.judge_answer(picked), Moves())
        self._count_try(self._feedback.solved)
        return self._feedback

    def _feedback_for(self, ruling: Ruling, replies: Moves) -> Feedback:
        if ruling.met:
            words = "\n\n".join(filter(None, [ruling.why, self._step.success]))
            return Feedback("solved", words or "Well done.", replies)
        if ruling.met is None:
            cheer = "" if isinstance(self._step.goal, Finish) else "Go on."
            return Feedback("continue", ruling.why or cheer, replies)
        return Feedback("missed", ruling.why, replies)

    def _attempt(self, step: Step, answers: Iterable[Any]) -> Feedback:
        """What clicks do, with no pauses."""
        with LOCK:
            goal = step.goal
            picked = frozenset(read_cells(answers)) if isinstance(goal, Cells) else frozenset()
            moves = [] if isinstance(goal, Cells) else list(flattened(answers))
            if not moves and not isinstance(goal, Cells):
                raise IsolateError("An attempt needs a move.")
            self._catch_up()
            if step is not self._step or self._is_solved:
                self._open(step)
            if isinstance(goal, Cells):
                feedback = self._try_answer(goal, picked)
            for move in moves:
                feedback = self._try_move(move)
                self._catch_up()
                if feedback.result != "continue":
                    break
            self._publish()
            return feedback

    def _sync(self, moves: Iterable[Move]) -> None:
        """Make the board show these moves, whatever has been done to its game meanwhile."""
        with changing(self.game):
            self.game.goto(0)
            self.game.play(moves)

    def _next_scene(self, _nothing: None = None) -> None:
        _, show = self._scenes.pop(0)
        if self._scenes:
            delay = self._scenes[0][0] * self.pace
            self._job = Job(lambda _: None, self._next_scene, self._report, after=delay)
        show()
        self._publish()

    def _cut(self) -> list[tuple[float, Callable[[], object]]]:
        if self._job:
            self._job.cancel()
        scenes, self._scenes = self._scenes, []
        return scenes

    def _catch_up(self) -> None:
        for _, show in self._cut():
            show()

    def close(self) -> None:
        with LOCK:
            if hasattr(self, "_job"):
                self._cut()
        super().close()

    def _on_move(self, message: Message) -> None:
        if self._scenes or self._is_solved or isinstance(self._step.goal, Cells):
            return
        self._try_move(Move.parse(message.get("move", str)))

    def _on_explain(self, message: Message) -> None:
        if self._scenes or self._is_solved:
            return
        try:
            explain(self, message)
        except IllegalMoveError as error:
            self._feedback = Feedback("illegal", str(error))

    def _on_pick(self, message: Message) -> None:
        if not self._is_solved:
            self._picked ^= frozenset(read_cells([message.get("cell", str)]))
            self._feedback = None

    def _on_answer(self, _: Message) -> None:
        if isinstance(self._step.goal, Cells) and not self._is_solved:
            self._try_answer(self._step.goal, self._picked)

    def _on_hint(self, _: Message) -> None:
        self._catch_up()
        if not self._is_solved and (hint := next_hint(self._step, self._play, self._hints)):
            self._hints.append(hint)
            self._note(hints=self._ledger[self._step.id].hints + 1)

    def _on_show(self, _: Message) -> None:
        step = self._step
        self._open(step)
        self._note(shown=True)
        if isinstance(step.goal, Cells):
            self._picked = step.goal.cells
            self._feedback = Feedback("continue", "These are the cells. Check them to go on.")
        elif solved := referee.solution(step, self._play):
            self._feedback = Feedback("continue", f"Watch: `{solved.moves}`. Then try it yourself.")
            self._scenes = [
                (0, list),
                *((1.2, partial(self.game.play, move)) for move in solved.moves),
            ]
            self._scenes.append((_TAKE_BACK_BEATS, partial(self._sync, [])))
            self._next_scene()
        else:
            raise IsolateError("This step has no solution.")

    def _on_next(self, _: Message) -> None:
        self._note(skipped=True)
        self._move_on()

    _intents: ClassVar[Mapping[str, Handler]] = {
        "move": _on_move,
        "explain": _on_explain,
        "pick": _on_pick,
        "answer": _on_answer,
        "hint": _on_hint,
        "show": _on_show,
        "retry": lambda room, _: room._open(room._step),
        "next": _on_next,
    }
    _timeless = frozenset({"hint", "show", "retry", "open", "pick", "answer"})

    def _describe(self) -> Json:
        step, feedback, view = self._step, self._feedback, super()._describe()
        is_question, at_start = isinstance(step.goal, Cells), not self.game.moves
        if is_question or self._scenes or self._is_solved:
            view |= NO_CHOICES
        if is_question:
            view |= {
                "headline": "Click the cells",
                "commentary": "Click a cell again to let it go.",
            }
        elif at_start and not view["winner"]:
            view["commentary"] = " ".join(step.position.problems()) or self._colours_in_words()
        if self._is_solved and not self.game.outcome:
            view["headline"] = "Solved"
        hints = [] if self._scenes or self._is_solved else self._hints
        arrows = [*(step.arrows if at_start else ()), *(hint.arrow for hint in hints if hint.arrow)]
        marks = [*(step.marks if at_start else ()), *(hint.mark for hint in hints if hint.mark)]
        return view | {
            "arrows": list(map(str, arrows)),
            "marks": marks,
            "lesson": {
                **self._heading(),
                "text": to_html(step.text),
                "hints": [to_html(hint.text) for hint in self._hints if not self._is_solved],
                "feedback": {"result": feedback.result, "text": to_html(feedback.message)}
                if feedback is not None
                else None,
                "picked": sorted(self._picked) if is_question else None,
                "busy": bool(self._scenes),
            },
        }

    def _colours_in_words(self) -> str:
        position = self._step.position
        return f"You play {named(position.seats[position.turn])}."

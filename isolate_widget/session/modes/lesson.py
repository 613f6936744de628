"""Trying one step of a course at a time, for lessons and the puzzle trainer."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ...drawing.captions import YOU
from ...engine.backends import build_for
from ...game.game import Game, flattened, game_of, update
from ...game.snapshot import Snapshot
from ...rules.cells import Cell, read_cells
from ...rules.colours import named
from ...rules.errors import IllegalMoveError, IsolateError
from ...rules.move import Move, Moves
from ...rules.position import Position
from ...teaching import referee
from ...teaching.courses import Course
from ...teaching.feedback import Feedback, feedback_for
from ...teaching.hints import Hint, next_hint
from ...teaching.markup import to_html
from ...teaching.moving import Cells
from ...teaching.progress import Record
from ...teaching.step import Step
from ...teaching.winning import Win
from ..protocol import View
from ..views import game_view
from .mode import Facts, Mode

if TYPE_CHECKING:
    from ..session import Session

_TAKE_BACK_BEATS = 2.5


class LessonMode(Mode):
    """The ruling on a move is made at once. The board then catches up, a beat at a time."""

    where = "in a lesson"

    def __init__(self, session: Session, course: Course) -> None:
        super().__init__(session, Game())
        self._course, self._pace = course, 0.8
        self.open(course.next_step(None))

    def open(self, step: Step) -> None:
        self.jobs.cancel()
        self.step, self._play = step, referee.begin(step)
        self._scenes: list[tuple[float, Sequence[Move]]] = []
        """What the board is yet to show: so many beats on, these moves from the start."""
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
        self.game = game_of(Snapshot.starting_at(position, names))

    def start_over(self) -> None:
        self._course.ledger.clear()
        self.open(self._course.next_step(None))

    def facts(self) -> Facts:
        return Facts.of(self.game, self.shown, self._pace)

    def set_pace(self, pace: float) -> None:
        self._pace = pace

    def set_game(self, game: Game) -> None:
        self.game = game

    def set_position(self, position: Position) -> None:
        self.game = Game(position)

    @property
    def _is_solved(self) -> bool:
        return bool(self._feedback)

    def _note(self, change: Callable[[Record], Record]) -> None:
        self._course.ledger.update(self.step, change)

    def _count_try(self, solved: bool) -> None:
        self._note(
            lambda r: replace(r, tries=r.tries + 1, solved=solved, skipped=r.skipped and not solved)
        )

    def _try_move(self, move: Move) -> Feedback:
        step, before = self.step, self._play
        try:
            play, ruling = referee.advance(step, before, move)
        except IllegalMoveError as error:
            self._feedback = Feedback("illegal", step.responses.get(move, str(error)))
            self._count_try(False)
            return self._feedback
        line, made = [*play.moves, *ruling.sequel], len(before.moves) + 1
        feedback = feedback_for(step, ruling, Moves(line[made:]))
        self._scenes = [(1, line[:end]) for end in range(made, len(line) + 1)]
        if ruling.met is False:
            # Only a forced win is sure to be still there one move earlier.
            is_exact = isinstance(step.goal, Win) and not play.against_script
            play = before if is_exact else referee.begin(step)
            self._scenes.append((_TAKE_BACK_BEATS, play.moves))
        if play.moves != before.moves:
            self._hints = [hint for hint in self._hints if hint.is_authors]
        self._play, self._feedback = play, feedback
        self._next_scene()
        if ruling.met is not None:
            self._count_try(ruling.met)
        return feedback

    def _try_answer(self, goal: Cells, picked: frozenset[Cell]) -> Feedback:
        self._picked = picked
        self._feedback = feedback_for(self.step, goal.judge_answer(picked), Moves())
        self._count_try(self._feedback.solved)
        return self._feedback

    def attempt(self, step: Step, answers: Iterable[Any]) -> Feedback:
        """What clicks do, with no pauses."""
        goal = step.goal
        picked = frozenset(read_cells(answers)) if isinstance(goal, Cells) else frozenset()
        moves = [] if isinstance(goal, Cells) else list(flattened(answers))
        if not moves and not isinstance(goal, Cells):
            raise IsolateError("An attempt needs a move.")
        self._catch_up()
        if step is not self.step or self._is_solved:
            self.open(step)
            self.session.changed()
        if isinstance(goal, Cells):
            feedback = self._try_answer(goal, picked)
        for move in moves:
            feedback = self._try_move(move)
            self._catch_up()
            if feedback.result != "continue":
                break
        return feedback

    def _next_scene(self) -> None:
        """Show the next moves, whatever has been done to the game meanwhile."""
        _, moves = self._scenes.pop(0)
        self.jobs.cancel()
        if self._scenes:
            self.jobs.later(self._scenes[0][0] * self._pace, self._next_scene)
        update(self.game, lambda now: now.at(0).played(*moves))
        self.session.changed()

    def _catch_up(self) -> None:
        while self._scenes:
            self._next_scene()

    def on_move(self, text: str) -> None:
        if not (self._scenes or self._is_solved or isinstance(self.step.goal, Cells)):
            self._try_move(Move.parse(text))

    def on_explain(self, text: str) -> None:
        try:
            if not (self._scenes or self._is_solved):
                self.explain(text)
        except IllegalMoveError as error:
            self._feedback = Feedback("illegal", str(error))

    def on_pick(self, text: str) -> None:
        if not self._is_solved:
            self._picked ^= frozenset(read_cells([text]))
            self._feedback = None

    def on_answer(self) -> None:
        if isinstance(self.step.goal, Cells) and not self._is_solved:
            self._try_answer(self.step.goal, self._picked)

    def on_hint(self) -> None:
        self._catch_up()
        if not self._is_solved and (hint := next_hint(self.step, self._play, self._hints)):
            self._hints.append(hint)
            self._note(lambda record: replace(record, hints=record.hints + 1))

    def on_show(self) -> None:
        self.open(step := self.step)
        self._note(lambda record: replace(record, shown=True))
        if isinstance(step.goal, Cells):
            self._picked = step.goal.cells
            self._feedback = Feedback("continue", "These are the cells. Check them to go on.")
        elif solved := referee.solution(step, self._play):
            self._feedback = Feedback("continue", f"Watch: `{solved.moves}`. Then try it yourself.")
            self._scenes = [(1.2, solved.moves[:end]) for end in range(len(solved.moves) + 1)]
            self._scenes.append((_TAKE_BACK_BEATS, []))
            self._next_scene()
        else:
            raise IsolateError("This step has no solution.")

    def on_retry(self) -> None:
        self.open(self.step)

    def on_open(self, text: str) -> None:
        self.open(self._course.find(text))

    def on_next(self) -> None:
        self._note(lambda record: replace(record, skipped=True))
        self.open(self._course.next_step(self.step))

    def view(self) -> View:
        step, feedback, course, shown = self.step, self._feedback, self._course, self.shown
        is_question, at_start = isinstance(step.goal, Cells), not shown.history.number
        is_busy = bool(self._scenes) or self._is_solved
        view = game_view(shown, can_move=not (is_question or is_busy))
        if is_question:
            view["headline"] = "Click the cells"
            view["commentary"] = "Click a cell again to let it go."
        elif at_start and not view["winner"]:
            problems, colours = (
                step.position.problems(),
                step.position.seats.get(step.position.turn),
            )
            view["commentary"] = " ".join(problems) or f"You play {named(colours or '')}."
        if self._is_solved and not shown.history.outcome:
            view["headline"] = "Solved"
        hints = [] if is_busy else self._hints
        arrows = [*(step.arrows if at_start else ()), *(hint.arrow for hint in hints if hint.arrow)]
        view["mode"], view["arrows"] = "lesson", list(map(str, arrows))
        view["marks"] = [*(step.marks if at_start else ()), *(h.mark for h in hints if h.mark)]
        view["lesson"] = {
            "course": course.heading(step),
            "title": step.title,
            "text": to_html(step.text),
            "hints": [to_html(hint.text) for hint in self._hints if not self._is_solved],
            "result": None if feedback is None else feedback.result,
            "feedback": "" if feedback is None else to_html(feedback.message),
            "picked": sorted(self._picked) if is_question else None,
            "busy": bool(self._scenes),
            "steps": [(s.id, s.title, course.ledger[s.id].solved) for s in course.steps],
            "current": step.id,
            "hasNext": course.has_next(step),
        }
        return view

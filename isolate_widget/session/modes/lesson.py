"""Taking a course one step at a time, in a lesson or in the puzzle trainer."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from ...base.errors import IllegalMoveError, IsolateError
from ...base.locks import Result, Steps, outcome_of
from ...game.game import Game, flattened, game_of, update
from ...rules.cells import read_cells
from ...rules.move import Move
from ...rules.position import Position
from ...teaching.courses import PuzzleCourse
from ...teaching.goals.goal import Hint, Ruling
from ...teaching.judging import referee
from ...teaching.judging.attempt import Attempt
from ...teaching.judging.feedback import Feedback, hints_for, solution_to_show
from ...teaching.progress.progressfile import progress_text
from ...teaching.progress.records import Record
from ...teaching.step import Step
from ..own_puzzles import OwnPuzzles
from ..protocol import Reply, View
from ..saving.course import CourseSaver
from ..views.lesson import lesson_view
from .exercise import Exercise, Scene
from .mode import Mode, Policy, TraitValues

if TYPE_CHECKING:
    from ..session import Session

_LONGEST_NAME = 60


class LessonMode(Mode):
    where = "in a lesson"
    saver: CourseSaver

    def __init__(self, session: Session, saver: CourseSaver) -> None:
        super().__init__(session, Game())
        self.saver = saver
        self.course = saver.course
        self._pace = 0.8
        self._step_jobs = self.new_jobs()
        self._own_puzzles = OwnPuzzles()
        self.open(saver.step_to_go_on_with())
        self.exercise.is_on_the_map = self.course.is_complete and not self.exercise.attempt.moves

    def begin(self) -> None:
        self._look_for_own_puzzles()

    def _look_for_own_puzzles(self) -> None:
        """Have a trainer find what the person missed in their latest games."""
        course = self.course
        if isinstance(course, PuzzleCourse) and course.takes_own_puzzles:
            self._own_puzzles.look(self.jobs, course.add_own)

    def open(self, step: Step) -> None:
        self._step_jobs.cancel()
        self.exercise = Exercise(step, self.saver.attempt_at(step))
        self.game = game_of(self.exercise.as_game())

    @property
    def step(self) -> Step:
        return self.exercise.step

    def follow(self) -> None:
        if self.exercise.needs_search:
            self.need_the_engine(self.step.position.size)

    def save(self) -> None:
        """Read the progress file again, since another copy of the lesson may share it."""
        if self.course.store.refresh():
            self.session.changed()

    def view(self) -> View:
        view = lesson_view(self.exercise, self.course, self.shown)
        view["compiling"] = self.is_compiling
        view["warning"] = self.saver.warning()
        return view

    def trait_values(self) -> TraitValues:
        return TraitValues.of(self.game, self.shown, self._pace)

    def set_pace(self, pace: float) -> None:
        self._pace = pace

    def set_game(self, game: Game) -> None:
        self.game = game

    def set_position(self, position: Position) -> None:
        self.game = Game(position)

    # Showing scenes, and waiting for the referee.

    def _show(self, moves: Sequence[Move]) -> None:
        """Put these moves on the board, whatever has been done to the game meanwhile."""
        update(self.game, lambda now: now.at(0).played(*moves))

    def _next_scene(self) -> None:
        scenes = self.exercise.scenes
        scene = scenes.pop(0)
        self._step_jobs.cancel()
        if scenes:
            self._step_jobs.later(scenes[0].beats * self._pace, self._next_scene)
        self._show(scene.moves)
        self.session.changed()

    def _catch_up(self) -> None:
        """Play out what is left to show, and drop a search that has not ended."""
        if self.exercise.is_working:
            self.exercise.is_working = False
            self.exercise.scenes = [Scene(0, self.exercise.attempt.moves)]
        while self.exercise.scenes:
            self._next_scene()

    def _work_out(
        self, work: Callable[[], Result], done: Callable[[Result], object]
    ) -> Steps[None]:
        """Ask the referee. A search goes on in the background, while the board says so."""
        exercise = self.exercise

        def finish(outcome: Future[Result]) -> None:
            self._catch_up()
            try:
                done(outcome.result())
            except IsolateError as error:
                self.session.tell(str(error))
            self.session.changed()

        if exercise.needs_search:
            exercise.is_working = True
            self._step_jobs.start(lambda _: outcome_of(work), finish)
            return
        before = exercise.attempt
        result = yield work
        if self.exercise is exercise and exercise.attempt is before:
            done(result)

    def _count_try(self, step: Step, feedback: Feedback, *, by_a_person: bool) -> None:
        def counted(record: Record) -> Record:
            skipped = record.skipped and not feedback.solved
            return replace(record, tries=record.tries + 1, solved=feedback.solved, skipped=skipped)

        if feedback.result != "continue":
            self.saver.note(step, counted, by_a_person=by_a_person)

    # What a script does.

    def attempt(self, step: Step, answers: Iterable[Any]) -> Steps[Feedback]:
        """Do what clicks would, with no pauses."""
        is_question = step.goal.is_question
        picked = frozenset(read_cells(answers) if is_question else ())
        moves = [] if is_question else flattened(answers)
        if not (moves or is_question):
            raise IsolateError("An attempt needs a move.")
        self._catch_up()
        if step is not self.step or self.exercise.is_solved:
            self.saver.remember(step, referee.begin(step))
            self.open(step)
            self.session.changed()
        exercise = self.exercise
        feedback = exercise.take_answer(picked) if is_question else None
        for move in moves:
            feedback = exercise.refuse(move)
            if feedback is None:
                # The goal may attempt another step meanwhile, so this one need not stay open.
                ruled = yield partial(referee.advance, step, exercise.attempt, move)
                feedback = exercise.take_ruling(*ruled)
                self.saver.remember(step, exercise.attempt)
                self._catch_up()
            if feedback.result != "continue":
                break
        assert feedback is not None
        self._count_try(step, feedback, by_a_person=False)
        return feedback

    def go_on(self, *, by_a_person: bool) -> None:
        """Open the next step. One that is left unsolved counts as skipped."""
        self.saver.note(self.step, partial(replace, skipped=True), by_a_person=by_a_person)
        if self.course.is_last(self.step):
            self.exercise.was_skipped = True
        else:
            self.course.leave(self.step, self.exercise.is_solved and not self.exercise.has_stumbled)
            self.open(self.course.next_step(self.step))
            self._look_for_own_puzzles()

    # What a person does.

    @Policy(about="node", is_on_the_grid=True, is_counted=True)
    def on_move(self, text: str) -> Steps[None]:
        exercise = self.exercise
        if exercise.is_busy or exercise.is_solved or self.step.goal.is_question:
            return
        move = Move.parse(text)
        refusal = exercise.refuse(move)
        if refusal is not None:
            self._count_try(self.step, refusal, by_a_person=True)
            return
        exercise.say(None)
        judge = partial(referee.advance, self.step, exercise.attempt, move)
        yield from self._work_out(judge, self._act_out)
        if exercise.is_working:
            self._show([*exercise.attempt.moves, move])

    def _act_out(self, ruled: tuple[Attempt, Ruling]) -> None:
        feedback = self.exercise.take_ruling(*ruled)
        self._count_try(self.step, feedback, by_a_person=True)
        self.saver.keep_game(self.step, self.exercise.attempt)
        self._next_scene()

    @Policy()
    def on_catch_up(self) -> None:
        """Skip the rest of a refutation or a demonstration."""
        if not self.exercise.is_working:
            self._catch_up()

    @Policy()
    def on_undo(self) -> None:
        """Take back the learner's last move, with its replies."""
        self._catch_up()
        exercise = self.exercise
        if exercise.attempt.own and not exercise.is_solved:
            exercise.say(None)
            exercise.go_to(exercise.attempt.taken_back())
            self._show(exercise.attempt.moves)
            self.saver.keep_game(self.step, exercise.attempt)

    @Policy(about="node")
    def on_explain(self, text: str) -> None:
        if self.exercise.is_busy or self.exercise.is_solved:
            return
        try:
            self.explain(text)
        except IllegalMoveError as error:
            self.exercise.say(Feedback("illegal", str(error)), error)

    @Policy(about="node")
    def on_pick(self, text: str) -> None:
        if not self.exercise.is_solved:
            self.exercise.picked ^= frozenset(read_cells([text]))
            self.exercise.say(None)

    @Policy(about="node", is_counted=True)
    def on_answer(self) -> None:
        if self.step.goal.is_question and not self.exercise.is_solved:
            feedback = self.exercise.take_answer(self.exercise.picked)
            self._count_try(self.step, feedback, by_a_person=True)

    @Policy(about="node")
    def on_hint(self) -> Steps[None]:
        if not self.exercise.has_hint:
            return
        self._catch_up()
        if not self._give_hint():
            find = partial(hints_for, self.step, self.exercise.attempt)
            yield from self._work_out(find, self._give_hint)

    def _give_hint(self, further: list[Hint] | None = None) -> bool:
        is_given = self.exercise.give_hint(further)
        if is_given:
            self.saver.note(self.step, lambda record: replace(record, hints=record.hints + 1))
        return is_given

    @Policy()
    def on_show(self) -> Steps[None]:
        """Show a solution, and leave the step to be done."""
        if self.step.goal.is_whole_game:
            raise IsolateError("A whole game has no one solution. Hint suggests a move.")
        self.open(self.step)
        self.exercise.has_stumbled = True
        self.saver.note(self.step, partial(replace, shown=True))
        if answer := self.step.goal.answer():
            self.exercise.picked = frozenset(answer.marks)
            self.exercise.say(Feedback("continue", "These are the cells. Check them to go on."))
        else:
            find = partial(solution_to_show, self.step, self.exercise.attempt)
            yield from self._work_out(find, self._demonstrate)

    def _demonstrate(self, solved: Attempt | None) -> None:
        if not solved:
            raise IsolateError("This step has no solution.")
        self.exercise.demonstrate(solved)
        self._next_scene()

    @Policy()
    def on_retry(self) -> None:
        has_stumbled = self.exercise.has_stumbled
        self.saver.start_again(self.step)
        self.open(self.step)
        self.exercise.has_stumbled = has_stumbled

    @Policy()
    def on_open(self, text: str) -> None:
        self.open(self.course.find(text))

    @Policy(about="node", is_counted=True)
    def on_next(self) -> None:
        self.go_on(by_a_person=True)

    @Policy()
    def on_start_over(self) -> None:
        self.saver.start_over()
        self.open(self.course.next_step(None))

    @Policy()
    def on_hand_in(self, text: str) -> Steps[Reply]:
        """Give the progress file under the student's name: this text, or else the one it has."""
        store = self.course.store
        yield store.reload
        name = " ".join(text.split())[:_LONGEST_NAME].strip() or store.student
        if not any(map(str.isalnum, name)):
            return {"needsName": True}
        self.saver.sign(name)
        stem = "-".join(re.findall(r'[^\s<>:"/\\|?*.]+', name))
        return {"file": (f"{stem}.json", progress_text(store.handed_in()))}

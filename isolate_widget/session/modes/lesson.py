"""Trying one step of a course at a time, for lessons and the puzzle trainer."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from ...base.errors import IllegalMoveError, IsolateError
from ...base.locks import defer, defer_first
from ...drawing.captions import YOU
from ...game.game import Game, flattened, game_of, snapshot_of, update
from ...game.snapshot import Snapshot
from ...rules.cells import Cell, read_cells
from ...rules.colours import named
from ...rules.move import Move, Moves
from ...rules.position import Position
from ...rules.refusals import Cause, cause_of
from ...teaching.courses import Course, PuzzleCourse
from ...teaching.goals.goal import Hint, Ruling
from ...teaching.judging import referee
from ...teaching.judging.answers import hints_for, solution_to_show
from ...teaching.judging.attempt import Attempt
from ...teaching.judging.feedback import Feedback, feedback_for
from ...teaching.progress.records import Record
from ...teaching.puzzles.puzzle import puzzles
from ...teaching.step import Step, to_html
from ..hints import Hints
from ..protocol import Reply, View
from ..saving import recent, retries
from ..saving.coursegames import CourseGames
from ..saving.keeper import Keeper
from ..views.game import game_view
from .mode import Facts, Mode

if TYPE_CHECKING:
    from ..session import Session

_TAKE_BACK_BEATS = 2.5
_LONGEST_FILE_NAME = 60

Result = TypeVar("Result")


class LessonMode(Mode):
    """A move is ruled on whole. The board then catches up, a beat at a time."""

    where = "in a lesson"
    course: Course

    def __init__(self, session: Session, course: Course, *, at_its_end: bool = False) -> None:
        super().__init__(session, Game())
        self.course, self._pace = course, 0.8
        self._step_jobs = self.new_jobs()
        self._games = CourseGames(course.store.key)
        self._is_scripted = False
        """Whether what is being done is a script's attempt, and not a person's."""
        self.open(course.steps[-1] if at_its_end else self._step_to_go_on_with())
        self._was_skipped: bool = at_its_end

    def _step_to_go_on_with(self) -> Step:
        """Choose the step whose game is under way, or else the course's next."""
        under_way = (step for step in self.course.steps if self._games.resume(step).moves)
        return next(under_way, None) or self.course.next_step(None)

    def open(self, step: Step) -> None:
        self._step_jobs.cancel()
        self.step, self._play = step, self._games.resume(step)
        self._scenes: list[tuple[float, Sequence[Move]]] = []
        """What the board is yet to show: so many beats on, these moves from the start."""
        self._is_working = self._was_skipped = False
        self._feedback: Feedback | None = None
        self._cause: Cause | None = None
        self._hints = Hints(step)
        self._picked: frozenset[Cell] = frozenset()
        position, others = step.position, itertools.count(1)
        names = [
            YOU
            if seat == position.turn
            else f"Opponent {next(others) if len(position.seats) > 2 else ''}"
            for seat in position.seats
        ]
        self.game = game_of(Snapshot.starting_at(position, names).played(*self._play.moves))

    def follow(self) -> None:
        if self._needs_search:
            self.need_the_engine()

    def on_start_over(self) -> None:
        self.course.store.clear()
        self._save_progress()
        for step in self.course.steps:
            self._games.start_again(step)
        self.open(self.course.next_step(None))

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
        self.course.store.update(self.step, change, by_a_person=not self._is_scripted)
        self._save_progress()

    def _save_progress(self) -> None:
        """Save before the board is drawn, since a learner may leave on seeing a step solved."""
        defer_first(partial(retries.shared.save, self.course.store))

    def for_a_script(self, action: Callable[[LessonMode], Result]) -> Result:
        """Do what a person would, but save it only in a file that the script has named."""
        self._is_scripted = True
        try:
            return action(self)
        finally:
            self._is_scripted = False
            if self.course.store.is_named:
                defer(self.course.store.flush)  # So that a failure raises an error in the script.

    def _count_try(self, solved: bool) -> None:
        self._note(
            lambda r: replace(r, tries=r.tries + 1, solved=solved, skipped=r.skipped and not solved)
        )

    @property
    def _needs_search(self) -> bool:
        return bool(self.step.goal.turns) or (self.step.moves or 1) > 1

    @property
    def _is_busy(self) -> bool:
        return bool(self._scenes) or self._is_working

    def _work_out(self, work: Callable[[], Result], done: Callable[[Result], object]) -> None:
        """A search goes on in the background, while the board says so."""

        def attempt(_: object) -> Callable[[], Result]:
            future: Future[Result] = Future()
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)
            return future.result

        def finish(result: Callable[[], Result]) -> None:
            self._catch_up()
            try:
                done(result())
            except IsolateError as error:
                self.session.tell(str(error))
            self.session.changed()

        if self._needs_search:
            self._is_working = True
            self._step_jobs.start(attempt, finish)
        else:
            done(work())

    def _refuse(self, move: Move) -> Feedback | None:
        """The answer to a move, if it is illegal."""
        try:
            self._play.after(move)
        except IllegalMoveError as error:
            self._say(Feedback("illegal", self.step.responses.get(move, str(error))), error)
            self._count_try(False)
            return self._feedback
        return None

    def _say(self, feedback: Feedback | None, refusal: Exception | None = None) -> None:
        self._feedback, self._cause = feedback, cause_of(refusal) if refusal else None

    def _act_out(self, ruled: tuple[Attempt, Ruling]) -> Feedback:
        """Show what became of a move, and take a miss back."""
        (play, ruling), step, before = ruled, self.step, self._play
        line, made = [*play.moves, *ruling.sequel], len(before.moves) + 1
        self._say(feedback := feedback_for(step, ruling, Moves(line[made:])))
        self._scenes = [(1, line[:end]) for end in range(made, len(line) + 1)]
        if ruling.met is False:
            resumes = step.goal.is_whole_game or (step.goal.resumes and not step.replies)
            play = before if resumes else referee.begin(step)
            self._scenes.append((_TAKE_BACK_BEATS, play.moves))
        self._go_to(play)
        self._next_scene()
        if ruling.met is not None:
            self._count_try(ruling.met)
        return feedback

    def _go_to(self, play: Attempt) -> None:
        if play.moves != self._play.moves:
            self._hints.position_changed()
        self._play = play
        self._games.remember(self.step, play)

    def _try_answer(self, picked: frozenset[Cell]) -> Feedback:
        self._picked, ruling = picked, self.step.goal.judge_answer(self.step.position, picked)
        self._say(feedback := feedback_for(self.step, ruling, Moves()))
        self._count_try(feedback.solved)
        return feedback

    def attempt(self, step: Step, answers: Iterable[Any]) -> Feedback:
        """What clicks do, with no pauses."""
        is_question = step.goal.is_question
        picked = frozenset(read_cells(answers)) if is_question else frozenset()
        moves = [] if is_question else list(flattened(answers))
        if not (moves or is_question):
            raise IsolateError("An attempt needs a move.")
        self._catch_up()
        if step is not self.step or self._is_solved:
            self._games.remember(step, referee.begin(step))
            self.open(step)
            self.session.changed()
        if is_question:
            return self._try_answer(picked)
        for move in moves:
            if (feedback := self._refuse(move)) is None:
                feedback = self._act_out(referee.advance(step, self._play, move))
                self._catch_up()
            if feedback.result != "continue":
                break
        assert feedback is not None
        return feedback

    def _show(self, moves: Sequence[Move]) -> None:
        """Put these moves on the board, whatever has been done to the game meanwhile."""
        update(self.game, lambda now: now.at(0).played(*moves))

    def _next_scene(self) -> None:
        _, moves = self._scenes.pop(0)
        self._step_jobs.cancel()
        if self._scenes:
            self._step_jobs.later(self._scenes[0][0] * self._pace, self._next_scene)
        self._show(moves)
        self.session.changed()

    def _catch_up(self) -> None:
        """Play out what is left to show, and drop a search that has not ended."""
        if self._is_working:
            self._is_working, self._scenes = False, [(0, self._play.moves)]
        while self._scenes:
            self._next_scene()

    def on_move(self, text: str) -> None:
        if self._is_busy or self._is_solved or self.step.goal.is_question:
            return
        if self._refuse(move := Move.parse(text)) is None:
            self._say(None)
            self._work_out(
                partial(referee.advance, self.step, self._play, move), self._answer_a_person
            )
            if self._is_working:
                self._show([*self._play.moves, move])

    def _answer_a_person(self, ruled: tuple[Attempt, Ruling]) -> None:
        self._act_out(ruled)
        self._games.keep(self.step, self._play)

    def on_undo(self) -> None:
        """Take back the learner's last move, with its replies."""
        self._catch_up()
        if self._play.own and not self._is_solved:
            self._say(None)
            self._go_to(self._play.taken_back())
            self._show(self._play.moves)
            self._games.keep(self.step, self._play)

    def on_explain(self, text: str) -> None:
        try:
            if not (self._is_busy or self._is_solved):
                self.explain(text)
        except IllegalMoveError as error:
            self._say(Feedback("illegal", str(error)), error)

    def on_pick(self, text: str) -> None:
        if not self._is_solved:
            self._picked ^= frozenset(read_cells([text]))
            self._say(None)

    def on_answer(self) -> None:
        if self.step.goal.is_question and not self._is_solved:
            self._try_answer(self._picked)

    @property
    def _has_hint(self) -> bool:
        return self._hints.are_left and not (self._is_solved or self._is_working)

    def on_hint(self) -> None:
        if not self._has_hint:
            return
        self._catch_up()
        if not self._give_hint():
            self._work_out(partial(hints_for, self.step, self._play), self._give_hint)

    def _give_hint(self, further: list[Hint] | None = None) -> bool:
        if is_given := self._hints.give(further):
            self._note(lambda record: replace(record, hints=record.hints + 1))
        return is_given

    def on_show(self) -> None:
        if (step := self.step).goal.is_whole_game:
            raise IsolateError("A whole game has no one solution. Hint suggests a move.")
        self.open(step)
        self._note(lambda record: replace(record, shown=True))
        if answer := step.goal.answer():
            self._picked = frozenset(answer.marks)
            self._say(Feedback("continue", "These are the cells. Check them to go on."))
        else:
            self._work_out(partial(solution_to_show, step, self._play), self._demonstrate)

    def _demonstrate(self, solved: Attempt | None) -> None:
        if not solved:
            raise IsolateError("This step has no solution.")
        self._say(Feedback("continue", f"Watch: `{solved.moves}`. Then try it yourself."))
        self._scenes = [(1.2, solved.moves[:end]) for end in range(len(solved.moves) + 1)]
        self._scenes.append((_TAKE_BACK_BEATS, []))
        self._next_scene()

    def on_retry(self) -> None:
        self._games.start_again(self.step)
        self.open(self.step)

    def on_open(self, text: str) -> None:
        self.open(self.course.find(text))

    def on_next(self) -> None:
        self._note(lambda record: replace(record, skipped=True))
        if self.course.is_last(self.step):
            self._was_skipped = True
        else:
            self.open(self.course.next_step(self.step))

    def on_hand_in(self, text: str) -> Reply:
        """The gradebook knows a student by their file's name."""
        name = "-".join(re.findall(r'[^\s<>:"/\\|?*.]+', text))[:_LONGEST_FILE_NAME]
        return {"file": (f"{name or 'my-progress'}.json", self.course.store.text())}

    def on_puzzles(self) -> None:
        self.session.teach(PuzzleCourse(puzzles(), self.course.progress_file, None))

    def on_game(self) -> None:
        """Play the computer with all of a board's panels, going on with any unfinished game."""
        keeper = Keeper.of(game := Game(), {2: "easy"}, self.course.store.key)
        if snapshot_of(keeper.game).is_over or keeper.draft:
            keeper.replace(game)
        self.session.play(keeper, False)

    def view(self) -> View:
        step, feedback, course, shown = self.step, self._feedback, self.course, self.shown
        is_question, at_start = step.goal.is_question, not shown.history.number
        is_idle = not (self._is_busy or self._is_solved)
        view = game_view(shown, can_move=is_idle and not is_question)
        if is_question:
            view["headline"] = "Click the cells"
            view["commentary"] = "Click a cell again to let it go."
        elif at_start and not view["winner"]:
            colours = step.position.seats.get(step.position.turn, "")
            view["commentary"] = " ".join(step.position.problems()) or f"You play {named(colours)}."
        if self._is_solved and not (shown.history.outcome or self._scenes):
            view["headline"] = "Solved"
        elif self._scenes and feedback is not None and feedback.result == "missed":
            view["headline"] = "Not this time"
        hints, pointers = self._hints.worked_out if is_idle else [], step.arrows if at_start else ()
        hinted = [hint.arrow for hint in hints if hint.arrow]
        view["mode"], view["arrows"] = "lesson", list(map(str, [*pointers, *hinted]))
        view["marks"] = [*_followed(step.marks, shown), *(h.mark for h in hints if h.mark)]
        view["compiling"], view["cause"] = self.is_compiling, self._cause
        view["warning"] = retries.shared.warning(course.store, recent.shared)
        has_ended = course.is_last(step) and (self._is_solved or self._was_skipped)
        view["lesson"] = {
            "course": course.heading(step),
            "title": step.title,
            "text": to_html(step.text),
            "hints": [] if self._is_solved else list(map(to_html, self._hints.texts)),
            "pointers": [str(move) for move in pointers if move not in hinted],
            "result": None if feedback is None else feedback.result,
            "feedback": "" if feedback is None else to_html(feedback.message),
            "picked": sorted(self._picked) if is_question else None,
            "busy": self._is_busy,
            "working": self._is_working,
            "steps": [(s.id, s.title, course.store[s.id].solved) for s in course.steps],
            "current": step.id,
            "hasHint": self._has_hint,
            "isWholeGame": step.goal.is_whole_game,
            "hasNext": len(course.steps) != 1 and not has_ended,
            "hasEnded": len(course.steps) > 1 and has_ended,
        }
        return view


def _followed(marks: Sequence[Cell], game: Snapshot) -> list[Cell]:
    """A ring on a tile goes with it, and off the board with it. One on an empty cell stays."""
    rings = [cell for cell in marks if cell in game.start.tiles]
    for effect in filter(None, (moment.effect for moment in game.history.moments())):
        moved = (effect.moved.get(cell, cell) for cell in rings)
        rings = [cell for cell in moved if cell not in effect.isolated]
    return [*rings, *(cell for cell in marks if cell not in game.start.tiles)]

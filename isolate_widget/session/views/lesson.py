"""The view of a lesson's step."""

import re
from collections.abc import Sequence
from html import escape

from ...game.snapshot import Snapshot
from ...rules.cells import Cell
from ...teaching.courses import Course
from ...teaching.step import Step, to_html
from ..modes.exercise import Exercise
from ..protocol import View
from .game import game_view

_LONGEST_TASK = 120


def lesson_view(exercise: Exercise, course: Course, shown: Snapshot) -> View:
    step = exercise.step
    feedback = exercise.feedback
    is_idle = not (exercise.is_busy or exercise.is_solved)
    hints = exercise.hints if is_idle else []
    hinted = [hint.arrow for hint in hints if hint.arrow]
    pointers = () if shown.history.number else step.arrows
    has_ended = course.is_last(step) and (exercise.is_solved or exercise.was_skipped)
    task, text = _task_and_text(step)

    can_move = is_idle and not step.goal.is_question
    view = game_view(shown, can_move=can_move, you=step.position.turn)
    _reword_status(view, exercise, shown)
    view["mode"] = "lesson"
    view["arrows"] = [str(move) for move in (*pointers, *hinted)]
    view["marks"] = [*_followed(step.marks, shown), *(hint.mark for hint in hints if hint.mark)]
    view["cause"] = exercise.cause
    view["lesson"] = {
        "course": course.heading(step),
        "student": course.store.student,
        "title": step.title,
        "task": task,
        "text": text,
        "hints": [] if exercise.is_solved else list(map(to_html, exercise.hint_texts)),
        "pointers": [str(move) for move in pointers if move not in hinted],
        "result": None if feedback is None else feedback.result,
        "feedback": "" if feedback is None else to_html(feedback.message),
        "picked": sorted(exercise.picked) if step.goal.is_question else None,
        "busy": exercise.is_busy,
        "working": exercise.is_working,
        "canCatchUp": bool(exercise.scenes),
        "steps": [(s.id, s.title, course.store[s.id].solved, s.chapter) for s in course.steps],
        "isOnMap": exercise.is_on_the_map,
        "current": step.id,
        "hasHint": exercise.has_hint,
        "hasCards": step.goal.counts_tiles or len(step.position.seats) > 2,
        "isWholeGame": step.goal.is_whole_game,
        "hasNext": len(course.steps) != 1 and not has_ended,
        "hasEnded": len(course.steps) > 1 and has_ended,
    }
    return view


def _task_and_text(step: Step) -> tuple[str, str]:
    """Divide a step's words, as HTML. The task is the last paragraph, if that fits a headline."""
    html = to_html(step.text)
    before, _, last = html.rpartition("<p>")
    task, _, after = last.partition("</p>")
    if after == "\n" and len(re.sub("<.*?>", "", task)) <= _LONGEST_TASK:
        return task, before
    goal = step.goal.task
    return escape(step.title or goal[:1].upper() + goal[1:]), html


def _reword_status(view: View, exercise: Exercise, shown: Snapshot) -> None:
    """Have the status line speak of the step, where the game's own words would not help."""
    position = exercise.step.position
    if exercise.step.goal.is_question:
        view["headline"] = "Click the cells"
        view["commentary"] = "" if exercise.is_solved else "Click a cell again to let it go."
    elif not shown.history.number and not view["winner"]:
        view["commentary"] = " ".join(position.problems())
    has_missed = exercise.feedback is not None and exercise.feedback.result == "missed"
    if exercise.is_solved and not (shown.history.outcome or exercise.scenes):
        view["headline"] = "Solved"
    elif exercise.scenes and has_missed:
        view["headline"] = "Not this time"
    elif exercise.scenes and shown.history.outcome and not exercise.is_solved:
        view["headline"] = "That is one way"


def _followed(marks: Sequence[Cell], game: Snapshot) -> list[Cell]:
    """Move each ring with its tile, and off the board with it. One on an empty cell stays."""
    rings = [cell for cell in marks if cell in game.start.tiles]
    for moment in game.history.moments():
        if effect := moment.effect:
            moved = (effect.moved.get(cell, cell) for cell in rings)
            rings = [cell for cell in moved if cell not in effect.isolated]
    return [*rings, *(cell for cell in marks if cell not in game.start.tiles)]

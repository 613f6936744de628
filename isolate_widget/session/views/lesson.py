"""The view of a lesson's step."""

from collections.abc import Sequence

from ...game.snapshot import Snapshot
from ...rules.cells import Cell
from ...rules.colours import named
from ...teaching.courses import Course
from ...teaching.step import to_html
from ..modes.exercise import Exercise
from ..protocol import View
from .game import game_view


def lesson_view(exercise: Exercise, course: Course, shown: Snapshot) -> View:
    step = exercise.step
    feedback = exercise.feedback
    is_idle = not (exercise.is_busy or exercise.is_solved)
    hints = exercise.hints if is_idle else []
    hinted = [hint.arrow for hint in hints if hint.arrow]
    pointers = () if shown.history.number else step.arrows
    has_ended = course.is_last(step) and (exercise.is_solved or exercise.was_skipped)

    view = game_view(shown, can_move=is_idle and not step.goal.is_question)
    _reword_status(view, exercise, shown)
    view["mode"] = "lesson"
    view["arrows"] = [str(move) for move in (*pointers, *hinted)]
    view["marks"] = [*_followed(step.marks, shown), *(hint.mark for hint in hints if hint.mark)]
    view["cause"] = exercise.cause
    view["lesson"] = {
        "course": course.heading(step),
        "title": step.title,
        "text": to_html(step.text),
        "hints": [] if exercise.is_solved else list(map(to_html, exercise.hint_texts)),
        "pointers": [str(move) for move in pointers if move not in hinted],
        "result": None if feedback is None else feedback.result,
        "feedback": "" if feedback is None else to_html(feedback.message),
        "picked": sorted(exercise.picked) if step.goal.is_question else None,
        "busy": exercise.is_busy,
        "working": exercise.is_working,
        "steps": [(each.id, each.title, course.store[each.id].solved) for each in course.steps],
        "current": step.id,
        "hasHint": exercise.has_hint,
        "isWholeGame": step.goal.is_whole_game,
        "hasNext": len(course.steps) != 1 and not has_ended,
        "hasEnded": len(course.steps) > 1 and has_ended,
    }
    return view


def _reword_status(view: View, exercise: Exercise, shown: Snapshot) -> None:
    """Have the status line speak of the step, where the game's own words would not help."""
    position = exercise.step.position
    if exercise.step.goal.is_question:
        view["headline"] = "Click the cells"
        view["commentary"] = "Click a cell again to let it go."
    elif not shown.history.number and not view["winner"]:
        colours = position.seats.get(position.turn, "")
        view["commentary"] = " ".join(position.problems()) or f"You play {named(colours)}."
    has_missed = exercise.feedback is not None and exercise.feedback.result == "missed"
    if exercise.is_solved and not (shown.history.outcome or exercise.scenes):
        view["headline"] = "Solved"
    elif exercise.scenes and has_missed:
        view["headline"] = "Not this time"


def _followed(marks: Sequence[Cell], game: Snapshot) -> list[Cell]:
    """Move each ring with its tile, and off the board with it. One on an empty cell stays."""
    rings = [cell for cell in marks if cell in game.start.tiles]
    for moment in game.history.moments():
        if effect := moment.effect:
            moved = (effect.moved.get(cell, cell) for cell in rings)
            rings = [cell for cell in moved if cell not in effect.isolated]
    return [*rings, *(cell for cell in marks if cell not in game.start.tiles)]

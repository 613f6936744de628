"""A lesson on paper."""

from collections.abc import Sequence

from ..drawing.shapes import xml_text
from ..drawing.sheets import Page, image_html
from ..rules.errors import IsolateError
from ..rules.move import Move
from ..rules.words import listing
from . import referee
from .markup import to_html
from .moving import Cells
from .step import Step
from .winning import Finish

_NOTATION = (
    "<p>Write <code>a3-b3</code> for a slide (the tile that you push, and where it stops), "
    "and <code>R@c3</code> for placing a red tile on c3.</p>"
)
_BLANK = "_" * 28


def worksheet(title: str, steps: Sequence[Step], answers: bool) -> Page:
    title = f"{title}: answers" if answers else title
    top = f"<h1>{xml_text(title)}</h1>{'' if answers else f'<p>Name: {_BLANK}</p>{_NOTATION}'}"
    return Page(
        title, top + "".join(_exercise(n, step, answers) for n, step in enumerate(steps, 1))
    )


def answer_to(step: Step) -> tuple[str, list[Move], list[str]]:
    """The answer in words, and as arrows and marks."""
    if isinstance(step.goal, Cells):
        cells = sorted(step.goal.cells)
        return listing(cells) or "none", [], list(cells)
    if isinstance(step.goal, Finish):
        return "any finished game", [], []
    if flaws := referee.flaws(step):
        raise IsolateError(f"The step {step.id!r} has no answer. {' '.join(flaws)}")
    first, *others = referee.solutions(step, referee.begin(step))
    line = " ".join(f"{e.move}" if e.seat == first.seat else f"({e.move})" for e in first.effects)
    if len(others) + 1 == len(step.position.legal_moves()) > 1:
        return f"any legal move, such as {line}", [first.moves[0]], []
    starts = listing([str(other.moves[0]) for other in others], "or")
    also = f"; or {'start with ' * (len(first.effects) > 1)}{starts}" if others else ""
    return line + also, [first.moves[0]], []


def _exercise(number: int, step: Step, answers: bool) -> str:
    words, arrows, marks = (
        answer_to(step) if answers else (_BLANK, list(step.arrows), list(step.marks))
    )
    picture = image_html(
        step.position.svg(arrows=arrows, marks=marks), str(step.position), 'width="230"'
    )
    return (
        '<div style="display: flex; gap: 1.5em; align-items: flex-start; margin: 1em 0; '
        f'break-inside: avoid">{picture}<div>'
        f'<h3 style="margin: 0">{number}. {xml_text(step.title)}</h3>'
        f"{to_html(step.text)}<p><b>Answer:</b> {xml_text(words)}</p>"
        f"{to_html(step.success) if answers else ''}</div></div>"
    )

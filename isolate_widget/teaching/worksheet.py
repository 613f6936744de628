"""A lesson on paper."""

from collections.abc import Sequence

from ..drawing.shapes import xml_text
from ..drawing.sheets import Page, image_html
from .answers import answer_to
from .markup import to_html
from .step import Step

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

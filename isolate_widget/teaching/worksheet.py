"""A lesson as a page to print, blank or with its answers."""

from collections.abc import Iterator, Sequence

from ..drawing.captions import house_rules, tiles_in_words
from ..drawing.media import image_html
from ..drawing.pages import Page
from ..drawing.printing import SHAPE_NAMES, ban_icon, printed_position, tile_icon
from ..drawing.shapes import Picture, xml_text
from ..rules.colours import COLOUR_NAMES, named
from ..rules.position import Position
from .judging.feedback import answer_to
from .step import Step, to_html

# Any real move given as an example could be some step's answer.
_NOTATION = (
    "A cell is named by its letter and number. A slide is written <code>from-to</code>: the cell "
    "of the tile that is pushed, and the cell where that tile stops. A placement is written "
    "<code>colour@cell</code>, with the colour's letter. A pass is written <code>pass</code>."
)
_HOW_TO_ANSWER = "Where a step says to click cells, write their names."
_HOW_TO_READ = (
    "Moves in brackets are the other seats' replies. Other moves that work follow \u201cor\u201d. "
    "A black arrow or a small framed tile is the answer's first move, and ticks mark its cells. "
    "White arrows and rings with no tick belong to the question."
)
_BLANK = "_" * 28
_WIDEST_PICTURE = 340


def worksheet(title: str, steps: Sequence[Step], answers: bool) -> Page:
    title = f"{title}: answers" if answers else title
    parts = [
        f"<h1>{xml_text(title)}</h1>",
        "" if answers else f"<p>Name: {_BLANK}</p>",
        _key(steps),
        f"<p>{_NOTATION} {_HOW_TO_READ if answers else _HOW_TO_ANSWER}</p>",
        *(_exercise(number, step, answers) for number, step in enumerate(steps, 1)),
    ]
    return Page(title, "".join(parts))


def step_heading(number: int, step: Step) -> str:
    return f"{number}. {step.title}" if step.title else f"Step {number}"


def _key(steps: Sequence[Step]) -> str:
    """Write the key to the pictures' shapes."""

    def item(icon: Picture, words: str) -> str:
        image = image_html(icon.svg(), "", 'width="24" style="vertical-align: middle"')
        return f'<span style="display: inline-block; margin-right: 1em">{image} {words}</span> '

    items = [
        item(tile_icon(colour), f"{name} ({colour}): {SHAPE_NAMES[colour]}")
        for colour, name in COLOUR_NAMES.items()
    ]
    if any(step.position.ban for step in steps):
        items.append(item(ban_icon(), "ban: no push from this side"))
    return f"<p>{''.join(items)}</p>"


def _givens(position: Position) -> Iterator[str]:
    """Yield the facts that the grid does not show.

    What follows from them, such as having to pass, is left out, since it may be the answer.
    """
    for seat in sorted(position.seats, key=lambda seat: seat != position.turn):
        colours = named(position.seats[seat])
        who = "You play seat" if seat == position.turn else "Seat"
        yield f"{who} {seat}: {colours}."
    if position.hand:
        yield f"Still to place: {tiles_in_words(position.hand)}."
    if position.quiet and position.rules.quiet_limit:
        yield f"Moves in a row that isolated nothing: {position.quiet}."
    yield from house_rules(position.rules)


def _replies(step: Step) -> str:
    """Say how the other seats will answer, which on a board the learner would see."""
    if not step.replies:
        return ""
    moves = ", then ".join(f"<code>{move}</code>" for move in step.replies)
    return f"<p>When it is not your turn, the reply is {moves}, if that can be played.</p>"


def _exercise(number: int, step: Step, answers: bool) -> str:
    """Write one step: its picture beside its words, and a blank or its answer."""
    words, arrows, marks = answer_to(step) if answers else (_BLANK, [], [])
    picture = printed_position(step.position, step.arrows, step.marks, arrows, marks)
    width = round(min(picture.width * 0.9, _WIDEST_PICTURE))
    attributes = f'width="{width}" style="background: white"'
    image = image_html(picture.svg(), str(step.position), attributes)
    return (
        '<div style="display: flex; flex-wrap: wrap; gap: 0.5em 1.5em; align-items: flex-start; '
        f'margin: 1em 0; break-inside: avoid">{image}'
        '<div style="flex: 1 1 14em; min-width: 0; overflow-wrap: anywhere">'
        f'<h3 style="margin: 0">{xml_text(step_heading(number, step))}</h3>'
        f"<div><em>{xml_text(' '.join(_givens(step.position)))}</em></div>"
        f"{to_html(step.text)}{_replies(step)}<p><b>Answer:</b> {xml_text(words)}</p>"
        f"{to_html(step.success) if answers else ''}</div></div>"
    )

"""What a board shows to a reader with no kernel: its picture, with its moves or its task."""

import html
import re

from ..drawing.overlay import Overlay
from ..drawing.picture import picture_of
from ..game.game import snapshot_of
from ..game.records.writing import with_variations
from ..game.snapshot import Snapshot
from ..game.tree import Node
from ..rules.state import Outcome
from ..session.modes.lesson import LessonMode
from ..session.session import Session
from ..teaching.step import to_html
from .fallback import Still


def still_of(session: Session) -> Still:
    """Draw a session's board, with the words that its panels have."""
    mode = session.mode
    game = snapshot_of(mode.game)
    if isinstance(mode, LessonMode):
        return _lesson(mode, game)
    presentation = session.presentation
    overlay = presentation.overlay.within(game.start.size)
    if "moves" in presentation.controls:
        return Still(picture_of(game, overlay, caption=""), _moves(game))
    return Still(picture_of(game, overlay))


def _lesson(mode: LessonMode, game: Snapshot) -> Still:
    """Draw the step that is open, with its words, and until a move is made its arrows and marks."""
    step = mode.step
    overlay = None if game.history.number else Overlay.read(arrows=step.arrows, marks=step.marks)
    paragraphs = re.split("</p>|</li>", to_html(step.text))
    text = [html.unescape(re.sub("<.*?>", "", paragraph)).strip() for paragraph in paragraphs]
    words = [mode.course.heading(step), step.title, *text]
    return Still(picture_of(game, overlay), [paragraph for paragraph in words if paragraph])


def _moves(game: Snapshot) -> list[str]:
    """Write a game's moves and variations as a paragraph, after any comment on its start."""
    root = game.tree.at_start().cursor
    # Each word follows a space, but for those just inside a variation's brackets.
    text = ""
    for word in with_variations(root, _entry):
        text += word if word == ")" or text[-1:] in ("", "(") else f" {word}"
    return [paragraph for paragraph in (root.annotation.comment, text) if paragraph]


def _entry(node: Node) -> list[str]:
    event = node.history.event
    if isinstance(event, Outcome):
        words = ["Resigned." if event.winner else "Draw agreed."]
    else:
        words = [f"{node.history.number}.\N{NO-BREAK SPACE}{event}{node.glyph}"]
    comment = node.annotation.comment
    return [*words, f"\u201c{comment}\u201d"] if comment else words

"""`Step`: one exercise of a lesson."""

from __future__ import annotations

import hashlib
import inspect
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from markdown_it import MarkdownIt

from ..base.arguments import whole_number
from ..base.errors import IsolateError
from ..base.words import quoted
from ..engine.levels import level_name
from ..game.game import flattened
from ..rules.cells import Cell, read_cells
from ..rules.move import Move, Moves, as_move
from ..rules.position import Position
from .goals.goal import Goal, GoalLike, as_goal
from .goals.immediate import AnyMove

MovesLike = str | Iterable[Move | str]

MAX_TEXT = 20_000
MAX_MOVES = 200


@dataclass(frozen=True, init=False, repr=False)
class Step:
    """One exercise: a text, a position and a goal. The learner plays the seat that is to move.

    `moves` is how many moves the learner may make: by default one, or as many turns as the goal
    names. Other seats play the `replies` while those last and are legal, and then as `opponent`, a
    level; with none named, they defend as stubbornly as they can. `hint` is a text or several.
    `responses` has the author's words for particular moves, and `success` for any solution.

    `id` is the key to the step's progress. It defaults to the title, or else to a digest of the
    position and the goal, so that editing the text or reordering the steps loses nothing.
    """

    text: str
    position: Position
    goal: Goal
    id: str
    title: str
    chapter: str
    hints: tuple[str, ...]
    success: str
    responses: Mapping[Move, str] = field(hash=False)
    moves: int | None
    replies: Moves
    opponent: str | None
    arrows: Moves
    marks: tuple[Cell, ...]

    def __init__(
        self,
        text: str,
        position: Position | str,
        goal: GoalLike | None = None,
        *,
        id: str | None = None,
        title: str = "",
        chapter: str = "",
        hint: str | Iterable[str] = (),
        success: str = "",
        responses: Mapping[Move, str] | Mapping[str, str] | None = None,
        moves: int | None = None,
        replies: MovesLike = (),
        opponent: str | None = None,
        arrows: MovesLike = (),
        marks: str | Iterable[str] = (),
    ) -> None:
        if not isinstance(position, Position):
            position = Position.parse(position)
        goal = AnyMove() if goal is None else as_goal(goal)
        title = one_line(title, "A title")
        id = "" if id is None else one_line(id, "An id")
        hints = hint if isinstance(hint, Iterable) and not isinstance(hint, str) else [hint]
        if not isinstance(responses, Mapping | None):
            raise IsolateError(
                f"responses must be like {{'a3-b3': 'Why'}}, not {quoted(responses)}."
            )
        said = {
            as_move(move): _prose(words, "A response") for move, words in (responses or {}).items()
        }
        vars(self).update(  # The dataclass is frozen, so its fields cannot be assigned.
            text=_prose(text, "A step's text"),
            position=position,
            goal=goal,
            id=id or _default_id(title, position, goal),
            title=title,
            chapter=one_line(chapter, "A chapter"),
            hints=tuple(filter(None, (_prose(words, "A hint") for words in hints))),
            success=_prose(success, "The text for success"),
            responses={move: words for move, words in said.items() if words},
            moves=moves if moves is None else whole_number(moves, "moves", least=1, most=MAX_MOVES),
            replies=Moves(flattened([replies])),
            opponent=opponent if opponent is None else level_name(opponent),
            arrows=Moves(flattened([arrows])),
            marks=tuple(read_cells([marks])),
        )

    def __repr__(self) -> str:
        return f"<Step {self.id!r}: {self.goal!r}>"


def _default_id(title: str, position: Position, goal: Goal) -> str:
    """Make an id from the title, or else a digest. Stored progress depends on it."""
    if words := re.findall(r"\w+", title.lower()):
        return "-".join(words)
    digest = hashlib.sha256(f"{position} {goal!r}".encode()).hexdigest()
    return f"step-{digest[:6]}"


def _prose(text: object, what: str) -> str:
    """Check an author's text, and strip trailing spaces and a triple-quoted string's indent."""
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        raise IsolateError(f"{what} is text of up to {MAX_TEXT:,} characters, not {quoted(text)}.")
    lines = inspect.cleandoc(text) if text.lstrip(" ").startswith("\n") else text
    return "\n".join(line.rstrip() for line in lines.strip().splitlines())


def one_line(text: object, what: str) -> str:
    """Check an author's text, and put it on one line."""
    return " ".join(_prose(text, what).split())


@lru_cache(maxsize=256)
def to_html(markdown: str) -> str:
    """Render an author's Markdown. HTML in it stays text, and images are not loaded."""
    return str(MarkdownIt("commonmark", {"html": False}).disable("image").render(markdown))

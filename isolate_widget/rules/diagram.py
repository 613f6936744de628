"""Reading a board that is drawn as lines of text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .cells import FILES, MAX_SIDE, MIN_SIDE
from .colours import COLOURS
from .errors import NotationError
from .grid import Grid, grid_of
from .state import Tiles
from .words import counted, quoted

_EMPTY = ".-_\u00b7\u2b1c\u2b1b\u25fb\u25fc\u25fd\u25fe\u25ab\u25aa"
_SQUARES = "\U0001f7e5\U0001f7e8\U0001f7e6\U0001f7e9"
_CIRCLES = "\U0001f534\U0001f7e1\U0001f535\U0001f7e2"
_MEANING = {
    **dict.fromkeys(_EMPTY, "."),
    **dict(zip(COLOURS + COLOURS.lower() + _SQUARES + _CIRCLES, COLOURS * 4, strict=True)),
}
_SPACING = re.compile(r"[\s|\u2502]")
_BORDER = re.compile(r"\+[-+= ]+\+|[\u2500\u2501\u2504-\u257f ]+|\|( ?:?-{3,}:? ?\|)+")


class Line(NamedTuple):
    """A line of the user's text, with the name by which an error points to it."""

    label: str
    text: str

    def error(self, cause: str) -> NotationError:
        return NotationError(f"{self.label}, {quoted(self.text)}: {cause}")


def resembles_board(text: str) -> bool:
    """Whether a line could be part of a board, even a mistyped one, and so is not a title."""
    marks = _SPACING.sub("", text).strip("0123456789")
    if _is_letters(marks) or all(len(word) == 1 for word in text.split()):
        return True
    if marks.isalpha() and not marks.isupper() and not marks.islower():
        return all(mark in _MEANING for mark in marks)
    return 2 * sum(mark in _MEANING for mark in marks) >= len(marks)


def read_board(lines: Sequence[Line]) -> tuple[Grid, Tiles]:
    lines = [line for line in lines if not _BORDER.fullmatch(line.text)]
    letters = [line for line in lines[:1] + lines[1:][-1:] if _is_letters(_marks(line))]
    lines = [line for line in lines if line not in letters]
    drawn = [_cells(line, marks) for line, marks in zip(lines, _unnumbered(lines), strict=True)]
    if not drawn:
        raise NotationError("There is no board in this text.")

    width, height = len(drawn[0]), len(drawn)
    for line, cells in zip(lines, drawn, strict=True):
        if len(cells) != width:
            raise line.error(f"it has {counted(len(cells), 'cell')}, but the first has {width}.")
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        raise NotationError(
            f"A board has {MIN_SIDE} to {MAX_SIDE} cells a side, and this is {width} by {height}."
        )
    for line in letters:
        if _marks(line).lower() != FILES[:width]:
            raise line.error(f"the letters of this board run from a to {FILES[width - 1]}.")

    grid = grid_of(width, height)
    return grid, {
        cell: colour
        for cells, colours in zip(grid.lines, drawn, strict=True)
        for cell, colour in zip(cells, colours, strict=True)
        if colour != "."
    }


def _marks(line: Line) -> str:
    return _SPACING.sub("", line.text)


def _is_letters(marks: str) -> bool:
    return marks.lower().startswith("ab") and marks.isalpha() and set(marks.lower()) <= set(FILES)


def _unnumbered(lines: Sequence[Line]) -> list[str]:
    """Each line without its number. Numbers on a side must count all the way down to 1."""
    marks = [_marks(line) for line in lines]
    left = [text[: len(text) - len(text.lstrip("0123456789"))] for text in marks]
    right = [text[len(text.rstrip("0123456789")) :] for text in marks]
    for side in filter(any, (left, right)):
        for line, found, due in zip(lines, side, range(len(lines), 0, -1), strict=True):
            if found != str(due):
                raise line.error(
                    f"expected the number {due}, as the lines count down from {len(lines)} to 1."
                )
    return [text.strip("0123456789") for text in marks]


def _cells(line: Line, marks: str) -> str:
    for mark in marks:
        if mark not in _MEANING:
            raise line.error(f"{mark!r} is not a cell: use R, Y, B, G, or a dot for an empty one.")
    return "".join(_MEANING[mark] for mark in marks)

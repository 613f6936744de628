"""Reading a board that is drawn as lines of text, once its layout is known."""

from collections.abc import Sequence

from ...base.errors import NotationError
from ...base.words import counted
from ..cells import FILES, MAX_SIDE, MIN_SIDE
from ..grid import Grid, grid_of
from ..state import Tiles
from .boardlayout import recognise
from .boardline import BLANK, MEANING, TOO_LONG, BoardLine, Line


def read_diagram(lines: Sequence[Line]) -> tuple[Grid, Tiles]:
    return read_board(*recognise(lines))


def read_board(lines: Sequence[BoardLine], letters: Sequence[BoardLine] = ()) -> tuple[Grid, Tiles]:
    """The board with these lines of cells, from the top down. Coordinates must agree with it."""
    if not lines:
        raise NotationError("There is no board in this text.")
    for line in lines:
        _check_marks(line)
    _check_numbers(lines)
    width, height = len(lines[0].cells), len(lines)
    if lines[0].has_words and len(others := {len(line.cells) for line in lines[1:]} - {width}) == 1:
        raise lines[0].error(
            f"it has {counted(width, 'cell')} beside its words, but another has {others.pop()}."
        )
    for line in lines:
        if len(line.cells) != width:
            raise line.error(
                f"it has {counted(len(line.cells), 'cell')}, but the first has {width}."
            )
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        raise NotationError(
            f"A board has {MIN_SIDE} to {MAX_SIDE} cells a side, and this is {width} by {height}."
        )
    for line in letters:
        if line.cells.strip(BLANK).lower() != FILES[:width]:
            raise line.error(f"the letters of this board run from a to {FILES[width - 1]}.")

    grid = grid_of(width, height)
    return grid, {
        cell: MEANING[mark]
        for cells, line in zip(grid.lines, lines, strict=True)
        for cell, mark in zip(cells, line.cells, strict=True)
        if MEANING[mark] != "."
    }


def _check_marks(line: BoardLine) -> None:
    advice = "use R, Y, B, G, or a dot for an empty one."
    if line.has_words and not line.cells:
        raise line.error(f"it has words where cells should be: {advice}")
    for mark in line.cells:
        if mark not in MEANING:
            culprit = "one of its fields" if mark == TOO_LONG else repr(mark)
            raise line.error(f"{culprit} is not a cell: {advice}")


def _check_numbers(lines: Sequence[BoardLine]) -> None:
    """Numbers on a side must count all the way down to 1."""
    for side in filter(any, ([line.left for line in lines], [line.right for line in lines])):
        for line, found, due in zip(lines, side, range(len(lines), 0, -1), strict=True):
            if found != str(due):
                raise line.error(
                    f"expected the number {due}, as the lines count down from {len(lines)} to 1."
                )

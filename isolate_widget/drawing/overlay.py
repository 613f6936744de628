"""What is drawn on a position, for the live board, SVG and PNG alike."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from numbers import Integral, Rational, Real
from typing import Any, SupportsFloat, TypeVar

from ..base.errors import IsolateError, NotationError
from ..base.words import quoted
from ..game.annotations import Annotation
from ..game.game import flattened
from ..rules.cells import Cell, read_cell, read_cells
from ..rules.grid import grid_of
from ..rules.move import Move, as_move, cells_of
from .palette import POINTER, TINT, read_colour

Sides = tuple[int, int]
"""A board's width and height, in cells."""
Colour = str | Iterable[float]
"""As in CSS, or as matplotlib's numbers from 0 to 1."""
Arrows = str | Move | Iterable[Move | str] | Mapping[Any, Colour]
"""Moves in the default colour, or a mapping of moves to colours."""
ColouredCells = str | Iterable[str] | Mapping[Any, Colour]
"""Cells in the default colour, or a mapping of cells to colours."""
Labels = Mapping[Any, object]
Scores = Mapping[Any, SupportsFloat]

_ORIENTATIONS = (0, 90, 180, 270)
_Key = TypeVar("_Key", Move, Cell)


@dataclass(frozen=True)
class Overlay:
    """The arrows, marks and the like on a board. Make one from a person's input with `read`."""

    arrows: Mapping[Move, str] = field(default_factory=dict)
    marks: Mapping[Cell, str] = field(default_factory=dict)
    fill: Mapping[Cell, str] = field(default_factory=dict)
    labels: Mapping[Cell, str] = field(default_factory=dict)
    scores: Mapping[Move | Cell, float] = field(default_factory=dict)
    orientation: int = 0
    """How many degrees the board is turned clockwise. Text and tiles stay upright."""
    coordinates: bool = True

    @staticmethod
    def read(
        *,
        arrows: Arrows | None = (),
        marks: ColouredCells | None = (),
        fill: ColouredCells | None = None,
        labels: Labels | None = None,
        scores: Scores | None = None,
        orientation: int = 0,
        coordinates: bool = True,
    ) -> Overlay:
        """Make an overlay from the options of `svg` or the traits of a board, and check them.

        >>> overlay = Overlay.read(marks="a1 b2", fill={"C3": "gold"}, labels={"a1": 0.1 + 0.2})
        >>> list(overlay.marks), overlay.fill, overlay.labels
        (['a1', 'b2'], {'c3': 'gold'}, {'a1': '0.3'})
        """
        if orientation not in _ORIENTATIONS:
            raise IsolateError(f"orientation must be 0, 90, 180 or 270, not {quoted(orientation)}.")
        return Overlay(
            _coloured(arrows, flattened, POINTER),
            _coloured(marks, read_cells, POINTER),
            _coloured(fill, read_cells, TINT),
            {read_cell(cell): _label(label) for cell, label in _items(labels, "labels", "cells")},
            {_scored(key): _score(key, n) for key, n in _items(scores, "scores", "moves or cells")},
            int(orientation),
            bool(coordinates),
        )

    def check(self, size: Sides) -> None:
        """Raise `NotationError` if a cell is off a board of this width and height."""
        grid = grid_of(*size)
        for cell in [
            *cells_of(self.arrows),
            *(cell for scored in self.scores for cell in _cells(scored)),
            *self.marks,
            *self.fill,
            *self.labels,
        ]:
            if cell not in grid.cells:
                last = grid.lines[0][-1]
                raise NotationError(f"{cell} is off the board, which runs from a1 to {last}.")

    def within(self, size: Sides) -> Overlay:
        """Return the overlay without what is off a board of this width and height."""
        cells = grid_of(*size).cells
        return replace(
            self,
            arrows={m: c for m, c in self.arrows.items() if cells.issuperset(cells_of([m]))},
            marks={cell: colour for cell, colour in self.marks.items() if cell in cells},
            fill={cell: colour for cell, colour in self.fill.items() if cell in cells},
            labels={cell: label for cell, label in self.labels.items() if cell in cells},
            scores={key: n for key, n in self.scores.items() if cells.issuperset(_cells(key))},
        )

    def with_notes(self, annotation: Annotation) -> Overlay:
        """Return the overlay with a position's saved arrows and marks. Its own colours win."""
        return replace(
            self,
            arrows={**dict.fromkeys(annotation.arrows, POINTER), **self.arrows},
            marks={**dict.fromkeys(annotation.marks, POINTER), **self.marks},
        )


def _coloured(
    given: Any, read: Callable[[Iterable[object]], Iterable[_Key]], default: str
) -> dict[_Key, str]:
    """Map each move or cell to its colour. Where a value is a cell, as in `moved`, it has none."""
    if given is None:
        return {}
    if not is_mapping(given):
        return dict.fromkeys(read([given]), default)
    return {
        key: default if colour is None or isinstance(colour, Cell) else read_colour(colour)
        for keys, colour in given.items()
        for key in read([keys])
    }


def is_mapping(given: Any) -> bool:
    """Say whether this is a mapping, or a pandas Series whose index is more than row numbers."""
    return isinstance(given, Mapping) or (
        hasattr(given, "items") and not any(isinstance(key, Integral) for key, _ in given.items())
    )


def _items(given: Any, option: str, keys: str) -> Iterable[tuple[object, object]]:
    if is_mapping(given):
        return list(given.items())
    if given is None or (isinstance(given, list | tuple) and not given):
        return []
    raise IsolateError(f"{option} must be a mapping whose keys are {keys}, not {quoted(given)}.")


def _label(label: object) -> str:
    if isinstance(label, Real) and not isinstance(label, Rational):
        number = float(label) + 0  # Adding zero turns -0.0 into 0.0.
        return f"{number:.0f}" if 1e3 <= abs(number) < 1e9 else f"{number:.4g}"
    return str(label)


def _scored(key: object) -> Move | Cell:
    """Read what has a score: a cell if it is named like one, and otherwise a move."""
    is_cell = isinstance(key, str) and re.fullmatch(r"\s*[a-zA-Z]\d+\s*", key)
    return read_cell(key) if is_cell else as_move(key)


def _cells(scored: Move | Cell) -> Iterable[Cell]:
    return [scored] if isinstance(scored, Cell) else cells_of([scored])


def _score(key: object, score: object) -> float:
    if isinstance(score, SupportsFloat) and not isinstance(score, str | bytes):
        with suppress(TypeError, ValueError, OverflowError):
            if math.isfinite(score):
                return float(score)
    raise IsolateError(f"The score of {key} must be a finite number, not {quoted(score)}.")

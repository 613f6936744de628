"""Laying out the picture of a position or a game."""

import math
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..game.game import Game, flattened, snapshot_of
from ..game.snapshot import Snapshot
from ..rules.cells import FILES, STEPS, Cell, direction_between, read_cell, read_cells
from ..rules.errors import NotationError
from ..rules.history import History
from ..rules.move import Move, cells_of
from ..rules.position import Position, state_of
from ..rules.refusals import off_the_board
from . import captions
from .shapes import Box, Picture, Point, Polygon, Shape, Text, Tile

_CELL = 40
_MARGIN = 22
_LINE = 19
_SMALL_TILE = 16
_LEAST_WIDTH = 240
_LETTER_WIDTH = 6.6

_PAPER, _FRAME, _SQUARE, _LAST_MOVE = "#fbf8f2", "#d9cdb8", "#efe6d6", "#f3d58c"
_INK, _FAINT_INK, _MARK, _BAN = "#2b2723", "#6f665a", "#7a3fc4", "#b3261e"


@dataclass(frozen=True)
class Notes:
    """What is drawn over a board, and written under it."""

    arrows: Sequence[Move] = ()
    marks: Sequence[Cell] = ()
    labels: Sequence[tuple[Cell, str]] = ()
    caption: str = ""
    legal: bool = False


def picture_of(
    shown: Position | Game,
    *,
    arrows: str | Iterable[Move | str] = (),
    marks: str | Iterable[str] = (),
    labels: Mapping[str, object] | None = None,
    caption: str | None = None,
    size: int | None = None,
    legal: bool = False,
) -> Picture:
    game = snapshot_of(shown) if isinstance(shown, Game) else Snapshot.starting_at(shown)
    names = game.names if isinstance(shown, Game) else captions.seat_names(shown)
    history, kept = game.history, game.node.annotation
    notes = Notes(
        [*kept.arrows, *flattened([arrows])],
        [*kept.marks, *read_cells([marks])],
        [(read_cell(cell), str(label)) for cell, label in (labels or {}).items()],
        kept.comment if caption is None else str(caption),
        legal and not history.outcome,
    )
    ends = cells_of(notes.arrows)
    for cell in [*ends, *notes.marks, *dict(notes.labels)]:
        if reason := off_the_board(state_of(history.position), cell):
            raise NotationError(reason)
    return _Layout(history, names).picture(notes).scaled(size)


def line_pictures(game: Snapshot) -> list[Picture]:
    """The start and each step to the cursor, all of one height."""
    layouts = [_Layout(node.history, game.names) for node in game.path()]
    notes = [Notes(node.annotation.arrows, node.annotation.marks) for node in game.path()]
    height = max(layout.picture(note).height for layout, note in zip(layouts, notes, strict=True))
    return [layout.picture(note, height) for layout, note in zip(layouts, notes, strict=True)]


def steady_picture(position: Position) -> Picture:
    """Of the same size for every position of a game, as a video needs."""
    height = position.size[1] * _CELL + 2 * _MARGIN + 11 * _LINE
    layout = _Layout(History.starting_at(position), captions.seat_names(position))
    return layout.picture(Notes(), height)


class _Layout:
    def __init__(self, history: History, names: captions.Names) -> None:
        self.history, self.names, self.state = history, names, state_of(history.position)
        grid = self.state.grid
        self.width = max(_LEAST_WIDTH, grid.width * _CELL + 2 * _MARGIN)
        self.left = (self.width - grid.width * _CELL) / 2
        self.top = _MARGIN / 2 + 3
        self.bottom = self.top + grid.height * _CELL

    def picture(self, notes: Notes, least_height: float = 0) -> Picture:
        self.baseline = self.bottom + _MARGIN
        shapes = [*self._board(), *self._ban(), *self._notes(notes)]
        shapes += [*self._write(notes.caption), *self._legend()]
        height = max(self.baseline + _MARGIN / 2, least_height)
        paper = Box(0.5, 0.5, self.width - 1, height - 1, 10, _PAPER, _FRAME, 1)
        return Picture(self.width, height, [paper, *shapes], f"Isolate: {self.history.position}")

    def _corner(self, cell: Cell) -> Point:
        return self.left + cell.x * _CELL, self.bottom - (cell.y + 1) * _CELL

    def _centre(self, cell: Cell) -> Point:
        x, y = self._corner(cell)
        return x + _CELL / 2, y + _CELL / 2

    def _board(self) -> Iterator[Shape]:
        grid, last = self.state.grid, self.history.effect
        touched = {last.move.target, *last.moved, *last.moved.values()} if last else set()
        yield Box(
            self.left - 3, self.top - 3, grid.width * _CELL + 6, grid.height * _CELL + 6, 8, _FRAME
        )
        for line in grid.lines:
            _, y = self._centre(line[0])
            yield Text(self.left - 12, y + 4, str(line[0].y + 1), 11, _FAINT_INK, "middle")
            for cell in line:
                x, y = self._corner(cell)
                fill = _LAST_MOVE if cell in touched else _SQUARE
                yield Box(x + 1, y + 1, _CELL - 2, _CELL - 2, 5, fill)
                if colour := self.state.tiles.get(cell):
                    yield Tile(x, y, _CELL, colour)
        for cell in grid.lines[-1]:
            x, _ = self._centre(cell)
            yield Text(x, self.bottom + 15, FILES[cell.x], 11, _FAINT_INK, "middle")

    def _ban(self) -> Iterator[Shape]:
        """A no-entry sign on the side from which the tile may not be pushed."""
        if (ban := self.state.ban) and ban.cell in self.state.grid.cells:
            (x, y), (dx, dy) = self._centre(ban.cell), STEPS[ban.direction]
            x, y = x - dx * _CELL * 0.4, y + dy * _CELL * 0.4
            yield Box(x - 6, y - 6, 12, 12, 6, _BAN, _PAPER, 1.5)
            yield Box(x - 3.5, y - 1.2, 7, 2.4, 0, _PAPER)

    def _notes(self, notes: Notes) -> Iterator[Shape]:
        if notes.legal:
            yield from self._legal_moves()
        for cell in notes.marks:
            x, y = self._corner(cell)
            yield Box(x + 1, y + 1, _CELL - 2, _CELL - 2, 8, None, _MARK)
        for move in notes.arrows:
            if move.origin and move.target and move.origin != move.target:
                yield _arrow(self._centre(move.origin), self._centre(move.target))
            elif move.colour and move.target:
                x, y = self._corner(move.target)
                yield Box(x + 5, y + 5, _CELL - 10, _CELL - 10, 7, None, _MARK, 2)
                yield Tile(x + 9, y + 9, _CELL - 18, move.colour)

        for cell, label in notes.labels:
            x, y = self._centre(cell)
            width = 9 + _LETTER_WIDTH * len(label)
            yield Box(x - width / 2, y - 8, width, 16, 8, _INK, _PAPER, 1)
            yield Text(x, y + 4, label, 11, _PAPER, "middle")

    def _legal_moves(self) -> Iterator[Shape]:
        """A dot where a tile may go or stop, and a thin arrow along each push."""
        moves = self.history.position.legal_moves()
        pushes = {
            (m.origin, direction_between(m.origin, m.target)): m.target
            for m in moves
            if m.origin and m.target
        }
        for (origin, _), furthest in pushes.items():
            yield _arrow(self._centre(origin), self._centre(furthest), 0.45)
        for cell in dict.fromkeys(move.target for move in moves if move.target):
            x, y = self._centre(cell)
            yield Box(x - 3, y - 3, 6, 6, 3, _MARK, _PAPER, 1)

    def _legend(self) -> Iterator[Shape]:
        history, position, names = self.history, self.history.position, self.names
        yield from self._write(
            captions.headline(position, history.outcome, names, history.effect), True
        )
        remarks = position.problems()
        if history.outcome:
            remarks.append(captions.reason(position, history.outcome, names))
        if rules := str(position.rules):
            remarks.append(f"House rules: {rules}")
        for remark in remarks:
            yield from self._write(remark)
        for seat, colours in position.seats.items():
            yield from self._seat(names[seat], colours, history.piles[seat - 1])
        if neutral := [tile for tile in position.hand if tile not in "".join(self.state.seats)]:
            yield from self._seat("Neutral", "".join(dict.fromkeys(neutral)), "")

    def _write(self, words: str, bold: bool = False) -> Iterator[Shape]:
        letters = int((self.width - _MARGIN) / _LETTER_WIDTH / (1.15 if bold else 1))
        for line in textwrap.wrap(words, letters):
            self.baseline += _LINE - 2
            yield Text(_MARGIN / 2 + 2, self.baseline, line, 13 if bold else 12, _INK, bold=bold)

    def _seat(self, name: str, colours: str, pile: str) -> Iterator[Shape]:
        self.baseline += _LINE
        x, top = _MARGIN / 2, self.baseline - _SMALL_TILE + 3
        for colour in colours:
            yield Tile(x, top, _SMALL_TILE, colour)
            x += _SMALL_TILE
        held = "".join(tile for tile in self.state.hand if tile in colours)
        tiles, right = held or pile, self.width - _MARGIN / 2
        for colour in reversed(tiles):
            right -= _SMALL_TILE - 4
            yield Tile(right, top + 2, _SMALL_TILE - 4, colour)
        if tiles:
            yield Text(right - 4, self.baseline, "hand" if held else "pile", 11, _FAINT_INK, "end")
            right -= 32
        letters = max(2, int((right - x) / _LETTER_WIDTH))
        shown = name if len(name) <= letters else f"{name[: letters - 1]}\u2026"
        yield Text(x + 4, self.baseline, shown, 12, _INK)


def _arrow(start: Point, end: Point, weight: float = 1) -> Polygon:
    length = math.dist(start, end)
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    half = [(4, 3 * weight), (length - 12, 3 * weight), (length - 12, 9 * weight)]
    outline = [*half, (length + 3, 0), *((along, -across) for along, across in reversed(half))]
    points = [
        (start[0] + along * dx - across * dy, start[1] + along * dy + across * dx)
        for along, across in outline
    ]
    return Polygon(points, _MARK, _PAPER)

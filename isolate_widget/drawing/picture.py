"""Laying out the picture of a position or a game."""

import math
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ..game.game import LOCK, Game, flattened, tree_of
from ..game.tree import Node, Tree
from ..rules.cells import FILES, STEPS, Cell, read_cells
from ..rules.errors import NotationError
from ..rules.move import Move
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
    """What is drawn over a board."""

    arrows: Sequence[Move]
    marks: Sequence[Cell]

    @staticmethod
    def read(position: Position, arrows: Iterable[Move | str], marks: Iterable[str]) -> "Notes":
        moves = list(flattened([arrows]))
        notes = Notes(moves, list(read_cells([marks])))
        ends = [cell for move in moves for cell in (move.origin, move.target) if cell]
        for cell in [*ends, *notes.marks]:
            if reason := off_the_board(state_of(position), cell):
                raise NotationError(reason)
        return notes


def position_picture(position: Position, notes: Notes) -> Picture:
    return _Layout(Tree(position).root, captions.seat_names(position)).picture(notes)


def game_picture(game: Game, notes: Notes) -> Picture:
    with LOCK:
        return _Layout(tree_of(game).cursor, game.names).picture(notes)


class _Layout:
    def __init__(self, node: Node, names: captions.Names) -> None:
        self.node, self.names, self.state = node, names, state_of(node.position)
        grid = self.state.grid
        self.width = max(_LEAST_WIDTH, grid.width * _CELL + 2 * _MARGIN)
        self.left = (self.width - grid.width * _CELL) / 2
        self.top = _MARGIN / 2 + 3
        self.bottom = self.top + grid.height * _CELL
        self.baseline = self.bottom + _MARGIN

    def picture(self, notes: Notes) -> Picture:
        shapes = [*self._board(), *self._ban(), *self._notes(notes), *self._legend()]
        height = self.baseline + _MARGIN / 2
        paper = Box(0.5, 0.5, self.width - 1, height - 1, 10, _PAPER, _FRAME, 1)
        return Picture(self.width, height, [paper, *shapes], f"Isolate: {self.node.position}")

    def _corner(self, cell: Cell) -> Point:
        return self.left + cell.x * _CELL, self.bottom - (cell.y + 1) * _CELL

    def _centre(self, cell: Cell) -> Point:
        x, y = self._corner(cell)
        return x + _CELL / 2, y + _CELL / 2

    def _board(self) -> Iterator[Shape]:
        grid, last = self.state.grid, self.node.effect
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

    def _legend(self) -> Iterator[Shape]:
        node, position, names = self.node, self.node.position, self.names
        yield from self._write(captions.headline(position, node.outcome, names, node.effect), True)
        remarks = position.problems()
        if node.outcome:
            remarks.append(captions.reason(position, node.outcome, names))
        if rules := str(position.rules):
            remarks.append(f"House rules: {rules}")
        for remark in remarks:
            yield from self._write(remark)
        for seat, colours in position.seats.items():
            yield from self._seat(names[seat], colours, node.piles[seat - 1])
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


def _arrow(start: Point, end: Point) -> Polygon:
    length = math.dist(start, end)
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    half = [(4, 3), (length - 12, 3), (length - 12, 9)]
    outline = [*half, (length + 3, 0), *((along, -across) for along, across in reversed(half))]
    points = [
        (start[0] + along * dx - across * dy, start[1] + along * dy + across * dx)
        for along, across in outline
    ]
    return Polygon(points, _MARK, _PAPER)

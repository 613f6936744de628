"""Solving all positions of so many tiles, backwards from those of fewer.

Every position starts as a draw. One whose score changes marks those that lead to it, and they are
scored again, until none is marked. Slides do not depend on colours, so each step is done for all of
a shape's marked colourings at once.

A score is 0 for a draw, or `FAR` less the changes of seat before the end, negated for the loser.
"""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy

from .colourings import Array, colourings_of
from .shapes import Shape, Shapes, Slide

FAR = 30_000
Track = Callable[[Sequence[int], str], Iterable[int]]
"""Goes through the numbers, and shows its progress under a title."""

_NO_BAN = -1


class _Plan(NamedTuple):
    """How to score one shape. Short lines of the arrays are filled up with repeats."""

    first_row: int
    pushes: list[int]
    rows: Array
    """By push, the rows of scores that its slides lead to."""
    orders: Array
    """For each of those, how it rearranges the colourings."""
    allowed: Array
    """With no ban and then with each push banned, the pushes that are left."""


class Solved:
    """The scores of every position of so many tiles.

    They are kept for the seat that has just moved, in a column for each colouring. A shape has a
    row for no ban, and one for each push banned. Further rows hold what removals lead to.
    """

    def __init__(
        self, shapes: Shapes, tiles: int, fewer: Mapping[int, Solved], own_only: bool, track: Track
    ) -> None:
        self.shapes, self.colourings = shapes.of(tiles), colourings_of(tiles)
        self._tiles, self._fewer, self._own_only = tiles, fewer, own_only
        numbers = range(len(self.shapes))
        slides = [
            _by_push(shapes.slides(self.shapes[n]))
            for n in track(numbers, f"{tiles} tiles, slides")
        ]
        self._rows: dict[Shape, dict[int, int]] = {}
        counter = itertools.count()
        for shape, pushes in zip(self.shapes, slides, strict=True):
            self._rows[shape] = {ban: next(counter) for ban in [_NO_BAN, *pushes]}
        self._free_row = next(counter)
        removing = sum(any(map(self._removes, s)) for pushes in slides for s in pushes.values())
        self._scores = numpy.zeros((self._free_row + removing, len(self.colourings)), numpy.int16)
        self._orders: dict[tuple[int, ...], int] = {(): 0}
        self._parents: dict[Shape, set[tuple[int, int]]] = defaultdict(set)
        self._plans = [self._plan(n, slides[n]) for n in track(numbers, f"{tiles} tiles, removals")]
        self._ranks = numpy.array(list(map(self._rearranged, self._orders)))
        self._settle(track)

    def _removes(self, slide: Slide) -> bool:
        return len(slide.shape) < self._tiles

    def _row(self, shape: Shape, ban: int) -> int:
        return self._rows[shape].get(ban, self._rows[shape][_NO_BAN])

    def _rearranged(self, tiles: tuple[int, ...]) -> Array:
        """By rank, the rank after a quiet move. No tiles stand for no move."""
        if not tiles:
            return numpy.arange(len(self.colourings), dtype=numpy.int16)
        ranks: Array = self.colourings.ranks[self.colourings.codes_of(tiles, for_other_seat=True)]
        return ranks.astype(numpy.int16)

    def _plan(self, number: int, slides: Mapping[int, list[Slide]]) -> _Plan | None:
        """A shape that is blocked needs none."""
        if not slides:
            return None
        shape, pushes = self.shapes[number], range(len(slides))
        options = [self._sources(number, of_one_push) for of_one_push in slides.values()]
        allowed = [[other for other in pushes if other != ban] for ban in [_NO_BAN, *pushes]]
        if len(slides) == 1:  # With its only push banned, the seat passes.
            passing = Slide(0, shape, tuple(range(self._tiles)), _NO_BAN)
            options.append(self._sources(number, [passing]))
            allowed[1] = [1]
        rows, orders = numpy.array(_filled_up(options)).transpose(2, 0, 1)[..., None]
        first_row = self._row(shape, _NO_BAN)
        return _Plan(first_row, list(slides), rows, orders, numpy.array(_filled_up(allowed)))

    def _sources(self, number: int, slides: list[Slide]) -> list[tuple[int, int]]:
        """The rows and orders that one push's scores come from."""
        sources = []
        for slide in itertools.filterfalse(self._removes, slides):
            order = self._orders.setdefault(slide.tiles, len(self._orders))
            self._parents[slide.shape].add((number, order))
            sources.append((self._row(slide.shape, slide.ban), order))
        if removals := list(map(self._after_removal, filter(self._removes, slides))):
            self._scores[self._free_row] = numpy.max(removals, axis=0)
            sources.append((self._free_row, self._orders[()]))
            self._free_row += 1
        return sources

    def _after_removal(self, slide: Slide) -> Array:
        left = colourings_of(len(slide.shape))
        codes = self.colourings.codes_of(slide.tiles, for_other_seat=False)
        endings = numpy.where(left.mover_has_won[codes], FAR, -FAR)
        if not (fewer := self._fewer.get(len(slide.shape))):
            return endings
        scores = _for_mover(fewer._scores[fewer._row(slide.shape, _NO_BAN), left.ranks[codes]])
        if self._own_only:
            taken = numpy.delete(self.colourings.colours, slide.tiles, axis=1)
            ranks = left.ranks[self.colourings.codes_of(slide.tiles, for_other_seat=True)]
            handed_over = fewer._scores[fewer._row(slide.shape, slide.ban), ranks]
            scores = numpy.where((taken < 2).any(axis=1), scores, handed_over)
        return numpy.where(left.is_over[codes], endings, scores)

    def _settle(self, track: Track) -> None:
        width, scores = len(self.colourings), self._scores
        marked = numpy.ones((len(self.shapes), width), bool)
        marked[[plan is None for plan in self._plans]] = False
        ranks_before = numpy.array([ranks.argsort().astype(numpy.int16) for ranks in self._ranks])
        parents = [
            numpy.array(sorted(self._parents.pop(shape, ())), int).reshape(-1, 2).T[..., None]
            for shape in self.shapes
        ]
        for sweep in itertools.count(1):
            if not (waiting := numpy.flatnonzero(marked.any(axis=1)).tolist()):
                return
            for number in track(waiting, f"{self._tiles} tiles, sweep {sweep}"):
                plan, ranks = self._plans[number], marked[number].nonzero()[0]
                assert plan
                marked[number] = False
                sources = plan.rows * width + self._ranks.take(plan.orders * width + ranks)
                best = scores.take(sources).max(axis=1)[plan.allowed].max(axis=1)
                new, rows = numpy.sign(best) - best, scores[plan.first_row :][: len(best)]
                changed = ranks[(new != rows[:, ranks]).any(axis=0)]
                if len(changed):
                    rows[:, ranks] = new
                    numbers, orders = parents[number]
                    marked.put(numbers * width + ranks_before.take(orders * width + changed), True)

    def scores(self, number: int) -> tuple[Array, Array, Array]:
        """By rank: the score for the seat to move, that with its best push banned, and the push."""
        if not (plan := self._plans[number]):
            drawn = numpy.zeros(len(self.colourings), int)
            return drawn, drawn, drawn
        rows = _for_mover(self._scores[plan.first_row :][: len(plan.allowed)].astype(int))
        banned = (rows[1:] != rows[0]).argmax(axis=0)
        second = numpy.take_along_axis(rows[1:], banned[None], axis=0)[0]
        return rows[0], second, numpy.where(second == rows[0], 0, numpy.array(plan.pushes)[banned])


def _for_mover(scores: Array) -> Array:
    turned: Array = -scores - numpy.sign(scores)
    return turned


def _by_push(slides: Iterable[Slide]) -> dict[int, list[Slide]]:
    return {push: list(group) for push, group in itertools.groupby(slides, lambda s: s.push)}


def _filled_up(lines: Sequence[Sequence[object]]) -> list[list[object]]:
    longest = max(map(len, lines))
    return [[*line, *[line[-1]] * (longest - len(line))] for line in lines]

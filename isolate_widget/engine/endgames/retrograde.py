"""Solving all positions of so many tiles backwards from those of fewer, and packing the results.

Every position starts as a draw. One whose score changes marks those that lead to it, and they are
scored again, until none is marked. Slides do not depend on colours, so each step is done for all of
a pattern's marked colourings at once.

A score is 0 for a draw, or `FAR` less the changes of seat before the end, negated for the loser.
"""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy

from ..core.endgames import (
    HEADER,
    IMAGES,
    MOST_TILES,
    RANKS,
    RESULT_BITS,
    SLOT_MASK,
    SLOTS,
    SYMMETRIES,
    WAYS,
)
from ..search.workspace import DIRECTIONS
from .patterns import Array, Pattern, Patterns, Slide, colourings_of, number_of

FAR = 30_000
Track = Callable[[Sequence[int], str], Iterable[int]]
"""A function that goes through the numbers, and shows its progress under a title."""

_NO_BAN = -1


class _Plan(NamedTuple):
    """How to score one pattern. Short lines of the arrays are filled up with repeats."""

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

    They are kept for the seat that has just moved, in a column for each colouring. A pattern has a
    row for no ban, and one for each push banned. Further rows hold what removals lead to.
    """

    def __init__(
        self,
        patterns: Patterns,
        tiles: int,
        fewer: Mapping[int, Solved],
        own_only: bool,
        track: Track,
    ) -> None:
        self.patterns = patterns.of(tiles)
        self.colourings = colourings_of(tiles)
        self._tiles = tiles
        self._fewer = fewer
        self._own_only = own_only
        numbers = range(len(self.patterns))
        slides = [
            _by_push(patterns.slides(self.patterns[n]))
            for n in track(numbers, f"{tiles} tiles, slides")
        ]
        self._rows: dict[Pattern, dict[int, int]] = {}
        counter = itertools.count()
        for pattern, pushes in zip(self.patterns, slides, strict=True):
            self._rows[pattern] = {ban: next(counter) for ban in [_NO_BAN, *pushes]}
        self._free_row = next(counter)
        removing = sum(any(map(self._removes, s)) for pushes in slides for s in pushes.values())
        self._scores = numpy.zeros((self._free_row + removing, len(self.colourings)), numpy.int16)
        self._orders: dict[tuple[int, ...], int] = {(): 0}
        self._parents: dict[Pattern, set[tuple[int, int]]] = defaultdict(set)
        self._plans = [self._plan(n, slides[n]) for n in track(numbers, f"{tiles} tiles, removals")]
        self._ranks = numpy.array(list(map(self._rearranged, self._orders)))
        self._settle(track)

    def _removes(self, slide: Slide) -> bool:
        return len(slide.pattern) < self._tiles

    def _row(self, pattern: Pattern, ban: int) -> int:
        return self._rows[pattern].get(ban, self._rows[pattern][_NO_BAN])

    def _rearranged(self, tiles: tuple[int, ...]) -> Array:
        """Return, by rank, the rank after a quiet move. No tiles stand for no move."""
        if not tiles:
            return numpy.arange(len(self.colourings), dtype=numpy.int16)
        ranks: Array = self.colourings.ranks[self.colourings.codes_of(tiles, for_other_seat=True)]
        return ranks.astype(numpy.int16)

    def _plan(self, number: int, slides: Mapping[int, list[Slide]]) -> _Plan | None:
        """Work out how to score a pattern. One that is blocked needs no plan."""
        if not slides:
            return None
        pattern = self.patterns[number]
        pushes = range(len(slides))
        options = [self._sources(number, of_one_push) for of_one_push in slides.values()]
        allowed = [[other for other in pushes if other != ban] for ban in [_NO_BAN, *pushes]]
        if len(slides) == 1:  # With its only push banned, the seat passes.
            passing = Slide(0, pattern, tuple(range(self._tiles)), _NO_BAN)
            options.append(self._sources(number, [passing]))
            allowed[1] = [1]
        rows, orders = numpy.array(_filled_up(options)).transpose(2, 0, 1)[..., None]
        first_row = self._row(pattern, _NO_BAN)
        return _Plan(first_row, list(slides), rows, orders, numpy.array(_filled_up(allowed)))

    def _sources(self, number: int, slides: list[Slide]) -> list[tuple[int, int]]:
        """Return the rows and orders that one push's scores come from."""
        sources = []
        for slide in itertools.filterfalse(self._removes, slides):
            order = self._orders.setdefault(slide.tiles, len(self._orders))
            self._parents[slide.pattern].add((number, order))
            sources.append((self._row(slide.pattern, slide.ban), order))
        removals = [self._after_removal(slide) for slide in slides if self._removes(slide)]
        if removals:
            self._scores[self._free_row] = numpy.max(removals, axis=0)
            sources.append((self._free_row, self._orders[()]))
            self._free_row += 1
        return sources

    def _after_removal(self, slide: Slide) -> Array:
        left = colourings_of(len(slide.pattern))
        codes = self.colourings.codes_of(slide.tiles, for_other_seat=False)
        endings = numpy.where(left.mover_has_won[codes], FAR, -FAR)
        fewer = self._fewer.get(len(slide.pattern))
        if not fewer:
            return endings
        scores = _for_mover(fewer._scores[fewer._row(slide.pattern, _NO_BAN), left.ranks[codes]])
        if self._own_only:
            taken = numpy.delete(self.colourings.colours, slide.tiles, axis=1)
            ranks = left.ranks[self.colourings.codes_of(slide.tiles, for_other_seat=True)]
            handed_over = fewer._scores[fewer._row(slide.pattern, slide.ban), ranks]
            scores = numpy.where((taken < 2).any(axis=1), scores, handed_over)
        return numpy.where(left.is_over[codes], endings, scores)

    def _settle(self, track: Track) -> None:
        width = len(self.colourings)
        scores = self._scores
        marked = numpy.ones((len(self.patterns), width), bool)
        marked[[plan is None for plan in self._plans]] = False
        ranks_before = numpy.array([ranks.argsort().astype(numpy.int16) for ranks in self._ranks])
        parents = [
            numpy.array(sorted(self._parents.pop(pattern, ())), int).reshape(-1, 2).T[..., None]
            for pattern in self.patterns
        ]
        for sweep in itertools.count(1):
            waiting = numpy.flatnonzero(marked.any(axis=1)).tolist()
            if not waiting:
                return
            for number in track(waiting, f"{self._tiles} tiles, sweep {sweep}"):
                plan = self._plans[number]
                ranks = marked[number].nonzero()[0]
                assert plan
                marked[number] = False
                sources = plan.rows * width + self._ranks.take(plan.orders * width + ranks)
                best = scores.take(sources).max(axis=1)[plan.allowed].max(axis=1)
                new = numpy.sign(best) - best
                rows = scores[plan.first_row :][: len(best)]
                changed = ranks[(new != rows[:, ranks]).any(axis=0)]
                if len(changed):
                    rows[:, ranks] = new
                    numbers, orders = parents[number]
                    marked.put(numbers * width + ranks_before.take(orders * width + changed), True)

    def scores(self, number: int) -> tuple[Array, Array, Array]:
        """Return, by rank, the mover's score, that with its best push banned, and that push."""
        plan = self._plans[number]
        if not plan:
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


def packed(patterns: Patterns, solved: Mapping[int, Solved]) -> bytearray:
    """Lay the solved positions out as `core.endgames` reads them."""
    slots = 4 << sum(len(level.patterns) for level in solved.values()).bit_length()
    index = HEADER + slots + sum(4**tiles for tiles in solved)
    entries = sum(len(level.patterns) * len(level.colourings) for level in solved.values())
    data = bytearray(8 * (index + (entries + 1) // 2))
    words = numpy.frombuffer(data, "<i8")
    halves = numpy.frombuffer(data, "<i4")
    words[[MOST_TILES, SLOTS, SLOT_MASK]] = max(solved), HEADER, slots - 2
    _write_symmetries(words, patterns)

    ranks = HEADER + slots
    half = 2 * index
    for tiles, level in solved.items():
        words[RANKS + tiles] = ranks
        words[ranks : ranks + 4**tiles] = level.colourings.ranks
        ranks += 4**tiles
        for number, pattern in enumerate(level.patterns):
            _add_pattern(words[HEADER : HEADER + slots], patterns.key(pattern), half)
            halves[half : half + len(level.colourings)] = _entries(*level.scores(number))
            half += len(level.colourings)
    return data


def _write_symmetries(words: Array, patterns: Patterns) -> None:
    for symmetry in range(SYMMETRIES):
        for way, direction in enumerate(DIRECTIONS):
            words[WAYS + way * SYMMETRIES + symmetry] = patterns.ways[symmetry][direction]
        for cell, key in patterns.keys[symmetry].items():
            words[IMAGES + number_of(cell) * SYMMETRIES + symmetry] = key


def _add_pattern(slots: Array, key: int, half: int) -> None:
    slot = (key >> 8) & (len(slots) - 2)
    while slots[slot]:
        assert slots[slot] != key, "Two patterns have one key."
        slot = (slot + 2) % len(slots)
    slots[slot : slot + 2] = key, half


def _entries(best: Array, second: Array, push: Array) -> Array:
    best = _results(best)
    second = _results(second)
    entries: Array = best | ((best ^ second) << RESULT_BITS) | (push << (2 * RESULT_BITS))
    return entries


def _results(scores: Array) -> Array:
    results = numpy.where(scores, 2 * (FAR - abs(scores)) + 1 + (scores < 0), 0)
    assert results.max() < 1 << RESULT_BITS, "A win is too long for an entry."
    return results

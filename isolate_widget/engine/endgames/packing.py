"""Laying solved positions out as `core.endgames` reads them."""

from collections.abc import Mapping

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
from ..search.encoding import WAYS as DIRECTIONS
from .colourings import Array
from .retrograde import FAR, Solved
from .shapes import Shapes, number_of


def packed(shapes: Shapes, solved: Mapping[int, Solved]) -> bytearray:
    slots = 4 << sum(len(level.shapes) for level in solved.values()).bit_length()
    index = HEADER + slots + sum(4**tiles for tiles in solved)
    entries = sum(len(level.shapes) * len(level.colourings) for level in solved.values())
    data = bytearray(8 * (index + (entries + 1) // 2))
    words, halves = numpy.frombuffer(data, "<i8"), numpy.frombuffer(data, "<i4")
    words[[MOST_TILES, SLOTS, SLOT_MASK]] = max(solved), HEADER, slots - 2
    _write_symmetries(words, shapes)

    ranks, half = HEADER + slots, 2 * index
    for tiles, level in solved.items():
        words[RANKS + tiles], words[ranks : ranks + 4**tiles] = ranks, level.colourings.ranks
        ranks += 4**tiles
        for number, shape in enumerate(level.shapes):
            _add_shape(words[HEADER : HEADER + slots], shapes.key(shape), half)
            halves[half : half + len(level.colourings)] = _entries(*level.scores(number))
            half += len(level.colourings)
    return data


def _write_symmetries(words: Array, shapes: Shapes) -> None:
    for symmetry in range(SYMMETRIES):
        for way, direction in enumerate(DIRECTIONS):
            words[WAYS + way * SYMMETRIES + symmetry] = shapes.ways[symmetry][direction]
        for cell, key in shapes.keys[symmetry].items():
            words[IMAGES + number_of(cell) * SYMMETRIES + symmetry] = key


def _add_shape(slots: Array, key: int, half: int) -> None:
    slot = (key >> 8) & (len(slots) - 2)
    while slots[slot]:
        assert slots[slot] != key, "Two shapes have one key."
        slot = (slot + 2) % len(slots)
    slots[slot : slot + 2] = key, half


def _entries(best: Array, second: Array, push: Array) -> Array:
    best, second = _results(best), _results(second)
    entries: Array = best | ((best ^ second) << RESULT_BITS) | (push << (2 * RESULT_BITS))
    return entries


def _results(scores: Array) -> Array:
    results = numpy.where(scores, 2 * (FAR - abs(scores)) + 1 + (scores < 0), 0)
    assert results.max() < 1 << RESULT_BITS, "A win is too long for an entry."
    return results

from itertools import combinations, pairwise

import pytest

from isolate_widget.drawing.geometry import CELL
from isolate_widget.drawing.layers import layers
from isolate_widget.drawing.overlay import Overlay
from isolate_widget.drawing.shapes import Box, Polygon, Tile


def over(kind, size=(6, 6), **options):
    return [shape for shape in layers(Overlay.read(**options), size)[1] if isinstance(shape, kind)]


@pytest.mark.parametrize(
    ("orientation", "place"), [(0, (0, 1)), (90, (0, 0)), (180, (2, 0)), (270, (1, 2))]
)
def test_fill_lies_under_the_tiles_and_turns_clockwise(orientation, place):
    [box], nothing, _, shrunk = layers(Overlay.read(fill="a1", orientation=orientation), (3, 2))
    assert ((box.x // CELL, box.y // CELL), nothing, shrunk) == (place, [], ["a1"])


def test_label_leaves_the_scores_of_its_cell_uncovered():
    *badges, label = over(Box, scores={"c3": 1}, labels={"c3": "best"})
    assert label.y + label.height <= min(badge.y for badge in badges)


def test_arrows_that_place_on_one_cell_stand_apart():
    tiles = over(Tile, arrows="R@c3 Y@c3 B@c3")
    assert len(tiles) == 3
    assert all(max(abs(a.x - b.x), abs(a.y - b.y)) >= a.side for a, b in combinations(tiles, 2))


@pytest.mark.parametrize("orientation", [0, 90])
@pytest.mark.parametrize("moves", ["a3-c3 a3-d3", "a3-c3 c3-a3 b3-e3", "a3-b3 b3-c3 a3-c3"])
def test_arrows_along_one_line_lie_side_by_side(moves, orientation):
    arrows = over(Polygon, arrows=moves, orientation=orientation)
    across = 0 if orientation else 1
    lanes = sorted(sorted(point[across] for point in arrow.points) for arrow in arrows)
    assert len(lanes) == len(moves.split())
    assert all(low[-1] <= high[0] + 1e-9 for low, high in pairwise(lanes))

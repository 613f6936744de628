from itertools import combinations, pairwise

import pytest

from isolate_widget import Position
from isolate_widget.drawing.layers import CELL, layers
from isolate_widget.drawing.overlay import Overlay
from isolate_widget.drawing.palette import channels
from isolate_widget.drawing.shapes import Box, Polygon, Text, Tile, text_width


def over(kind, size=(6, 6), **options):
    return [shape for shape in layers(Overlay.read(**options), size)[1] if isinstance(shape, kind)]


@pytest.mark.parametrize(
    ("orientation", "place"), [(0, (0, 1)), (90, (0, 0)), (180, (2, 0)), (270, (1, 2))]
)
def test_fill_lies_under_the_tiles_and_turns_clockwise(orientation, place):
    [box], nothing = layers(Overlay.read(fill="a1", orientation=orientation), (3, 2))
    assert ((box.x // CELL, box.y // CELL), nothing) == (place, [])


@pytest.mark.parametrize("moves", [1, 8, 16, 20])
@pytest.mark.parametrize("seed", range(5))
def test_every_legal_move_has_a_legible_number_of_its_own_in_its_cell(seed, moves):
    legal = Position.random(seed, moves=moves).legal_moves()
    scores = {move: -(index + 11) / 100 for index, move in enumerate(legal)}
    numbers = {float(t.words): t for t in over(Text, scores=scores) if t.words.startswith("-")}
    assert len(numbers) == len(legal) > 0
    for move, score in scores.items():
        text = numbers[score]
        assert (text.x // CELL, 5 - (text.y // CELL)) == (move.target.x, move.target.y)
        assert text.size >= 7.5
    for a, b in combinations(numbers.values(), 2):
        assert abs(a.y - b.y) >= a.size or abs(a.x - b.x) >= text_width(a.words, a.size)


@pytest.mark.parametrize(("orientation", "way"), [(0, (1, 0)), (90, (0, 1)), (180, (-1, 0))])
def test_badge_of_a_slide_points_its_way(orientation, way):
    [pointer] = over(Polygon, scores={"a3-c3": 1}, orientation=orientation)
    _, tip, _, notch = pointer.points
    assert tuple(round((a - b) / 4) for a, b in zip(tip, notch, strict=True)) == way


def test_badge_of_a_placement_shows_its_tile():
    shapes = over(Tile | Text, scores={"R@c3": 1, "Y@c3": 2})
    assert [s.colour if isinstance(s, Tile) else s.words for s in shapes] == ["Y", "2", "R", "1"]


def test_badges_name_the_tiles_that_are_pushed_the_same_way_to_one_cell():
    texts = over(Text, (9, 2), scores={"a1-e1": 2, "d1-e1": 1})
    assert [text.words for text in texts] == ["a1", "2", "d1", "1"]


def test_higher_score_is_lighter():
    scores = {f"R@a{rank}": rank for rank in range(1, 13)}
    tints, _ = layers(Overlay.read(scores=scores), (2, 12))
    colours = [channels(box.fill) for box in sorted(tints, key=lambda box: -box.y)]
    greys = [(0.3 * red) + (0.59 * green) + (0.11 * blue) for red, green, blue, _ in colours]
    assert len(greys) == 12
    assert all(darker < lighter for darker, lighter in pairwise(greys))


@pytest.mark.parametrize(
    ("scores", "shown"),
    [
        ([0.7, -0.004], ["0.7", "0"]),
        ([0.012, -0.004], ["0.012", "-0.004"]),
        ([1e308, -1e308], ["1e308", "-1e308"]),
        ([3, 3], ["3", "3"]),
    ],
)
def test_numbers_are_as_exact_as_their_range_needs(scores, shown):
    texts = over(Text, scores=dict(zip(["R@a1", "R@a2"], scores, strict=True)))
    assert [text.words for text in texts] == shown


def test_label_leaves_the_scores_of_its_cell_uncovered():
    *badges, label = over(Box, scores={"R@c3": 1, "Y@c3": 2}, labels={"c3": "best"})
    assert label.y + label.height <= min(badge.y for badge in badges)


def test_arrows_that_place_on_one_cell_stand_apart():
    tiles = over(Tile, arrows="R@c3 Y@c3 B@c3")
    assert len(tiles) == 3
    assert all(max(abs(a.x - b.x), abs(a.y - b.y)) >= a.side for a, b in combinations(tiles, 2))


@pytest.mark.parametrize("orientation", [0, 90])
@pytest.mark.parametrize("moves", ["a3-c3 a3-d3", "a3-c3 c3-a3 b3-e3", "a3-b3 b3-c3 a3-c3"])
def test_arrows_along_one_line_lie_side_by_side(moves, orientation):
    _, arrows = layers(Overlay.read(arrows=moves, orientation=orientation), (6, 6))
    across = 0 if orientation else 1
    lanes = sorted(sorted(point[across] for point in arrow.points) for arrow in arrows)
    assert len(lanes) == len(moves.split())
    assert all(low[-1] <= high[0] + 1e-9 for low, high in pairwise(lanes))

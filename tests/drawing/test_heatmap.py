import io
from itertools import combinations, pairwise

import pytest
from PIL import Image

from isolate_widget import NotationError, Position, layouts
from isolate_widget.drawing.geometry import CELL
from isolate_widget.drawing.layers import layers
from isolate_widget.drawing.overlay import Overlay
from isolate_widget.drawing.palette import channels
from isolate_widget.drawing.shapes import Polygon, Text, Tile, text_width
from tests.drawing.test_layers import over
from tests.drawing.test_pictures import words
from tests.examples import TWO_AT_ONCE


def numbered(moves):
    return {move: -(index + 11) / 100 for index, move in enumerate(moves)}


@pytest.mark.parametrize("moves", [1, 8, 16, 20])
@pytest.mark.parametrize("seed", range(5))
def test_every_legal_move_has_a_legible_number_of_its_own_at_its_cell(seed, moves):
    scores = numbered(Position.random(seed, moves=moves).legal_moves())
    numbers = {float(text.words): text for text in over(Text, scores=scores)}
    assert len(numbers) == len(scores) > 0
    for move, score in scores.items():
        text = numbers[score]
        assert abs(text.x / CELL - 0.5 - move.target.x) <= 0.6
        assert abs(5.5 - text.y / CELL - move.target.y) <= 0.6
        assert text.size >= 7.5
    for a, b in combinations(numbers.values(), 2):
        assert abs(a.y - b.y) >= a.size or abs(a.x - b.x) >= text_width(a.words, a.size)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_shape_on_every_tile_stays_in_sight(seed):
    position = layouts(1, seed=seed)[0]
    scores = {move: index % 2 for index, move in enumerate(position.legal_moves())}
    plain = Image.open(io.BytesIO(position.png(fill=dict.fromkeys(position.cells, "#0000"))))
    heated = Image.open(io.BytesIO(position.png(scores=scores)))
    for cell in position.tiles:
        x, y = 42 + CELL * cell.x, 34 + CELL * (5 - cell.y)
        shape = (x - 5, y - 5, x + 5, y + 5)
        assert heated.crop(shape).tobytes() == plain.crop(shape).tobytes(), cell


@pytest.mark.parametrize(("orientation", "way"), [(0, (1, 0)), (90, (0, 1)), (180, (-1, 0))])
def test_tag_of_a_slide_points_its_way(orientation, way):
    [tag] = over(Polygon, scores={"a3-c3": 1}, orientation=orientation)
    [text] = over(Text, scores={"a3-c3": 1}, orientation=orientation)
    x, y = tag.points[2]
    assert (round((x - text.x) / 10), round((y - text.y + 3) / 10)) == way


def test_only_the_best_slides_have_a_rim():
    assert len(over(Polygon, scores={"a1-b1": 2, "a1-c1": 2, "a1-d1": 1})) == 3 + 2
    assert len(over(Polygon, scores={"a1-b1": 2, "a1-c1": 2})) == 2


def test_placement_shows_its_tile():
    shapes = over(Tile | Text, scores={"R@c3": 1, "Y@c3": 2})
    assert [s.colour if isinstance(s, Tile) else s.words for s in shapes] == ["R", "1", "Y", "2"]


def test_cell_with_a_higher_score_is_darker():
    tints = layers(Overlay.read(scores={f"A{rank}": rank for rank in range(1, 13)}), (2, 12)).under
    colours = [channels(box.fill) for box in sorted(tints, key=lambda box: -box.y)]
    greys = [(0.3 * red) + (0.59 * green) + (0.11 * blue) for red, green, blue, _ in colours]
    assert len(greys) == 12
    assert all(lighter > darker for lighter, darker in pairwise(greys))


def test_scale_runs_from_the_lowest_score_to_the_highest():
    svg = TWO_AT_ONCE.svg(scores={"c3": 7, "a3-b3": -4, "d4": 5}, legend=False, coordinates=False)
    assert words(svg) == "7 5 -4 -4 7"


def test_cell_off_the_board_is_refused():
    with pytest.raises(NotationError, match="g1 is off the board"):
        TWO_AT_ONCE.svg(scores={"g1": 1})


@pytest.mark.parametrize(
    ("scores", "shown"),
    [
        ([0.7, -0.004], ["0.7", "0"]),
        ([0.012, -0.004], ["0.012", "-0.004"]),
        ([1e308, -1e308], ["1e308", "-1e308"]),
        ([0.504, 0.499], ["0.5040", "0.4990"]),
        ([3, 3], ["3", "3"]),
    ],
)
def test_numbers_are_as_exact_as_their_range_needs(scores, shown):
    texts = over(Text, scores=dict(zip(["R@a1", "R@a2"], scores, strict=True)))
    assert [text.words for text in texts] == shown

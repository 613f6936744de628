import itertools
import random

import pytest
from hypothesis import given

from isolate_widget import Position, Rules
from isolate_widget.rules import lookahead
from isolate_widget.rules.position import dead_shapes
from tests.examples import games, positions_of

NEVER_MEET = "RB..../....../YG..../......"
CAN_MEET = "RB..../....../...Y../...G../......"
STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1)]


@pytest.mark.parametrize(
    ("text", "reason", "is_dead"),
    [
        pytest.param(NEVER_MEET, None, True, id="rows that never meet"),
        pytest.param(CAN_MEET, None, False, id="rows that can meet"),
        pytest.param("...../RB... R,B 2 - a1:right 1", None, True, id="must pass"),
        pytest.param("R../BR. R,B 1 - a1:right 1", None, False, id="only a banned slide isolates"),
        pytest.param("RB/BR", "blocked", True, id="blocked"),
        pytest.param(f"{NEVER_MEET} RY,BG 1 - - 50", "quiet", True, id="drawn and dead"),
        pytest.param(f"{CAN_MEET} RY,BG 1 - - 50", "quiet", False, id="drawn too soon"),
        pytest.param(f"{CAN_MEET} RY,BG 1 - - 49", None, False, id="about to be drawn"),
        pytest.param("..../RR.. R,B 1 - - 0", "cleared", False, id="won"),
        pytest.param(f"{NEVER_MEET} RY,BG 1 RB - 0", None, False, id="placing"),
        pytest.param("R../.../..B", None, False, id="lone tiles"),
        pytest.param("../..", None, False, id="no seats"),
    ],
)
def test_dead_position_is_one_whose_tiles_can_never_be_parted(text, reason, is_dead):
    position = Position.parse(text)
    assert (position.outcome and position.outcome.reason) == reason
    assert position.is_dead() is is_dead


def test_search_that_grows_too_large_proves_nothing(monkeypatch):
    monkeypatch.setattr(lookahead, "_MOST_SHAPES", 10)
    assert not Position.parse(NEVER_MEET).is_dead()


def has_lone_tile(shape):
    return any(all((x + dx, y + dy) not in shape for dx, dy in STEPS) for x, y in shape)


def shapes_after_a_slide(shape, board, rules):
    """The rulebook on bare coordinates, one cell of a slide at a time."""
    for (x, y), (dx, dy) in itertools.product(shape, STEPS):
        if (x - dx, y - dy) in shape or (x + dx, y + dy) not in shape:
            continue
        now, lengths = shape, set()
        for step in range(rules.max_slide or len(board)):
            line = ((x + (dx * far), y + (dy * far)) for far in itertools.count(step))
            row = list(itertools.takewhile(now.__contains__, line))
            front = row[-1][0] + dx, row[-1][1] + dy
            lengths.add(len(row))
            if front not in board or (rules.contact == "stop" and len(lengths) > 1):
                break
            now = (now - {row[0]}) | {front}
            yield now


def can_isolate(shape, board, rules):
    reached, seen = [shape], {shape}
    for shape in reached:
        new = set(shapes_after_a_slide(shape, board, rules)) - seen
        if any(map(has_lone_tile, new)):
            return True
        seen |= new
        reached += new
    return False


@pytest.mark.parametrize("rules", [Rules(), Rules(contact="push"), Rules(max_slide=1)], ids=repr)
def test_every_small_layout_is_judged_as_a_plain_search_judges_it(rules):
    board, verdicts = set(itertools.product(range(4), range(4))), set()
    for count in (2, 3, 4, 5):
        for shape in map(frozenset, itertools.combinations(board, count)):
            if not has_lone_tile(shape):
                cells = (f"{'abcd'[x]}{y + 1}" for x, y in shape)
                tiles = dict(zip(cells, "RBRBR", strict=False))
                is_dead = Position.from_cells(tiles, size=4, rules=rules).is_dead()
                assert is_dead is not can_isolate(shape, board, rules), tiles
                verdicts.add(is_dead)
    assert verdicts == {True, False}


@given(games)
def test_no_play_from_a_dead_position_isolates_a_tile(game):
    position, rng = game.position, random.Random(1)
    if shapes := dead_shapes(position):
        while position.legal_moves() and position.quiet < 200:
            position = position.play(rng.choice(position.legal_moves()))
            assert frozenset(position.tiles) in shapes
    for earlier in positions_of(game)[::-3]:
        if len(earlier.tiles) > len(game.position.tiles):
            assert not earlier.is_dead()

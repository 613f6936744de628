import re
from itertools import combinations

import pytest

from isolate_widget import Game, IsolateError, Position, game_tree, layouts, puzzles, solve
from isolate_widget.drawing.media import picture_in
from isolate_widget.drawing.palette import FRAME, POINTER
from isolate_widget.drawing.shapes import Box, Text, text_width
from tests.drawing.test_pictures import words
from tests.examples import TWO_AT_ONCE, random_game

WIN_IN_TWO = Position.parse("....../....../BBY.../....R./....GR/...... RY,BG 2 - - 0")
FULL = layouts(1, seed=3)[0]


def worth(position):
    return sum((cell.x + 2 * cell.y) * "RYBG".index(c) for cell, c in position.tiles.items())


def minimax(position, depth, moves):
    """Give the value and the line, as a textbook would."""
    if not depth or position.outcome:
        return worth(position), []
    results = [(move, *minimax(position.play(move), depth - 1, moves)) for move in moves(position)]
    move, value, line = (max if position.turn == 1 else min)(results, key=lambda result: result[1])
    return value, [str(move), *line]


def three(position):
    return sorted(position.legal_moves(), key=lambda m: -len(position.preview(m).isolated))[:3]


def texts(tree):
    return [shape for shape in picture_in(tree).shapes if isinstance(shape, Text)]


def boards(tree):
    return [s for s in picture_in(tree).shapes if isinstance(s, Box) and s.fill == FRAME]


def moves_in(tree):
    return re.findall(r"\b(?:[a-l]\d+-|[RYBG]@)[a-l]\d+", words(tree))


def folded(tree):
    return sum(map(int, re.findall(r"(\d+) more", words(tree))))


@pytest.mark.parametrize(
    ("position", "depth", "moves"),
    [
        (TWO_AT_ONCE, 3, three),
        (WIN_IN_TWO, 2, Position.legal_moves),
        (Position.random(4, players=3), 3, three),
    ],
)
def test_values_and_the_best_line_are_those_of_minimax(position, depth, moves):
    tree = game_tree(position, depth=depth, value=worth, moves=moves)
    value, line = minimax(position, depth, moves)
    assert next(text.words for text in texts(tree) if text.bold) == str(value)
    assert [text.words for text in texts(tree) if text.fill == POINTER] == line


def test_seat_that_moves_again_is_still_the_one_choosing():
    tree = game_tree(TWO_AT_ONCE, depth=2, value=worth, moves=lambda p: three(p)[:1])
    assert re.findall(r"m(?:ax|in)(?: again)?", words(tree)) == ["max", "max again"]


def annotated():
    game = Game(TWO_AT_ONCE, names=["<North>", "South"])
    for move in TWO_AT_ONCE.legal_moves()[:12]:
        game.goto(0)
        game.play(move)
        game.annotate("WAIT & see what a long comment does to its neighbours", glyph="!?")
        game.play(game.position.legal_moves()[0])
    return game


@pytest.mark.parametrize(
    "make",
    [
        lambda: game_tree(TWO_AT_ONCE, depth=4, value=lambda p: worth(p) / 7, moves=three),
        lambda: game_tree(FULL, depth=2),
        lambda: game_tree(Position.start(size=(12, 5), players=4), depth=2),
        lambda: game_tree(annotated()),
        lambda: game_tree(random_game(Position.start(), 1)),
    ],
)
def test_nothing_overlaps_or_leaves_the_page(make):
    tree = make()
    places = [(box.x, box.y, box.x + box.width, box.y + box.height) for box in boards(tree)]
    for text in texts(tree):
        width = text_width(text.words, text.size)
        left = text.x - (width / 2 if text.anchor == "middle" else 0)
        places.append((left, text.y - text.size * 0.7, left + width, text.y))
    for a, b in combinations(places, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
    page = picture_in(tree)
    assert page.width <= 1200
    assert all(0 <= x <= to_x <= page.width and to_y <= page.height for x, _, to_x, to_y in places)


def test_large_tree_folds_its_weaker_branches_and_says_so():
    tree = game_tree(TWO_AT_ONCE, value=worth, boards=6)
    ranked = sorted(TWO_AT_ONCE.legal_moves(), key=lambda move: -worth(TWO_AT_ONCE.play(move)))
    left_to_right = [text.words for text in sorted(texts(tree), key=lambda text: text.x)]
    assert [move for move in left_to_right if move in map(str, ranked)] == list(
        map(str, ranked[:5])
    )
    assert folded(tree) == 22 - 5
    assert "17 branches are folded" in words(tree)
    assert "folded" not in words(game_tree(TWO_AT_ONCE))


def test_wide_tree_has_each_level_in_one_row():
    tree = game_tree(TWO_AT_ONCE, depth=3, moves=three, width=5000)
    assert len({box.y for box in boards(tree)}) == 4


def test_game_has_every_variation_with_its_glyphs_and_comments():
    tree = game_tree(annotated())
    assert len(boards(tree)) == 25
    assert words(tree).count("!?") == words(tree).count("WAIT & see") == 12
    assert "<North>" in words(tree)
    assert folded(game_tree(annotated(), depth=1)) == 12


def test_solution_of_a_game_has_its_players_names():
    tree = game_tree(solve(Game(WIN_IN_TWO, names=["North", "South"]), 2))
    assert "North (red and yellow) against South" in words(tree)


def test_long_game_keeps_every_move_on_fewer_boards():
    game = random_game(FULL, 5)
    game.add_line(game.positions()[-3].legal_moves()[-1], at=game.cursor - 2)
    tree = game_tree(game, boards=len(game.moves) // 2)
    assert len(moves_in(tree)) == sum(1 for _ in game.walk()) - 1
    assert not folded(tree)


@pytest.mark.parametrize("position", [WIN_IN_TWO, puzzles(turns=2)[-1].position])
def test_solution_has_every_defence_and_each_line_ends_in_the_win(position):
    solution = solve(position, 2)
    tree = game_tree(solution, boards=200)
    after = position
    for move in solution.line:
        if after.turn != position.turn:
            break
        after = after.play(move)
    assert set(map(str, after.legal_moves())) <= set(moves_in(tree))
    assert folded(tree) or words(tree).count("wins") >= len(after.legal_moves())


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        (FULL, {"depth": 9, "value": worth}, "more than 30,000 positions"),
        (FULL, {"value": lambda _: None}, "value must give a number, but gave None"),
        (FULL, {"value": lambda _: float("nan")}, "value must give a number"),
        (FULL, {"moves": lambda _: ["a6-b6"]}, "a6"),
        (FULL, {"depth": -1}, "depth must be"),
        (annotated(), {"moves": three}, "pass its .position"),
        (solve(Position.start(), 1), {}, "no win to draw"),
    ],
)
def test_error_names_the_cause(source, options, cause):
    with pytest.raises(IsolateError, match=cause):
        game_tree(source, **options)

import copy
import itertools
import pickle
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isolate_widget import IllegalMoveError, Move, Position
from tests.examples import games, positions, positions_of


@given(games)
def test_tiles_are_conserved(game):
    while True:
        tiles = [*game.position.tiles.values(), *game.position.hand, *"".join(game.piles.values())]
        assert Counter(tiles) == {"R": 4, "Y": 4, "B": 4, "G": 4}
        if not game.undo():
            break


@given(games)
def test_text_round_trips_and_play_never_makes_a_problem(game):
    for position in positions_of(game):
        for text in (str(position), position.text(), repr(position)):
            again = Position.parse(text)
            assert (again, hash(again), again.problems()) == (position, hash(position), [])
    assert [Move.parse(str(move)) for move in game.moves] == list(game.moves)
    assert Position.parse(game.text()) == game.position


@given(positions)
def test_positions_and_moves_survive_copying(position):
    original = position, position.legal_moves()
    assert pickle.loads(pickle.dumps(original)) == original == copy.deepcopy(original)


@given(games)
def test_undo_and_redo_restore_everything(game):
    moves, seen = game.moves, []
    game.goto(0)
    for move in moves:
        seen.append((game.position, dict(game.piles), game.outcome, game.moves))
        game.play(move)
    end = game.position, game.outcome
    while game.undo():
        assert (game.position, dict(game.piles), game.outcome, game.moves) == seen.pop()
    while game.redo():
        pass
    assert (game.position, game.outcome, game.moves, seen) == (*end, moves, [])


@settings(max_examples=25)
@given(positions)
def test_every_other_move_is_refused_with_a_reason(position):
    width, height = position.size
    cells = [f"{file}{rank}" for file in "abcdefghijkl"[:width] for rank in range(1, height + 1)]
    texts = ["pass", *map("@".join, itertools.product("RYBG", cells))]
    texts += map("-".join, itertools.product([*position.tiles, "a1"], cells))
    legal = set(position.legal_moves())
    for move in map(Move.parse, texts):
        if move in legal:
            assert position.play(move) != position
        else:
            with pytest.raises(IllegalMoveError, match=r"\w.*\.$"):
                position.play(move)


def transformed(text, size, mirror, flip, swap):
    """A move, a ban or a cell under one of the eight symmetries of a rectangle."""

    def cell(found):
        x, y = ord(found[1]) - ord("a"), int(found[2]) - 1
        x, y = size[0] - 1 - x if mirror else x, size[1] - 1 - y if flip else y
        x, y = (y, x) if swap else (x, y)
        return f"{chr(ord('a') + x)}{y + 1}"

    def direction(found):
        axis, sign = divmod(["left", "right", "down", "up"].index(found[0]), 2)
        return [["left", "right"], ["down", "up"]][axis ^ swap][sign ^ [mirror, flip][axis]]

    return re.sub("left|right|up|down", direction, re.sub(r"([a-l])(\d+)", cell, str(text)))


def image(position, mirror, flip, swap):
    board, fields = str(position).split(" ", 1)
    lines = [line[::-1] if mirror else line for line in board.split("/")]
    lines = lines[::-1] if flip else lines
    if swap:
        lines = ["".join(column) for column in zip(*lines[::-1], strict=True)][::-1]
    fields = transformed(fields, position.size, mirror, flip, swap)
    return Position.parse(f"{'/'.join(lines)} {fields}")


@given(positions, st.tuples(st.booleans(), st.booleans(), st.booleans()))
def test_the_rules_are_the_same_on_a_turned_or_mirrored_board(position, symmetry):
    other = image(position, *symmetry)
    assert other.outcome == position.outcome
    assert {str(move): other.play(move) for move in other.legal_moves()} == {
        transformed(move, position.size, *symmetry): image(position.play(move), *symmetry)
        for move in position.legal_moves()
    }


@given(positions, st.permutations("RYBG"))
def test_the_rules_are_the_same_in_other_colours(position, colours):
    swap = str.maketrans("RYBG", "".join(colours))
    other = Position.parse(str(position).translate(swap))
    assert {str(move): other.play(move) for move in other.legal_moves()} == {
        str(move).translate(swap): Position.parse(str(position.play(move)).translate(swap))
        for move in position.legal_moves()
    }

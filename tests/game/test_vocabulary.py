import pickle

import pytest

from isolate_widget import Game, IllegalMoveError, IsolateError, Move, NotationError, Position


def game_of(moves):
    game = Game()
    game.play(moves)
    return game


def test_line_and_positions_reach_past_the_cursor_and_leave_it():
    game = game_of("R@c3 B@d3 Y@c4")
    game.resign(2)
    game.goto(1)
    assert (game.cursor, str(game.line)) == (1, "R@c3 B@d3 Y@c4")
    assert [len(position.tiles) for position in game.positions()] == [0, 1, 2, 3]
    assert (game.cursor, game.positions()[1]) == (1, game.position)


def test_added_line_is_a_variation_and_moves_neither_the_cursor_nor_the_line():
    game = game_of("R@c3 B@d3 Y@c4")
    game.goto(2)
    game.add_line("G@b3 Y@a3", at=1, comment="Left.")
    game.add_line("R@e3")
    assert (game.cursor, str(game.line)) == (2, "R@c3 B@d3 Y@c4")
    assert [(str(node.moves), node.annotation.comment) for node in game.walk()] == [
        ("", ""),
        ("R@c3", ""),
        ("R@c3 B@d3", ""),
        ("R@c3 B@d3 Y@c4", ""),
        ("R@c3 B@d3 R@e3", ""),
        ("R@c3 G@b3", ""),
        ("R@c3 G@b3 Y@a3", "Left."),
    ]
    assert all(len(node.position.tiles) == len(node.moves) for node in game.walk())


def test_line_can_be_added_beside_a_resignation():
    game = game_of("R@c3")
    game.resign(2)
    game.add_line("B@d3")
    assert game.outcome == (1, "resigned")
    assert [node.outcome for node in game.walk()] == [None, None, (1, "resigned"), None]


@pytest.mark.parametrize(
    ("moves", "at", "error"), [("G@b3 Y@f6", 1, IllegalMoveError), ("G@b3", 3, IsolateError)]
)
def test_bad_line_adds_nothing(moves, at, error):
    game = game_of("R@c3 B@d3")
    with pytest.raises(error):
        game.add_line(moves, at=at)
    assert len(list(game.walk())) == 3


def test_subscriber_hears_of_each_change_until_it_stops():
    game, heard = Game(), []
    stop = game.subscribe(lambda game: heard.append(game.cursor))
    game.play("R@c3 B@d3")
    game.undo()
    game.annotate("Hm.")
    stop()
    stop()
    game.undo()
    assert heard == [2, 1, 1]


def test_glyph_belongs_to_a_move_and_leaves_the_annotation_a_triple():
    game = game_of("R@c3")
    game.annotate("Bold.", glyph="\u2049")
    game.annotate(marks="c3")
    assert (game.glyph, tuple(game.annotation)) == ("!?", ("Bold.", (), ("c3",)))
    assert [node.glyph for node in pickle.loads(pickle.dumps(game)).walk()] == ["", "!?"]
    with pytest.raises(NotationError, match="is not a glyph"):
        game.annotate(glyph="!!!")
    game.undo()
    with pytest.raises(NotationError, match="no move has led here"):
        game.annotate(glyph="!")


def test_move_knows_its_direction_and_distance():
    moves = map(Move.parse, ["a3-b3", "c4-c1", "R@c3", "pass"])
    expected = [("right", 1), ("down", 3), (None, None), (None, None)]
    assert [(move.direction, move.distance) for move in moves] == expected


def test_moves_sort_slice_and_are_found_by_their_text():
    texts = ["B@a1", "R@a9", "R@a10", "a1-a9", "a1-a10", "a1-b1", "pass"]
    assert list(map(str, sorted(map(Move.parse, reversed(texts))))) == texts
    moves = game_of("R@c3 B@d3 Y@c4").moves
    assert repr(moves[:2]) == "<Moves: R@c3 B@d3>"
    assert game_of(moves[:2]).position == Position.start().play("R@c3").play("B@d3")
    assert (moves.index("b@D3"), moves.count("B@d3"), moves.count(None)) == (1, 1, 0)
    with pytest.raises(ValueError, match="G@a1 is not among"):
        moves.index("G@a1")

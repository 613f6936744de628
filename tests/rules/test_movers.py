"""Words around a board that say who is to move are obeyed or refused, and never ignored."""

import pytest

from isolate_widget import Game, NotationError, Position

PLACES = {
    "above": "{}\nRY..\nBG..\n....\n....",
    "below": "RY..\nBG..\n....\n....\n\n{}",
    "beside the top": "RY..   {}\nBG..\n....\n....",
    "beside the bottom": "4 R Y . .\n3 B G . .\n2 . . . .\n1 . . . .   ({})\n  a b c d",
    "above a table": "{}\t\t\t\nR\tY\t\t\nB\tG\t\t\n\t\t\t\n\t\t\t",
    "beside a table": "R\tY\t\t\t{}\nB\tG\t\t\t\n\t\t\t\t\n\t\t\t\t",
    "above one line": "{}\nRY../BG../..../....",
}
anywhere = pytest.mark.parametrize("layout", PLACES.values(), ids=PLACES)
STATEMENTS = [
    "Blue to move",
    "Puzzle 3: Blue to move",
    "To move: Blue",
    "**To move:** green",
    "Blue\u2019s turn",
    "It's blue's move!",
    "BLUE MOVES FIRST",
    "Turn: Blue",
    "Next: blue/green",
    "seat 2 to play, good luck!",
    "seat 2 is next",
    "Player two to slide and win",
    "Second player to move",
    "Seat 2 (blue and green) to move",
    "You are blue",
    "Puzzle 3: Blue tomove",
    "Blueto move",
    "bluetomove",
    "Blue to move after a3-b3",
    "Red has just slid. Blue to move and clear green",
]


def turn_or_refusal(text):
    try:
        position = Position.parse(text)
    except NotationError as error:
        return str(error)
    assert str(position).startswith("RY../BG../..../.... ")
    return position.turn


@anywhere
def test_statement_of_the_mover_is_obeyed(layout):
    turns = {words: turn_or_refusal(layout.format(words)) for words in STATEMENTS}
    assert turns == dict.fromkeys(STATEMENTS, 2)
    assert Position.parse(layout.format("Blue to move"), turn=1).turn == 1


@anywhere
def test_words_that_may_name_the_mover_are_refused_with_their_line(layout):
    for words in [
        "Over to Blue",
        "Puzzle 3: Blue",
        "Blue kicks off",
        "Can Blue win?",
        "Last move: Blue",
        "After Red's move",
        "It is not Red's turn",
        "Red or Blue to move",
        "Red to move; Blue to move",
        "Seat 3 to move",
        "Black to move",
        "Turn: 2",
        "Bluesturn",
        "Blue trun",
        "Blue mvoe",
        "Green ahead",
        "The blue side",
        "Bleu to move",
        "Seat II to play",
    ]:
        assert str(turn_or_refusal(layout.format(words))).startswith("Line "), words


@pytest.mark.parametrize(
    "title",
    ["The blue corner", "Mrs Green's class", "Red v Blue", "Plan B", "Your move", "Turn 12"],
)
def test_title_that_names_no_mover_makes_no_difference(title):
    assert turn_or_refusal(PLACES["above"].format(title)) == 1


@pytest.mark.parametrize(
    "text", ["Blue to move\nRY./BG. RY,BG {} - - 0", "RY.\nBG.\nSeat 2 to slide [RY,BG {} - - 0]"]
)
def test_words_and_fields_must_agree(text):
    assert Position.parse(text.format(2)).turn == 2
    with pytest.raises(NotationError, match="gives the move to seat 1"):
        Position.parse(text.format(1))


def test_title_of_some_moves_must_agree_with_the_seat_that_plays_the_first():
    game = Game()
    for add in (game.play, game.add_line):
        with pytest.raises(NotationError, match=r"Line 1, .*gives the move to seat 1"):
            add("Blue to move\nR@c3")
    with pytest.raises(NotationError, match="gives the move to seat 2"):
        game.play("R@c3", ["Red to move\nB@d3"])
    assert not game.moves
    game.play("Red to move\nR@c3", "Blue to move\nB@d3")
    assert str(game.moves) == "R@c3 B@d3"


def test_player_who_is_called_blue_may_play_red():
    game = Game(Position.parse("RY./BG."), names=["Blue", "Seat 1"])
    assert Position.parse(game.text()) == game.position

"""What a board says of proved draws and long wins, and of a quiet stretch."""

import pytest

from isolate_widget import Game, IsolateWidget, Move, Position, analyse
from isolate_widget.coach.reviews import Review
from isolate_widget.engine.analysis import Line
from isolate_widget.engine.reviewing import Judgement
from isolate_widget.session.views.verdicts import fault_view
from tests.browserless import click, send, view

DRAWN = "....../.GR.../.....G/.....Y/.....B/...... RY,BG 1 - - 0"
LONG_WIN = "....../.BGYY./...R../....../....../...... RY,BG 2 - d4:up 0"
SEVEN_TILES = "....../.....R/.....Y/....../.B.RY./.R.G.. RY,BG 1 - - 0"
"""Its best moves lead into the tables, and others do not."""
WIN_THEN_DRAW_LOST = "d5-d3 c5-b5 d3-d2 a5-b5 b5-e5 d1-d2 d2-d4 d4-d5 f5-c5"


def after_quiet_moves(count):
    return f"{DRAWN.removesuffix('0')}{count}"


@pytest.fixture(scope="module", autouse=True)
def _compiled_engine():
    analyse(Position.start(), nodes=200_000)


@pytest.mark.parametrize(
    ("position", "words", "score"),
    [
        (DRAWN, "a draw with best play", "draw"),
        (LONG_WIN, "Player 2 wins in 21 turns", "wins in 21"),
        (f"{LONG_WIN.removesuffix('0')}46", "a draw with best play", "draw"),
        (SEVEN_TILES, "Player 1 has at least a draw", "draw"),
    ],
)
def test_hint_claims_no_more_than_is_proved(position, words, score, clock):
    widget = IsolateWidget(position)
    for _ in range(3):
        send(widget, "hint")
        for _ in range(4):
            clock.idle()
    coach = view(widget)["coach"]
    assert coach["outlook"] == {"words": words, "proved": True}
    assert [(line["score"], line["proved"]) for line in coach["lines"]] == [(score, True)]


@pytest.fixture
def reviewed(clock):
    game = Game(Position.parse(LONG_WIN))
    game.play(WIN_THEN_DRAW_LOST)
    widget = IsolateWidget(game)
    send(widget, "review", on=True)
    clock.advance(1)
    return widget


def test_review_proves_the_draw_and_finds_the_move_that_threw_it_away(reviewed):
    review = view(reviewed)["review"]
    assert (review["proved"], review["shares"][0]) == (list(range(1, 10)), [0.5, 0.5])
    assert [(fault["verdict"], *fault["grounds"]) for fault in review["faults"]] == [
        (
            "missed win, hard to find",
            "Player 2 could have forced a win in 21 turns.",
            "Player 2 wins in 21 turns",
        ),
        (
            "threw the draw away",
            "This lets Player 1 force a win. It takes four turns, whatever the answer.",
            "a draw with best play",
        ),
    ]
    assert review["decisive"] == 2


def test_long_better_line_is_stepped_through_to_its_end(reviewed):
    moves = view(reviewed)["review"]["faults"][0]["better"]["moves"]
    send(reviewed, "better", number=1)
    for move in moves:
        assert view(reviewed)["review"]["next"] == move
        send(reviewed, "step", number=1)
    assert len(moves) == 41
    assert view(reviewed)["commentary"].endswith("Player 2 would have won.")
    assert str(reviewed.game.line) == WIN_THEN_DRAW_LOST


@pytest.mark.parametrize(
    ("verdict", "winner", "better", "grounds"),
    [
        (
            "missed win",
            None,
            Line((), 1, (1, 0), 1, 2, position=Position.start()),
            ("no forced win within 4 turns after it", "North wins in 2 turns"),
        ),
        (
            "allowed win",
            2,
            Line((), 0, (0.5, 0.5), position=Position.start()),
            ("now South wins in 3 turns", "no forced loss within 4 turns"),
        ),
        ("mistake", None, Line((), 0, (0.5, 0.5), position=Position.start()), None),
    ],
)
def test_verdict_says_how_far_it_is_proved(verdict, winner, better, grounds):
    fault = Judgement(1, 1, Move.parse("a1-a2"), verdict, better, (0, 1), winner, 3, horizon=4)
    shown = fault_view(fault, better, Review(), 0, {1: "North", 2: "South"})
    assert (shown["verdict"].partition(",")[0], shown["grounds"]) == (verdict, grounds)


@pytest.mark.parametrize(
    ("position", "seat", "accepts"),
    [(DRAWN, 1, True), (DRAWN, 2, True), (LONG_WIN, 1, True), (LONG_WIN, 2, False)],
)
def test_computer_declines_a_draw_only_with_a_win_in_the_tables(position, seat, accepts, clock):
    widget = IsolateWidget(position, computer={seat: "easy"})
    send(widget, "draw")
    assert bool(widget.outcome) == accepts


def test_countdown_follows_the_game_and_stays_out_of_the_editor():
    widget = IsolateWidget(after_quiet_moves(24))
    assert view(widget)["countdown"] is None
    click(widget, "f2-f3")
    words = "Draw in 25 moves unless a tile is isolated."
    assert view(widget)["countdown"] == {"quiet": 25, "limit": 50, "words": words, "urgent": False}
    send(widget, "edit")
    assert view(widget)["countdown"] is None

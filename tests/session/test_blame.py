"""Which moves a review holds against the players."""

import base64
import pickle

import pytest

from isolate_widget import Game, IsolateWidget, Move, Position, review
from isolate_widget.engine.reviewing import decisive_move
from isolate_widget.game import layout
from isolate_widget.session.saving.stored import StoredGame
from tests.browserless import SETUP, click, message, send, view
from tests.session.test_endgames import DRAWN, LONG_WIN

CARELESS = "R@d3 G@c3 Y@d4 G@d2 R@d1 G@c1 R@e1 B@b1 Y@c2 G@d5 R@b3 B@a3 Y@a4 B@c4 Y@e2 B@e5"
TWO_PEOPLE = {"seats": ["RY", "BG"], "names": ["", ""], "players": ["person"] * 2, "size": [6, 6]}


@pytest.fixture
def blamed(clock, monkeypatch):
    """Ends a game and gives the numbers of its faults. The board's own placing is `CARELESS`."""

    def the_rest(position, rng):
        return list(map(Move.parse, CARELESS.split()[len(position.tiles) :]))

    def blamed(widget):
        send(widget, "resign", number=1)
        send(widget, "review", on=True)
        clock.advance(1)
        found = view(widget)["review"]
        assert found["progress"] == 1
        return [fault["number"] for fault in found["faults"]]

    monkeypatch.setattr(layout, "fair_placements", the_rest)
    return blamed


def test_players_are_blamed_only_for_the_tiles_that_they_placed(blamed):
    by_hand, helped = IsolateWidget(), IsolateWidget()
    click(by_hand, CARELESS)
    click(helped, " ".join(CARELESS.split()[:14]))
    send(helped, "place")
    assert (blamed(by_hand), blamed(helped)) == ([14, 15], [14])


def test_saved_game_keeps_which_tiles_the_board_placed(blamed, tmp_path):
    path = tmp_path / "game.isolate"
    widget = IsolateWidget(autosave=path)
    click(widget, " ".join(CARELESS.split()[:14]))
    send(widget, "place")
    widget.game.add_line("R@a1", at=0)
    widget.close()
    assert Game.load(path).tags["Isolate_placed"] == "15 16"
    resumed = IsolateWidget(autosave=path)
    assert resumed.game.record() == widget.game.record()
    assert blamed(resumed) == [14]


@pytest.mark.parametrize(
    ("tag", "marked"), [("1 3", [1, 3]), (" 3,1 ", [1, 3]), ("2 4 99", [2]), ("all", []), ("", [])]
)
def test_stored_tag_marks_only_placements_of_the_main_line(tag, marked):
    text = f'[Isolate_placed "{tag}"] R@c3 B@d3 (G@c4 $here) Y@b3 resign:1'
    game = StoredGame.read(text.encode()).game
    nodes = game.tree.at_start().cursor.walk()
    assert [node.history.number for node in nodes if node.is_automatic] == marked
    assert (str(game.history.moves), game.tags) == ("R@c3 G@c4", {})


@pytest.mark.parametrize(("by_hand", "placed_again"), [("", 16), ("R@c3", 0)])
def test_rematch_places_the_tiles_if_the_board_placed_them_all(by_hand, placed_again):
    widget = IsolateWidget()
    click(widget, by_hand)
    send(widget, "place")
    send(widget, "resign", number=1)
    assert send(widget, "rematch") is None
    assert (widget.outcome, len(widget.game.moves)) == (None, placed_again)


@pytest.mark.parametrize(
    "stored",
    [lambda game: Game.from_record(game.record()), lambda game: pickle.loads(pickle.dumps(game))],
)
def test_tiles_that_the_board_placed_are_nobodys_fault_in_a_game_read_back(blamed, stored):
    widget = IsolateWidget()
    click(widget, " ".join(CARELESS.split()[:14]))
    send(widget, "place")
    faults = [j for j in review(stored(widget.game)) if j.verdict not in ("best", "good")]
    assert [fault.number for fault in faults] == [14]
    assert blamed(IsolateWidget(stored(widget.game))) == [14]


@pytest.mark.parametrize("by_a_script", [False, True])
def test_rematch_of_an_opened_record_has_its_computer(by_a_script, clock):
    played = IsolateWidget(computer={2: "hard"})
    send(played, "resign", number=1)
    _, record = played._session.handle(message(played, "download", text="isolate"))["file"]
    widget = IsolateWidget(Game.from_record(record) if by_a_script else None)
    if not by_a_script:
        send(widget, "load", text=base64.b64encode(record.encode()).decode())
    send(widget, "rematch")
    assert (widget.computer, widget.game.names[1]) == ({1: "hard"}, "Computer (hard)")


def test_new_game_with_its_tiles_placed_has_no_faults(blamed):
    widget = IsolateWidget()
    rules = {name: getattr(widget.position.rules, name) for name in SETUP["rules"]}
    assert send(widget, "start", **SETUP | TWO_PEOPLE | {"rules": rules, "placed": True}) is None
    assert (str(widget.game.moves), blamed(widget)) == (CARELESS, [])


@pytest.mark.parametrize(
    ("moves", "verdicts", "decisive"),
    [
        ("d5-d3 c5-b5", ["missed win", "allowed win"], 2),
        ("d5-d3 c5-b5 d2-d3", ["missed win", "allowed win", "missed win"], None),
    ],
)
def test_fault_that_the_winner_let_pass_decided_nothing(moves, verdicts, decisive):
    game = Game(Position.parse(LONG_WIN))
    game.play(moves)
    game.resign(2)
    judgements = review(game)
    assert [judgement.verdict for judgement in judgements] == verdicts
    assert decisive_move(judgements, game.outcome) == decisive


@pytest.mark.parametrize(
    ("position", "move", "ending", "given_up"),
    [
        (LONG_WIN, "b5-c5", "resign:2", "Player 2 resigned with a win in 20 turns."),
        (LONG_WIN, "b5-c5", "agreed", "Player 2 agreed a draw with a win in 20 turns."),
        (LONG_WIN, "b5-c5", "resign:1", None),
        (LONG_WIN, "d5-d3", "resign:2", "Player 2 resigned a drawn position."),
        (DRAWN, "f2-f3", "agreed", None),
    ],
)
def test_review_says_what_an_early_ending_gave_up(position, move, ending, given_up, clock):
    widget = IsolateWidget(Game.from_record(f'[Start "{position}"] {move} {ending}'))
    send(widget, "review", on=True)
    clock.advance(1)
    found = view(widget)["review"]
    assert found["givenUp"] == given_up
    assert not (given_up and found["decisive"])


def test_win_that_becomes_a_loss_is_more_than_missed(clock):
    widget = IsolateWidget("....../....../....../..B.../YGR.BB/...... RY,BG 1 - - 0")
    click(widget, "f2-e2 c2-c3 e2-d2 c2-c3 a2-c2 c5-c4 d2-c2 c2-b2")
    send(widget, "review", on=True)
    clock.advance(1)
    assert [fault["verdict"] for fault in view(widget)["review"]["faults"]] == [
        "missed win, hard to find",
        "threw the draw away",
        "turned a win into a loss, hard to find",
    ]

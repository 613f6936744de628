"""What the session lets a guest do and see, whatever their page sends."""

from functools import partial

import pytest

from isolate_widget import Game, IsolateWidget, Position
from isolate_widget.game.game import snapshot_of
from isolate_widget.session.modes.hosting import NO_SEAT
from isolate_widget.session.protocol import View
from tests.browserless import (
    SETUP,
    Visitor,
    click,
    first_move,
    message_on,
    notice,
    send,
    view,
    visit,
)
from tests.examples import GUEST_INTENTS, ONE_FROM_A_WIN
from tests.session.test_intents import FIELDS, moves_in
from tests.session.test_study import lost_by_a_blunder, node_of

GUESTS_EXTRAS = {"participants", "countdown", "notice", "cause", "answered"}
VALUES = SETUP | {"text": "c3", "number": 0, "on": True, "seat": 1, "player": "easy", "lan": False}
VALUES |= {"game": 0, "node": 0, "cell": "a1", "to": "R", "fields": {}, "named": "", "before": ""}
VALUES |= {"tab": "learn"}


@pytest.fixture
def w(clock):
    return IsolateWidget(names=["North", "South"])


@pytest.fixture
def guest(w):
    return Visitor(w, 2)


def request(seen):
    return seen["participants"]["request"]


def answer(w, kind):
    return send(w, kind, number=request(view(w))["number"])


def guest_answers(guest, kind):
    return guest.send(kind, number=request(guest.view())["number"])


def test_each_moves_only_in_their_own_turn(w, guest):
    assert guest.send("move", text="R@c3") == "It is not your turn: North is to move."
    assert (notice(w), guest.view()["open"]) == (None, [])
    click(w, "R@c3")
    assert send(w, "move", text="B@d3") == "It is not your turn: South is to move."
    assert (view(w)["open"], guest.screen["open"]) == ([], ["b3", "c2", "c4", "d3"])
    assert guest.send("move", text="B@d3") is None
    assert str(w.game.moves) == "R@c3 B@d3"


def test_guest_who_sent_two_moves_at_once_is_told_that_the_first_was_played(w, guest):
    click(w, "R@c3")
    for content in [message_on(guest.screen, "move", text=text) for text in ("B@d3", "B@b3")]:
        guest.session.handle(content, guest.guest)
    assert str(w.game.moves) == "R@c3 B@d3"
    assert guest.screen["notice"]["text"].startswith("Your first move was played.")


def test_python_moves_for_any_seat_and_on_move_hears_of_a_guests(w, guest):
    heard = []
    w.on_move(lambda effect: heard.append(effect.seat))
    w.interactive = False
    w.game.play("R@c3 B@d3 R@c4")
    guest.send("move", text="B@d4")
    assert (len(w.game.moves), heard) == (4, [2])


@pytest.mark.parametrize("kind", sorted(FIELDS.keys() - GUEST_INTENTS))
@pytest.mark.parametrize("mode", ["play", "review", "edit"])
def test_all_else_is_refused(w, guest, kind, mode):
    click(w, "R@c3")
    {"review": lambda: send(w, "review", on=True), "edit": lambda: send(w, "edit")}.get(mode, int)()
    before = view(w)
    assert "A guest cannot" in guest.send(kind, **{name: VALUES[name] for name in FIELDS[kind]})
    assert view(w) == before


@pytest.mark.parametrize("kind", sorted(GUEST_INTENTS))
def test_watcher_can_do_nothing(w, kind):
    watcher, before = Visitor(w, None), view(w)
    fields = {name: (VALUES | {"text": "R@c3", "number": 1})[name] for name in FIELDS[kind]}
    assert watcher.send(kind, **fields) is None
    assert (view(w), watcher.view()["open"]) == (before, [])


def test_guest_sees_arrows_but_no_engine_file_or_traceback(clock, tmp_path):
    def secret_bot(position):
        raise ValueError("secret")

    w = IsolateWidget(players=3, computer={1: secret_bot}, autosave=tmp_path / "secret.isolate")
    guests = Visitor(w, 2), Visitor(w, None)
    w.game.names = ["A", "B", "C"]
    send(w, "analyse", on=True)
    w.wait()
    clock.advance(1)
    assert view(w)["look"]["over"]
    assert "secret" in view(w)["notice"]["traceback"]
    for guest in guests:
        assert guest.screen.keys() - View.__required_keys__ <= GUESTS_EXTRAS
        assert "secret" not in str(guest.screen)
        assert not guest.screen["look"]["over"]
    send(w, "analyse", on=False)
    w.arrows = ["a3-b3"]
    send(w, "point", text="c1-c2")
    assert guests[1].screen["look"]["over"] == view(w)["look"]["over"] != []


@pytest.mark.parametrize("seat", [2, None])
def test_guest_is_sent_only_what_leads_to_the_position_on_show(clock, seat):
    study = "R@c3! {Early.} (Y@a1) B@d3?? {What wins?} $mark:c4 (G@b3) Y@e3!! (R@c4) G@f3"
    w = IsolateWidget(Game.from_record(study))
    guest = Visitor(w, seat)
    send(w, "goto", number=2)
    seen, history = guest.screen, guest.screen["history"]
    assert [move[2:] for move in history["moves"]] == [
        ["R@c3", "", 1, "", False, 0, False, ""],
        ["B@d3", "", 2, "", True, 0, False, "What wins?"],
    ]
    assert (history["length"], history["canRedo"]) == (2, False)
    assert seen["glyph"] == ""
    assert (seen["comment"], seen["marks"]) == ("What wins?", ["c4"])
    send(w, "goto", number=0)
    w.game.play("Y@a1")
    assert [move[2:] for move in guest.screen["history"]["moves"]] == [
        ["Y@a1", "", 1, "", False, 0, False, ""]
    ]
    assert guest.screen["mainMove"] is None


def test_watcher_is_not_told_of_an_ending_that_lies_ahead(w, guest):
    watcher = Visitor(w, None)
    w.game.play("R@c3")
    w.game.resign(1)
    send(w, "goto", number=0)
    assert (watcher.screen["participants"]["isOver"], guest.screen["participants"]["isOver"]) == (
        False,
        True,
    )


def test_guest_sees_a_reviews_better_line_only_as_it_is_stepped_through(clock):
    w = lost_by_a_blunder()
    watcher = Visitor(w, None)
    send(w, "review", on=True)
    clock.advance(1)
    send(w, "revisit", number=0)
    before = watcher.screen
    send(w, "better", number=1)
    assert watcher.screen == before
    better = view(w)["review"]["next"]
    send(w, "step", number=1)
    assert [move[2] for move in watcher.screen["history"]["moves"]] == [better]
    assert watcher.screen["headline"] == "Imagined line"


def test_observers_error_is_the_owners_alone(w, guest):
    click(w, "R@c3")
    w.observe(lambda _: 1 / 0, "position")
    assert guest.send("move", text="B@d3") is None
    assert "ZeroDivisionError" in notice(w)


def test_each_resigns_only_their_own_seat(w, guest):
    assert guest.send("resign", number=1) == "North does not resign."
    assert send(w, "resign", number=2) == "South does not resign."
    guest.send("resign", number=2)
    assert w.outcome.winner == 1


def test_take_back_waits_for_consent_and_the_guest_moves_again(w, guest):
    w.game.play("R@c3 B@d3 R@c4")
    assert "own last move" in guest.send("takeback", number=1)
    guest.send("takeback", number=guest.screen["participants"]["lastOwnMove"])
    assert request(view(w))["words"] == "South asks to take back move 2."
    guest_answers(guest, "accept")
    assert len(w.game.moves) == 3
    answer(w, "accept")
    assert guest.send("move", text="G@b3") is None
    assert str(w.game.moves) == "R@c3 G@b3"


@pytest.fixture
def played(w, guest):
    """Each has made a move, and the guest has taken an earlier one back."""
    click(w, "R@c3")
    guest.send("move", text="G@b3")
    guest.send("takeback", number=2)
    answer(w, "accept")
    guest.send("move", text="B@d3")
    assert moves_in(w) == "1. R@c3 2. B@d3 (2. G@b3)"


def test_move_that_was_taken_back_is_not_replayed_by_going_to_the_end(w, guest):
    w.game.play("R@c3 B@d3 R@c4 G@b3")
    guest.send("takeback", number=4)
    answer(w, "accept")
    assert (send(w, "redo"), w.cursor, view(w)["history"]["canRedo"]) == (None, 3, False)
    send(w, "visit", number=node_of(w, "R@c3"))
    send(w, "goto", number=view(w)["history"]["length"])
    assert (w.cursor, guest.send("move", text="G@b3")) == (3, None)
    assert (w.game.undo(), w.game.redo()) == (True, True)


def test_owner_cannot_play_on_from_a_move_that_was_taken_back(w, guest):
    w.game.play("R@c3 B@d3")
    guest.send("takeback", number=2)
    answer(w, "accept")
    visit(w, "B@d3")
    assert "guest's move" in send(w, "move", text="R@c4")


@pytest.mark.parametrize("is_in_a_side_line", [False, True])
@pytest.mark.parametrize(
    ("kind", "fields"),
    [("move", {"text": "Y@c4"}), ("resign", {"number": 1}), ("draw", {}), ("place", {})],
)
def test_owner_looks_anywhere_but_cannot_replace_a_guests_move(
    w, played, is_in_a_side_line, kind, fields
):
    look = {"number": node_of(w, "G@b3")} if is_in_a_side_line else {}
    assert send(w, "visit" if is_in_a_side_line else "undo", **look) is None
    assert "guest's move" in send(w, kind, **fields)
    assert (view(w)["open"], view(w)["participants"]["isHeldUp"]) == ([], True)
    send(w, "visit", number=node_of(w, "B@d3"))
    click(w, "R@c4")
    assert moves_in(w) == "1. R@c3 2. B@d3 (2. G@b3) 3. R@c4"


@pytest.mark.parametrize(
    ("kind", "at", "line"),
    [
        ("play_on", "R@c3", "R@c3"),
        ("play_on", "G@b3", "R@c3 G@b3"),
        ("promote", "G@b3", "R@c3 G@b3"),
        ("delete", "B@d3", "R@c3 G@b3"),
        ("delete", "R@c3", ""),
    ],
)
def test_owner_asks_before_undoing_a_guests_move(w, guest, played, kind, at, line):
    send(w, "visit", number=node_of(w, at))
    before = snapshot_of(w.game)
    send(w, kind)
    assert request(guest.screen)["answer"] == "accept"
    assert snapshot_of(w.game) is before
    guest_answers(guest, "accept")
    assert str(w.game.line) == line
    assert view(w)["participants"]["isHeldUp"] == (w.cursor < w.length)


def test_owner_needs_no_consent_where_no_guests_move_is_undone(w, played):
    click(w, "R@c4")
    send(w, "undo")
    click(w, "Y@c4")
    send(w, "delete")
    send(w, "visit", number=node_of(w, "G@b3"))
    send(w, "delete")
    assert moves_in(w) == "1. R@c3 $here 2. B@d3 3. R@c4"


def test_moves_from_before_a_guest_came_are_the_owners_to_replace(w):
    w.game.play("R@c3 B@d3 R@c4")
    guest = Visitor(w, 2)
    send(w, "goto", number=1)
    send(w, "play_on")
    assert guest.send("move", text="G@b3") is None


def test_nobody_plays_in_another_line_that_the_owner_looks_at(clock):
    w = IsolateWidget(players=3, computer={3: first_move})
    guest = Visitor(w, 2)
    w.game.play("R@c3 Y@d3")
    clock.advance(5)
    for line in ("R@a1 Y@a2", "R@f1"):
        w.game.add_line(line, at=0)
    before = len(list(w.game.walk()))
    send(w, "visit", number=node_of(w, "R@f1"))
    assert guest.send("move", text="Y@f2") == "The host is looking at an earlier move."
    send(w, "visit", number=node_of(w, "Y@a2"))
    clock.advance(5)
    assert (len(list(w.game.walk())), view(w)["computer"]) == (before, "back")
    send(w, "play_on")
    guest_answers(guest, "accept")
    clock.advance(5)
    assert w.cursor == 3


def test_owner_can_try_other_endings_but_the_guests_win_stands(w, guest, played):
    send(w, "resign", number=1)
    send(w, "undo")
    click(w, "R@c4")
    guest.send("resign", number=2)
    send(w, "promote")
    guest_answers(guest, "decline")
    send(w, "visit", number=node_of(w, "B@d3"))
    send(w, "redo")
    send(w, "delete")
    assert '[Result "seat 2 wins, resigned"]' in w.game.record()


def test_guest_cannot_take_back_a_move_from_before_they_came(w):
    w.game.play("R@c3 B@d3 R@c4")
    guest = Visitor(w, 2)
    assert guest.screen["participants"]["lastOwnMove"] is None
    assert "own last move" in guest.send("takeback", number=2)


def test_nobody_can_take_back_a_tile_that_was_placed_for_them(w, guest):
    send(w, "place")
    guest_answers(guest, "accept")
    assert (
        guest.screen["participants"]["lastOwnMove"]
        is view(w)["participants"]["lastOwnMove"]
        is None
    )
    assert "own last move" in guest.send("takeback", number=16)


@pytest.mark.parametrize("is_the_owner_first", [False, True])
def test_either_can_ask_again_once_each_has_declined_a_rematch(w, guest, is_the_owner_first):
    w.game.agree_draw()
    guest.send("rematch")
    answer(w, "decline")
    assert guest.send("rematch") == "That has just been declined."
    send(w, "rematch")
    guest_answers(guest, "decline")
    asks = [partial(guest.send, "rematch"), partial(send, w, "rematch")]
    for ask in reversed(asks) if is_the_owner_first else asks:
        assert ask() is None
    assert w.outcome is None


def test_declined_request_is_reported_and_not_repeated_until_a_move(w, guest):
    guest.send("draw")
    answer(w, "decline")
    assert request(guest.screen)["words"] == "You asked for a draw. North declined."
    assert (request(view(w)), guest.send("draw")) == (None, "That has just been declined.")
    click(w, "R@c3")
    assert (guest.send("draw"), w.outcome) == (None, None)
    send(w, "draw")
    assert w.outcome.reason == "agreed"


def test_request_lapses_with_a_move_and_can_be_withdrawn(w, guest):
    guest.send("draw")
    number = request(view(w))["number"]
    click(w, "R@c3")
    assert (send(w, "accept", number=number), w.outcome) == (
        "That request is no longer open.",
        None,
    )
    send(w, "draw")
    assert "still waiting" in send(w, "place")
    answer(w, "decline")
    assert request(guest.screen) is None


def test_owner_asks_before_placing_for_a_guest(w, guest):
    send(w, "place")
    assert not w.game.moves
    guest_answers(guest, "accept")
    assert len(w.game.moves) == 16


def test_every_person_must_agree(clock):
    w = IsolateWidget(players=4)
    second, third = Visitor(w, 2), Visitor(w, 3)
    second.send("draw")
    answer(w, "accept")
    assert request(view(w))["words"] == "Player 2 asks for a draw. Waiting for Player 3."
    guest_answers(third, "accept")
    assert w.outcome.reason == "agreed"


def test_rematch_keeps_each_person_with_their_link_and_name(clock):
    w = IsolateWidget(players=3, computer={1: first_move})
    guest, watcher = Visitor(w, 2), Visitor(w, None)
    guest.send("name", seat=2, text="South")
    assert guest.send("rematch") == "The game is not over yet."
    w.game.agree_draw()
    guest.send("rematch")
    answer(w, "accept")
    assert (guest.guest.seat, watcher.guest.seat, list(w.computer)) == (1, None, [3])
    assert (w.game.names[1], guest.send("move", text="Y@c3")) == ("South", None)


@pytest.mark.parametrize(
    ("text", "name"),
    [("  Ann \n Lee ", "Ann Lee"), ("<b>x</b>", "<b>x</b>"), ("\u0645\u200c\u0646", None)],
)
def test_name_is_kept_as_text_and_follows_the_guest(clock, text, name):
    w = IsolateWidget()
    assert Visitor(w, 2).send("name", seat=2, text=text) is None
    assert Game.from_record(w.game.record()).names[2] == (name or text)
    w.position = Position.start(3)
    assert w.game.names[2] == (name or text)


@pytest.mark.parametrize(
    ("seat", "text"),
    [(1, "X"), (2, "north"), (2, "You"), (2, " "), (2, "x" * 41), (2, "\ud800"), (2, "a\u202eb")],
)
def test_unfit_name_is_refused(w, guest, seat, text):
    assert guest.send("name", seat=seat, text=text)
    assert w.game.names == {1: "North", 2: "South"}


def test_nobody_else_is_called_you(clock):
    w = IsolateWidget(names=["You", "You"])
    guest = Visitor(w, 2)
    assert (view(w)["headline"], w.game.names[2]) == ("Your turn to place a tile", "Player 2")
    assert guest.screen["headline"] == "Host to place a tile"


def test_guest_waits_while_the_owner_looks_back(w, guest):
    w.game.play("R@c3 B@d3 R@c4")
    send(w, "goto", number=1)
    for kind, fields in {"move": {"text": "G@b3"}, "resign": {"number": 2}, "draw": {}}.items():
        assert guest.send(kind, **fields) == "The host is looking at an earlier move."
    send(w, "play_on")
    guest_answers(guest, "accept")
    assert guest.send("move", text="G@b3") is None


def test_guest_takes_over_from_a_computer_and_watches_when_it_returns(clock):
    w = IsolateWidget(ONE_FROM_A_WIN, computer={1: "easy"})
    guest = Visitor(w, 1)
    assert (w.computer, bool(guest.screen["slides"])) == ({}, True)
    w.computer = {1: "easy"}
    assert (guest.send("draw"), guest.screen["slides"]) == (NO_SEAT, [])
    assert guest.screen["participants"]["waiting"] == NO_SEAT
    assert "result" not in guest.screen["look"]["controls"]


@pytest.mark.parametrize(("screens", "computer"), [(None, {2: "hard"}), (0, {})])
def test_computer_returns_if_nobody_came_by_any_link(clock, screens, computer):
    w = IsolateWidget(computer={2: "hard"})
    _, second = Visitor(w, 2), Visitor(w, 2)
    second.guest.screens = screens
    send(w, "uninvite", number=2)
    assert w.computer == computer


def test_named_guest_gets_their_own_side_of_an_earlier_game(w, guest):
    first, other = w.game, Visitor(w, 1)
    guest.send("name", seat=2, text="West")
    guest.send("resign", number=2)
    guest.send("rematch")
    guest_answers(other, "accept")
    assert (guest.guest.seat, other.guest.seat) == (1, 2)
    w.game = first
    assert (guest.guest.seat, other.guest.seat) == (2, 1)


def test_finished_game_is_not_taken_back(w, guest):
    w.game.play("R@c3 B@d3")
    guest.send("resign", number=2)
    assert "over" in guest.send("takeback", number=2)


def test_seat_is_the_owners_again_once_the_link_has_ended(w, guest):
    click(w, "R@c3")
    send(w, "uninvite", number=2)
    guest.send("move", text="G@b3")
    click(w, "B@d3")
    assert (str(w.game.moves), "participants" in view(w)) == ("R@c3 B@d3", False)


def test_rerun_of_the_cell_ends_the_old_boards_links(kernel):
    guest = Visitor(kernel.run(IsolateWidget), 2)
    kernel.run(IsolateWidget)
    assert guest.guest.has_left


def test_owner_cannot_undo_a_move_whose_take_back_was_declined(w):
    guest = Visitor(w, 2)
    click(w, "R@c3")
    send(w, "takeback", number=1)
    guest.send("decline", number=guest.view()["participants"]["request"]["number"])
    send(w, "undo")
    assert "To ask them" in send(w, "move", text="R@a1")
    assert guest.view()["participants"]["lastOwnMove"] is None

import copy
import gc
import sys
import threading
import time
import weakref

import pytest

from isolate_widget import Game, IsolateError, IsolateWidget, Position, solve
from isolate_widget.engine.jit import builds
from isolate_widget.engine.jit.linking import SMALL
from isolate_widget.session import computers
from tests.browserless import (
    SETUP,
    click,
    deliver,
    first_move,
    listed,
    message,
    notice,
    send,
    until,
    view,
)
from tests.engine.test_solver import CROWDED
from tests.examples import ONE_FROM_A_WIN


class SlowBot:
    """Answers only when it is let go."""

    def __init__(self):
        self.asked, self.go = threading.Event(), threading.Event()

    def __call__(self, position):
        self.thread = threading.get_ident()
        self.asked.set()
        self.go.wait()
        return first_move(position)

    def finish(self):
        """Answer, and wait until the thread that asked has dealt with that and is idle."""
        self.asked.wait()
        self.go.set()
        until(lambda: sys._current_frames()[self.thread].f_code.co_name == "_serve")


def against(player, start=None, **options):
    return IsolateWidget(start, computer={2: player}, pace=0, **options)


def test_levels_and_bots_take_their_turns():
    widget = IsolateWidget(players=4, computer={2: "Easy", 3: "hard", 4: first_move}, pace=0)
    send(widget, "move", text="R@c3")
    assert widget.wait(60)
    assert (len(widget.game.moves), widget.position.turn) == (4, 1)
    names = [seat["name"] for seat in view(widget)["seats"]]
    assert names == ["You", "Computer (easy)", "Computer (hard)", "Bot (first_move)"]
    assert copy.deepcopy(widget.game).moves == widget.game.moves


def test_each_move_of_a_run_is_shown_on_its_own():
    widget, seen = IsolateWidget(pace=0), []
    widget.observe(lambda _: seen.append(len(widget.game.moves)), "position")
    widget.computer = {1: "beginner", 2: "beginner"}
    assert widget.wait(60)
    assert widget.outcome
    assert seen == list(range(1, len(seen) + 1))


def test_a_whole_game_is_sent_from_a_few_threads():
    widget, threads = IsolateWidget(pace=0), set()
    widget.observe(lambda _: threads.add(threading.current_thread()), "position")
    widget.computer = {1: "beginner", 2: "beginner"}
    widget.wait(60)
    assert all(thread.is_alive() for thread in threads)
    assert 0 < len(threads) < len(widget.game.moves)


def test_pace_holds_a_move_back():
    widget = IsolateWidget(computer={1: first_move}, pace=60)
    assert not widget.wait(0.2)
    assert widget.game.moves == ()
    widget.close()


def test_person_cannot_move_for_the_computer():
    bot = SlowBot()
    widget = against(bot)
    send(widget, "move", text="R@c3")
    assert (view(widget)["open"], view(widget)["computer"]) == ([], "thinking")
    assert "not your turn" in send(widget, "move", text="B@d3")
    bot.finish()


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda widget: send(widget, "undo"),
        lambda widget: send(widget, "start", **SETUP),
        lambda widget: send(widget, "pause", on=True),
        lambda widget: send(widget, "seat", seat=2, player="person"),
        lambda widget: widget.game.play("G@d3"),
        lambda widget: widget.close(),
    ],
)
def test_late_answer_is_never_played(interrupt):
    bot = SlowBot()
    widget = against(bot)
    game = widget.game
    game.play("R@c3")
    bot.asked.wait()
    interrupt(widget)
    moves = game.moves
    bot.finish()
    assert game.moves == moves


def test_undo_goes_back_to_the_persons_move_and_the_same_move_wakes_the_computer():
    widget = against(first_move)
    for move in ("R@c3", "R@c4"):
        send(widget, "move", text=move)
        widget.wait()
    for intent, length in [("undo", 2), ("undo", 0), ("redo", 2), ("undo", 0)]:
        send(widget, intent)
        assert widget.wait()
        assert len(widget.game.moves) == length
    send(widget, "move", text="R@c3")
    widget.wait()
    assert len(widget.game.moves) == 2


def test_looking_back_wakes_nobody_until_asked():
    widget = against(first_move)
    widget.game.play("R@c3 G@d3 R@c4 G@d4")
    widget.game.goto(1)
    widget.wait()
    assert (len(widget.game.moves), view(widget)["computer"]) == (1, "back")
    send(widget, "play_on")
    widget.wait()
    assert str(widget.game.moves) == "R@c3 B@b3"


def test_a_game_has_one_set_of_seats_and_the_newest_wins():
    old = against(lambda position: position.legal_moves()[-1])
    IsolateWidget(old.game)
    assert list(old.computer) == [2]
    new = against(first_move, old.game)
    old.game.play("R@c3")
    old.wait()
    assert str(old.game.moves) == "R@c3 B@b3"
    assert old.computer == new.computer == {2: first_move}


@pytest.mark.parametrize(
    ("bot", "report"),
    [
        (lambda _: 1 / 0, "raised ZeroDivisionError"),
        (lambda _: exit(), "raised SystemExit"),
        (lambda _: "B@f6", "f6 is not touching"),
        (lambda _: None, "None is not a move"),
    ],
)
def test_failing_bot_is_reported_and_can_be_replaced(bot, report):
    widget = against(bot)
    widget.game.play("R@c3")
    assert not widget.wait(60)
    assert report in notice(widget)
    assert str(widget.game.moves) == "R@c3"
    send(widget, "seat", seat=2, player="beginner")
    assert widget.wait(60)
    assert (len(widget.game.moves), notice(widget)) == (2, None)


def test_silent_bot_is_reported(monkeypatch):
    monkeypatch.setattr(computers, "PATIENCE", 0.01)
    bot = SlowBot()
    widget = against(bot)
    widget.game.play("R@c3")
    assert "has not answered" in until(lambda: notice(widget))
    bot.finish()
    assert len(widget.game.moves) == 2


def test_panel_seats_a_named_bot_and_a_rematch_moves_it_up():
    widget = IsolateWidget(bots={"mine": first_move}, pace=0)
    send(widget, "start", **SETUP | {"players": ["person", "mine", "easy"]})
    assert widget.computer == {2: first_move, 3: "easy"}
    send(widget, "rematch")
    assert widget.computer == {1: first_move, 2: "easy"}
    assert widget.wait(60)
    widget.position = Position.start(2).play("R@c3").play("B@d3")
    assert list(widget.computer) == [1, 2]
    widget.close()


@pytest.mark.parametrize("computer", [{3: "easy"}, {2: "best"}, {2: 7}, "easy"])
def test_bad_seats_are_refused(computer):
    with pytest.raises(IsolateError):
        IsolateWidget(computer=computer)


def test_first_placements_do_not_wait_for_the_compiler(monkeypatch):
    build = builds.Build(SMALL)
    build.is_compiling = True
    monkeypatch.setitem(builds._builds, SMALL, build)
    widget = against("expert")
    widget.game.play("R@c3")
    assert widget.wait(60)
    assert (len(widget.game.moves), view(widget)["compiling"]) == (2, True)
    build.done.set()
    until(lambda: not view(widget)["compiling"])


def test_finished_games_are_let_go():
    widget = against("beginner", ONE_FROM_A_WIN)
    widget.game.play("a3-b3")
    game = weakref.ref(widget.game)
    widget.position = ONE_FROM_A_WIN
    until(lambda: gc.collect() is None or game() is None)


def test_hint_is_for_one_position_and_analysis_follows_the_game():
    widget = IsolateWidget(ONE_FROM_A_WIN)
    (line,) = until(lambda: send(widget, "hint") or view(widget)["coach"]["lines"])
    assert (line["verdict"], line["proved"]) == ("Player 1 wins in 1 turn", True)
    assert line["moves"][0] in solve(ONE_FROM_A_WIN, 1).first_moves
    widget.game.play("e1-e2")
    assert "coach" not in view(widget)
    send(widget, "analyse", on=True)
    for _ in range(2):
        lines = until(lambda: view(widget)["coach"]["lines"])
        assert [line["moves"][0] in widget.position.legal_moves() for line in lines] == [True] * 3
        widget.game.undo()
    widget.close()


def test_dead_position_offers_the_draw():
    widget = IsolateWidget("RB..../....../YG..../......")
    until(lambda: view(widget).get("dead"))
    assert "No tile can ever be isolated again" in view(widget)["commentary"]


def test_review_shows_the_better_line_and_gives_the_game_back():
    blunder = next(
        m
        for m in CROWDED.legal_moves()
        if CROWDED.play(m).turn == 2 and solve(CROWDED.play(m), 2).wins
    )
    widget = against("hard", CROWDED)
    widget.game.play(blunder, solve(CROWDED.play(blunder), 2).line)
    played, record = widget.game.moves, widget.game.record()
    send(widget, "review", on=True)
    (fault,) = until(lambda: view(widget)["review"]["faults"])
    assert (fault["number"], fault["verdict"]) == (1, "allowed win")
    send(widget, "better", number=1)
    assert view(widget)["review"]["next"] == fault["better"]["moves"][0]
    send(widget, "step", number=1)
    assert widget.position == CROWDED.play(fault["better"]["moves"][0])
    assert widget.game.record() == record.replace(f"1. {blunder} ", f"$here 1. {blunder} ", 1)
    send(widget, "review", on=False)
    assert (widget.game.moves, widget.game.record()) == (played, record)


def test_answer_waits_for_the_pace_by_the_schedulers_clock(clock):
    widget = IsolateWidget(computer={1: first_move}, pace=5)
    clock.advance(4.9)
    assert widget.game.moves == ()
    clock.advance(0.2)
    assert len(widget.game.moves) == 1


def test_observer_sees_a_persons_move_before_the_answer_is_played():
    widget, seen = against(first_move), []

    def slowly(_):
        time.sleep(0.05)
        seen.append(len(widget.game.moves))

    widget.observe(slowly, "position")
    click(widget, "R@c3")
    assert widget.wait(60)
    assert seen == [1, 2]


def test_observers_error_outlasts_the_computers_answer(clock):
    widget = against(first_move)
    widget.observe(lambda change: change.new.turn == 2 and 1 / 0, "position")
    send(widget, "move", text="R@c3")
    assert widget.wait()
    assert (len(widget.game.moves), "ZeroDivisionError" in notice(widget)) == (2, True)


def test_quick_undos_all_count(clock):
    widget = against(first_move)
    for move in ("R@c3", "R@c4", "R@c5"):
        click(widget, move)
        widget.wait()
    for undo in [message(widget, "undo") for _ in range(2)]:
        assert deliver(widget, undo) is None
    assert len(widget.game.moves) == 2


def test_computer_is_named_alike_everywhere(clock):
    widget = IsolateWidget(computer={2: "easy"})
    click(widget, "R@c3")
    game, name = widget.game, "Computer (easy)"
    assert view(widget)["seats"][1]["name"] == Game.from_record(game.record()).names[2] == name
    assert all(name in text for text in (game.html(), game.svg(), listed(widget)[0]["players"]))
    game.names = ["North"]
    assert game.names[2] == name
    widget.computer = {}
    assert game.names[2] == "Player 2"


def test_finished_game_keeps_the_name_of_the_level_that_played_it(clock):
    widget = IsolateWidget(ONE_FROM_A_WIN, computer={2: "easy"})
    click(widget, "a3-b3")
    send(widget, "seat", seat=2, player="hard")
    assert widget.game.names[2] == "Computer (easy)"
    send(widget, "rematch")
    assert list(widget.game.names.values()) == ["Computer (hard)", "Player 1"]
    send(widget, "seat", seat=1, player="person")
    assert list(widget.game.names.values()) == ["Player 2", "Player 1"]


@pytest.mark.parametrize(("seat", "outcome"), [(1, None), (2, (None, "agreed"))])
def test_computer_accepts_a_draw_only_if_it_is_not_winning(seat, outcome, clock):
    widget = IsolateWidget(ONE_FROM_A_WIN, computer={seat: "easy"})
    refusal = send(widget, "draw")
    assert widget.outcome == outcome
    assert outcome or refusal == "Computer (easy) declines the draw, because it is ahead."


def test_computer_accepts_a_draw_on_an_empty_board_and_never_resigns(clock):
    widget = IsolateWidget(computer={2: "easy"})
    assert "does not resign" in send(widget, "resign", number=2)
    send(widget, "draw")
    assert widget.outcome == (None, "agreed")

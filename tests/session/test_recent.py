import base64
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from isolate_widget import Game, IsolateWidget, Position, recent_games
from isolate_widget.session.saving import recent
from isolate_widget.widget import reruns
from tests.browserless import SETUP, click, comment, first_move, listed, page, resume, send, view
from tests.examples import ONE_FROM_A_WIN, TWO_AT_ONCE

SAMPLE = Path(__file__).parents[1] / "formats" / "stored-1.isolate"


def stored(store):
    """The moves of each game on disk, oldest first."""
    return [str(Game.load(file).moves) for file in sorted(store.glob("*.isolate"))]


def played(moves="R@c3", **options):
    click(widget := IsolateWidget(**options), moves)
    return widget


def newest_first():
    return [str(game.moves) for game in recent_games()]


def shipped(kernel):
    return kernel.run(lambda: IsolateWidget(computer={2: "easy"}), "board", reruns._shipped_code())


def test_game_comes_back_after_a_restart_with_its_names_notes_and_computers(kernel, clock):
    def cell():
        return IsolateWidget(bots={"mine": first_move})

    widget = kernel.run(cell)
    send(widget, "start", **SETUP | {"players": ["person", "mine", "easy"]})
    click(widget, "G@c3")
    comment(widget, "First.")
    widget.wait()
    record = widget.game.record()
    kernel.restart()
    widget = kernel.run(cell)
    assert widget.game.moves == ()
    assert view(widget)["offer"]["players"] == "North, Bot (mine) and South"
    resume(widget)
    assert (widget.game.record(), widget.computer) == (record, {2: first_move, 3: "easy"})
    assert (view(widget)["offer"], len(listed(widget))) == (None, 1)


def test_seat_of_a_bot_that_is_gone_is_a_persons(kernel, clock):
    click(kernel.run(lambda: IsolateWidget(computer={2: first_move})), "R@c3")
    kernel.restart()
    resume(widget := kernel.run(IsolateWidget))
    click(widget, "B@d3")
    assert widget.computer == {}


def test_each_board_of_each_cell_and_notebook_is_offered_its_own_game(kernel, monkeypatch):
    def two():
        return IsolateWidget(), IsolateWidget()

    played = kernel.run(two)[1]
    click(played, "R@c3")
    kernel.run(two)
    first, second = kernel.run(two)
    assert view(first)["offer"] is view(kernel.run(two, cell="other")[1])["offer"] is None
    resume(second)
    assert second.game is played.game
    monkeypatch.setenv("JPY_SESSION_NAME", "another.ipynb")
    assert view(kernel.run(two)[1])["offer"] is None


def test_shipped_game_simply_comes_back_unless_its_cell_was_changed(kernel):
    code = reruns._shipped_code()
    click(kernel.run(IsolateWidget, "board", code), "R@c3")
    kernel.restart()
    widget = kernel.run(IsolateWidget, "board", code)
    assert (str(widget.game.moves), view(widget)["offer"]) == ("R@c3", None)
    widget = kernel.run(IsolateWidget, "board", f"{code} # changed")
    assert (widget.game.moves, bool(view(widget)["offer"])) == ((), True)


def test_finished_game_is_listed_and_not_offered(kernel):
    click(kernel.run(lambda: IsolateWidget(ONE_FROM_A_WIN, names=["North"])), "a3-b3")
    kernel.restart()
    widget = kernel.run(IsolateWidget)
    (game,) = listed(widget)
    assert (view(widget)["offer"], game["standing"]) == (None, "North won after 1 move")
    send(widget, "resume", text=game["key"])
    assert widget.outcome == (1, "cleared")


@pytest.mark.parametrize(
    "move_on",
    [
        lambda new, old: click(new, "Y@a1"),
        lambda new, old: send(new, "dismiss"),
        lambda new, old: (new._repr_mimebundle_(), new.game.play("Y@a1")),
        lambda new, old: old.game.agree_draw(),
    ],
)
def test_offer_goes_once_it_is_stale(move_on, kernel):
    click(old := kernel.run(IsolateWidget), "R@c3")
    new = kernel.run(IsolateWidget)
    assert view(new)["offer"]
    move_on(new, old)
    assert view(new)["offer"] is None


def test_offer_outlasts_the_cells_own_moves_and_the_computers(kernel, clock):
    def cell():
        widget = IsolateWidget(computer={2: first_move})
        widget.game.play("Y@a1")
        widget._repr_mimebundle_()
        widget.wait()
        return widget

    click(kernel.run(cell), "R@a3")
    kernel.run(cell)
    resume(widget := kernel.run(cell))
    assert str(widget.game.moves[2]) == "R@a3"


@pytest.mark.parametrize("setting", [None, "off"])
@pytest.mark.parametrize(
    "replace",
    [
        lambda widget: send(widget, "start", **SETUP),
        lambda widget: send(widget, "load", text=base64.b64encode(b"Y@a1").decode()),
        lambda widget: (send(widget, "edit"), send(widget, "finish", fields={})),
        lambda widget: setattr(widget, "position", Position.start(3)),
    ],
)
def test_nothing_that_replaces_a_game_discards_it(replace, setting, store, monkeypatch):
    monkeypatch.setenv("ISOLATE_RECENT_GAMES", setting or str(store))
    widget = IsolateWidget()
    click(widget, "R@c3")
    game = widget.game
    replace(widget)
    assert widget.game is not game
    resume(widget)
    assert widget.game is game
    assert (store.exists(), Path("off").exists()) == (not setting, False)


def test_only_games_that_a_person_has_touched_are_written_and_then_every_change_is(store):
    widget = IsolateWidget()
    widget.game.play("R@c3 B@d3")
    send(widget, "undo")
    widget.position = Position.start(3)
    assert (store.exists(), newest_first()) == (False, [])
    resume(widget)
    comment(widget, "Hm.")
    game, widget.game = widget.game, Game()
    game.play("G@b3")
    assert stored(store) == ["R@c3 G@b3"]


def test_no_number_or_size_of_games_pushes_one_out(store):
    store.mkdir(parents=True)
    (store / "0-mine.isolate").write_text("Y@f6")
    for _ in range(101):
        played().close()
    large = Game()
    large.tags = {f"Tag{number}": "x" * 100_000 for number in range(45)}
    for _ in range(5):
        comment(IsolateWidget(Game.from_record(large.record())), "Hm.")
    assert len(list(store.iterdir())) == 1 + 101 + 5


@pytest.mark.parametrize("setting", [None, "off"])
def test_list_has_pages_and_a_filter_by_name(setting, kernel, store, monkeypatch):
    monkeypatch.setenv("ISOLATE_RECENT_GAMES", setting or str(store))
    names = [f'Zo\u00eb "{number}"' if number % 2 else f"Pupil {number}" for number in range(25)]
    for name in names:
        played(names=[name]).close()
    played(players=3, names=["North", "South"]).close()
    if not setting:
        kernel.restart()
    widget = IsolateWidget()

    def pages(named):
        replies = [page(widget, named)]
        while replies[-1]["hasMore"]:
            replies.append(page(widget, named, replies[-1]["games"][-1]["key"]))
        return [[game["players"].split(" and ")[0] for game in r["games"]] for r in replies]

    everyone = ["North, South", *names[::-1]]
    assert pages("") == [everyone[:10], everyone[10:20], everyone[20:]]
    assert pages(' ZOE "') == [names[-2::-2][:10], names[3::-2]]
    assert (pages("player 3"), pages("unfinished")) == ([["North, South"]], [[]])


def test_deleted_game_stays_away_until_a_person_plays_on_in_it(store):
    played("R@a1")
    widget = played("R@c3")
    game, key = widget.game, listed(widget)[0]["key"]
    click(widget, "B@d3")  # It has been saved again since it was listed.
    assert send(widget, "forget", text=key) is None
    game.play("Y@c4")
    widget.position = Position.start(3)
    assert (stored(store), len(listed(widget)), view(widget)["offer"]) == (["R@a1"], 1, None)
    assert "no longer" in send(widget, "resume", text=key)
    widget.game = game
    click(widget, "G@b3")
    assert newest_first() == ["R@c3 B@d3 Y@c4 G@b3", "R@a1"]


@pytest.mark.parametrize("key", ["", ".isolate", "../mine.isolate"])
def test_only_a_listed_game_can_be_deleted(key, store):
    assert "no longer" in send(played(), "forget", text=key)
    assert stored(store) == ["R@c3"]


def test_order_survives_a_clock_that_was_once_wrong(kernel, monkeypatch):
    now = time.time_ns()
    for rank, years in enumerate([0, 20, 0, -20, 0], 1):
        monkeypatch.setattr(time, "time_ns", lambda at=now + years * 3 * 10**16: at)
        widget = kernel.run(lambda move=f"R@a{rank}": played(move))
        kernel.restart()
    assert newest_first() == ["R@a5", "R@a4", "R@a3", "R@a2", "R@a1"]
    widget = kernel.run(IsolateWidget)
    assert all(game["time"] <= time.time() for game in listed(widget))
    resume(widget)
    assert str(widget.game.moves) == "R@a5"


def test_move_start_and_first_page_touch_no_more_files_among_many_games(kernel, store, monkeypatch):
    store.mkdir(parents=True)
    for number in range(300):
        (store / f"{number:020}--{number}.isolate").write_text("R@a1")
    widget, read, listings = played(), [], []
    monkeypatch.setattr(Path, "read_bytes", lambda path: read.append(path) or b"R@a1")
    monkeypatch.setattr(os, "listdir", lambda at, real=os.listdir: listings.append(at) or real(at))
    click(widget, "B@d3")
    kernel.run(IsolateWidget)
    assert read == listings == []
    assert (len(listed(widget)), len(read), len(listings)) == (10, 10, 1)
    games = recent_games()
    assert [str(next(games).moves) for _ in range(2)] == ["R@c3 B@d3", "R@a1"]
    assert len(read) <= 11


def test_scripts_get_copies_of_the_recent_games(store):
    widget = played()
    next(recent_games()).play("B@d3")
    assert (str(widget.game.moves), stored(store)) == ("R@c3", ["R@c3"])


def test_rematch_with_no_move_comes_back_against_its_own_computer(kernel, clock):
    widget = shipped(kernel)
    send(widget, "seat", seat=2, player="hard")
    kernel.restart()
    widget = shipped(kernel)
    assert widget.computer == {2: "hard"}
    send(widget, "resign", number=1)
    send(widget, "rematch")
    kernel.restart()
    widget = shipped(kernel)
    assert (widget.computer, widget.game.moves) == ({1: "hard"}, ())


@pytest.mark.parametrize("setup", [{}, {"placed": True}, {"players": ["random", "person", "easy"]}])
def test_unplayed_games_do_not_pile_up(setup, kernel, clock):
    click(kernel.run(IsolateWidget), "R@c3")
    for name in ("One", "Two", "Three"):
        widget = kernel.run(IsolateWidget)
        for _ in range(2):
            assert send(widget, "start", **SETUP | setup | {"names": ["", name, ""]}) is None
            widget.wait()
        kernel.restart()
    assert [game.names[2] for game in recent_games()] == ["Three", "Player 2"]


@pytest.mark.parametrize(
    "play",
    [
        lambda widget: widget.game.play("G@c3"),
        lambda widget: widget.game.annotate("Next week."),
        lambda widget: send(widget, "place"),
        lambda widget: (click(widget, "G@c3"), send(widget, "seat", seat=1, player="easy")),
    ],
)
def test_game_that_was_played_in_any_way_makes_way_for_none(play, kernel, clock):
    send(widget := kernel.run(IsolateWidget), "start", **SETUP)
    play(widget)
    kernel.restart()
    send(kernel.run(IsolateWidget), "start", **SETUP)
    assert len(newest_first()) == 2


def test_finished_game_comes_back_in_the_shipped_cell_and_has_its_rematch(kernel, clock):
    click(widget := shipped(kernel), "R@c3")
    widget.game.resign(2)
    names = dict(widget.game.names)
    kernel.restart()
    widget = shipped(kernel)
    assert (widget.outcome, widget.game.names) == ((1, "resigned"), names)
    send(widget, "rematch")
    assert widget.computer == {1: "easy"}


def test_script_that_changes_an_earlier_game_does_not_make_it_the_cells(kernel, clock):
    click(widget := shipped(kernel), "R@c3")
    earlier = widget.game
    send(widget, "start", **SETUP)
    earlier.annotate("Later.")
    kernel.restart()
    assert shipped(kernel).game.names[1] == "North"


@pytest.mark.parametrize("moves", ["", "R@c3"])
def test_position_in_the_editor_comes_back_over_its_game(moves, kernel, clock):
    click(widget := shipped(kernel), moves)
    send(widget, "edit")
    send(widget, "paint", cell="f6", to="G")
    painted = widget.position
    kernel.restart()
    widget = shipped(kernel)
    assert (widget.editing, widget.position) == (True, painted)
    send(widget, "cancel")
    kernel.restart()
    widget = shipped(kernel)
    assert (widget.editing, str(widget.game.moves)) == (False, moves)


@pytest.mark.parametrize("start", [TWO_AT_ONCE, Position.parse("R../.../.BB")])
def test_position_in_another_cells_editor_is_offered_and_its_game_is_kept_once(start, kernel):
    def cell():
        return IsolateWidget(start, editing=True)

    send(kernel.run(cell), "fields", fields={"text": str(ONE_FROM_A_WIN)})
    kernel.restart()
    widget = kernel.run(cell)
    assert "in the editor" in view(widget)["offer"]["standing"]
    resume(widget)
    assert (widget.editing, widget.position) == (True, ONE_FROM_A_WIN)
    send(widget, "finish", fields={})
    send(widget, "start", **SETUP)
    assert [game.start for game in recent_games()][1:] == [ONE_FROM_A_WIN]


@pytest.mark.parametrize(
    ("before", "after", "other"),
    [
        ({"colab": {"cell_id": "aB3"}}, {"colab": {"cell_id": "aB3"}}, {"colab": {"cell_id": "x"}}),
        (
            {"cellId": "vscode-notebook-cell:/a.ipynb#W1"},
            {"cellId": "vscode-notebook-cell:/a.ipynb#W4"},
            {"cellId": "vscode-notebook-cell:/b.ipynb#W1"},
        ),
    ],
)
def test_cell_is_known_again_by_what_its_host_keeps(before, after, other, kernel):
    click(first := kernel.run(IsolateWidget, metadata=before), "R@c3")
    assert view(kernel.run(IsolateWidget, metadata=other))["offer"] is None
    assert view(first)["warning"] is None
    kernel.restart()
    assert view(kernel.run(IsolateWidget, metadata=after))["offer"]


def test_two_kernels_that_go_on_with_one_game_both_keep_theirs(kernel, store, monkeypatch):
    click(one := kernel.run(IsolateWidget), "R@c3")
    monkeypatch.setattr(recent, "shared", recent.RecentGames())
    reruns._widgets.clear()
    resume(two := kernel.run(IsolateWidget))
    click(two, "B@d3")
    click(one, "G@b3")
    assert stored(store) == ["R@c3 B@d3", "R@c3 G@b3"]
    assert len(listed(one)) == len(listed(two)) == 2


def test_processes_that_save_at_once_lose_nothing(store):
    code = """
from tests.browserless import *
from isolate_widget import IsolateWidget
for _ in range(15):
    click(widget := IsolateWidget(), "R@c3 B@d3 Y@c4")
    assert view(widget)["warning"] is None and listed(widget)
"""
    here = Path(__file__).parents[2]
    processes = [subprocess.Popen([sys.executable, "-c", code], cwd=here) for _ in range(3)]
    assert [process.wait() for process in processes] == [0] * 3
    assert stored(store) == ["R@c3 B@d3 Y@c4"] * 45


def test_stored_sample_opens_whole_and_a_damaged_file_is_passed_over(store, clock):
    store.mkdir(parents=True)
    (store / f"{1:020}--sample.isolate").write_bytes(SAMPLE.read_bytes())
    (store / f"{2:020}--damaged.isolate").write_bytes(SAMPLE.read_bytes()[:40])
    widget = IsolateWidget()
    (game,) = listed(widget)
    send(widget, "resume", text=game["key"])
    assert (widget.computer, widget.game.tags) == ({1: "easy"}, {"Date": "2026-12-25"})
    assert (widget.game.names[2], widget.game.annotation.comment) == ("North", "Close in.")


def test_game_with_autosave_has_one_entry_through_restarts(kernel, store, tmp_path):
    for move in ("R@c3", "B@d3", "Y@c4"):
        click(kernel.run(lambda: IsolateWidget(autosave=tmp_path / "game.isolate")), move)
        kernel.restart()
    assert stored(store) == ["R@c3 B@d3 Y@c4"]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems have other folders.")
def test_games_are_kept_in_the_users_data_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("ISOLATE_RECENT_GAMES")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    click(IsolateWidget(), "R@c3")
    assert len(os.listdir(tmp_path / "isolate-widget" / "games")) == 1


def test_game_is_still_offered_after_its_notebook_is_renamed(kernel, monkeypatch):
    cell = "3f2b8c1e-7a4d-4e6f-9b0a-1c2d3e4f5a6b"
    monkeypatch.setenv("JPY_SESSION_NAME", "Untitled.ipynb")
    click(kernel.run(IsolateWidget, cell), "R@c3")
    kernel.restart()
    monkeypatch.setenv("JPY_SESSION_NAME", "club.ipynb")
    assert view(kernel.run(IsolateWidget, cell))["offer"]["standing"] == "unfinished after 1 move"

import base64
import os
import subprocess
import sys
from pathlib import Path

import pytest

from isolate_widget import Game, IsolateWidget, Position
from isolate_widget.session import recent
from isolate_widget.widget import reruns
from tests.browserless import SETUP, click, comment, first_move, recent_games, resume, send, view
from tests.examples import ONE_FROM_A_WIN

SAMPLE = Path(__file__).parents[1] / "formats" / "stored-1.isolate"


def stored(store):
    """The moves of each game on disk, oldest first."""
    return [str(Game.load(file).moves) for file in sorted(store.glob("*"))]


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
    assert (view(widget)["offer"], len(recent_games(widget))) == (None, 1)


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
    (game,) = recent_games(widget)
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
    send(widget, "start", **SETUP | {"names": []})
    assert not store.exists()
    resume(widget)
    comment(widget, "Hm.")
    game, widget.game = widget.game, Game()
    game.play("G@b3")
    assert stored(store) == ["R@c3 G@b3"]


def test_store_is_bounded_by_count_and_by_size_and_leaves_other_files_alone(store, monkeypatch):
    monkeypatch.setattr(recent, "MOST_GAMES", 3)
    store.mkdir(parents=True)
    (store / "0-mine.isolate").write_text("Y@f6")
    for rank in "12345":
        click(widget := IsolateWidget(), f"R@a{rank}")
    assert stored(store) == ["Y@f6", "R@a3", "R@a4", "R@a5"]
    monkeypatch.setattr(recent, "MOST_BYTES", 1000)
    comment(widget, "x" * 900)
    assert stored(store) == ["Y@f6", "R@a5"]


def test_two_kernels_that_go_on_with_one_game_both_keep_theirs(kernel, store, monkeypatch):
    click(one := kernel.run(IsolateWidget), "R@c3")
    monkeypatch.setattr(recent, "shared", recent.RecentGames())
    reruns._widgets.clear()
    resume(two := kernel.run(IsolateWidget))
    click(two, "B@d3")
    click(one, "G@b3")
    assert stored(store) == ["R@c3 B@d3", "R@c3 G@b3"]
    assert len(recent_games(one)) == len(recent_games(two)) == 2


def test_processes_that_save_at_once_lose_nothing(store):
    code = """
from tests.browserless import *
from isolate_widget import IsolateWidget
for _ in range(15):
    click(widget := IsolateWidget(), "R@c3 B@d3 Y@c4")
    assert view(widget)["warning"] is None and recent_games(widget)
"""
    here = Path(__file__).parents[2]
    processes = [subprocess.Popen([sys.executable, "-c", code], cwd=here) for _ in range(3)]
    assert [process.wait() for process in processes] == [0] * 3
    assert stored(store) == ["R@c3 B@d3 Y@c4"] * 45


def test_store_that_cannot_be_written_is_a_notice_and_the_game_goes_on(store):
    store.parent.mkdir(exist_ok=True)
    store.write_text("a file in the folder's place")
    widget = IsolateWidget()
    click(widget, "R@c3 B@d3")
    assert "cannot be kept" in view(widget)["warning"]
    assert len(recent_games(widget)) == 1
    store.unlink()
    click(widget, "Y@c4")
    assert (view(widget)["warning"], stored(store)) == (None, ["R@c3 B@d3 Y@c4"])


def test_stored_sample_opens_whole_and_a_damaged_file_is_passed_over(store, clock):
    store.mkdir(parents=True)
    (store / f"{1:020}--sample.isolate").write_bytes(SAMPLE.read_bytes())
    (store / f"{2:020}--damaged.isolate").write_bytes(SAMPLE.read_bytes()[:40])
    widget = IsolateWidget()
    assert [game["key"] for game in recent_games(widget)] == ["sample"]
    send(widget, "resume", text="sample")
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

"""The board among Lab's keys, cells, reloads and kernels."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.examples import MUST_PASS

HARMFUL = (
    "Escape d d x a b m y r z 1 2 Shift+M Control+Shift+Minus Control+Shift+ArrowDown Alt+Enter"
)


def type_harmful_keys(board):
    before = board.notebook.sources()
    for key in HARMFUL.split():
        board.page.keyboard.press(key)
    assert board.notebook.sources() == before


@pytest.mark.parametrize("target", ["[role=gridcell]", "[role=status]", ".iso-tools button"])
def test_no_key_typed_on_the_board_changes_a_cell(show, target):
    board = show()
    board.root.locator(target).first.click(force=True)
    type_harmful_keys(board)


def test_keys_stay_harmless_when_the_focused_button_goes_away(show):
    board = show(MUST_PASS)
    board.play("pass")
    board.expect_status("passed")
    type_harmful_keys(board)


@pytest.mark.parametrize("dialog", ["Help", "Recent games", "Resign"])
def test_dialog_holds_the_focus_and_gives_it_back(show, dialog):
    board = show()
    board.menu(dialog)
    for key in ["Tab"] * 8 + ["Shift+Tab"] * 8:
        board.page.keyboard.press(key)
        expect(board.root.get_by_role("dialog").locator(":focus")).to_have_count(1)
    board.page.keyboard.press("Escape")
    expect(board.button("Menu")).to_be_focused()
    type_harmful_keys(board)


def saves_a_file(response):
    """Lab also saves its layout with a PUT, whenever it likes."""
    return response.request.method == "PUT" and "/api/contents/" in response.url


def test_tab_and_ctrl_s_still_work(show, notebook, lab):
    board = show(options="size=7")
    inside = "root => root.contains(document.activeElement)"
    board.click("c3")
    with board.page.expect_response(saves_a_file) as saved:
        board.page.keyboard.press("Control+s")
    name = urlsplit(saved.value.url).path.rsplit("/", 1)[1]
    assert "size=7" in json.dumps(json.loads((lab.folder / name).read_text())["cells"][0]["source"])
    board.root.locator(".iso-move").focus()
    board.page.keyboard.press("Tab")
    assert not board.root.evaluate(inside)


def test_shift_enter_runs_the_cell_again_and_offers_the_game_back(show):
    board = show()
    board.click("c3")
    board.expect_move_number(1)
    board.page.keyboard.press("Shift+Enter")
    board.expect_status("Be the first")
    board.button("Resume").click()
    board.expect_status("Player 1 placed red on c3")
    assert board.notebook.python(result="str(w.game.moves)") == "R@c3"


def test_views_of_one_game_agree_and_other_widgets_are_apart(notebook):
    notebook.run("w = IsolateWidget()\ndisplay(w, w, IsolateWidget(w.game), IsolateWidget())")
    notebook.python("seen = []; w.observe(lambda change: seen.append(change.new.turn), 'position')")
    *views, apart = (notebook.board(index) for index in range(4))
    views[2].play("R@c3")
    views[0].expect_move_number(1)
    notebook.python("w.game.play('B@d3')")
    for view in views:
        view.expect_move_number(2)
        assert view.drawn_tiles() == {"c3": "R", "d3": "B"}
    assert (apart.tiles(), notebook.python(result="seen")) == ({}, [2, 1])


def test_error_in_a_handler_is_shown(show):
    board = show()
    board.notebook.python("w.observe(lambda change: 1 / 0, 'position')")
    board.click("c3")
    board.expect_status("ZeroDivisionError")
    expect(board.root.get_by_label("Traceback")).to_contain_text("lambda change: 1 / 0")


def test_loop_of_thousands_of_moves_ends_with_the_last_on_screen(show):
    board = show()
    loop = "for _ in range(3000): w.game.play('R@c3'); w.game.undo()"
    board.notebook.python(f"{loop}\nw.game.play('Y@f6')")
    board.expect_status("placed yellow on f6")


def test_board_that_a_rerun_replaced_shows_the_newest_game_after_a_reload(own_notebook):
    own_notebook.board().play("R@c3")
    own_notebook.command("docmanager:save")
    for _ in range(2):
        own_notebook.command("notebook:run-all-cells")
    own_notebook.board().button("Resume").wait_for()
    own_notebook.board().play("Y@a1")
    own_notebook.reload()
    board = own_notebook.board()
    board.play("B@a2")
    board.expect_move_number(2)
    assert board.drawn_tiles() == {"a1": "Y", "a2": "B"}
    assert own_notebook.python(result="str(w.game.moves)") == "Y@a1 B@a2"
    expect(board.page.locator(".iso-still")).to_be_hidden()


def test_board_on_show_elsewhere_keeps_its_game_when_its_cell_is_run_again(own_notebook):
    own_notebook.board().play("R@c3")
    own_notebook.command("notebook:insert-cell-below")
    own_notebook.run("w", cell=1)
    own_notebook.board(1)
    own_notebook.run("w = IsolateWidget()\nw")
    own_notebook.board(1).expect_status("A later run of this cell has replaced this board")
    assert own_notebook.board(1).drawn_tiles() == {"c3": "R"}


def test_reload_restores_the_board_and_a_restart_is_noticed(own_notebook):
    own_notebook.board().play("R@c3")
    own_notebook.command("docmanager:save")
    own_notebook.reload()
    board = own_notebook.board()
    board.play("B@d3")
    board.expect_move_number(2)
    assert board.drawn_tiles() == {"c3": "R", "d3": "B"}
    own_notebook.restart_kernel()
    board.expect_status("The kernel has stopped or restarted")
    board.expect_status("Run the cell again, and choose Resume")
    own_notebook.command("notebook:run-all-cells")
    board.button("Resume").click()
    board.expect_status("Player 2 placed blue on d3")
    board.button("New game").click()
    board.button("Start game").click()
    board.menu("Recent games")
    board.root.get_by_role("button", name="unfinished after 2 moves").first.click()
    board.expect_move_number(2)


def test_kernel_that_dies_is_noticed(own_notebook):
    board = own_notebook.board()
    own_notebook.python("import os, threading; threading.Timer(0.2, os._exit, [1]).start()")
    expect(board.status).to_contain_text("The kernel has stopped or restarted", timeout=30_000)
    board.page.locator(".jp-Dialog-button").click()  # Lab's own notice would block the next test.
    own_notebook.wait_for_kernel()

"""The editor, variations, files, and pages with no kernel behind them."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from isolate_widget import Game, Position
from tests.examples import TWO_AT_ONCE
from tests.game.test_records import SAMPLE

from .lab import Board, Notebook


def position(board):
    return board.notebook.python(result="str(w.position)")


def test_editor_paints_drags_erases_and_plays(show):
    board = show("...../...../.RB../...../.....")
    board.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    board.menu("Edit the position")
    board.button("Paint green").click()
    board.click("e5")
    editor = board.root.get_by_role("group", name="Editor")
    expect(editor).to_contain_text("e5 stands alone")
    expect(board.button("Play from here")).to_be_disabled()
    board.drag("e5", "d3")
    board.expect_status("It can be played")
    board.click("b4")
    board.button("Erase").click()
    board.click("b4")
    editor.get_by_label("Board width").select_option("6")
    expect(board.root.get_by_role("gridcell")).to_have_count(30)
    editor.get_by_label("Seats' colours").fill("r, b, g")
    editor.get_by_label("Seat to move").select_option("3")
    editor.get_by_label("Seats' colours").press("Enter")
    board.root.get_by_text("House rules").click()
    editor.get_by_label("A row that touches a tile").select_option("push")
    text = "....../....../.RBG../....../...... R,B,G 3 - - 0 contact=push"
    expect(editor.get_by_label("Position as text")).to_have_value(text)
    assert position(board) == text
    board.button("Copy as Python").click()
    assert eval(
        board.page.evaluate("navigator.clipboard.readText()"), {"Position": Position}
    ) == Position.parse(text)
    editor.get_by_label("Position as text").fill(TWO_AT_ONCE.text())
    editor.get_by_label("Position as text").blur()
    expect(board.root.get_by_role("gridcell")).to_have_count(36)
    board.button("Play from here").click()
    board.expect_status("Player 1 to slide")
    board.play("a3-b3")
    board.expect_status("moves again")


def test_variations_are_followed_promoted_commented_and_deleted(show):
    board = show()
    board.notebook.python("w.game.play('R@c3 B@d3'); w.game.undo()")
    board.expect_move_number(1)
    board.notebook.python("w.game.play('G@b3')")
    board.expect_move_number(2)
    board.menu("Moves and notes")
    board.button("Make this the main line").click()
    board.root.get_by_label("Comment").fill("<b>}</b>")
    expect(board.root.locator(".iso-comment")).to_have_text("<b>}</b>")
    board.root.get_by_role("button", name="2. B@d3").click()
    board.expect_status("placed blue on d3")
    board.button("Delete from here").click()
    board.button("Delete").click()
    board.expect_move_number(1)
    board.button("Autoplay").click()
    board.expect_status("placed green on b3")
    assert board.notebook.python(result="w.game.record()").endswith("2. G@b3 {<b>\\}</b>}\n")


def test_record_is_opened_and_downloaded_and_replays_offline(show, browser, tmp_path):
    board = show()
    board.button("Menu").click()
    upload = {"name": "g.isolate", "mimeType": "text/plain", "buffer": SAMPLE.encode("utf-16")}
    board.root.get_by_label("Record to open").set_input_files(upload)
    board.expect_status('<script> "] slid a2 to a3')
    for name, button in {
        "g.isolate": "Download the record",
        "g.html": "Download a replay page",
    }.items():
        board.button("Menu").click()
        with board.page.expect_download() as download:
            board.button(button).click()
        download.value.save_as(tmp_path / name)
    assert Game.load(tmp_path / "g.isolate").record() == SAMPLE

    page = browser.new_context(offline=True).new_page()
    page.goto((tmp_path / "g.html").as_uri())
    replay = Board(Notebook(page), page.locator(".iso-root"))
    expect(replay.root).to_contain_text("Two at once}")
    page.keyboard.press("ArrowRight")
    replay.expect_status('<script> "] slid a2 to a3')
    replay.button("Go to the end").click()
    replay.expect_status("The players agreed")
    assert replay.drawn_tiles() == TWO_AT_ONCE.play("a2-a3").play("f1-f2").tiles
    page.context.close()


def test_board_is_a_picture_after_a_restart_in_an_untrusted_copy_and_in_an_export(
    own_notebook, lab, browser
):
    notebook, page = own_notebook, own_notebook.page
    notebook.board().play("R@c3")
    picture = "img.iso-still[alt*='/..R.../']"
    page.locator(picture).wait_for(state="attached")
    expect(page.locator(picture)).to_be_hidden()
    notebook.command("docmanager:save")
    notebook.restart_kernel()
    notebook.reload()
    expect(page.locator(picture)).to_be_visible()
    expect(page.get_by_text("Run the cell again for a live board")).to_be_visible()
    expect(page.get_by_text("model not found")).to_be_hidden()

    saved = lab.folder / page.evaluate(f"{notebook.PANEL}.context.path")
    (lab.folder / "untrusted.ipynb").write_text(saved.read_text().replace("w = ", "w  = "))
    stranger = lab.open(browser, "untrusted.ipynb")
    expect(stranger.page.locator(picture)).to_be_visible()
    stranger.close()

    subprocess.run([sys.executable, "-m", "nbconvert", "--to", "html", saved], check=True)
    export = browser.new_context(offline=True).new_page()
    export.goto(saved.with_suffix(".html").as_uri())
    expect(export.locator(picture)).to_be_visible()
    export.context.close()


@pytest.mark.parametrize("leave", ["Back", "Menu", "Back to the game"])
def test_comment_stays_with_its_move_however_the_box_is_left(show, leave):
    board = show()
    board.play("R@c3")
    board.expect_move_number(1)
    board.menu("Moves and notes")
    board.root.get_by_label("Comment").fill("Mi")
    board.notebook.python("game = w.game; game.play('B@d3')")
    board.expect_status("placed blue")
    board.page.keyboard.type("ne.")
    board.button(leave).click()
    assert "1. R@c3 {Mine.} " in board.notebook.python(result="game.record()")


def test_editor_stays_open_on_a_paste_that_it_cannot_read(show):
    board = show(TWO_AT_ONCE, "editing=True")
    board.root.get_by_label("Position as text").fill("R . X\nB . .")
    board.button("Play from here").click()
    assert board.notebook.python(result="w.editing")
    board.expect_status("Line 1")
    expect(board.root.get_by_label("Position as text")).to_have_value("R . X\nB . .")


def test_same_file_can_be_opened_again_once_it_is_mended(show, tmp_path):
    board, path = show(), tmp_path / "game.isolate"
    for text, status in [("R@c3 oops", "is not a move"), ("R@c3", "placed red on c3")]:
        path.write_text(text)
        board.button("Menu").click()
        with board.page.expect_file_chooser() as chooser:
            board.button("Open a record").click()
        chooser.value.set_files(path)
        board.expect_status(status)

"""Reading and writing a study on the board, and on its replay page."""

import re

import pytest
from playwright.sync_api import expect

from isolate_widget import Game
from tests.engine.test_solver import CROWDED
from tests.examples import TWO_AT_ONCE
from tests.session.test_study import STUDY

from .axe import violations
from .lab import Board, Notebook


def move(board, text):
    return board.root.get_by_role("button", name=re.compile(rf"^\d+\. {text}"))


def read_the_study(board):
    expect(move(board, "B@d3")).to_have_accessible_name(re.compile("with notes$"))
    lefts = [move(board, text).bounding_box()["x"] for text in ("R@c3", "G@b3", "R@b4", "Y@e3")]
    assert lefts[0] == lefts[3] < lefts[1] < lefts[2]
    expect(board.root.locator(".iso-comment")).to_have_text(["Close.", "Up."])
    move(board, "R@b4").click()
    expect(board.root.locator(".iso-here")).to_have_text("Up.")
    assert board.drawn_tiles() == {"c3": "R", "b3": "G", "b4": "R"}
    board.button("Back to the main line").click()
    expect(board.root.locator(".iso-here")).to_have_text("Close.")
    expect(board.button("Back to the main line")).to_be_hidden()
    board.button("Go to the end").click()
    board.expect_status("resigned")


def test_study_is_read_on_the_board(show):
    read_the_study(show(options=f"Game.from_record('{STUDY}')"))


def test_study_is_read_on_its_replay_page(browser, tmp_path):
    Game.from_record(STUDY).html(tmp_path / "study.html")
    page = browser.new_context(offline=True).new_page()
    page.goto((tmp_path / "study.html").as_uri())
    replay = Board(Notebook(page), page.locator(".iso-root"))
    read_the_study(replay)
    assert violations(replay) == []
    page.context.close()


def by_right_button(board):
    board.page.mouse.move(*board.centre("a3"))
    board.page.mouse.down(button="right")
    board.page.mouse.move(*board.centre("c3"), steps=3)
    board.page.mouse.up(button="right")
    board.cell("e5").click(button="right")


def by_keys(board):
    board.cell("a3").focus()
    board.page.keyboard.type("mc3me5mm")


def by_touch(board):
    board.menu("Moves and notes")
    board.button("Arrows and marks").tap()
    board.drag("a3", "c3")
    board.cell("e5").tap()


@pytest.mark.parametrize("draw", [by_right_button, by_keys, by_touch])
def test_arrow_and_mark_are_drawn_and_saved(show, draw):
    board = show(TWO_AT_ONCE)
    draw(board)
    expect(board.cell("e5")).to_have_attribute("aria-description", "ringed")
    expect(board.root.locator(".iso-overlay polygon")).to_have_count(1)
    assert board.notebook.python(result="w.game.record()").endswith("\n$arrow:a3-c3 $mark:e5\n")
    expect(board.page.locator(".lm-Menu")).to_have_count(0)


def test_glyph_is_set_shown_and_taken_away(show):
    board = show(TWO_AT_ONCE)
    board.play("a3-b3")
    board.expect_move_number(1)
    board.menu("Moves and notes")
    for name, glyph in [("! good move", "!"), ("! good move", ""), ("?! doubtful move", "?!")]:
        board.button(name).click()
        assert board.notebook.python(result="w.game.glyph") == glyph
    expect(move(board, "a3-b3")).to_contain_text("a3-b3?!")


def test_open_offers_each_game_of_a_file(show):
    board, text = show(), b'[Event "Heat"] R@c3 [Event "Final"] Y@a1'
    board.button("Menu").click()
    upload = {"name": "g.isolate", "mimeType": "text/plain", "buffer": text}
    board.root.get_by_label("Record to open").set_input_files(upload)
    board.root.get_by_role("button", name="Final").click()
    board.expect_status("placed yellow on a1")


def test_comment_is_saved_during_steady_typing_and_shift_enter_is_a_new_line(show):
    board = show()
    board.menu("Moves and notes")
    board.root.get_by_label("Comment").press_sequentially("first line", delay=100)
    assert board.notebook.python(result="w.game.annotation.comment").startswith("first")
    board.page.keyboard.press("Shift+Enter")
    board.page.keyboard.type("and a second")
    expect(board.root.locator(".iso-comment")).to_have_js_property(
        "textContent", "first line\nand a second"
    )


def test_escape_calls_a_drag_off(show):
    board = show(TWO_AT_ONCE)
    board.drag("a3", "b3", release=False)
    board.page.keyboard.press("Escape")
    board.page.mouse.move(*board.centre("c3"))
    board.page.mouse.up()
    assert board.notebook.python(result="w.cursor") == 0
    assert board.drawn_tiles() == TWO_AT_ONCE.tiles


def test_pencil_is_put_down_for_a_new_game(show):
    board = show(TWO_AT_ONCE)
    board.menu("Moves and notes")
    board.button("Arrows and marks").click()
    board.menu("New game")
    board.button("Start game").click()
    board.click("c3")
    board.expect_status("placed red on c3")


def test_arrow_keys_step_until_the_keyboard_goes_into_the_grid(show):
    board = show(options=f"Game.from_record('{STUDY}')")
    keys = board.page.keyboard
    board.button("Go to the start").click()
    for key, number in [("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1)]:
        board.cell("f6").focus()
        keys.press(key)
        board.expect_move_number(number)
    keys.type("a1")
    keys.press("ArrowRight")
    expect(board.cell("b1")).to_be_focused()
    assert board.notebook.python(result="w.cursor") == 1


def test_engines_line_is_previewed_stepped_through_and_kept(show):
    board = show(CROWDED)
    board.menu("Analyse")
    board.root.locator("progress[data-done]").wait_for(state="attached", timeout=120_000)
    line = board.root.locator(".iso-variation").first.get_by_role("button")
    first, second, *_ = moves = line.all_inner_texts()
    line.first.hover()
    assert board.drawn_tiles() == CROWDED.play(first).tiles
    board.button("Analyse").hover()
    assert board.drawn_tiles() == CROWDED.tiles
    line.first.click()
    board.button("Forward").click()
    assert board.drawn_tiles() == CROWDED.play(first).play(second).tiles
    assert board.notebook.python(result="len(w.game.variations)") == 0
    board.button("Keep as a variation").click()
    expect(board.root.locator(".iso-move")).to_have_count(len(moves))
    assert board.drawn_tiles() == CROWDED.tiles

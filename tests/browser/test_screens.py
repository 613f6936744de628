"""How the screens are laid out at each size, and whether everyone can use them."""

import pytest
from playwright.sync_api import expect

from isolate_widget import solve
from tests.engine.test_solver import CROWDED
from tests.examples import ONE_FROM_A_WIN, TWO_AT_ONCE

from .axe import violations

COMPILE = 120_000
PHONES = [(320, 568), (390, 750), (568, 320), (750, 340)]
PLACES = """all => all.map(el => {
    const [box, root] = [el, el.closest('.iso-root')].map(each => each.getBoundingClientRect());
    return [box.x - root.x, box.y - root.y, box.width, box.height].map(Math.round);
})"""


@pytest.fixture
def resize(notebook):
    before = notebook.page.viewport_size
    yield lambda width, height: notebook.page.set_viewport_size({"width": width, "height": height})
    notebook.page.set_viewport_size(before)


def places(board):
    return board.root.locator(".iso-grid, .iso-tools > *, .iso-bar button").evaluate_all(PLACES)


def expect_in_sight(board, *selectors):
    for selector in selectors:
        expect(board.root.locator(selector)).to_be_in_viewport(ratio=0.99)


def review_a_lost_game(board):
    quiet = [move for move in CROWDED.legal_moves() if CROWDED.play(move).turn == 2]
    blunder = next(move for move in quiet if solve(CROWDED.play(move), 2).wins)
    line = solve(CROWDED.play(blunder), 2).line
    board.notebook.python(f"w.position = '{CROWDED}'; w.game.play('{blunder} {line}')")
    board.button("Review the game").click()
    board.root.locator(".iso-story").wait_for(timeout=COMPILE)


def ask_a_question(board):
    board.tab("Learn").click()
    title = board.root.locator(".iso-lesson .iso-title").first
    if title.inner_text() != "Your colours":  # The course opens where an earlier test left it.
        board.root.locator(".iso-course").click()
        board.root.get_by_role("button", name="Your colours").click()
    expect(title).to_have_text("Your colours")


def analyse(board):
    board.button("Analyse").click()
    board.root.locator("progress[data-done]").wait_for(state="attached", timeout=COMPILE)


def test_new_game_has_about_ten_controls_and_nothing_looks_selected(show):
    board = show(options="computer={2: 'easy'}")
    board.cell("c3").focus()
    assert board.root.locator("button:visible, select:visible").count() <= 12
    outline = "cell => getComputedStyle(cell, '::before').outlineStyle"
    assert board.cell("c3").evaluate(outline) == "none"
    board.page.keyboard.press("ArrowUp")
    assert board.cell("c4").evaluate(outline) == "solid"
    board.play("R@c3")
    expect(board.root.locator(".iso-placed")).to_have_count(1)


def test_board_grows_with_the_window_and_full_screen_gives_it_all(show, resize):
    board = show()
    widths = []
    for height in (600, 768):
        resize(1366, height)
        widths.append(board.root.get_by_role("grid").bounding_box()["width"])
    for leave in (board.button("Back to the notebook").click, lambda: board.root.press("Escape")):
        board.button("Full screen").click()
        whole = board.root.get_by_role("grid").bounding_box()["width"]
        expect_in_sight(board, ".iso-frame")
        leave()
        expect(board.button("Full screen")).to_be_visible()
    assert widths[0] + 100 < widths[1] < whole - 100


@pytest.mark.parametrize(("width", "height"), PHONES)
def test_headline_board_and_buttons_are_on_a_phones_first_screen(show, resize, width, height):
    board = show()
    board.button("Full screen").click()
    resize(width, height)

    def check():
        expect_in_sight(board, ".iso-bar", ".iso-head", ".iso-board", ".iso-tools")
        main = ":is(.iso-bar, .iso-prompt, .iso-tools) button:visible, [role=gridcell]"
        assert min(min(box[2:]) for box in board.root.locator(main).evaluate_all(PLACES)) >= 40
        assert board.root.evaluate("root => root.scrollWidth") <= width

    check()
    expect_in_sight(board, ".iso-prompt")
    for tab in ("Learn", "Puzzles", "Play"):
        board.tab(tab).click()
        expect(board.tab(tab)).to_have_attribute("aria-selected", "true")
        check()
    review_a_lost_game(board)
    check()


@pytest.mark.parametrize(("width", "height"), [PHONES[0], PHONES[2]])
def test_new_game_shows_the_boards_size_on_a_phone_without_scrolling(show, resize, width, height):
    board = show(options="players=4")
    board.button("Full screen").click()
    resize(width, height)
    board.button("New game").click()
    expect_in_sight(board, "[aria-label='Board width']", "[aria-label='Board height']")
    board.button("Cancel").click()
    board.button("Back to the notebook").click()


def test_review_has_the_board_the_steps_the_engine_and_the_list_in_sight(show, resize):
    board = show()
    resize(1366, 768)
    review_a_lost_game(board)
    analyse(board)
    board.root.evaluate("root => root.scrollIntoView()")
    expect_in_sight(board, ".iso-board", ".iso-tools", ".iso-review", ".iso-analysis", ".iso-moves")


@pytest.mark.parametrize("width", [360, 900])
def test_nothing_moves_under_the_pointer(show, width):
    board = show(TWO_AT_ONCE, f"controls=IsolateWidget().controls, layout={{'width': '{width}px'}}")
    before = places(board)
    board.button("Hint").click()
    expect(board.root.get_by_role("group", name="Hint")).to_contain_text("again", timeout=COMPILE)
    assert places(board) == before
    for clicks, answer in [(["a3", "c5"], ".iso-detail[data-kind]"), (["a3", "b3"], ".iso-again")]:
        board.click(*clicks)
        board.root.locator(answer).wait_for()
        assert places(board) == before

    ask_a_question(board)
    before = places(board)
    for name, answer in [("Check", "cell"), ("Show me", "These are the cells")]:
        board.button(name).click()
        expect(board.root.locator(".iso-feedback")).to_contain_text(answer)
        assert places(board) == before


def test_list_has_a_line_for_each_turn_and_a_run_and_a_win_are_marked(show):
    board = show(TWO_AT_ONCE)
    board.play("a3-b3")
    expect(board.root.locator(".iso-again")).to_have_text("Extra move!")
    board.play("e1-e2")
    expect(board.root.locator(".iso-turn")).to_have_text(["Player 11 a3-b32 e1-e2"])
    expect(board.root.locator(".iso-again")).to_have_count(0)
    board.notebook.python(f"w.position = '{ONE_FROM_A_WIN}'")
    board.page.emulate_media(reduced_motion="reduce")
    board.play("a3-b3")
    expect(board.root.locator(".iso-result")).to_have_text("Player 1 wins!")
    moving = "won => won.getAnimations({subtree: true}).length"
    assert board.root.locator(".iso-won").evaluate(moving) == 0
    board.page.emulate_media(reduced_motion="no-preference")
    assert board.root.locator(".iso-won").evaluate(moving) > 0


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_axe_finds_nothing_on_any_screen(show, notebook, theme):
    notebook.theme(theme)
    board = show(options="computer={2: 'easy'}, pace=60")
    found = {"play": violations(board)}
    for name in ("Help", "Recent games", "Invite a friend", "Resign"):
        board.menu(name)
        found[name] = violations(board)
        board.page.keyboard.press("Escape")
    for name in ("Menu", "New game"):
        board.button(name).click()
        found[name] = violations(board)
        board.page.keyboard.press("Escape")
    ask_a_question(board)
    board.button("Check").click()
    board.root.locator(".iso-feedback").wait_for()
    found["lesson"] = violations(board)
    board.tab("Puzzles").click()
    board.root.get_by_text("solved so far").wait_for()
    found["puzzle"] = violations(board)
    board.tab("Play").click()
    review_a_lost_game(board)
    analyse(board)
    found["study"] = violations(board)
    board.button("Chart and all faults").click()
    found["chart"] = violations(board)
    board.menu("Edit the position")
    board.button("Erase").wait_for()
    found["editor"] = violations(board)
    notebook.theme("Light")
    assert {screen: faults for screen, faults in found.items() if faults} == {}


def press_before_any_answer(*buttons):
    handles = [button.element_handle() for button in buttons]
    buttons[0].page.evaluate("buttons => buttons.forEach(button => button.click())", handles)


def test_menu_that_is_opened_as_the_tab_changes_stays_and_is_that_tabs_menu(show):
    board = show()
    press_before_any_answer(board.tab("Learn"), board.button("Menu"))
    board.root.get_by_role("dialog").get_by_role("button", name="Download progress").wait_for()
    board.button("Close").click()


def test_map_that_is_opened_as_the_step_changes_stays_until_its_course_goes(show):
    board = show()
    ask_a_question(board)
    press_before_any_answer(board.button("Skip"), board.root.locator(".iso-course"))
    expect(board.root.locator(".iso-title").first).not_to_have_text("Your colours")
    expect(board.root.get_by_role("dialog")).to_be_visible()
    board.button("Close").click()
    press_before_any_answer(board.tab("Play"), board.root.locator(".iso-course"))
    expect(board.tab("Play")).to_have_attribute("aria-selected", "true")
    expect(board.root.get_by_role("dialog")).to_have_count(0)


def test_new_game_from_a_script_closes_a_question_about_the_old_one_but_not_help(show):
    board = show(TWO_AT_ONCE)
    board.menu("Resign")
    board.notebook.python("w.game = Game()")
    expect(board.root.get_by_role("dialog")).to_have_count(0)
    board.root.press("?")
    board.notebook.python(f"w.position = '{TWO_AT_ONCE}'")
    expect(board.root.locator(".iso-tile")).to_have_count(len(TWO_AT_ONCE.tiles))
    board.button("Close").click(timeout=5000)


def test_heat_maps_scale_takes_its_room_from_the_board(show, resize):
    board = show(TWO_AT_ONCE)
    resize(1366, 768)
    height = board.root.bounding_box()["height"]
    board.notebook.python("w.scores = {'a3-b3': 2, 'a2-a3': 0}")
    expect(board.root.locator(".iso-coach")).to_contain_text("drag an end tile")
    assert board.root.bounding_box()["height"] <= height + 4


@pytest.mark.parametrize("width", [1000, 1020])
def test_study_has_room_for_the_players_names(show, resize, width):
    resize(1600, 700)
    board = show(TWO_AT_ONCE, f"layout={{'width': '{width}px'}}")
    board.menu("Moves and notes")
    names = board.root.locator(".iso-study .iso-who > :first-child")
    expect(names).to_have_count(2)
    assert names.evaluate_all("all => all.every(name => name.scrollWidth <= name.clientWidth)")

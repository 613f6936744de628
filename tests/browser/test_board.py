import pytest
from playwright.sync_api import expect

from isolate_widget import Position
from tests.examples import JUST_PUSHED, MUST_PASS, TWO_AT_ONCE


def cells_with(board, name):
    return board.root.locator(f".iso-{name}").evaluate_all("all => all.map(c => c.dataset.cell)")


def moves(board):
    return board.notebook.python(result="str(w.game.moves)")


def test_placing_shows_the_legal_cells_and_refuses_the_rest(show):
    board = show()
    expect(board.button("Place red")).to_have_attribute("aria-pressed", "true")
    board.play("Y@a1")
    board.expect_status("Player 1 placed yellow on a1")
    assert sorted(cells_with(board, "open")) == ["a2", "b1"]
    board.click("b2")
    board.expect_status("b2 is not touching a tile")
    board.button("Place the tiles for me").click()
    board.expect_status("Player 1 to slide")
    assert len(board.drawn_tiles()) == 16


def test_selecting_shows_the_stops_and_previews_the_slide(show):
    board = show(TWO_AT_ONCE)
    assert set(cells_with(board, "pushable")) == {m.origin for m in TWO_AT_ONCE.legal_moves()}
    board.click("a3")
    expect(board.root.locator(".iso-stop")).to_have_text(["+2"] * 4)
    expect(board.cell("c3")).to_have_accessible_description("can stop here, isolating red, blue")
    board.cell("c3").hover()
    expect(board.root.locator(".iso-doomed")).to_have_count(2)
    assert board.drawn_tiles().items() >= {("c3", "Y"), ("d3", "G")}
    assert moves(board) == ""


def test_previews_can_be_turned_off(show):
    board = show(TWO_AT_ONCE)
    board.menu("Help")
    expect(board.root.get_by_role("dialog")).to_contain_text("is cleared")
    board.root.get_by_label("Preview slides").uncheck()
    board.button("Close").click()
    board.click("a3")
    board.cell("c3").hover()
    expect(board.root.locator(".iso-stop")).to_have_text([""] * 4)
    assert board.drawn_tiles() == TWO_AT_ONCE.tiles
    assert board.notebook.python(result="w.previews") is False


def test_refused_slides_say_why_and_the_ban_is_shown(show):
    board = show(JUST_PUSHED)
    expect(board.root.locator(".iso-ban")).to_be_visible()
    board.click("c3")
    board.expect_status("c3 is in the middle of its row")
    board.drag("d3", "c3")
    board.expect_status("just pushed the other way")
    board.drag("b3", "b5")
    board.expect_status("never moves sideways")
    assert (moves(board), board.drawn_tiles()) == ("", JUST_PUSHED.tiles)


def test_drag_previews_and_letting_go_off_the_board_plays_nothing(show):
    board = show(TWO_AT_ONCE)
    board.drag("a3", "c3", release=False)
    expect(board.root.locator(".iso-doomed")).to_have_count(2)
    board.page.mouse.move(5, 5)
    board.page.mouse.up()
    assert (moves(board), board.drawn_tiles()) == ("", TWO_AT_ONCE.tiles)


def test_touch_taps_and_drags(show):
    board = show(TWO_AT_ONCE)
    touch = board.page.context.new_cdp_session(board.page)
    (x, y), (end, _) = board.centre("a3"), board.centre("c3")
    for kind, at in [("Start", x), ("Move", (x + end) / 2), ("Move", end), ("End", None)]:
        points = [{"x": at, "y": y}] if at else []
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    board.expect_move_number(1)
    # Chromium swallows a tap that comes during the fling after a quick swipe.
    board.settle()
    board.cell("e1").tap()
    board.cell("e2").tap()
    board.expect_move_number(2)
    assert moves(board) == "a3-c3 e1-e2"


def test_double_click_places_one_tile_and_complains_of_nothing(show):
    board = show()
    board.cell("c3").dblclick(delay=80)
    assert moves(board) == "R@c3"
    board.expect_status("Player 1 placed red on c3")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_rows_glide_and_tiles_fly_unless_motion_is_reduced(show, motion):
    board = show(TWO_AT_ONCE)
    board.page.emulate_media(reduced_motion=motion)
    board.settle()
    board.root.evaluate("""root => new MutationObserver((_, observer) => {
        observer.disconnect();
        root.moving = [...root.querySelectorAll('.iso-piece[data-colour]')]
            .filter(piece => piece.getAnimations().length).map(piece => piece.dataset.colour);
    }).observe(root.querySelector('[role=status]'), {childList: true, subtree: true})""")
    board.notebook.python("w.game.play('a3-d3')")
    board.expect_move_number(1)
    moving = board.root.evaluate("root => root.moving")
    board.page.emulate_media(reduced_motion="no-preference")
    assert sorted(moving) == ([] if motion == "reduce" else ["B", "G", "R", "Y"])
    assert board.drawn_tiles() == TWO_AT_ONCE.play("a3-d3").tiles
    assert sorted(cells_with(board, "last")) == ["a3", "b3", "d3", "e3"]


def test_move_list_undo_and_redo(show):
    board = show()
    board.notebook.python("w.game.play('R@c3 B@d3 Y@c4')")
    board.button("1. R@c3 by Player 1").click()
    board.expect_move_number(1)
    board.page.keyboard.press("ArrowRight")
    board.expect_move_number(2)
    for name, number in [("Undo", 1), ("Redo", 2), ("Redo", 3)]:
        board.button(name).click()
        board.expect_move_number(number)
        assert len(board.drawn_tiles()) == len(moves(board).split()) == number


def test_pass_draw_and_resign(show):
    board = show(MUST_PASS)
    board.play("pass")
    board.expect_status("Player 2 passed")
    board.menu("Draw")
    board.button("Everyone agrees").click()
    board.expect_status("The players agreed")
    board.button("Undo").click()
    board.menu("Resign")
    board.button("Player 1 resigns").click()
    board.expect_status("Player 2 wins. Player 1 resigned.")


def test_new_game_panel_and_the_way_back(show):
    board = show()
    board.play("R@c3")
    board.button("New game").click()
    control = board.root.get_by_role("dialog").get_by_label
    control("Number of players").select_option("3")
    control("Name of player 1").fill("<img src=x>")
    control("Colour of player 1", exact=True).select_option("G")
    control("Board width").select_option("8")
    control("Place the tiles for me").check()
    board.root.get_by_text("House rules").click()
    control("A row that touches a tile").select_option("push")
    control("Most cells in one slide").fill("2")
    board.button("Start game").click()
    board.expect_status("to slide")
    expect(board.root.get_by_role("gridcell")).to_have_count(48)
    expect(board.root.get_by_role("group", name="<img src=x>")).to_contain_text("<img src=x>")
    start = board.notebook.python(result="str(w.game.start)")
    assert start.endswith(" G,Y,B 1 RRRRYYYYBBBBGGGG - 0 contact=push max_slide=2")
    board.button("Resume").click()
    board.expect_status("Player 1 placed red on c3")


@pytest.mark.parametrize("size", [6, (12, 5), (5, 12)])
def test_board_and_its_panels_fit_a_narrow_column(show, size):
    board = show(Position.start(4, size=size), "names=['W' * 80], layout={'width': '360px'}")
    for is_study in (False, True):
        if is_study:
            board.menu("Moves and notes")
        assert board.root.evaluate("""root => {
            const right = Math.max(...[...root.querySelectorAll('*')]
                .map(el => el.getBoundingClientRect().right));
            return right - root.getBoundingClientRect().left;
        }""") == pytest.approx(355, abs=5)


def test_board_follows_the_theme(show, notebook):
    board = show()

    def brightness():
        paint = board.cell("a1").evaluate("el => getComputedStyle(el, '::before').backgroundColor")
        return float(paint.split()[1])

    light = brightness()
    notebook.theme("Dark")
    dark = brightness()
    notebook.theme("Light")
    assert dark < 0.4 < 0.8 < light


@pytest.mark.parametrize(
    ("grip", "offset", "move"),
    [
        (0.45, (1.2, 0), "a3-b3"),
        (-0.4, (1.6, 0), "a3-c3"),
        (0, (6.5, 0), "a3-e3"),
        (0, (2, -1.3), "a3-c3"),
        (0.3, (0.4, 0), ""),
    ],
    ids=["near its edge", "near its other edge", "overshoot", "drift", "too short"],
)
def test_drag_plays_the_stop_at_which_the_row_is_drawn(show, grip, offset, move):
    board = show(TWO_AT_ONCE)
    (x, y), side = board.centre("a3"), board.cell("a3").bounding_box()["width"]
    board.page.mouse.move(x + grip * side, y)
    board.page.mouse.down()
    board.page.mouse.move(x + (grip + offset[0]) * side, y + offset[1] * side, steps=5)
    board.page.mouse.up()
    assert moves(board) == move
    expect(board.root.locator(".iso-detail[data-kind]")).to_have_count(0)


@pytest.mark.parametrize("is_refused", [False, True])
def test_move_is_drawn_at_once_then_pending_and_goes_back_if_refused(show, is_refused, tmp_path):
    board = show(TWO_AT_ONCE)
    go_on = tmp_path / "go on"
    board.notebook.python(f"""
import time
deadline = time.monotonic() + 60
handle = w._session.handle
def slowly(content):
    while not os.path.exists({str(go_on)!r}) and time.monotonic() < deadline:
        time.sleep(0.01)
    return handle(content.replace("a3-c3", "a3-a2") if {is_refused} else content)
w._session.handle = slowly
""")
    board.click("a3")
    name = board.cell("c3").evaluate("cell => { cell.click(); return cell.ariaLabel }")
    assert (name, board.tiles()) == ("c3, yellow", TWO_AT_ONCE.play("a3-c3").tiles)
    board.expect_status("Waiting for the kernel")
    expect(board.root.get_by_role("grid")).to_have_attribute("aria-busy", "true")
    go_on.touch()
    board.expect_status("middle of its row" if is_refused else "moves again")
    final = TWO_AT_ONCE if is_refused else TWO_AT_ONCE.play("a3-c3")
    assert board.drawn_tiles() == board.tiles() == final.tiles
    expect(board.cleared()).to_have_count(16 - len(final.tiles))


def test_clicks_and_undos_that_outrun_the_kernel_all_count(show):
    board = show()
    board.root.evaluate("""root => {
        for (const cell of ['c3', 'd3', 'e3', 'e4'])
            root.querySelector(`[data-cell=${cell}]`).click();
    }""")
    board.expect_move_number(4)
    board.button("Undo").evaluate("undo => { undo.click(); undo.click(); undo.click() }")
    board.expect_move_number(1)
    assert moves(board) == "R@c3"


def test_keys_work_from_any_control(show):
    board = show()
    board.notebook.python("w.game.play('R@c3 B@d3 R@e3')")
    board.expect_move_number(3)
    for number, control in [
        (2, board.button("Hint")),
        (1, board.tab("Play")),
    ]:
        control.press("u")
        board.expect_move_number(number)
    board.button("Menu").focus()
    board.page.keyboard.type("c4")
    board.page.keyboard.press("Enter")
    board.expect_status("placed blue on c4")


def test_new_game_form_keeps_its_input_until_it_is_left(show):
    board = show(options="computer={2: 'easy'}")
    board.button("New game").click()
    control = board.root.get_by_role("dialog").get_by_label
    expect(control("Player 2 is").locator(":checked")).to_have_text("Computer (easy)")
    expect(control("Name of player 2")).to_have_count(0)
    control("Player 2 is").select_option("person")
    for seat in (1, 2):
        control(f"Name of player {seat}").fill("North")
    board.button("Start game").click()
    expect(board.root.get_by_role("dialog")).to_contain_text("Two seats are called 'North'")
    board.notebook.python("w.position = Position.start(3)")
    control("Name of player 2").fill("South")
    control("Name of player 2").press("Enter")
    board.expect_status("North to place")
    assert board.notebook.python(result="[w.game.names[2], len(w.computer)]") == ["South", 0]


def test_board_size_is_kept_for_a_rematch_and_the_next_new_game(show):
    board = show()
    board.button("New game").click()
    board.root.get_by_label("Board width").select_option("7")
    board.root.get_by_label("Board height").select_option("5")
    board.button("Start game").click()
    expect(board.root.get_by_role("gridcell")).to_have_count(35)
    board.notebook.python("w.game.play('R@c3'); w.game.resign(1)")
    board.button("Rematch").click()
    board.expect_status("to place")
    board.button("New game").click()
    expect(board.root.get_by_label("Board width")).to_have_value("7")
    expect(board.root.get_by_label("Board height")).to_have_value("5")
    board.button("Cancel").click()


def test_cancelled_form_opens_afresh_on_the_game_that_is_on_the_board(show):
    board = show()
    board.button("New game").click()
    board.root.get_by_label("Board width").select_option("9")
    board.button("Cancel").click()
    board.notebook.python("w.position = Position.start(3)")
    board.button("New game").click()
    expect(board.root.get_by_label("Board width")).to_have_value("6")
    expect(board.root.get_by_label("Number of players")).to_have_value("3")
    board.root.get_by_text("House rules").click()
    board.root.get_by_label("Most cells in one slide").fill("two")
    board.button("Start game").click()
    expect(board.root.get_by_role("alert")).to_contain_text("two")


@pytest.mark.parametrize("clicks", [["c3"], ["a3", "c3"]], ids=["the stop", "the tile again"])
def test_refused_click_can_be_followed_by_either_way_of_going_on(show, clicks):
    board = show(TWO_AT_ONCE)
    board.click("a3", "c5")
    expect(board.root.locator(".iso-detail[data-kind]")).to_be_visible()
    board.click(*clicks)
    board.expect_move_number(1)
    assert moves(board) == "a3-c3"


@pytest.mark.parametrize(("position", "cell"), [(JUST_PUSHED, "c3"), (MUST_PASS, None)])
def test_drag_of_a_tile_that_cannot_move_is_explained_as_a_click_is(show, position, cell):
    cell = cell or min(position.tiles)
    detail = []
    for act in (lambda board: board.click(cell), lambda board: board.drag(cell, "b2")):
        board = show(position)
        act(board)
        detail.append(board.root.locator(".iso-detail[data-kind]").inner_text())
    assert detail[0] == detail[1]


def test_tiles_stay_on_their_cells_in_a_right_to_left_page(show):
    board = show(TWO_AT_ONCE)
    board.root.evaluate("root => { root.parentElement.dir = 'rtl' }")
    assert board.drawn_tiles() == TWO_AT_ONCE.tiles
    assert board.centre("a1") < board.centre("b1")

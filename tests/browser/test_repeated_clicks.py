"""Clicks that come twice: a double click in a lesson, and taps while a guest's line is down."""

from playwright.sync_api import expect

from tests.examples import TWO_AT_ONCE

from .test_invite import invite, visit  # noqa: F401


def test_double_click_does_not_press_the_button_that_comes_next(notebook):
    step = f"Step('', Position.parse('{TWO_AT_ONCE}'), goals.cells('a3'), id=name)"
    notebook.run(f"w = Lesson('Clicks', [{step} for name in 'abc'])\nw")
    board = notebook.board()
    board.click("a3")
    board.button("Check").click()
    for name in ("Next", "Retry"):
        board.button(name).dispatch_event("click", {"detail": 2})
    notebook.python()  # Whatever was sent has been answered.
    expect(board.root.locator(".iso-feedback")).to_have_attribute("data-result", "solved")
    board.button("Next").dblclick(delay=100)
    board.button("Show me").click()
    expect(board.root).to_contain_text("These are the cells")
    expect(board.root).to_contain_text("step 2 of 3")


def test_guest_who_taps_twice_while_offline_sees_the_one_move_that_is_played(show, visit):  # noqa: F811
    owner, routes = show(), []

    def through_a_line_that_can_be_cut(page):
        page.route_web_socket("**/socket", lambda r: routes.append((r, r.connect_to_server())))

    guest = visit(invite(owner, 1), through_a_line_that_can_be_cut)
    guest.page.route("**/*", lambda route: route.abort())
    for end in routes[-1]:
        end.close()
    guest.expect_status("the connection has dropped")
    guest.click("c3")
    assert guest.drawn_tiles() == {"c3": "R"}
    expect(guest.root.locator("[aria-busy]")).to_have_count(1)
    guest.click("e5")
    guest.page.unroute("**/*")
    guest.expect_status("You placed red on c3")
    assert owner.notebook.python(result="str(w.game.moves)") == "R@c3"

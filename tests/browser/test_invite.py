"""An owner in JupyterLab, and guests with nothing but a link."""

import re

import pytest
from playwright.sync_api import expect

from isolate_widget import Game, best_move
from tests.examples import ONE_FROM_A_WIN

from .axe import violations
from .lab import Notebook

SOUTH = "<i>South</i>"
PHONE = {"viewport": {"width": 390, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def visit(browser):
    """Open a link in a browser context of its own, which must see no error and no other host."""
    contexts, faults = [], []

    def visit(url, prepare=lambda page: None, name="", **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.on("request", lambda r: r.url.startswith(url) or faults.append(r.url))
        prepare(page)
        page.goto(url)
        page.locator(".iso-board").wait_for()
        if name is not None and page.get_by_role("dialog").count():
            page.get_by_label("Your name").fill(name)
            page.keyboard.press("Enter")
            page.get_by_role("dialog").wait_for(state="detached")
        return Notebook(page).board()

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def invite(board, seat=None):
    return board.notebook.python(f"invitation = w.invite({seat})", "invitation.url")


def test_two_guests_play_a_whole_game_while_a_third_watches(show, visit):
    owner = show()
    players = {1: visit(invite(owner, 1)), 2: visit(invite(owner, 2), name=SOUTH, **PHONE)}
    watcher, game = visit(invite(owner)), Game()
    expect(owner.root.get_by_text("Guest is here")).to_have_count(2)
    expect(owner.root.get_by_text("1 watching")).to_be_visible()
    expect(watcher.root.get_by_text("You are watching")).to_be_visible()
    while not game.outcome:
        mover = players[game.position.turn]
        mover.expect_status(re.compile("^(Your turn|You move again|You must pass)"))
        game.play(best_move(game, "hard" if mover is players[2] else "random", seed=1))
        mover.play(game.moves[-1])
        mover.expect_move_number(len(game.moves))
    for board in (owner, watcher, *players.values()):
        board.expect_status("You win" if board is players[2] else f"{SOUTH} wins")
        assert board.drawn_tiles() == game.position.tiles
    assert players[2].page.evaluate("document.documentElement.scrollWidth") <= 390

    players[1].button("Rematch").click()
    expect(watcher.root.get_by_text("Player 1 asks for a rematch.")).to_be_visible()
    players[2].button("Accept").click()
    players[2].expect_status("Your turn")
    players[2].play("B@c3")
    watcher.expect_status("<i>South</i> placed")


def test_guest_is_welcomed_and_gives_a_name_once(show, visit):
    owner = show(options="names=['North']")
    guest = visit(invite(owner, 2), name=None, **PHONE)
    welcome = guest.root.get_by_role("dialog", name="A game of Isolate with North")
    for words in ("You play blue and green", "To win, clear all four tiles"):
        expect(welcome).to_contain_text(words)
    expect(guest.button("Play")).to_be_in_viewport(ratio=1)
    assert violations(guest) == []
    for name in ("north", "South"):
        welcome.get_by_label("Your name").fill(name)
        guest.button("Play").click()
        expect(welcome.get_by_text("is taken")).to_have_count(int(name == "north"))
    guest.page.reload()
    expect(guest.root.get_by_role("group", name="South")).to_be_visible()
    expect(welcome).to_have_count(0)
    assert violations(guest) == []


def test_help_has_three_pictures_and_lists_keys_only_where_there_is_a_mouse(show, visit):
    url = invite(show())
    for device, has_keys in [({}, True), (PHONE, False)]:
        watcher = visit(url, **device)
        watcher.button("Help").click()
        expect(watcher.root.locator(".iso-picture")).to_have_count(3)
        expect(watcher.root.locator(".iso-keys")).to_be_visible(visible=has_keys)


def test_owner_invites_from_the_menu_answers_requests_and_ends_the_link(show, visit):
    owner = show(options="computer={2: 'easy'}")
    owner.menu("Invite a friend")
    link = owner.root.get_by_label("Link", exact=True)
    expect(owner.root.get_by_text("Is your friend on another device?")).to_be_visible()
    assert owner.notebook.python(result="len(w.computer)") == 1
    owner.button("No, on this computer").click()
    expect(link).to_have_value(re.compile(r"http://127\.0\.0\.1:"))
    expect(owner.root.get_by_alt_text("The link as a QR code")).to_have_count(0)
    guest = visit(link.input_value())
    owner.button("Close").click()
    owner.play("R@c3")
    owner.click("d3")
    owner.expect_status("It is not your turn")
    for name in ("Hint", "New game", "Undo", "Place the tiles for me"):
        expect(guest.button(name)).to_have_count(0)
    guest.play("B@d3")
    guest.expect_move_number(2)
    guest.button("Take back").click()
    owner.button("Accept").click()
    guest.expect_status("Your turn")
    assert guest.drawn_tiles() == {"c3": "R"}
    guest.menu("Draw")
    owner.button("Decline").click()
    expect(guest.root.get_by_text("Player 1 declined.")).to_be_visible()
    owner.menu("Invite a friend")
    owner.button("End the link").click()
    guest.expect_status("The host has ended this link")


def test_guest_resumes_after_a_reload_or_a_break_and_plays_while_a_cell_is_busy(show, visit):
    owner, routes = show(ONE_FROM_A_WIN), []

    def through_a_line_that_can_be_cut(page):
        page.route_web_socket("**/socket", lambda r: routes.append((r, r.connect_to_server())))

    guest = visit(invite(owner, 1), through_a_line_that_can_be_cut)
    guest.page.reload()
    guest.button("Play").click()
    guest.expect_status("Your turn")
    kernel = f"{Notebook.PANEL}.sessionContext.session.kernel"
    owner.page.evaluate(f"void {kernel}.requestExecute({{code: 'while not w.outcome: pass'}})")
    guest.click("a3")
    routes[-1][0].on_message(lambda _: None)  # The move is lost on its way.
    guest.click("b3")
    for end in routes[-1]:
        end.close()
    guest.expect_status("You win")
    assert owner.notebook.python(result="str(w.game.moves)") == "a3-b3"


def test_watcher_sees_the_teachers_arrows_and_is_told_when_the_host_has_gone(own_notebook, visit):
    owner = own_notebook.board()
    watcher = visit(invite(owner))
    own_notebook.python(f"w.position = '{ONE_FROM_A_WIN}'; w.arrows = ['a3-b3']")
    expect(watcher.cell("a3")).to_have_attribute("aria-description", re.compile("arrow a3-b3"))
    own_notebook.restart_kernel()
    watcher.expect_status("The host has gone")


def test_cell_shows_an_invitation_that_the_saved_notebook_does_not_hold(own_notebook, lab):
    page = own_notebook.page
    own_notebook.run("invitation = IsolateWidget().invite(seat=2)\ninvitation")
    url = own_notebook.python(result="invitation.url")
    stand_in = page.get_by_text("An invitation is not saved")
    expect(page.get_by_role("link", name=url)).to_be_visible()
    expect(page.get_by_alt_text("The link as a QR code")).to_be_visible()
    expect(stand_in).to_be_hidden()
    own_notebook.command("docmanager:save")
    saved = (lab.folder / page.evaluate(f"{Notebook.PANEL}.context.path")).read_text()
    assert "Invitation to seat 2" in saved
    assert url.rsplit("/", 1)[1] not in saved

    own_notebook.restart_kernel()
    own_notebook.reload()
    expect(stand_in).to_be_visible()
    expect(page.get_by_text("model not found")).to_be_hidden()

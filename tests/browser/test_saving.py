"""The list of recent games, and a learner's progress, as people use them."""

import json

from playwright.sync_api import expect

from tests.examples import TWO_AT_ONCE


def test_recent_games_are_paged_filtered_and_deleted(show, notebook):
    notebook.python("""
from isolate_widget.session.saving import recent
for number in range(12):
    recent.shared.keep(Game(names=[f"Listed {number}"]), None, is_played=True)
""")
    board = show()
    games = board.root.locator(".iso-game")
    board.menu("Recent games")
    board.root.get_by_label("Find a player").press_sequentially("listed")
    expect(games).to_have_count(10)
    board.button("Older").click()
    expect(games).to_have_count(2)
    for left in (1, 10):
        board.button("Delete").first.click()
        board.button("Delete for good").click()
        expect(games).to_have_count(left)
    board.button("Delete").first.dblclick()
    board.button("Keep it").click()
    assert board.root.evaluate("root => root.contains(document.activeElement)")
    games.first.click()
    expect(board.root.locator(".iso-seat").first).to_contain_text("Listed 11")
    assert notebook.python(result="sum('Listed' in g.names[1] for g in recent_games())") == 10


def test_progress_is_downloaded_by_an_anchor_in_the_page_and_started_over(notebook):
    notebook.run(f"Lesson('Kept', [Step('Two.', '{TWO_AT_ONCE}', goals.isolate(2))])")
    board = notebook.board()
    board.play("a3-b3")
    board.expect_status("Solved")
    board.page.evaluate("addEventListener('click', e => { window.seen ||= e.target.download })")
    board.menu("Download progress")
    board.button("Download").click()
    expect(board.root.get_by_role("alert").filter(has_text="Type your name")).to_be_visible()
    board.root.get_by_label("Your name").fill("Student Oen")
    with board.page.expect_download() as download:
        board.button("Download").click()
    (record,) = json.loads(download.value.path().read_text())["lessons"]["Kept"]
    assert (record["solved"], board.page.evaluate("window.seen")) == (True, "Student-Oen.json")
    board.menu("Start over")
    board.root.get_by_role("dialog").get_by_role("button", name="Start over").click()
    board.expect_status("Your turn")
    assert board.tiles() == TWO_AT_ONCE.tiles
    board.menu("Not Student Oen?")
    board.root.get_by_label("Your name").fill("Student One")
    with board.page.expect_download():
        board.root.get_by_label("Your name").press("Enter")
    with board.page.expect_download() as download:
        board.menu("Download progress")
    assert download.value.suggested_filename == "Student-One.json"
    expect(board.root.get_by_role("dialog")).to_have_count(0)

"""Problems that keep their answers, on a page of their own, in a gallery and in a notebook."""

import nbformat
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from isolate_widget import Game, gallery, puzzles
from isolate_widget.session.bundles import NOTEBOOKS
from tests.examples import TWO_AT_ONCE

from .axe import violations
from .lab import Board, Notebook


def opened(browser, path):
    page = browser.new_context(offline=True).new_page()
    page.goto(path.as_uri())
    return page


def test_hidden_moves_and_notes_appear_as_the_reader_steps_to_them(browser, tmp_path):
    game = Game(TWO_AT_ONCE)
    game.annotate("Find the best slide.")
    game.play("a3-b3")
    game.annotate("Two at once.", glyph="!")
    game.play("e1-e2")
    game.add_line("a2-a3 f1-f2", at=0, comment="Too slow.")
    game.html(tmp_path / "problem.html", hidden=True)
    page = opened(browser, tmp_path / "problem.html")
    board = Board(Notebook(page), page.locator(".iso-root"))
    moves = board.root.locator(".iso-move")
    expect(board.root).to_contain_text("Find the best slide.")
    assert not any(secret in page.content() for secret in ["a3-b3", "Two at once", "Too slow"])

    page.keyboard.press("ArrowRight")
    expect(moves).to_have_text(["1 a3-b3!", "1 a2-a3"])
    expect(board.root).to_contain_text("Two at once.")
    moves.last.click()
    expect(board.root).not_to_contain_text("Too slow.")
    board.button("Forward").click()
    expect(board.root).to_contain_text("Too slow.")
    expect(board.root).not_to_contain_text("e1-e2")
    page.context.close()


def test_problems_of_a_gallery_are_stepped_through_one_by_one_offline(browser, tmp_path):
    problems = puzzles(turns=2)[:3]
    gallery(problems, tmp_path / "article.html", hidden=True, captions="ABC")
    page = opened(browser, tmp_path / "article.html")
    expect(page.get_by_role("grid")).to_have_count(3)
    first, second, _ = (Board(Notebook(page), root) for root in page.locator(".iso-root").all())
    second.button("Forward").click()
    page.keyboard.press("ArrowRight")
    expect(second.root.locator(".iso-move")).to_contain_text(
        list(map(str, problems[1].solution[:2]))
    )
    expect(first.root.locator(".iso-move")).to_have_count(0)
    assert first.drawn_tiles() == problems[0].position.tiles
    assert violations(second) == []
    page.context.close()


def test_replay_keeps_one_height_in_its_frame(notebook):
    notebook.run("Game(Position.random(1)).html()")
    frame = notebook.page.locator(".jp-OutputArea-output iframe")
    expect(frame).not_to_have_attribute("height", "620")
    heights = frame.evaluate("""async frame => {
        const seen = new Set();
        for (let count = 0; count < 60; count++) {
            await new Promise(requestAnimationFrame);
            if (count > 20) seen.add(frame.height);
        }
        return seen.size;
    }""")
    assert heights == 1


def test_replays_fit_their_frame_and_an_untrusted_notebook_shows_their_picture(notebook):
    notebook.run("gallery(puzzles()[:3], hidden=True)")
    output = notebook.page.locator(".jp-OutputArea-output").first
    frame = output.locator("iframe")
    expect(frame.content_frame.get_by_role("grid")).to_have_count(3)
    inside = frame.element_handle().content_frame()
    inside.wait_for_function("document.documentElement.scrollHeight <= innerHeight")
    expect(output.locator("img")).to_be_hidden()

    notebook.page.evaluate(f"({notebook.PANEL}).content.widgets[0].model.trusted = false")
    expect(output.locator("img")).to_be_visible()
    expect(frame).to_have_count(0)


def test_script_notebook_exports_to_a_page_that_works_offline(browser, tmp_path):
    notebook = nbformat.read(NOTEBOOKS / "script.ipynb", 4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    (tmp_path / "script.html").write_text(HTMLExporter().from_notebook_node(notebook)[0], "utf-8")
    page = opened(browser, tmp_path / "script.html")
    page.set_viewport_size({"width": 800, "height": 600})
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    widths = page.locator("img:visible").evaluate_all("all => all.map(image => image.width)")
    assert len(widths) >= 12
    assert 0 < min(widths) < max(widths) < 800
    last = page.locator("iframe").content_frame.locator(".iso-root").nth(2)
    expect(last).to_contain_text("Win in 2 turns")
    last.get_by_role("button", name="Go to the end").click()
    expect(last.get_by_role("status")).to_contain_text("wins")
    page.context.close()

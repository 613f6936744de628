"""An executed notebook as its readers get it from nbconvert, with no kernel."""

import copy
import shutil
import tarfile
from importlib.resources import files

import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter, LatexExporter, SlidesExporter
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from . import installing

STUDY = """
from isolate_widget import *
p = Position.parse("....../....../R...../YG..../B...RY/....BG")
game = Game(p)
game.play("a3-b3")
game.annotate("Two <b>at once.", glyph="!")
game.undo()
game.play("a2-a3")
IsolateWidget(game)
"""
CELLS = [
    STUDY,
    "Lesson('Week one', [Step('Isolate **two** tiles.', p, goals.isolate(2), title='Both')])",
    "solve(p, 1)",
    "match({'my_bot': 'random', 'other': 'random'}, 2, seed=1, workers=1)",
    "w = IsolateWidget()\nw",
    "w.game.play('R@c3 B@c4')",
]


@pytest.fixture(scope="module")
def executed():
    return NotebookClient(new_notebook(cells=list(map(new_code_cell, CELLS)))).execute()


@pytest.mark.parametrize("exporter", [HTMLExporter, SlidesExporter])
@pytest.mark.parametrize("has_widget_state", [True, False])
def test_page_has_the_pictures_and_their_words(executed, exporter, has_widget_state, browser):
    notebook = copy.deepcopy(executed)
    if not has_widget_state:
        del notebook.metadata["widgets"]
    html, _ = exporter(exclude_input=True).from_notebook_node(notebook)
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.set_content(html)
        expect(page.locator("img.iso-still:visible")).to_have_count(3)
        text = " ".join(page.locator("body").inner_text().split())
    assert "1. a3-b3! \u201cTwo <b>at once.\u201d (1. a2-a3)" in text
    assert "Both Isolate two tiles." in text
    assert "1. R@c3 2. B@c4" in text, "The last cell's moves reach the picture."
    assert "Player 1 " in text
    for clutter in ("Run the cell", "game/s", "Solution(", "pile: empty"):
        assert clutter not in text


def from_npm(package, name, folder):
    folder.mkdir()
    installing.run("npm", "pack", package, cwd=folder)
    with tarfile.open(next(folder.iterdir())) as archive:
        return archive.extractfile(f"package/{name}").read()


@pytest.mark.skipif(not shutil.which("npm"), reason="npm is not on PATH.")
def test_reader_who_is_online_gets_the_pictures_and_no_dead_boards(executed, browser, tmp_path):
    manager = "@jupyter-widgets/html-manager@1.0.15"
    scripts = {
        "**/require.min.js": from_npm("requirejs@2.1.10", "require.js", tmp_path / "require"),
        "**/embed-amd.js": from_npm(manager, "dist/embed-amd.js", tmp_path / "manager"),
        "**/anywidget@*/dist/index.js": (files("anywidget") / "nbextension/index.js").read_bytes(),
    }
    html, _ = HTMLExporter(exclude_input=True).from_notebook_node(executed)
    (tmp_path / "study.html").write_text(html, encoding="utf-8")
    with browser.new_context(offline=True) as context:
        for address, script in scripts.items():
            answer = {"body": script, "content_type": "text/javascript"}
            context.route(address, lambda route, _, answer=answer: route.fulfill(**answer))
        page = context.new_page()
        page.goto((tmp_path / "study.html").as_uri())
        expect(page.locator(".iso-host")).to_have_count(3, timeout=60_000)
        expect(page.locator("img.iso-still:visible")).to_have_count(3)
        expect(page.get_by_role("grid")).to_have_count(0)
        assert "Run the cell" not in page.locator("body").inner_text()


def test_latex_has_a_picture_or_a_table_for_each_output(executed):
    latex, resources = LatexExporter(exclude_input=True).from_notebook_node(executed)
    kinds = sorted(name.rpartition(".")[2] for name in resources["outputs"])
    assert kinds == ["pdf", "png", "png", "png"]
    assert r"my\_bot & 2 &" in latex
    assert "pile: empty" not in latex

"""An executed notebook as its readers get it from nbconvert, with no kernel and no network."""

import copy

import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter, LatexExporter, SlidesExporter
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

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


def test_latex_has_a_picture_or_a_table_for_each_output(executed):
    latex, resources = LatexExporter(exclude_input=True).from_notebook_node(executed)
    kinds = sorted(name.rpartition(".")[2] for name in resources["outputs"])
    assert kinds == ["pdf", "png", "png", "png"]
    assert r"my\_bot & 2 &" in latex
    assert "pile: empty" not in latex

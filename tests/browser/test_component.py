"""Boards among other widgets: their size, what is drawn on them, and what they report."""

import pytest
from playwright.sync_api import expect

from tests.browserless import until
from tests.examples import JUST_PUSHED, TWO_AT_ONCE

LAYOUTS = {
    "HBox([b, IntSlider()])": 320,
    "VBox([b], layout={'align_items': 'center'})": 320,
    "GridBox([b, IntSlider()], layout={'grid_template_columns': 'auto auto'})": 320,
    "Tab([b, IntSlider()])": 320,
    "interactive(lambda n: display(b), n=3)": 320,
    "b.width = 200; HBox([b, IntSlider()])": 200,
    "b.layout.width = '500px'; b": 500,
    "HBox([IsolateWidget(), IntSlider(layout={'width': '90px'})])": 460,
    "VBox([IsolateWidget(width=250, controls=[])], layout={'align_items': 'center'})": 250,
}


@pytest.fixture
def build(notebook):
    """Run a cell in which `b` is a board, and give back the first board that it shows."""

    def build(source, options=""):
        start = f"from ipywidgets import *\np = Position.parse('{TWO_AT_ONCE}')"
        notebook.run(f"{start}\nb = Board(p, {options})\n{source}")
        return notebook.board()

    return build


def width_of(board):
    return board.root.locator(".iso-board").bounding_box()["width"]


@pytest.mark.parametrize(("source", "width"), LAYOUTS.items())
def test_board_has_its_natural_width_or_the_one_asked_for(build, source, width):
    assert width * 0.85 <= width_of(build(source)) <= width


def test_bare_board_is_played_on_and_reports_clicks_and_moves(build):
    board = build("heard = []; b.on_click(heard.append); b.on_move(heard.append); b")
    expect(board.root.get_by_role("button")).to_have_count(0)
    board.play("a3-b3")
    board.expect_status("moves again")
    board.notebook.python("b.interactive = False")
    expect(board.root.locator(".iso-pushable")).to_have_count(0)
    board.click("e1", "e2")
    heard = board.notebook.python(result="[str(getattr(x, 'move', x)) for x in heard]")
    assert heard == ["a3", "a3-b3", "b3", "e1", "e2"]
    assert board.drawn_tiles() == TWO_AT_ONCE.play("a3-b3").tiles
    until(lambda: board.notebook.python(result="b._seen") >= 0)


def test_bare_board_offers_the_colours_and_shows_a_refusal(build):
    board = build("Board()")
    board.play("Y@c3")
    board.expect_status("placed yellow")
    board.click("f6")
    expect(board.root.locator(".iso-detail")).to_be_in_viewport(ratio=1)
    assert board.tiles() == {"c3": "Y"}


def test_overlay_is_drawn_in_its_colours_and_as_text(build):
    board = build("b", "arrows={'a3-b3': 'green'}, fill={'c3': 'gold'}, labels={'a2': '<b>'}")
    overlay = board.root.locator(".iso-surface .iso-overlay")
    expect(overlay.locator("polygon[fill=green]")).to_have_count(1)
    expect(overlay.locator("text")).to_have_text("<b>")
    gold, cell = overlay.locator("[fill=gold]").bounding_box(), board.cell("c3").bounding_box()
    assert gold == pytest.approx(cell, abs=3)
    board.notebook.python("b.labels = {}; b.scores = {'a3-b3': 0.75}")
    expect(overlay.locator("text")).to_contain_text(".75")
    expect(board.cell("b3")).to_have_attribute("aria-description", "a3-b3 scores 0.75")


@pytest.mark.parametrize(("orientation", "corner"), [(90, "a1"), (180, "g1"), (270, "g6")])
def test_turned_board_is_drawn_dragged_and_marked_the_way_it_looks(build, orientation, corner):
    wide = JUST_PUSHED.replace(size=(7, 6))
    board = build(f"b.position = '{wide}'; b", f"orientation={orientation}, marks='b3'")
    expect(board.root.get_by_role("gridcell").first).to_have_attribute("data-cell", corner)
    ring = board.root.locator(".iso-overlay rect").last.bounding_box()
    assert ring == pytest.approx(board.cell("b3").bounding_box(), abs=5)
    board.drag("a1", "c1")
    board.expect_status("slid a1 to c1")
    assert board.drawn_tiles() == wide.play("a1-c1").tiles


def test_controls_choose_the_panels(show):
    board = show(TWO_AT_ONCE, "controls=['moves', 'hint']")
    expect(board.button("Hint")).to_be_visible()
    expect(board.root.get_by_role("group", name="Player 1")).to_have_count(0)
    expect(board.button("New game")).to_have_count(0)
    board.play("a3-b3")
    board.expect_move_number(1)
    board.notebook.python("w.controls = ['new']")
    expect(board.button("New game")).to_be_visible()
    expect(board.button("Undo")).to_have_count(0)


def test_explorer_in_the_script_notebook_follows_its_slider_and_its_moves(lab, browser):
    notebook = lab.open(browser, "script.ipynb")
    notebook.page.get_by_role("heading", name="Two hundred games").click()
    notebook.command("notebook:run-all-above")
    played, advice = notebook.board(0), notebook.board(1)
    left, right = played.root.bounding_box(), advice.root.bounding_box()
    assert (left["y"], left["width"]) == (right["y"], 300)

    def expect_a_score_for_each_move():
        scored, moves = notebook.python(
            result="[sorted(map(str, m)) for m in (advice.scores, study.position.legal_moves())]"
        )
        assert scored == moves
        expect(advice.root.locator(".iso-surface .iso-overlay text")).to_have_count(len(moves))
        assert played.drawn_tiles() == advice.drawn_tiles()

    expect_a_score_for_each_move()
    readout = notebook.page.locator(".widget-readout")
    notebook.page.get_by_role("slider").press("ArrowRight")
    advice.expect_status("slid")
    expect_a_score_for_each_move()
    played.play(notebook.python(result="str(study.position.legal_moves()[-1])"))
    expect(readout).to_have_text("2")
    expect_a_score_for_each_move()

    picture = notebook.page.locator("img.iso-still[alt*='; Isolate']")
    expect(picture).to_be_hidden()
    notebook.command("docmanager:save")
    notebook.restart_kernel()
    notebook.reload()
    expect(picture).to_be_visible()
    assert notebook.errors == []
    notebook.close()


def test_boards_inside_interact_leave_pictures_in_a_saved_notebook(spare_notebook):
    notebook = spare_notebook
    notebook.run_afresh(
        "from ipywidgets import *\nfrom isolate_widget import *\n"
        "interact_manual(lambda: Board(Position.start(size=7)));",
        "interact(lambda size=5: display(Board(Position.start(size=size))), size=(5, 6));",
        "interact(lambda n=1: n);",
    )
    page = notebook.page
    notebook.board()
    page.get_by_role("slider").first.press("ArrowRight")
    page.get_by_role("button", name="Run Interact").click()
    expect(page.get_by_role("gridcell")).to_have_count(7 * 7 + 6 * 6)
    outputs = f"{notebook.PANEL}.model.toJSON().cells.map(cell => cell.outputs)"
    for size in (6, 7):
        page.wait_for_function(f"JSON.stringify({outputs}).includes('Isolate: {'.' * size}/')")
    assert list(map(len, page.evaluate(outputs))) == [2, 2, 1]
    expect(page.locator(".iso-still:visible")).to_have_count(0)

    notebook.command("docmanager:save")
    notebook.restart_kernel()
    notebook.reload()
    expect(page.locator(".iso-still:visible")).to_have_count(2)
    errors = page.get_by_text("model not found")
    expect(errors).to_have_count(3)
    assert [error.is_visible() for error in errors.all()] == [False, False, True]

"""The shipped game, from the `isolate` command: through a kill and a restart, on small screens."""

import nbformat
import pytest
from playwright.sync_api import expect

from isolate_widget import Position, best_move
from isolate_widget.session import bundles
from tests.browserless import until

from .lab import start_lab


def settled_position(board):
    """Return the position once the computer has had its turn, and the board has caught up."""
    facts = "[len(w.game.moves), str(w.position)]"
    number, position = board.notebook.python("w.pace = 0; w.wait(120)", facts)
    if number:
        board.expect_move_number(number)
    return Position.parse(position)


def play_on(board, moves):
    """Play the person's side by clicks."""
    for _ in range(moves):
        board.play(best_move(settled_position(board), "hard", seed=1))
    settled_position(board)


def finish(board):
    """Play a move by clicks, and the rest in the kernel. test_whole_games.py clicks them all."""
    play_on(board, 1)
    board.notebook.python("""
from isolate_widget import best_move
while not w.outcome:
    w.game.play(best_move(w.game, "medium", seed=1))
    w.wait(120)
""")


def game(board):
    return board.notebook.python(result="[w.game.record(), dict(w.computer)]")


def test_game_is_finished_after_the_server_is_killed_and_so_is_its_rematch(browser, tmp_path):
    before = None
    for seat in ("2", "1", None):
        with start_lab(tmp_path, windowing=None) as lab:
            board = lab.open(browser, "play.ipynb").board()
            if before:
                board.expect_status("Computer (easy) placed")
                assert game(board) == before
                finish(board)
                expect(board.root.locator(".iso-over")).to_be_visible()
                assert "unfinished" not in game(board)[0]
            if not seat:
                board.menu("Recent games")
                expect(board.root.locator(".iso-game")).to_have_count(2)
                break
            if before:
                board.button("Rematch").click()
            play_on(board, 3)
            before = game(board)
            assert before[1] == {seat: "easy"}
            lab.kill()
            board.expect_status("start it again")
            board.page.context.close()


@pytest.fixture(scope="module")
def fresh_lab(tmp_path_factory):
    with start_lab(tmp_path_factory.mktemp("fresh"), windowing=None) as lab:
        yield lab


@pytest.mark.parametrize(("width", "height"), [(1366, 650), (390, 750)])
def test_first_screen_has_the_whole_board_with_the_focus(fresh_lab, browser, width, height):
    notebook = fresh_lab.open(browser, "play.ipynb", viewport={"width": width, "height": height})
    board = notebook.board()
    expect(board.root.locator("[role=gridcell]:focus")).to_have_count(1)
    grid = board.root.get_by_role("grid")
    for part in (board.status, grid, board.button("Place red"), board.button("Place yellow")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert grid.bounding_box()["width"] > 320
    expect(board.button("Back to the notebook")).to_have_count(int(width < 500))
    notebook.close()


def test_game_comes_back_by_itself_after_the_kernel_restarts(fresh_lab, browser):
    notebook = fresh_lab.open(browser, "play.ipynb")
    board = notebook.board()
    play_on(board, 1)
    tiles = board.tiles()
    board.root.evaluate("root => root.classList.add('before')")
    notebook.restart_kernel()
    notebook.page.locator(".iso-root:not(.before)").wait_for()
    assert (len(tiles), board.tiles()) == (2, tiles)
    notebook.close()


def test_stray_keys_beside_the_board_leave_the_shipped_cells_alone(fresh_lab, browser):
    notebook = fresh_lab.open(browser, "play.ipynb")
    board = notebook.board()
    before = notebook.sources()
    for key in "rmx1dd":
        notebook.page.locator(".jp-CodeCell .jp-OutputArea-prompt").first.click()
        notebook.page.keyboard.press(key)
        expect(board.root.locator("[role=gridcell]:focus")).to_have_count(1)
    assert notebook.sources() == before
    notebook.close()


@pytest.mark.parametrize("harm", ["none", "raw", "heading", "deleted"])
def test_older_notebook_starts_by_itself_even_if_a_key_has_harmed_it(fresh_lab, browser, harm):
    path = fresh_lab.folder / "learn.ipynb"
    content = nbformat.read(bundles.NOTEBOOKS / path.name, 4)
    for cell in content.cells:
        cell.metadata.clear()
    code = content.cells[1].source
    content.cells[1:2] = {
        "none": content.cells[1:2],
        "raw": [nbformat.v4.new_raw_cell(code)],
        "heading": [nbformat.v4.new_markdown_cell(f"## {code}")],
        "deleted": [],
    }[harm]
    nbformat.write(content, path)
    notebook = fresh_lab.open(browser, path.name)
    expect(notebook.board().root).to_contain_text("Learn Isolate")
    whole = until(
        lambda: (text := path.read_text("utf-8")).endswith("}\n") and "model_id" in text and text
    )
    saved = nbformat.reads(whole, 4).cells[1]
    assert (saved.id, saved.source, saved.metadata.editable) == ("board", code, False)
    notebook.close()

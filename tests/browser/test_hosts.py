"""A short game in each host other than JupyterLab."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browserless import until

from .lab import AS_ROOT, PATIENCE, Notebook, free_port, own_folders

pytestmark = pytest.mark.release

CELL = (
    "from isolate_widget import Board, IsolateWidget; w = IsolateWidget(computer={2: 'beginner'})"
)
MARIMO = f"""import marimo
app = marimo.App()

@app.cell
def _():
    import marimo as mo
    {CELL}
    shown = mo.ui.anywidget(w)
    mo.hstack([shown, mo.vstack([Board(w.game), mo.ui.slider(0, 9)], align="center")])
    return mo, shown

@app.cell
def _(mo, shown):
    mo.md(f"Outcome: {{shown.game.outcome and shown.game.outcome.reason}}")
    return
"""


@contextmanager
def host(browser, folder, command, path):
    """Run a server on the same cell as a notebook and as an app, and open one of its pages."""
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(f"{CELL}\nw")]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(notebook, folder / "a.ipynb")
    (folder / "a.py").write_text(MARIMO)
    port = free_port()
    env = os.environ | own_folders(folder) | {"MARIMO_SKIP_UPDATE_CHECK": "1"}
    server = subprocess.Popen(
        [sys.executable, "-m", *command, f"--port={port}"], cwd=folder, env=env
    )

    def is_listening():
        assert server.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        until(is_listening)
        with browser.new_context(viewport={"width": 1300, "height": 800}) as context:
            page = context.new_page()
            page.set_default_timeout(PATIENCE)
            page.goto(f"http://127.0.0.1:{port}{path}")
            yield Notebook(page)
    finally:
        server.terminate()
        server.wait(60)


def test_notebook_7(browser, tmp_path):
    command = ["notebook", "--no-browser", "--ip=127.0.0.1", "--IdentityProvider.token=t", *AS_ROOT]
    with host(browser, tmp_path, command, "/notebooks/a.ipynb?token=t") as notebook:
        page = notebook.page
        page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()
        page.locator(".jp-Cell .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        notebook.board().play_a_short_game()
        expect(page.locator(".iso-still")).to_be_hidden()


def test_voila(browser, tmp_path):
    command = ["voila", "a.ipynb", "--no-browser", "--Voila.ip=127.0.0.1"]
    with host(browser, tmp_path, command, "/") as notebook:
        notebook.board().play_a_short_game()
        expect(notebook.page.locator(".iso-still")).to_be_hidden()


def test_marimo_reruns_the_cells_that_read_the_game(browser, tmp_path):
    with host(browser, tmp_path, ["marimo", "run", "a.py", "--headless"], "/") as notebook:
        notebook.board().play_a_short_game()
        expect(notebook.page.get_by_text("Outcome: resigned")).to_be_visible()
        assert notebook.board(1).root.bounding_box()["width"] > 250

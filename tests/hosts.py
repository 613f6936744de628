"""Plays a few moves under hosts other than JupyterLab. It is not part of the test run.

pip install notebook voila marimo; python -m tests.hosts [folder with the pyodide npm package]
"""

import json
import os
import site
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from tests.browser.lab import AS_ROOT, Notebook, open_browser

CELL = """from isolate_widget import IsolateWidget
w = IsolateWidget(computer={2: "beginner"}, pace=0.1)"""
MARIMO = f"""import marimo
app = marimo.App()

@app.cell
def _():
    import marimo as mo
    {CELL.replace(chr(10), "; ")}
    from isolate_widget import Board
    shown = mo.ui.anywidget(w)
    mo.hstack([shown, mo.vstack([Board(w.game), mo.ui.slider(0, 9)], align="center")])
    return mo, shown

@app.cell
def _(mo, shown):
    mo.md(f"Moves so far: {{len(shown.game.moves)}}")
    return
"""
HOSTS = {
    "Notebook 7": (
        ["notebook", "--no-browser", "--IdentityProvider.token=t", *AS_ROOT],
        "/notebooks/a.ipynb?token=t",
    ),
    "Voila": (["voila", "a.ipynb", "--no-browser"], "/"),
    "marimo": (["marimo", "run", "a.py", "--headless"], "/"),
}
PYODIDE = """
const { loadPyodide } = await import("pyodide");
const python = await loadPyodide();
for (const [index, root] of FOLDERS.entries()) python.mountNodeFS(`/mounted${index}`, root);
python.runPython(`
import sys, time
sys.dont_write_bytecode = True
sys.path += ["/mounted0", "/mounted1"]
from isolate_widget import *
w = IsolateWidget(computer={2: "expert"})
w.game.play("R@c3")
began = time.time()
assert w.wait() and len(w.game.moves) == 2
print(f"Pyodide, Python {sys.version[:6]}: {w.game.moves[1]} in {time.time() - began:.1f} s")
`);
process.exit(0);
"""


def play(browser, folder, name, command, path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    env = os.environ | {"JUPYTER_CONFIG_DIR": folder, "MARIMO_SKIP_UPDATE_CHECK": "1"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    server = subprocess.Popen(
        [sys.executable, "-m", *command, f"--port={port}"], cwd=folder, env=env, **quiet
    )
    try:
        for _ in range(300):
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", port)):
                    break
            time.sleep(0.2)
        page = browser.new_page(viewport={"width": 1300, "height": 800})
        page.goto(f"http://127.0.0.1:{port}{path}")
        if name == "Notebook 7":
            page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()
            page.locator(".jp-Cell .cm-content").first.click()
            page.keyboard.press("Shift+Enter")
        board = Notebook(page).board()
        board.click("c3")
        board.expect_status("Computer (beginner) placed")
        if name == "marimo":
            expect(page.get_by_text("Moves so far: 2")).to_be_visible()
            assert Notebook(page).board(1).root.bounding_box()["width"] > 250
        board.button("Place the tiles for me").click()
        board.root.locator(".iso-pushable").first.click()
        board.root.locator("[aria-description*='can stop here']").first.click()
        expect(board.root.locator(".iso-move").nth(16)).to_be_attached()
        expect(page.locator(".iso-still")).to_be_hidden()
        page.screenshot(path=Path(tempfile.gettempdir(), f"isolate-{command[0]}.png"))
        print(f"{name}: placed, was answered, and slid", flush=True)
    finally:
        server.terminate()


if __name__ == "__main__":
    if sys.argv[1:]:
        folders = json.dumps([str(Path(__file__).parents[1]), site.getsitepackages()[0]])
        script = PYODIDE.replace("FOLDERS", folders)
        subprocess.run(["node", "--input-type=module", "-e", script], cwd=sys.argv[1], check=True)
        sys.exit()
    with tempfile.TemporaryDirectory() as folder, open_browser() as browser:
        kernel = {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}
        }
        cells = [nbformat.v4.new_code_cell(f"{CELL}\nw")]
        nbformat.write(
            nbformat.v4.new_notebook(cells=cells, metadata=kernel), Path(folder, "a.ipynb")
        )
        Path(folder, "a.py").write_text(MARIMO)
        for name, (command, path) in HOSTS.items():
            play(browser, folder, name, command, path)

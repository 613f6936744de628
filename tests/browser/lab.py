"""A real JupyterLab, a real browser, and the few things that tests do with them."""

import ast
import json
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
import uuid
from contextlib import contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import expect, sync_playwright

BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
NO_BROWSER = (
    "No Chromium or Chrome on PATH: install one (for example `apt-get install chromium`), "
    "or set ISOLATE_BROWSER to its program."
)
ISOLATE = [sys.executable, "-c", "from isolate_widget.cli import main; main()"]
AS_ROOT = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
PATIENCE = 60_000
PLAIN_HOST = "school.test"
"""A name for this computer under which a browser treats a page as plain, insecure HTTP."""
FLAGS = ["--disable-quic", "--no-proxy-server", f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1"]

expect.set_options(timeout=15_000)


def find_browser():
    if named := os.environ.get("ISOLATE_BROWSER"):
        return shutil.which(named) or named
    return next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def open_browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=FLAGS)
        yield browser
        browser.close()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def own_folders(home):
    """Return environment variables with which Jupyter touches nothing of the user's."""
    folders = ["JUPYTER_CONFIG", "JUPYTER_DATA", "JUPYTER_RUNTIME", "JUPYTERLAB_SETTINGS"]
    env = {f"{name}_DIR": str(home / name.lower()) for name in [*folders, "JUPYTERLAB_WORKSPACES"]}
    return env | {"IPYTHONDIR": str(home / "ipython"), "ISOLATE_RECENT_GAMES": str(home / "recent")}


@contextmanager
def start_lab(home, command=ISOLATE, windowing="none"):
    """Run the `isolate` command in `home`."""
    env = own_folders(home)
    if windowing:
        settings = Path(env["JUPYTERLAB_SETTINGS_DIR"], "@jupyterlab", "notebook-extension")
        settings.mkdir(parents=True, exist_ok=True)
        tracker = settings / "tracker.jupyterlab-settings"
        tracker.write_text(json.dumps({"windowingMode": windowing}))
    flags = ["--no-browser", "--ip=127.0.0.1", "--LabApp.expose_app_in_browser=True"]
    flags += ["--port", str(free_port())]  # Old servers do not say which port 0 came to.
    with (home / "lab.log").open("w") as log:
        process = subprocess.Popen(
            [*command, *flags, *AS_ROOT], cwd=home, env=os.environ | env, stdout=log, stderr=log
        )
    try:
        yield Lab(home, process, Path(env["JUPYTER_RUNTIME_DIR"]))
    finally:
        process.terminate()
        process.wait(60)


class Lab:
    def __init__(self, home, process, runtime):
        self.folder, self.process = home / "isolate-notebooks", process
        deadline = time.monotonic() + 120
        while not self._is_listening(runtime):
            log = (home / "lab.log").read_text()
            assert process.poll() is None, log
            assert time.monotonic() < deadline, log
            time.sleep(0.1)
        assert "/lab/tree/play.ipynb?token=" in (home / "lab.log").read_text()

    def kill(self):
        """Stop the server and its kernels as a power cut would, with no time to tidy up."""
        server = psutil.Process(self.process.pid)
        for process in [server, *server.children(recursive=True)]:
            process.kill()

    def _is_listening(self, runtime):
        try:
            info = json.loads((runtime / f"jpserver-{self.process.pid}.json").read_text())
            self.base, self.token = f"http://127.0.0.1:{info['port']}", info["token"]
            urllib.request.urlopen(f"{self.base}/api").close()
        except (ValueError, OSError):
            return False
        return True

    def open(self, browser, path, **options):
        """Open a notebook in a new page, and wait for its kernel."""
        options = {"viewport": {"width": 1280, "height": 900}} | options
        page = browser.new_context(**options).new_page()
        page.set_default_timeout(PATIENCE)
        notebook = Notebook(page)
        page.goto(f"{self.base}/lab/workspaces/{uuid.uuid4().hex}/tree/{path}?token={self.token}")
        notebook.wait_for_kernel()
        return notebook

    def create(self, browser, *sources, **options):
        cells = [
            {"cell_type": "code", "id": f"cell-{index}", "source": source, "metadata": {}}
            | {"outputs": [], "execution_count": None}
            for index, source in enumerate(sources)
        ]
        kernel = {"name": "python3", "display_name": "Python 3"}
        content = {"cells": cells, "metadata": {"kernelspec": kernel}}
        name = f"{uuid.uuid4().hex[:8]}.ipynb"
        (self.folder / name).write_text(json.dumps(content | {"nbformat": 4, "nbformat_minor": 5}))
        return self.open(browser, name, **options)


class Notebook:
    PANEL = "window.jupyterapp?.shell.currentWidget"

    def __init__(self, page):
        self.page = page
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error))

    def wait_for_kernel(self):
        kernel = f"{self.PANEL}?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")
        self.page.evaluate(f"async () => {{ await {kernel}.info; await jupyterapp.restored }}")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name, **arguments):
        run = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(run, [name, arguments])

    def run(self, source, cell=0):
        """Put code in a cell and run it."""
        self.page.evaluate(
            f"""([source, cell]) => {{
                const notebook = {self.PANEL}.content;
                notebook.activeCellIndex = cell;
                notebook.deselectAll();
                notebook.activeCell.model.sharedModel.setSource(source);
            }}""",
            [source, cell],
        )
        self.command("notebook:run-cell")

    def run_afresh(self, *sources):
        """Replace all the cells with new ones, and run them."""
        self.page.evaluate(
            f"""cells => {{
                const notebook = {self.PANEL}.model.sharedModel;
                const old = notebook.cells.length;
                notebook.insertCells(old, cells);
                notebook.deleteCellRange(0, old);
            }}""",
            [{"cell_type": "code", "id": uuid.uuid4().hex, "source": code} for code in sources],
        )
        self.command("notebook:run-all-cells")

    def restart_kernel(self):
        self.page.evaluate(f"{self.PANEL}.sessionContext.restartKernel()")

    def reload(self):
        self.page.reload()
        self.wait_for_kernel()

    def python(self, code="", result="None"):
        """Run code in the kernel, in no cell, and give back the value of an expression."""
        reply = self.page.evaluate(
            f"""async ([code, result]) => {{
                const kernel = {self.PANEL}.sessionContext.session.kernel;
                const request = {{ code, user_expressions: {{ result }}, store_history: false }};
                return (await kernel.requestExecute(request).done).content;
            }}""",
            [code, f"__import__('json').dumps({result})"],
        )
        value = reply.get("user_expressions", {}).get("result", reply)
        assert value["status"] == "ok", "\n".join(value.get("traceback", []))
        return json.loads(ast.literal_eval(value["data"]["text/plain"]))

    def sources(self):
        return self.page.evaluate(
            f"{self.PANEL}.model.toJSON().cells.map(c => [c.cell_type, c.source])"
        )

    def theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.locator(f"body[data-jp-theme-name='JupyterLab {name}']").wait_for(
            state="attached"
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def board(self, index=0):
        board = Board(self, self.page.locator(".iso-root").nth(index))
        board.root.get_by_role("grid").wait_for()
        return board

    def close(self):
        self.page.evaluate(f"{self.PANEL}.sessionContext.shutdown()")
        self.page.context.close()


class Board:
    def __init__(self, notebook, root):
        self.notebook, self.page, self.root = notebook, notebook.page, root
        self.status = root.get_by_role("status")

    def cell(self, name):
        return self.root.locator(f"[role=gridcell][aria-label^='{name},']")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def menu(self, name):
        self.button("Menu").click()
        self.root.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()

    def tab(self, name):
        return self.root.get_by_role("tab", name=name)

    def cleared(self):
        """Find the gaps that cleared tiles have left on the cards."""
        return self.root.locator(".iso-cleared")

    def tiles(self):
        """Read the tiles as a screen reader finds them."""
        labels = self.root.get_by_role("gridcell").evaluate_all("all => all.map(c => c.ariaLabel)")
        pairs = (label.split(", ") for label in labels)
        return {cell: colour[0].upper() for cell, colour in pairs if colour != "empty"}

    def drawn_tiles(self):
        """Read the tiles as an eye finds them, once they have come to rest."""
        self.settle()
        return self.root.evaluate("""root => Object.fromEntries(
            [...root.querySelectorAll('.iso-piece[data-colour]')].map(piece => {
                const at = piece.getBoundingClientRect();
                const cell = [...root.querySelectorAll('[role=gridcell]')].find(cell => {
                    const box = cell.getBoundingClientRect();
                    return Math.hypot(box.x - at.x, box.y - at.y) < 2;
                });
                return [cell?.dataset.cell, piece.dataset.colour];
            }))""")

    def settle(self):
        self.root.evaluate("""async root => {
            await Promise.allSettled(root.getAnimations({subtree: true})
                .filter(a => a.effect.getTiming().iterations < Infinity).map(a => a.finished));
            await new Promise(requestAnimationFrame);
        }""")

    def centre(self, name):
        self.cell(name).scroll_into_view_if_needed()
        box = self.cell(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, *cells):
        for name in cells:
            self.cell(name).click()

    def drag(self, origin, target, release=True):
        self.page.mouse.move(*self.centre(origin))
        self.page.mouse.down()
        self.page.mouse.move(*self.centre(target), steps=4)
        if release:
            self.page.mouse.up()

    def choose(self, colour):
        name = {"R": "red", "Y": "yellow", "B": "blue", "G": "green"}[colour]
        self.button(f"Place {name}").click()

    def play(self, move):
        """Make a move by clicks."""
        move = str(move)
        if "@" in move:
            self.choose(move[0])
            self.click(move[2:])
        elif move == "pass":
            self.button("Pass").click()
        else:
            self.click(*move.split("-"))

    def expect_status(self, text):
        expect(self.status).to_contain_text(text)

    def expect_move_number(self, number):
        expect(self.root.locator(".iso-move[aria-current] .iso-number")).to_have_text(str(number))

    def play_a_short_game(self):
        """From a new game against the computer: place, be answered, slide and resign."""
        self.click("c3")
        self.expect_move_number(2)
        self.button("Place the tiles for me").click()
        self.root.locator(".iso-pushable").first.click()
        self.root.locator("[aria-description*='can stop here']").first.click()
        expect(self.root.locator(".iso-move").nth(16)).to_be_attached()
        self.menu("Resign")
        self.button("I resign").click()
        self.expect_status("resigned")

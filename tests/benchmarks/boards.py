"""Twenty small boards in one output, beside twenty bare anywidgets and twenty whole widgets."""

import statistics
import tempfile
import time
from pathlib import Path

from tests.browser.lab import open_browser, start_lab

SETUP = '''
import anywidget
from ipywidgets import HBox
from isolate_widget import Board, IsolateWidget, Position

class Bare(anywidget.AnyWidget):
    _esm = """export default { render({ el }) { el.innerHTML = '<p role="grid">x</p>' } }"""

positions = [Position.random(seed) for seed in range(20)]
'''
KINDS = {
    "bare anywidget": "Bare()",
    "Board": "Board(p, width=120)",
    "IsolateWidget": "IsolateWidget(p)",
}
COUNT_BYTES = """panel => {
    window.received = 0;
    panel.sessionContext.session.kernel.anyMessage.connect((_, { msg, direction }) => {
        if (direction === "recv") window.received += JSON.stringify(msg.content).length;
    });
}"""
ALL_DRAWN = "count => document.querySelectorAll('.jp-OutputArea [role=grid]').length === count"


def measure(notebook, widget):
    """The seconds until all twenty are drawn, and the bytes sent, pictures included."""
    page = notebook.page
    notebook.run("pass")
    page.wait_for_function(ALL_DRAWN, arg=0)
    page.evaluate("window.received = 0")
    began = time.perf_counter()
    notebook.run(f"HBox([{widget} for p in positions], layout={{'flex_flow': 'row wrap'}})")
    page.wait_for_function(ALL_DRAWN, arg=20)
    return time.perf_counter() - began, page.evaluate("received")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, start_lab(Path(home)) as lab, open_browser() as web:
        notebook = lab.create(web, "")
        notebook.python(SETUP)
        notebook.page.evaluate(COUNT_BYTES, notebook.page.evaluate_handle(notebook.PANEL))
        runs = [[measure(notebook, widget) for widget in KINDS.values()] for _ in range(5)]
    times = [statistics.median(run[index][0] for run in runs) for index in range(len(KINDS))]
    for name, seconds, (_, sent) in zip(KINDS, times, runs[0], strict=True):
        print(f"{name}: {seconds:.2f} s (ratio {seconds / times[0]:.1f}), {sent / 1000:,.0f} kB")

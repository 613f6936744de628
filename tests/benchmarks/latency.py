"""From a click to the kernel's answer on screen, beside a bare anywidget in the same notebook."""

import statistics
import tempfile
from pathlib import Path

from isolate_widget import Position
from tests.browser.lab import open_browser, start_lab
from tests.examples import random_game

NOTEBOOK = '''
import anywidget, traitlets
from isolate_widget import Game, IsolateWidget

class Bare(anywidget.AnyWidget):
    count = traitlets.Int().tag(sync=True)
    _esm = """export default { render({ model, el }) {
        const button = Object.assign(document.createElement("button"), { id: "bare" });
        button.onclick = () => model.send({});
        model.on("change:count", () => { button.textContent = model.get("count") });
        el.append(button);
    } }"""

bare, w = Bare(), IsolateWidget()
bare.on_msg(lambda *_: setattr(bare, "count", bare.count + 1))
display(bare, w)
'''

# The clock is read when the click has been handled, when the answer has changed the page, and once
# that frame has been drawn. The random wait keeps the click out of step with the frames.
TIME_A_CLICK = """async (target, watched) => {
    await new Promise(go => setTimeout(go, 20 + 17 * Math.random()));
    return new Promise(done => {
        const observer = new MutationObserver(() => {
            observer.disconnect();
            const changed = performance.now() - began;
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => done([handled, changed, performance.now() - began]);
            requestAnimationFrame(() => port2.postMessage(0));
        });
        observer.observe(document.querySelector(watched), { childList: true, subtree: true });
        const cells = [...document.querySelectorAll(".iso-cell")];
        const names = () => cells.map(cell => cell.ariaLabel).join();
        const [before, began] = [names(), performance.now()];
        target.click();
        let handled = performance.now() - began;
        if (target.id !== "bare" && names() === before) handled = Infinity;
    });
}"""


def measure(notebook, games):
    board = notebook.board()
    bare = notebook.page.locator("#bare")
    times = {"bare": [], "placing": [], "sliding": []}
    for seed in range(games):
        notebook.python("w.game = Game()")
        board.expect_status("Be the first")
        for move in random_game(Position.start(), seed, 40).moves:
            if not move.target:
                break
            if move.origin:
                board.click(move.origin)
            else:
                board.choose(move.colour)
            board.cell(move.target).focus()  # As pressing the mouse button would.
            board.settle()
            taken = board.cell(move.target).evaluate(TIME_A_CLICK, ".iso-status")
            times["sliding" if move.origin else "placing"].append(taken)
            bare.focus()
            board.settle()
            times["bare"].append(bare.evaluate(TIME_A_CLICK, "#bare"))
    return times


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, start_lab(Path(home)) as lab, open_browser() as web:
        notebook = lab.create(web, NOTEBOOK)
        notebook.command("notebook:run-all-cells")
        times = measure(notebook, games=6)
    medians = {
        name: list(map(statistics.median, zip(*t, strict=True))) for name, t in times.items()
    }
    for name, (handled, changed, drawn) in medians.items():
        slowest = max(time[0] for time in times[name])
        print(
            f"{name}: move drawn in {handled:.1f} ms (slowest {slowest:.1f}), "
            f"answer in the page in {changed:.1f} ms (ratio {changed / medians['bare'][1]:.2f}), "
            f"on screen in {drawn:.1f} ms (ratio {drawn / medians['bare'][2]:.2f})"
        )

"""The static site's size, and its time until a first move is answered, beside JupyterLite's."""

import statistics
import tempfile
import time
from pathlib import Path

from tests.browser.lab import open_browser
from tests.browser.static import build, serve, student


def first_answer(browser, url):
    """Time a new visitor, who clicks as soon as there is a board, until the move is listed."""
    with student(browser, url.split("lab/")[0] + "version.txt") as visitor:
        began = time.perf_counter()
        visitor.page.goto(url)
        board = visitor.board()
        drawn = time.perf_counter() - began
        board.click("c3")
        board.root.locator(".iso-move").first.wait_for(state="attached")
        return drawn, time.perf_counter() - began


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, open_browser() as browser, serve(folder) as url:
        print(build(Path(folder, "page")).splitlines()[-2])
        print(build(Path(folder, "lite"), "--notebooks").splitlines()[-2])
        addresses = [f"{url}/page/", f"{url}/lite/lab/index.html?path=play.ipynb"]
        runs = [[first_answer(browser, address) for address in addresses] for _ in range(5)]
    for index, name in enumerate(["board drawn", "move answered"]):
        page, lite = (statistics.median(run[site][index] for run in runs) for site in (0, 1))
        print(f"{name}: {page:.1f} s on the page, {lite:.1f} s in Lite, ratio {page / lite:.2f}")

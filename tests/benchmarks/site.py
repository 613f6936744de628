"""The static site's size, and its time to the first board beside that of JupyterLab."""

import statistics
import tempfile
import time
from pathlib import Path

from tests.browser.lab import open_browser, start_lab
from tests.browser.static import build, serve, student


def first_board(browser, url):
    began = time.perf_counter()
    with student(browser, url) as notebook:
        notebook.board()
        return time.perf_counter() - began


def in_lab(browser):
    with tempfile.TemporaryDirectory() as home, start_lab(Path(home)) as lab:
        return first_board(browser, f"{lab.base}/lab/tree/play.ipynb?token={lab.token}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, open_browser() as browser, serve(folder) as url:
        print(build(folder).splitlines()[-2])
        runs = [(first_board(browser, f"{url}/"), in_lab(browser)) for _ in range(3)]
    site, lab = map(statistics.median, zip(*runs, strict=True))
    print(f"first board: {site:.1f} s on the site, {lab:.1f} s in Lab, ratio {site / lab:.1f}")

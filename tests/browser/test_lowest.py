"""The lowest version of each requirement, and a wheel of this package, in an environment apart."""

import subprocess
import sys
from pathlib import Path

import pytest

from .lab import ISOLATE, Notebook, start_lab

pytestmark = pytest.mark.release

PROJECT = Path(__file__).parents[2]
OLD_KERNEL = ["ipykernel==6.17.1", "ipython==7.34.0"]
"""They are not ours to declare, but hosted notebooks have them beside old widgets."""
TOUR = """
import ipywidgets, traitlets
from isolate_widget import *
p = puzzles(turns=2)[0].position
slider = ipywidgets.IntSlider()
b = Board(w.game, arrows={"a3-b3": "gold"})
ipywidgets.dlink((b, "length"), (slider, "value"))
tutorial(progress="progress.json").attempt("colours", "a1")
facts = [
    ipywidgets.__version__[:3], traitlets.__version__[:3], slider.value == len(w.game.moves),
    solve(p, 2).turns, perft(Position.start(), 2), p.png()[1:4].decode(),
    len(match(["random", "random"], games=2, workers=2).games),
    build_tables(4, 3, progress=False).exists(), "image/png" in w.invite()._view()["code"],
]
"""


def test_game_invitation_and_tour_on_the_lowest_versions(browser, tmp_path):
    venv = tmp_path / "venv"
    python = str(venv / ("Scripts" if sys.platform == "win32" else "bin") / "python")
    uv = [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--python", sys.executable, venv], check=True)
    lowest = ["--resolution=lowest-direct", "-r", PROJECT / "pyproject.toml", *OLD_KERNEL]
    subprocess.run([*uv, "pip", "install", "--python", python, *lowest], check=True)
    subprocess.run([*uv, "pip", "install", "--python", python, "--no-deps", PROJECT], check=True)
    with start_lab(tmp_path, [python, *ISOLATE[1:]]) as lab:
        notebook = lab.open(browser, "play.ipynb")
        notebook.board().play_a_short_game()
        expected = ["7.7", "5.7", True, 2, 480, "PNG", 2, True, True]
        assert notebook.python(TOUR, "facts") == expected
        page = notebook.page.context.new_page()
        page.goto(notebook.python(result="w.invite().url"))
        Notebook(page).board().expect_status("resigned")
        notebook.close()

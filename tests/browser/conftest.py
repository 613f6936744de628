import os

import pytest

from .lab import NO_BROWSER, find_browser, open_browser, start_lab

SETUP = """
import os
from isolate_widget import *
from IPython.display import display
"""


@pytest.fixture(scope="session")
def browser():
    if not find_browser():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with open_browser() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with start_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture(scope="session")
def shared_notebook(lab, browser):
    notebook = lab.create(browser, "", "# The cell below the board", has_touch=True)
    notebook.python(SETUP)
    yield notebook
    notebook.close()


@pytest.fixture
def notebook(shared_notebook):
    """One notebook serves most tests, since opening one takes seconds."""
    shared_notebook.python("os.environ['JPY_SESSION_NAME'] = os.urandom(8).hex()")  # No offers.
    yield shared_notebook
    errors, shared_notebook.errors[:] = list(shared_notebook.errors), []
    assert errors == []


@pytest.fixture
def show(notebook):
    """Show `w = IsolateWidget(...)` in the first cell, and give back its board."""

    def show(position=None, options=""):
        start = f"Position.parse('{position}'), " if position else ""
        notebook.run(f"w = IsolateWidget({start}{options})\nw")
        return notebook.board()

    return show


@pytest.fixture
def own_notebook(lab, browser):
    """For tests that reload the page or stop the kernel."""
    notebook = lab.create(browser, f"{SETUP}w = IsolateWidget()\nw")
    notebook.command("notebook:run-all-cells")
    yield notebook
    notebook.close()

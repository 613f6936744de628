"""Starting Lab or loading a page of it takes seconds, so the tests share both where they can."""

import os
import sys
import uuid
from pathlib import Path

import pytest

from . import installing
from .lab import NO_BROWSER, find_browser, open_browser, start_lab

SETUP = """
import os
from isolate_widget import *
from IPython.display import display
"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep the tests that share a server on one of xdist's workers, under `--dist loadgroup`."""
    for item in items:
        for server in {"lab", "fresh_lab"} & set(getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.xdist_group(server))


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


@pytest.fixture(scope="session")
def spare_notebook(lab, browser):
    notebook = lab.create(browser, "")
    notebook.page.on("dialog", lambda dialog: dialog.accept())
    yield notebook
    notebook.close()


@pytest.fixture
def own_notebook(spare_notebook):
    """A notebook with a new board, whose page a test may reload and whose kernel it may stop."""
    no_offers = f"os.environ['JPY_SESSION_NAME'] = '{uuid.uuid4().hex}'"
    spare_notebook.run_afresh(f"{SETUP}{no_offers}\nw = IsolateWidget()\nw")
    return spare_notebook


@pytest.fixture(scope="session")
def wheel_install(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    return installing.install(installing.source_for("wheel", folder), folder / "env")


@pytest.fixture
def installed_command(wheel_install, monkeypatch):
    """The `isolate` command of an install from a wheel, which cannot see the checkout."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("JUPYTER_PATH", str(Path(sys.prefix, "share", "jupyter")))
    monkeypatch.setenv("JUPYTERLAB_DIR", str(Path(sys.prefix, "share", "jupyter", "lab")))
    return wheel_install

"""From an install, outside the checkout and with no Node, to a first tile."""

import urllib.error
import urllib.request
from pathlib import Path

import pytest

from .installing import install, source_for
from .lab import start_lab

pytestmark = pytest.mark.xdist_group("installed")


def installed_files(command):
    package = next(command.parents[1].glob("**/site-packages/isolate_widget"))
    files = (path for path in package.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(package): path.read_bytes() for path in files}


def test_install_from_git_is_the_same_as_from_a_wheel(installed_command, tmp_path):
    command = install(source_for("git", tmp_path), tmp_path / "env")
    assert command.exists()
    assert installed_files(command) == installed_files(installed_command)


def test_isolate_command_opens_a_board_that_survives_a_reload(browser, installed_command, tmp_path):
    with start_lab(tmp_path, [installed_command], windowing=None) as lab:
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(f"{lab.base}/api/contents")
        notebook = lab.open(browser, "play.ipynb")
        board = notebook.board()
        board.click("c3")
        board.expect_status("placed")
        assert notebook.python(result="w.position['c3']") == "R"
        where = notebook.python("import isolate_widget", "isolate_widget.__file__")
        assert Path(where).is_relative_to(installed_command.parents[1])

        notebook.page.get_by_text("Saving completed").wait_for(state="detached")
        notebook.page.on("dialog", lambda dialog: dialog.accept())
        notebook.reload()
        assert notebook.board().tiles()["c3"] == "R"
        notebook.close()

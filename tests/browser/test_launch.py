"""From an install, outside the checkout and with no Node, to a first tile."""

import urllib.error
import urllib.request
from pathlib import Path

import pytest

from .installing import installed_command
from .lab import start_lab


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_isolate_command_opens_a_board_that_survives_a_reload(kind, browser, tmp_path, monkeypatch):
    command = installed_command(kind, tmp_path, monkeypatch)
    with start_lab(tmp_path, [command], windowing=None) as lab:
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(f"{lab.base}/api/contents")
        notebook = lab.open(browser, "play.ipynb")
        board = notebook.board()
        board.click("c3")
        board.expect_status("placed")
        assert notebook.python(result="w.position['c3']") == "R"
        where = notebook.python("import isolate_widget", "isolate_widget.__file__")
        assert Path(where).is_relative_to(tmp_path / "env")

        notebook.page.get_by_text("Saving completed").wait_for(state="detached")
        notebook.page.on("dialog", lambda dialog: dialog.accept())
        notebook.page.reload()
        notebook.wait_for_kernel()
        assert notebook.board().tiles()["c3"] == "R"
        notebook.close()

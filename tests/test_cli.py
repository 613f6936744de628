import json
import queue
import sys
from pathlib import Path

import pytest

from isolate_widget import cli
from isolate_widget.engine.jit import cache as precompiling
from isolate_widget.engine.jit.linking import MaskLayout


def test_notebooks_are_copied_but_never_over_an_edit(tmp_path):
    folder = tmp_path / "new" / "folder"
    cli.copy_notebooks(folder)
    assert "IsolateWidget" in (folder / "play.ipynb").read_text(encoding="utf-8")
    (folder / "play.ipynb").write_text("mine")
    cli.copy_notebooks(folder)
    assert (folder / "play.ipynb").read_text() == "mine"


def test_only_the_shipped_notebooks_are_copied_and_with_no_outputs(tmp_path, monkeypatch):
    cell = {"cell_type": "code", "source": "1", "outputs": ["PRIVATE"]}
    for name in [*cli.NOTEBOOK_NAMES, "grades.ipynb"]:
        (tmp_path / name).write_text(json.dumps({"cells": [cell]}))
    monkeypatch.setattr(cli, "NOTEBOOKS", tmp_path)
    cli.copy_notebooks(tmp_path / "copies")
    texts = {path.name: path.read_text() for path in (tmp_path / "copies").iterdir()}
    assert set(texts) == set(cli.NOTEBOOK_NAMES)
    assert "PRIVATE" not in str(texts)


@pytest.mark.parametrize(
    ("arguments", "folder", "passed"),
    [
        ([], "isolate-notebooks", []),
        (
            ["--port", "9000", "--no-browser"],
            "isolate-notebooks",
            ["--port", "9000", "--no-browser"],
        ),
        (["games", "--port=1"], "games", ["--port=1"]),
        (["--no-browser", "games"], "games", ["--no-browser"]),
        (["--port", "9000", "games"], "games", ["--port", "9000"]),
        (["--no-browser", "--notebook-dir=games"], "games", ["--no-browser"]),
    ],
)
def test_folder_is_ours_and_other_flags_are_labs(arguments, folder, passed):
    found, flags = cli.read_arguments(arguments)
    assert found == Path(folder).resolve()
    assert [flag for flag in flags if not flag.startswith("--LabApp.")] == passed


def test_users_flag_replaces_a_default():
    _, flags = cli.read_arguments(["--LabApp.default_url=/lab"])
    assert [flag for flag in flags if "default_url" in flag] == ["--LabApp.default_url=/lab"]


def test_folder_that_cannot_be_made_is_a_clear_error(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(sys, "argv", ["isolate", str(tmp_path / "file")])
    with pytest.raises(SystemExit, match="cannot put the notebooks in"):
        cli.main()


def test_engine_is_compiled_while_lab_starts(tmp_path, monkeypatch):
    asked = queue.Queue()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(
        precompiling.Precompiler, "fill", lambda self, cache: asked.put((cache, self._masks))
    )
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", lambda flags: None)
    monkeypatch.setattr(sys, "argv", ["isolate", str(tmp_path)])
    cli.main()
    cache, masks = asked.get(timeout=60)
    assert (tmp_path in cache.folder.parents, masks) == (True, MaskLayout.for_board((6, 6)))

"""`run.py`, in a copy whose pip only writes down that it was called."""

import ast
import importlib.util
import shutil
import sys
from pathlib import Path

import pytest

RUN = Path(__file__).parent.parent / "run.py"


@pytest.fixture
def run(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_text("")
    spec = importlib.util.spec_from_file_location("run", shutil.copy(RUN, tmp_path))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.installs = []
    monkeypatch.setattr(module.subprocess, "call", lambda pip, cwd: module.installs.append(pip[-1]))
    return module


def test_old_python_gets_a_plain_message(run, monkeypatch):
    tree = ast.parse(RUN.read_text(), feature_version=(3, 7))
    annotations = [node.annotation for node in ast.walk(tree) if isinstance(node, ast.arg)]
    assert not any(isinstance(node, ast.Subscript | ast.BinOp) for node in annotations)
    monkeypatch.setattr(sys, "version_info", (3, 8, 18))
    with pytest.raises(SystemExit, match=r"needs Python 3\.10 or later"):
        run.main([])


def test_venv_whose_python_has_gone_is_repaired(run, tmp_path):
    run.install("")
    run.install("[dev]")
    run.install("")
    assert run.installs == [".", ".[dev]"]
    for link in run.SCRIPTS.glob("python*"):
        link.unlink()
        link.symlink_to(tmp_path / "gone")
    run.install("")
    run.install("[dev]")
    assert run.can_run(run.SCRIPTS / "python")
    assert run.installs == [".", ".[dev]"] * 2

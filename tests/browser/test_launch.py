"""From an install, outside the checkout and with no Node, to a first tile."""

import shutil
import site
import subprocess
import sys
import urllib.error
import urllib.request
import venv
from pathlib import Path

import pytest

from .lab import start_lab

PROJECT = Path(__file__).parents[2]


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True, capture_output=True)


def source_for(kind, folder):
    """What pip is given: a built wheel, or the URL of a local repository."""
    copy = folder / "source"
    unwanted = shutil.ignore_patterns(".*", "js", "tests", "__pycache__", "isolate-notebooks")
    shutil.copytree(PROJECT, copy, ignore=unwanted)
    if kind == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=copy)
        return next(copy.glob("dist/*.whl"))
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Copy"]):
        run("git", *step, cwd=copy)
    return f"git+{copy.as_uri()}"


def install(source, folder):
    """A new environment with the project in it, which borrows its dependencies from this one."""
    builder = venv.EnvBuilder(symlinks=True)
    builder.create(folder)
    python = builder.ensure_directories(folder).env_exe
    next(folder.rglob("site-packages")).joinpath("borrowed.pth").write_text(
        site.getsitepackages()[0]
    )
    flags = ["--no-deps", "--no-build-isolation", "--no-index", "--ignore-installed"]
    run(python, "-m", "pip", "install", *flags, source, cwd=folder)
    return Path(python).with_name("isolate")


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_isolate_command_opens_a_board_that_survives_a_reload(kind, browser, tmp_path, monkeypatch):
    command = install(source_for(kind, tmp_path), tmp_path / "env")
    monkeypatch.setenv("JUPYTER_PATH", str(Path(sys.prefix, "share", "jupyter")))
    monkeypatch.setenv("JUPYTERLAB_DIR", str(Path(sys.prefix, "share", "jupyter", "lab")))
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

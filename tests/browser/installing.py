"""Installing the project as a user would."""

import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

PROJECT = Path(__file__).parents[2]


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True, capture_output=True)


def source_for(kind, folder):
    """Make what pip is given: a built wheel, or the URL of a local repository."""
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
    """Install the project into a new environment, and return its `isolate` command.

    The environment borrows its dependencies from this one.
    """
    builder = venv.EnvBuilder(symlinks=True)
    builder.create(folder)
    python = builder.ensure_directories(folder).env_exe
    next(folder.rglob("site-packages")).joinpath("borrowed.pth").write_text(
        site.getsitepackages()[0]
    )
    flags = ["--no-deps", "--no-build-isolation", "--no-index", "--ignore-installed"]
    run(python, "-m", "pip", "install", *flags, source, cwd=folder)
    return Path(python).with_name("isolate")

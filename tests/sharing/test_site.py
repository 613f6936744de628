"""`isolate site`, up to where it would fetch or build. tests/browser has the rest."""

import json
import shutil
import sys
import tarfile
import zipfile

import pytest

from isolate_widget import IsolateError, Lesson, Step, cli, goals
from isolate_widget.session import bundles
from isolate_widget.sharing.site import build, contents, folder, runtime
from tests.examples import TWO_AT_ONCE

USED = {
    "cells": [
        {
            "cell_type": "code",
            "id": "board",
            "source": "1 + 1",
            "execution_count": 3,
            "outputs": [{"output_type": "stream", "name": "stdout", "text": "PRIVATE"}],
            "metadata": {"tags": ["setup"], "executionInfo": {"user": "PRIVATE"}},
        },
        {
            "cell_type": "markdown",
            "id": "words",
            "source": "![A board](attachment:a.png)",
            "attachments": {"a.png": {"image/png": ""}},
            "metadata": {},
        },
    ],
    "metadata": {"widgets": {"state": "PRIVATE"}, "papermill": {"parameters": "PRIVATE"}},
    "nbformat": 4,
    "nbformat_minor": 5,
}


def test_site_with_no_folder_says_that_it_needs_one(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["isolate", "site"])
    with pytest.raises(SystemExit):
        cli.main()
    assert "required: FOLDER" in capsys.readouterr().err


def refusal(*arguments):
    with pytest.raises(SystemExit) as raised:
        cli.site(list(map(str, arguments)))
    return str(raised.value)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def notebook(path, code="1"):
    return write(path, json.dumps({"cells": [{"cell_type": "code", "source": [code]}]}))


def test_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlite_core", None)
    assert "`site` extra" in refusal(tmp_path / "out")


def test_folder_or_file_that_it_did_not_make_is_left_alone(tmp_path):
    mine = write(tmp_path / "out" / "index.html", "mine")
    for target in (mine.parent, mine):
        assert "is not a site that this command made" in refusal(target)
    assert ([*mine.parent.iterdir()], mine.read_text()) == ([mine], "mine")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.ipynb", None, "does not exist"),
        ("a.ipynb", "{", "cannot be read as a notebook"),
        ("a.ipynb", "[]", "cannot be read as a notebook"),
        ("a.ipynb", '{"cells": [[]]}', "cannot be read as a notebook"),
        ("a.lesson", "hello", "a.lesson: "),
    ],
)
def test_bad_file_is_named_before_anything_is_made(tmp_path, name, text, cause):
    if text:
        write(tmp_path / name, text)
    assert cause in refusal(tmp_path / "out", tmp_path / name)
    assert not (tmp_path / "out").exists()


def test_what_is_not_the_right_pyodide_is_refused(tmp_path):
    old = write(tmp_path / "old" / "pyodide-lock.json", '{"info": {"python": "3.11.3"}}')
    with tarfile.open(tmp_path / "old.tgz", "w:gz") as archive:
        archive.add(old.parent, "package")
    causes = {old.parent: "Python 3.11.3", tmp_path / "old.tgz": "Python 3.11.3", old: "neither"}
    for source, cause in (causes | {tmp_path / "none": "does not exist"}).items():
        assert cause in refusal(tmp_path / "out", "--pyodide", source)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A site built with no npm over an earlier one, and what the command said."""
    home, said = tmp_path_factory.mktemp("built"), []
    folder.publish(write(home / "first" / "files" / "old.csv", "").parents[1], home / "out")
    write(home / "out" / ".git" / "HEAD", "")
    write(home / "out" / "files" / "mine.txt", "")
    given = [write(home / "Untitled.ipynb", json.dumps(USED)), write(home / "a.txt", "")]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(home))
        build.build_site(home / "out", given, None, said.append)
    return home / "out", said


@pytest.mark.xdist_group("built_site")
def test_with_no_npm_it_says_that_it_uses_the_cdn(built):
    site, said = built
    assert "Pyodide from its CDN" in said[0]
    assert "pyodideUrl" not in (site / "jupyter-lite.json").read_text(encoding="utf-8")
    assert not (site / "static" / "pyodide").exists()


@pytest.mark.xdist_group("built_site")
def test_build_lists_what_it_published_and_what_else_is_in_the_folder(built):
    site, said = built
    published, others = (text.split("\n  ")[1:] for text in said if "\n" in text)
    assert (published, others) == (["Untitled.ipynb", "a.txt"], ["files/mine.txt"])
    assert {path.name for path in (site / "files").iterdir()} == {*published, "mine.txt"}


def test_notebook_is_published_with_nothing_that_a_run_left_in_it(tmp_path):
    given = write(tmp_path / "a.ipynb", json.dumps(USED))
    contents.gather([given], tmp_path / "files", pytest.fail)
    text = (tmp_path / "files" / "a.ipynb").read_text(encoding="utf-8")
    code, words = json.loads(text)["cells"]
    assert "PRIVATE" not in text
    assert (code["source"], code["metadata"]) == ("1 + 1", {"tags": ["setup"]})
    assert (code["outputs"], code["execution_count"], words) == ([], None, USED["cells"][1])
    assert json.loads(given.read_bytes()) == USED


@pytest.fixture
def used_checkout(tmp_path, monkeypatch):
    """The shipped notebooks have been run, and lie beside somebody's own."""
    for name in [*bundles.NOTEBOOK_NAMES, "grades.ipynb"]:
        write(tmp_path / "notebooks" / name, json.dumps(USED))
    monkeypatch.setattr(bundles, "NOTEBOOKS", tmp_path / "notebooks")


@pytest.mark.usefixtures("used_checkout")
def test_default_site_has_only_the_shipped_notebooks_and_no_outputs(tmp_path):
    contents.gather([], tmp_path / "files", pytest.fail)
    texts = {path.name: path.read_text("utf-8") for path in (tmp_path / "files").iterdir()}
    assert set(texts) == set(bundles.NOTEBOOK_NAMES)
    assert "PRIVATE" not in str(texts)


@pytest.mark.usefixtures("used_checkout")
def test_sites_wheel_has_the_whole_package_and_nothing_of_its_users(tmp_path, monkeypatch):
    package = tmp_path / "isolate_widget"
    shutil.copytree(bundles.PACKAGE, package, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    own = {path.relative_to(tmp_path).as_posix() for path in package.rglob("*.*")}
    for stray in ("grades.csv", "notebooks/grades.ipynb", ".ipynb_checkpoints/cli-checkpoint.py"):
        write(package / stray, "PRIVATE")
    monkeypatch.setattr(bundles, "PACKAGE", package)
    monkeypatch.setattr(runtime, "download_wheels", lambda pins, folder: None)
    [path] = runtime.gather(tmp_path / "wheels")
    with zipfile.ZipFile(path) as wheel:
        assert own <= set(wheel.namelist())
        assert [name for name in wheel.namelist() if b"PRIVATE" in wheel.read(name)] == []
        [cell] = json.loads(wheel.read("isolate_widget/notebooks/play.ipynb"))["cells"]
    assert cell["source"] == "1 + 1"


def test_lesson_gets_a_notebook_unless_one_names_it(tmp_path):
    for name in ("one", "two", "week"):
        Lesson("A", [Step("", TWO_AT_ONCE, goals.isolate(2))]).save(tmp_path / f"{name}.lesson")
    files = [
        tmp_path / "one.lesson",
        notebook(tmp_path / "week.ipynb", "Lesson.load('two.lesson')  # not 'done.lesson'"),
    ]
    files += [tmp_path / "two.lesson", tmp_path / "week.lesson", write(tmp_path / "a.txt", "a")]
    launch = contents.gather(files, tmp_path / "files", pytest.fail)
    assert launch == {"front": "one.ipynb", "run": ["one.ipynb", "week.ipynb", "week.lesson.ipynb"]}
    assert {p.name for p in (tmp_path / "files").iterdir()} == {
        *launch["run"],
        *(f.name for f in files),
    }


def test_step_that_cannot_be_solved_gets_a_warning(tmp_path):
    said = []
    Lesson("A", [Step("", TWO_AT_ONCE, goals.isolate(9))]).save(tmp_path / "a.lesson")
    contents.gather([tmp_path / "a.lesson"], tmp_path / "files", said.append)
    assert said[0].startswith("Warning: a.lesson, step 1: It has no solution")


def test_forgotten_or_impossible_folder_is_refused_at_once(tmp_path):
    assert "folder first" in refusal(tmp_path / "week.lesson")
    assert "is a file" in refusal(write(tmp_path / "a.csv", "") / "out")


def test_two_files_of_one_name_are_refused(tmp_path):
    with pytest.raises(IsolateError, match=r"Two files are called a\.ipynb"):
        contents.gather(
            [notebook(tmp_path / sub / "a.ipynb") for sub in "xy"], tmp_path / "files", print
        )


def test_new_build_replaces_the_old_ones_files_and_no_others(tmp_path):
    out, outside = tmp_path / "out", write(tmp_path / "outside.txt", "mine")
    folder.publish(write(tmp_path / "first" / "old" / "a.js", "1").parents[1], out)
    own = write(out / ".git" / "HEAD", "mine")
    with (out / ".isolate-site").open("a") as listed:
        listed.write("../outside.txt\n")
    folder.publish(write(tmp_path / "second" / "index.html", "2").parent, out)
    assert sorted(path.name for path in out.iterdir()) == [".git", ".isolate-site", "index.html"]
    with pytest.raises(IsolateError, match="HEAD is in the way"):
        folder.publish(write(tmp_path / "third" / ".git" / "HEAD", "3").parents[1], out)
    assert (own.read_text(), outside.read_text(), (out / "index.html").read_text()) == (
        "mine",
        "mine",
        "2",
    )

"""`isolate site`, up to where it would fetch or build. tests/browser has the rest."""

import json
import re
import shutil
import sys
import tarfile
import zipfile

import pytest

from isolate_widget import IsolateError, Lesson, Step, cli, goals
from isolate_widget.session import bundles
from isolate_widget.sharing.site import build, contents, folder, wheels
from tests.browserless import click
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
    assert "`site` extra" in refusal(tmp_path / "out", "--notebooks")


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


def built(home, *given, **options):
    """Build a site with no npm, and give back what the command said."""
    said = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(home))
        build.build_site(home / "out", given, said.append, **options)
    return said


def settings_of(page):
    return json.loads(re.search('id="isolate-page">(.*)</script>', page.read_text("utf-8"))[1])


def test_bare_site_has_no_jupyter_and_with_no_npm_says_that_it_uses_the_cdn(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlite_core", None)
    assert "Pyodide from its CDN" in built(tmp_path)[0]
    assert settings_of(tmp_path / "out" / "index.html")["pyodide"].startswith("https://")
    assert not list(tmp_path.rglob("*jupyter*"))
    [archive] = tmp_path.rglob("python.zip")
    names = zipfile.ZipFile(archive).namelist()
    assert not [name for name in names if re.search(r"/widget/|/arena/|\.ttf|\.so$|IPython", name)]


def test_build_lists_what_it_published_and_what_else_is_in_the_folder(tmp_path):
    folder.publish(write(tmp_path / "first" / "files" / "old.csv", "").parents[1], tmp_path / "out")
    write(tmp_path / "out" / ".git" / "HEAD", "")
    write(tmp_path / "out" / "files" / "mine.txt", "")
    said = built(tmp_path, write(tmp_path / "a.txt", ""))
    published, others = (text.split("\n  ")[1:] for text in said if "\n" in text)
    assert (published, others) == (["a.txt"], ["files/mine.txt"])
    assert {path.name for path in (tmp_path / "out" / "files").iterdir()} == {"a.txt", "mine.txt"}


def test_each_lesson_has_a_page_with_its_first_task_and_none_of_the_builders_work(tmp_path):
    steps = [Step("First.", TWO_AT_ONCE, goals.isolate(2)), Step("Last.", TWO_AT_ONCE, id="last")]
    lesson = Lesson("</script> & co", steps)
    click(lesson, "a3-b3")
    assert Lesson(lesson.title, steps).progress[lesson.steps[0].id].solved
    lesson.save(tmp_path / "Lesson #2.lesson")
    assert "lessons/lesson-2/" in "".join(built(tmp_path, tmp_path / "Lesson #2.lesson"))
    for address in "", "lessons/lesson-2/":
        page = tmp_path / "out" / address / "index.html"
        assert settings_of(page)["view"]["lesson"]["task"] == "First."
        assert "</script> &" not in page.read_text("utf-8")


def test_notebook_is_published_with_nothing_that_a_run_left_in_it(tmp_path):
    given = write(tmp_path / "a #1.ipynb", json.dumps(USED))
    published = contents.read_contents([given], False, pytest.fail).all_notebooks["a \uff031.ipynb"]
    code, words = published["cells"]
    assert "PRIVATE" not in str(published)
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
def test_flag_brings_only_the_shipped_notebooks_and_no_outputs():
    published = contents.read_contents([], True, pytest.fail).all_notebooks
    assert set(published) == set(bundles.NOTEBOOK_NAMES)
    assert "PRIVATE" not in str(published)


@pytest.mark.usefixtures("used_checkout")
def test_sites_wheel_has_the_whole_package_and_nothing_of_its_users(tmp_path, monkeypatch):
    package = tmp_path / "isolate_widget"
    shutil.copytree(bundles.PACKAGE, package, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    own = {path.relative_to(tmp_path).as_posix() for path in package.rglob("*.*")}
    for stray in ("grades.csv", "notebooks/grades.ipynb", ".ipynb_checkpoints/cli-checkpoint.py"):
        write(package / stray, "PRIVATE")
    monkeypatch.setattr(bundles, "PACKAGE", package)
    monkeypatch.setattr(wheels, "download_wheels", lambda pins, folder: None)
    [path] = wheels.gather(tmp_path / "wheels")
    with zipfile.ZipFile(path) as wheel:
        assert own <= set(wheel.namelist())
        assert [name for name in wheel.namelist() if b"PRIVATE" in wheel.read(name)] == []
        [cell] = json.loads(wheel.read("isolate_widget/notebooks/play.ipynb"))["cells"]
    assert cell["source"] == "1 + 1"


def test_two_lessons_that_would_share_an_address_are_refused(tmp_path):
    for name in ("Week 1", "week-1"):
        Lesson("A", [Step("", TWO_AT_ONCE, goals.isolate(2))]).save(tmp_path / f"{name}.lesson")
    assert "both be at lessons/week-1/" in refusal(tmp_path / "out", *tmp_path.glob("*.lesson"))


def test_two_lessons_with_one_title_are_refused(tmp_path):
    for name in ("Week", "WEEK "):
        lesson = Lesson(name, [Step("", TWO_AT_ONCE, goals.isolate(2))])
        lesson.save(tmp_path / f"{len(name)}.lesson")
    assert "both titled" in refusal(tmp_path / "out", *tmp_path.glob("*.lesson"))


def test_step_that_cannot_be_solved_gets_a_warning(tmp_path):
    said = []
    Lesson("A", [Step("", TWO_AT_ONCE, goals.isolate(9))]).save(tmp_path / "a.lesson")
    contents.read_contents([tmp_path / "a.lesson"], False, said.append)
    assert said[0].startswith("Warning: a.lesson, step 1: It has no solution")


def test_forgotten_or_impossible_folder_is_refused_at_once(tmp_path):
    assert "folder first" in refusal(tmp_path / "week.lesson")
    assert "is a file" in refusal(write(tmp_path / "a.csv", "") / "out")


def test_two_files_of_one_name_are_refused(tmp_path):
    with pytest.raises(IsolateError, match=r"Two files are called a\.ipynb"):
        contents.read_contents([notebook(tmp_path / sub / "a.ipynb") for sub in "xy"], False, print)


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

"""`isolate site`, up to where it would fetch or build. tests/browser has the rest."""

import json
import sys
import tarfile

import pytest

from isolate_widget import IsolateError, Lesson, Step, cli, goals
from isolate_widget.sharing.site import build, contents, folder
from tests.examples import TWO_AT_ONCE


@pytest.mark.parametrize(
    ("words", "is_site"),
    [
        ("site out", True),
        ("site --pyodide here out", True),
        ("site --help", True),
        ("site", False),
        ("site --no-browser --port 9000", False),
        ("--no-browser site", False),
        ("", False),
    ],
)
def test_site_alone_is_still_a_folder_to_open(words, is_site):
    assert cli.asks_for_a_site(words.split()) == is_site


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


def test_with_no_npm_it_says_that_it_uses_the_cdn(tmp_path, monkeypatch):
    said = []
    monkeypatch.setenv("PATH", str(tmp_path))
    build.build_site(tmp_path / "out", [], None, said.append)
    settings = json.loads((tmp_path / "out" / "jupyter-lite.json").read_bytes())
    assert "Pyodide from its CDN" in said[0]
    assert "pyodideUrl" not in str(settings)
    assert not (tmp_path / "out" / "static" / "pyodide").exists()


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

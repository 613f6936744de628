from pathlib import Path

import nbformat
import pytest

from isolate_widget import Lesson, Step, goals
from tests.examples import TWO_AT_ONCE

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "teach.ipynb"


def run_with(step):
    names = {}
    for cell in nbformat.read(NOTEBOOK, 4).cells:
        if cell.id == "steps":
            exec(f"steps = [{step}]\nlesson = Lesson('My \"own\": 1/2', steps)", names)
        elif cell.cell_type == "code":
            exec(cell.source, names)
    return names


@pytest.mark.parametrize(
    ("step", "printed"),
    [
        ("Step('', board, goals.isolate(2))", 'Lesson.load("my-own-1-2.lesson"'),
        ("Step('', board, goals.cells('a1'), title='Mine')", 'Lesson.load("my-own-1-2.lesson"'),
        ("Step('', board, lambda game: True)", "Hand out the cells that make this lesson"),
        ("Step('', board, goals.isolate(9), marks='h9')", "Fix these before printing"),
    ],
)
def test_it_runs_with_other_steps_and_leaves_work_alone(
    tmp_path, monkeypatch, capsys, step, printed
):
    monkeypatch.chdir(tmp_path)
    Path("handed-in").mkdir()
    files = [Path("handed-in/student-1.json"), Path("Your Name.json")]
    for file in files:
        theirs = Lesson('My "own": 1/2', [Step("", TWO_AT_ONCE, goals.isolate(2))], progress=file)
        theirs.attempt(theirs.steps[0], "a3-b3")
    before = [file.read_bytes() for file in files]
    names = run_with(step)
    assert printed in capsys.readouterr().out
    assert [row["student"] for row in names["grades"]] == ["student-1"]
    assert [file.read_bytes() for file in files] == before

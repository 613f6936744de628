from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from isolate_widget import tutorial

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.name)
def test_notebook_runs_from_top_to_bottom(path, tmp_path):
    notebook = nbformat.read(path, 4)
    assert "widgets" not in notebook.metadata
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("application/vnd.jupyter.widget-view+json" in out.get("data", {}) for out in outputs)
    assert [out.evalue for out in outputs if out.output_type == "error"] == []
    printed = "".join(out.text for out in outputs if out.get("name") == "stdout")
    if path.stem == "teach":
        assert printed.startswith("[]\n"), "Its lesson fails its own check."


def test_learn_notebook_has_the_whole_course_to_read():
    cell = nbformat.read(NOTEBOOKS / "learn.ipynb", 4).cells[-1]
    for step in tutorial().steps:
        assert all(part in cell.source for part in (step.text, step.success, str(step.position)))
        assert f"{step.id}.png" in cell.attachments

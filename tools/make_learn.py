"""Write notebooks/learn.ipynb from the course, so that the two always teach the same."""

import base64
import io
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from isolate_widget import Step, tutorial
from isolate_widget.teaching.worksheet import answer_to

NOTEBOOK = Path(__file__).parents[1] / "notebooks" / "learn.ipynb"

WELCOME = (
    "**Learn Isolate in ten minutes.** The course appears below by itself. If it does not, choose "
    "**Run \u25b8 Run All Cells**. The rest of this page has the same steps to read, with answers."
)
BOARD = """from isolate_widget import tutorial

course = tutorial(progress="my-progress.json")
course"""
READING = (
    "# The course to read\n\nEach picture shows its step's answer, as an arrow for a move or as "
    "rings round cells. You play red and yellow. `a3-b3` means that the tile on a3 is pushed to "
    "b3, and `R@c3` that a red tile is placed on c3. Replies are in brackets."
)
ONWARD = (
    "## What next\n\nPlay in [play.ipynb](play.ipynb), or run the cell below for puzzles that "
    "adapt to how you do. Teachers can write their own lessons: see [teach.ipynb](teach.ipynb)."
)
PUZZLES = 'from isolate_widget import Trainer\n\nTrainer(progress="my-progress.json")'


def section(number: int, step: Step) -> Any:
    """The picture is an attached PNG, which shows even in an untrusted notebook."""
    words, arrows, marks = answer_to(step)
    picture = step.position.png(arrows=arrows, marks=[*marks, *step.marks])
    small = io.BytesIO()
    Image.open(io.BytesIO(picture)).quantize(96).save(small, "PNG", optimize=True)
    source = (
        f"## {number}. {step.title}\n\n{step.text}\n\n![{step.position}](attachment:board.png)\n\n"
        f"**Answer:** {words}. {step.success}"
    )
    image = {"image/png": base64.b64encode(small.getvalue()).decode()}
    return new_markdown_cell(source, id=f"step-{step.id}", attachments={"board.png": image})


if __name__ == "__main__":
    cells = [
        new_markdown_cell(WELCOME, id="welcome"),
        new_code_cell(BOARD, id="board"),
        new_markdown_cell(READING, id="reading"),
        *(section(number, step) for number, step in enumerate(tutorial().steps, 1)),
        new_markdown_cell(ONWARD, id="onward"),
        new_code_cell(PUZZLES, id="puzzles"),
    ]
    kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), NOTEBOOK)

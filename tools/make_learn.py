"""Write notebooks/learn.ipynb from the course, so that the two always teach the same."""

import base64
import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from isolate_widget import Step, tutorial
from isolate_widget.teaching.judging.feedback import answer_to

NOTEBOOK = Path(__file__).parents[1] / "notebooks" / "learn.ipynb"

WELCOME = (
    "**Learn Isolate in ten minutes.** The course appears below by itself. If it does not, choose "
    "**Run \u25b8 Run All Cells**. Your progress is saved as you go, in `my-progress.json`, so you "
    "can stop and come back."
)
BOARD = """from isolate_widget import tutorial

course = tutorial(progress="my-progress.json")
course"""
GUARD = {"deletable": False, "editable": False}
"""With these, Jupyter lets no stray key delete a cell or change its type."""
READING = (
    "Each picture shows its step's answer, as an arrow for a move or as rings round cells. You "
    "play red and yellow. `a3-b3` means that the tile on a3 is pushed to b3, and `R@c3` that a red "
    "tile is placed on c3. Replies are in brackets."
)
ONWARD = (
    "Afterwards, play in [play.ipynb](play.ipynb), or write a lesson of your own in "
    "[teach.ipynb](teach.ipynb). For hard endgames, run `from isolate_widget import Trainer, "
    "puzzles` in a new cell, and then `Trainer(puzzles(turns=range(4, 26)))` for long wins or "
    '`Trainer(puzzles(theme="draw"))` for draws to hold.'
)


def section(number: int, step: Step) -> str:
    return (
        f"**{number}. {step.title}**\n\n{step.text}\n\n![{step.position}](attachment:{step.id}.png)"
        f"\n\n**Answer:** {answer_to(step).words}. {step.success}"
    )


def picture(step: Step) -> dict[str, str]:
    """Draw a step's answer as a PNG attachment, which shows even in an untrusted notebook."""
    _, arrows, marks = answer_to(step)
    whole = step.position.png(arrows=arrows, marks=[*marks, *step.marks])
    small = io.BytesIO()
    Image.open(io.BytesIO(whole)).quantize(96).save(small, "PNG", optimize=True)
    return {"image/png": base64.b64encode(small.getvalue()).decode()}


def reading(steps: Sequence[Step]) -> Any:
    """Write the course as one folded cell.

    It must be short, since Run All scrolls to the last cell and the board must stay in sight.
    """
    sections = "\n\n---\n\n".join(section(number, step) for number, step in enumerate(steps, 1))
    summary = "<summary>Read the course instead, with its answers</summary>"
    source = f"{ONWARD}\n\n<details>{summary}\n\n{READING}\n\n{sections}\n\n</details>"
    pictures = {f"{step.id}.png": picture(step) for step in steps}
    return new_markdown_cell(source, id="reading", metadata=GUARD, attachments=pictures)


if __name__ == "__main__":
    cells = [
        new_markdown_cell(WELCOME, id="welcome", metadata=GUARD),
        new_code_cell(BOARD, id="board", metadata={**GUARD, "jupyter": {"source_hidden": True}}),
        reading(tutorial().steps),
    ]
    kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), NOTEBOOK)

"""Find the endgame puzzles again, which takes a few minutes and gives the same ones.

`puzzles.jsonl` is only read. It came from an engine that played differently, so it cannot be made
again, and learners' progress depends on its ids.
"""

from pathlib import Path

from isolate_widget.teaching.endgames import collection
from isolate_widget.teaching.puzzle import read_file, to_line

DATA = Path(__file__).parents[1] / "isolate_widget" / "teaching" / "data"

if __name__ == "__main__":
    lines = [f"{to_line(puzzle)}\n" for puzzle in collection(read_file("puzzles.jsonl"))]
    (DATA / "endgames.jsonl").write_text("".join(lines), encoding="utf-8", newline="\n")

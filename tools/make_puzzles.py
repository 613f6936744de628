"""Find the shipped puzzles again. A change to the engine's play gives other puzzles."""

from pathlib import Path

from isolate_widget.teaching.mining import collection
from isolate_widget.teaching.puzzle import to_line

DATA = Path(__file__).parents[1] / "isolate_widget" / "teaching" / "data"

if __name__ == "__main__":
    lines = [f"{to_line(puzzle)}\n" for puzzle in collection()]
    (DATA / "puzzles.jsonl").write_text("".join(lines), encoding="utf-8")

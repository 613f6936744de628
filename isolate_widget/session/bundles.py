"""The built front-end."""

from importlib.resources import files

_STATIC = files("isolate_widget") / "static"

GRID = (_STATIC / "grid.js").read_text(encoding="utf-8")
"""The board with no panels. Each widget is sent its own copy, so this one is kept small."""
WHOLE = (_STATIC / "board.js").read_text(encoding="utf-8")
STYLE = (_STATIC / "board.css").read_text(encoding="utf-8")

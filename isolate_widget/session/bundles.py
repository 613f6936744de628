"""The files that ship: the built front-end and the notebooks."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
NOTEBOOKS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"
"""In the wheel, or else in the checkout."""
NOTEBOOK_NAMES = ("play.ipynb", "learn.ipynb", "teach.ipynb", "script.ipynb", "bots.ipynb")
"""Any other file in that folder is somebody's own. pyproject.toml names the same for the wheel."""
_STATIC = PACKAGE / "static"
SITE = _STATIC / "site"
LAB_EXTENSIONS = _STATIC / "labextensions"

GRID = (_STATIC / "grid.js").read_text(encoding="utf-8")
"""The board with no panels. Each widget is sent its own copy, so this one is kept small."""
WHOLE = (_STATIC / "board.js").read_text(encoding="utf-8")
GUEST = (_STATIC / "guest.js").read_text(encoding="utf-8")
INVITATION = (_STATIC / "invitation.js").read_text(encoding="utf-8")
REPLACED = (_STATIC / "replaced.js").read_text(encoding="utf-8")
GRID_STYLE = (_STATIC / "grid.css").read_text(encoding="utf-8")
STYLE = (_STATIC / "board.css").read_text(encoding="utf-8")

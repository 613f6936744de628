import pkgutil
import subprocess
import sys
from pathlib import Path

import isolate_widget

PACKAGE = Path(isolate_widget.__file__).parent
PUBLIC = """
    Game IllegalMoveError InvalidPositionError IsolateError IsolateWidget Move NotationError
    Position Rules analyse best_move perft review solve
    Lesson Step Trainer find_puzzles goals gradebook puzzles tutorial gallery match
"""


def test_public_names_are_exactly_these():
    assert sorted(isolate_widget.__all__) == sorted(PUBLIC.split())
    assert all(hasattr(isolate_widget, name) for name in PUBLIC.split())


def test_no_module_hides_something_public():
    names = {module.name for module in pkgutil.iter_modules([str(PACKAGE)])}
    assert "rules" in names
    assert not names & set(isolate_widget.__all__)


def test_importing_loads_nothing_heavy():
    code = "import sys, isolate_widget; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "isolate_widget" in loaded
    assert not {"numba", "numpy", "pandas", "PIL", "jupyterlab"} & set(loaded)


def test_front_end_is_small_and_fetches_nothing():
    built = [path for kind in ("js", "css") for path in (PACKAGE / "static").rglob(f"*.{kind}")]
    text = "".join(path.read_text(encoding="utf-8") for path in built)
    assert 10_000 < len(text.encode()) < 90_000
    assert "://" not in text.replace("http://www.w3.org/2000/svg", "")

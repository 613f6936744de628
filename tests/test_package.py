import inspect
import pkgutil
import re
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

import isolate_widget
from isolate_widget.session import bundles
from isolate_widget.sharing.site import wheels

PACKAGE = Path(isolate_widget.__file__).parent
PUBLIC = """
    Game IllegalMoveError InvalidPositionError IsolateError IsolateWidget Move NotationError
    Position Rules analyse best_move perft review solve
    Lesson Step Trainer find_puzzles goals gradebook puzzles tutorial gallery match Board
    Annotation Ban Cell Effect Feedback Forfeit GameNode Gif Goal Html Judgement Line Moves Outcome
    Page Png Puzzle Record Results Solution Svg Table Gradebook
    grade_bot layouts tournament BotGrade PuzzleFailure Ranking
    best_play build_tables BestPlay Invitation recent_games explain Explanation Reason game_tree
    Lines Judgements
"""


def test_public_names_are_exactly_these():
    assert sorted(isolate_widget.__all__) == sorted(PUBLIC.split())
    assert all(hasattr(isolate_widget, name) for name in PUBLIC.split())


def test_every_type_that_a_public_function_returns_is_exported():
    own = {
        name
        for source in PACKAGE.rglob("*.py")
        for name in re.findall(r"^class (\w+)", source.read_text(encoding="utf-8"), re.MULTILINE)
    }
    public = [getattr(isolate_widget, name) for name in isolate_widget.__all__]
    members = [
        getattr(member, "fget", None) or getattr(member, "__func__", member)
        for kind in filter(inspect.isclass, public)
        for base in kind.__mro__
        for name, member in vars(base).items()
        if not name.startswith("_") and kind is not isolate_widget.Goal  # It is only passed on.
    ]
    returned = {
        word
        for function in filter(inspect.isfunction, [*public, *members])
        if function.__module__.startswith("isolate_widget")
        for word in re.findall(r"\w+", str(function.__annotations__.get("return")))
    }
    assert {"Effect", "Svg", "Lines"} <= returned
    assert returned & own <= set(isolate_widget.__all__)


def test_no_module_hides_something_public():
    names = {module.name for module in pkgutil.iter_modules([str(PACKAGE)])}
    assert "rules" in names
    assert not names & set(isolate_widget.__all__)


def test_importing_loads_nothing_heavy():
    code = "import sys, isolate_widget; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "isolate_widget" in loaded
    heavy = {"numba", "numpy", "pandas", "PIL", "jupyterlab", "gymnasium", "pettingzoo", "pyspiel"}
    heavy |= {"segno", "tornado.web", "jupyterlite_core"}
    assert not heavy & set(loaded)


def test_front_end_is_small_and_fetches_nothing():
    built = [path for kind in ("js", "css") for path in (PACKAGE / "static").rglob(f"*.{kind}")]
    text = "".join(path.read_text(encoding="utf-8") for path in built)
    assert 10_000 < len(bundles.WHOLE + bundles.STYLE) < 128_000
    assert len(bundles.GRID + bundles.GRID_STYLE) < 40_000
    assert "://" not in re.sub(r"http://www\.w3\.org/(2000/svg|1999/xhtml|1998/Math)", "", text)


def test_wheel_takes_the_shipped_notebooks_and_no_others(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "pyproject.toml", tmp_path)
    shutil.copytree(bundles.NOTEBOOKS, tmp_path / "notebooks")
    (tmp_path / "notebooks" / "grades.ipynb").touch()
    files = WheelBuilder(str(tmp_path)).recurse_included_files()
    assert {Path(file.path).name for file in files} == set(bundles.NOTEBOOK_NAMES)


def requirements():
    return [
        need
        for need in map(Requirement, metadata.requires("isolate-widget"))
        if "extra" not in str(need.marker)
    ]


@pytest.mark.parametrize(
    ("platform", "machine", "python", "newest"),
    [
        ("linux", "x86_64", "3.10", "0.68"),
        ("linux", "aarch64", "3.14", "0.68"),
        ("linux", "armv7l", "3.12", None),
        ("darwin", "arm64", "3.13", "0.68"),
        ("darwin", "x86_64", "3.13", "0.62"),
        ("darwin", "x86_64", "3.14", None),
        ("win32", "AMD64", "3.11", "0.68"),
        ("win32", "ARM64", "3.11", None),
        ("win32", "ARM64", "3.12", "0.68"),
        ("emscripten", "wasm32", "3.13", None),
    ],
)
def test_numba_is_asked_for_only_where_it_has_wheels(platform, machine, python, newest):
    host = {"sys_platform": platform, "platform_machine": machine, "python_version": python}
    wanted = [
        need for need in requirements() if need.name == "numba" and need.marker.evaluate(host)
    ]
    assert [max(need.specifier.filter(["0.62", "0.68"])) for need in wanted] == [newest] * bool(
        newest
    )


def test_python_in_a_browser_is_asked_only_for_pure_packages():
    assert wheels.needs("isolate-widget") >= {"anywidget", "comm", "markdown-it-py", "mdurl"}
    lacking = {"jupyterlab", "numba", "numpy", "pillow", "psutil", "tornado"}
    assert not wheels.needs("isolate-widget") & lacking


def test_way_in_without_numba_names_every_other_requirement():
    page = (Path(__file__).parents[1] / "docs" / "engine.md").read_text(encoding="utf-8")
    named = re.search(r"^pip install ([a-z].*)", page, re.MULTILINE)[1].split()
    assert set(named) == {need.name for need in requirements()} - {"numba"}

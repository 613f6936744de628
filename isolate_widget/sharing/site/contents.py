"""Reading the files that a teacher names: lessons, notebooks and any others."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...base.errors import IsolateError
from ...base.files import read_text
from ...base.text import title_form
from ...base.words import quoted
from ...session import bundles
from ...teaching import lessonfile
from ...teaching.judging import checking
from ..notebooks import Notebook, read_cleared

_SECONDS_TO_CHECK = 10
_FOR_JUPYTERLITE = str.maketrans("#?%", "\uff03\uff1f\uff05")
"""It cannot open a name with one of these signs, but can with the wide ones that look the same."""


@dataclass(frozen=True)
class SiteLesson:
    title: str
    text: str
    address: str
    """The folder of its page, from the top of the site."""


@dataclass
class Contents:
    lessons: list[SiteLesson] = field(default_factory=list)
    notebooks: dict[str, Notebook] = field(default_factory=dict)
    """The teacher's own by name, with nothing that a run left in them."""
    shipped: dict[str, Notebook] = field(default_factory=dict)
    files: dict[str, Path] = field(default_factory=dict)
    """All that are not notebooks, by name."""

    @property
    def all_notebooks(self) -> dict[str, Notebook]:
        """Give the teacher's notebooks, and then any shipped ones that they do not replace."""
        others = {name: one for name, one in self.shipped.items() if name not in self.notebooks}
        return self.notebooks | others


def read_contents(
    given: Sequence[Path], with_shipped: bool, say: Callable[[str], None]
) -> Contents:
    contents = Contents()
    files = _by_name(given)
    for name, path in files.items():
        if path.suffix.lower() == ".ipynb":
            contents.notebooks[name] = _with_names(read_cleared(path), files)
        else:
            contents.files[name] = path
        if path.suffix.lower() == ".lesson":
            contents.lessons.append(_read_lesson(path, contents.lessons, say))
    for name in bundles.NOTEBOOK_NAMES if with_shipped else ():
        contents.shipped[name] = read_cleared(bundles.NOTEBOOKS / name)
    return contents


def _with_names(notebook: Notebook, files: dict[str, Path]) -> Notebook:
    """Make a notebook's code call each file by the name that it has on the site."""
    for name, path in files.items():
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code" and name != path.name:
                cell["source"] = "".join(cell["source"]).replace(path.name, name)
    return notebook


def _by_name(given: Sequence[Path]) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for path in given:
        if not path.is_file():
            cause = "is a folder: name the files in it" if path.is_dir() else "does not exist"
            raise IsolateError(f"{path} {cause}.")
        name = path.name.translate(_FOR_JUPYTERLITE)
        if not files.setdefault(name, path).samefile(path):
            raise IsolateError(f"Two files are called {name}: rename one.")
    return files


def _read_lesson(path: Path, earlier: list[SiteLesson], say: Callable[[str], None]) -> SiteLesson:
    try:
        text = read_text(path)
        title, steps = lessonfile.read(text)
    except IsolateError as error:
        raise IsolateError(f"{path}: {error}") from None
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", path.stem).lower())
    address = f"lessons/{'-'.join(words) or 'lesson'}/"
    if any(lesson.address == address for lesson in earlier):
        raise IsolateError(
            f"{path.name} and another lesson would both be at {address}: rename one."
        )
    if any(title_form(lesson.title) == title_form(title) for lesson in earlier):
        raise IsolateError(
            f"{path.name} and another lesson are both titled {quoted(title)}, "
            "and work is kept by title: change one."
        )
    for number, step in enumerate(steps, 1):
        for flaw in checking.flaws(step, _SECONDS_TO_CHECK):
            say(f"Warning: {path.name}, step {number}: {flaw}")
    return SiteLesson(title, text, address)

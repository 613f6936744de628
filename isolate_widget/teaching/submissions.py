"""Finding the progress files in a folder of what students handed in."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..rules.errors import NotationError
from .progressfile import read_progress, resembles_progress
from .work import Progress


@dataclass(frozen=True)
class Submission:
    student: str
    progress: Progress | None
    """None if the file cannot be read."""
    problems: tuple[str, ...]


def collect(root: Path) -> tuple[list[Submission], list[str]]:
    """The progress files in and below a folder, and the names of the other files."""
    files = sorted(path.relative_to(root) for path in _files(root))
    ours = {file: _student(file) for file in files if _is_submission(root / file)}
    counts = Counter(ours.values())
    found = [_submission(root, file, name, counts[name] > 1) for file, name in ours.items()]
    return found, [_legible(file.as_posix()) for file in files if file not in ours]


def _files(root: Path) -> Iterator[Path]:
    """With the folders that are not entered. Hidden ones hold copies, such as checkpoints."""
    for path in root.iterdir():
        if path.name.startswith("."):
            continue
        try:
            is_folder = path.is_dir() and not path.is_symlink()
            yield from list(_files(path)) if is_folder else [path]
        except OSError:
            yield path


def _is_submission(path: Path) -> bool:
    """What cannot be opened may be one, and so it gets a row."""
    try:
        if path.exists() and not path.is_file():
            return path.is_dir() and not path.is_symlink()
        return path.suffix.lower() == ".json" or resembles_progress(path)
    except OSError:
        return True


def _student(file: Path) -> str:
    """Mail programs and editors make `name.json.txt` of `name.json`."""
    name = file.with_suffix("")
    is_doubled = name.suffix.lower() == ".json" != file.suffix.lower()
    return (name.with_suffix("") if is_doubled else name).as_posix()


def _submission(root: Path, file: Path, name: str, is_shared: bool) -> Submission:
    problems, progress = [], None
    if is_shared and file.suffix != ".json":
        problems.append(f"Another file is also named {name}: is this student counted twice?")
        name = file.as_posix()
    if _legible(name) != name:
        problems.append("The file's name is not UTF-8: rename it.")
    try:
        if not (progress := read_progress(root / file)):
            problems.append("The file is empty.")
    except NotationError as error:
        problems.append(str(error))
    except OSError as error:
        problems.append(f"{file.name} cannot be opened: {error.strerror}.")
    return Submission(_legible(name), progress, tuple(map(_legible, problems)))


def _legible(text: str) -> str:
    """With the bytes of a file's name that are not UTF-8 spelled out."""
    return os.fsencode(text).decode("utf-8", "backslashreplace")

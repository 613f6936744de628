"""The folder that a site goes into. A list in it says which files are the site's own."""

import contextlib
import shutil
from pathlib import Path

from ...base.errors import IsolateError
from ...base.files import write_atomically

_LIST = ".isolate-site"


def check(target: Path) -> None:
    """Refuse a target that is not new, empty or an earlier site."""
    if target.suffix.lower() in (".ipynb", ".lesson"):
        raise IsolateError(
            f"Name the site's folder first, as in: isolate site FOLDER {target.name}"
        )
    if file := next((parent for parent in target.parents if parent.is_file()), None):
        raise IsolateError(f"{file} is a file, so no folder can be made in it.")
    is_free = not target.exists() or (target.is_dir() and not any(target.iterdir()))
    if not (is_free or (target / _LIST).is_file()):
        raise IsolateError(f"{target} is there already, and is not a site that this command made.")


def publish(site: Path, target: Path) -> int:
    """Replace an earlier site's files, leave any others, and return the new size in bytes."""
    check(target)
    new = _files(site)
    old = _listed(target) & _files(target)
    if clashes := sorted(name for name in new - old if (target / name).exists()):
        raise IsolateError(f"{target / clashes[0]} is in the way, and is not the site's own.")
    target.mkdir(parents=True, exist_ok=True)
    _list(target, new | old)  # First, so that a build that is cut short can be made again.
    for name in old:
        (target / name).unlink()
    for name in new:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(site / name, target / name)
    for name in old - new:
        with contextlib.suppress(OSError):
            (target / name).parent.rmdir()
    _list(target, new)
    return sum((target / name).stat().st_size for name in new)


def others(target: Path) -> list[str]:
    """List the folder's files that are not the site's own, apart from those of Git."""
    names = _files(target) - _listed(target) - {_LIST}
    return sorted(name for name in names if not name.startswith(".git"))


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _listed(target: Path) -> set[str]:
    path = target / _LIST
    return set(path.read_text("utf-8", "replace").splitlines()) if path.is_file() else set()


def _list(target: Path, names: set[str]) -> None:
    write_atomically(target / _LIST, (f"{name}\n" for name in sorted(names)))

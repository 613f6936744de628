"""Reading and writing users' files."""

import contextlib
import errno
import os
import shutil
import stat
import uuid
from collections.abc import Iterable
from pathlib import Path

from ..rules.errors import IsolateError, NotationError
from ..rules.plaintext import decode
from ..rules.words import quoted

PathLike = str | os.PathLike[str]

MAX_FILE_BYTES = 20_000_000
_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise IsolateError(f"Expected the path of a file, not {quoted(path)}.")
    return Path(path).expanduser().resolve()


def read_text(path: PathLike) -> str:
    with as_path(path).open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise NotationError(f"The file is too large: the limit is {MAX_FILE_BYTES:,} bytes.")
    return decode(data)


def write_atomically(path: PathLike, content: str | bytes | Iterable[str]) -> None:
    """Afterwards the file holds either all of the new content or, on failure, all of the old."""
    target = as_path(path)
    if _is_read_only(target):
        raise PermissionError(errno.EACCES, "The file is read-only", str(target))
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            for part in [content] if isinstance(content, str | bytes) else content:
                file.write(part.encode() if isinstance(part, str) else part)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        if error.errno is None or error.filename not in (None, str(draft)):
            raise  # It is about where the content comes from.
        raise OSError(error.errno, error.strerror, str(target)) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _is_read_only(path: Path) -> bool:
    """Its mode counts too, since the system lets an administrator write anything."""
    return path.exists() and not (path.stat().st_mode & _WRITABLE and os.access(path, os.W_OK))

"""Reading and writing users' files."""

import os
import shutil
import uuid
from pathlib import Path

from ..rules.errors import IsolateError, NotationError
from ..rules.plaintext import decode
from ..rules.words import quoted

PathLike = str | os.PathLike[str]

MAX_FILE_BYTES = 20_000_000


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


def write_atomically(path: PathLike, content: str | bytes) -> None:
    """Afterwards the file holds either all of the new content or, on failure, all of the old."""
    target = as_path(path)
    data = content.encode() if isinstance(content, str) else content
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from None
    finally:
        if draft.exists():
            draft.unlink()

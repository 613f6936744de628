"""Reading and writing users' files."""

import errno
import os
import platform
import re
import shutil
import stat
import time
import uuid
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

from . import storage
from .errors import IsolateError, NotationError
from .text import decode
from .words import listing, quoted

PathLike = str | os.PathLike[str]

MAX_FILE_BYTES = 20_000_000
_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_SECONDS_TO_WAIT = 10
_PAUSES_FOR_A_HELD_FILE = (0.01, 0.03, 0.1, 0.2, 0.4)

_THIS_COMPUTER = f"{zlib.crc32(os.fsencode(platform.node())):08x}"
_DRAFT = re.compile(r"\.(?:(?P<computer>\w{8})-(?P<process>\d{1,9})-)?[0-9a-f]{32}\.part")
_SECONDS_UNTIL_ABANDONED = 3600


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
    """Write a file so that it holds all of the new content or, on failure, all of the old."""
    target = as_path(path)
    if _is_read_only(target):
        raise PermissionError(errno.EACCES, "The file is read-only", str(target))
    _remove_abandoned_drafts(target.parent)
    draft = target.with_name(f".{_THIS_COMPUTER}-{os.getpid()}-{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # The file is new, or is on a drive that has no modes.
                shutil.copymode(target, draft)
            for part in [content] if isinstance(content, str | bytes) else content:
                file.write(part.encode() if isinstance(part, str) else part)
            file.flush()
            os.fsync(file.fileno())
        _replace(target, draft)
    except OSError as error:
        if error.errno is None or error.filename not in (None, str(draft)):
            raise  # It is about where the content comes from.
        raise OSError(error.errno, error.strerror, str(target)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_as(path: PathLike, formats: Mapping[str, Callable[[], str | bytes]]) -> None:
    """Write the content that goes with the path's extension, such as ".svg", or refuse it."""
    target = as_path(path)
    name = Path(path).name  # A link's own, since that is what the person wrote.
    make = formats.get(Path(name).suffix.lower())
    if not make:
        endings = listing(formats, "or")
        raise IsolateError(f"This cannot be saved as {quoted(name)}: end the name in {endings}.")
    write_atomically(target, make())


@contextmanager
def exclusively(path: Path) -> Iterator[None]:
    """Make other kernels wait with a file, while this one reads it and writes it again."""
    if storage.drive():  # A browser has no locks.
        yield
        return
    from filelock import FileLock, SoftFileLock, Timeout

    with ExitStack() as held:
        try:
            try:
                held.enter_context(FileLock(path.with_name(f".{path.name}.lock"), _SECONDS_TO_WAIT))
            except Timeout:
                raise
            except (OSError, NotImplementedError):  # Some network drives refuse `flock`.
                marker = path.with_name(f".{path.name}.busy")
                held.enter_context(SoftFileLock(marker, _SECONDS_TO_WAIT))
        except Timeout:
            cause = "Another kernel is holding the file"
            raise TimeoutError(errno.ETIMEDOUT, cause, str(path)) from None
        yield


def _is_read_only(path: Path) -> bool:
    """Check the file's mode too, since the system lets an administrator write anything."""
    return path.exists() and not (path.stat().st_mode & _WRITABLE and os.access(path, os.W_OK))


def _replace(target: Path, draft: Path) -> None:
    """Put the draft in the target's place. Windows refuses while another program has it open."""
    for pause in _PAUSES_FOR_A_HELD_FILE:
        with suppress(PermissionError):
            os.replace(draft, target)
            return
        time.sleep(pause)
    os.replace(draft, target)


@cache
def _remove_abandoned_drafts(folder: Path) -> None:
    """Remove what processes that were killed as they wrote have left, once for each folder."""
    with suppress(OSError):
        for draft in filter(None, map(_DRAFT.fullmatch, os.listdir(folder))):
            with suppress(OSError):
                age = time.time() - (folder / draft[0]).stat().st_mtime
                if age > _SECONDS_UNTIL_ABANDONED or _has_lost_its_writer(draft):
                    (folder / draft[0]).unlink()


def _has_lost_its_writer(draft: re.Match[str]) -> bool:
    if draft["computer"] != _THIS_COMPUTER or storage.drive():
        return False
    import psutil

    return not psutil.pid_exists(int(draft["process"]))

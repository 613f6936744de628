"""Listing the files in a folder or a zip, and in the zips inside it, without unpacking to disk."""

import io
import posixpath
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from ...base.errors import NotationError
from ...base.files import MAX_FILE_BYTES
from .platforms import account_of
from .progressfile import resembles_progress

MAX_DEPTH = 4
MAX_FILES = 10_000
MAX_INNER_ZIP_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 500_000_000

_SAMPLE_BYTES = 16_000
"""How much is read of a file to see whether it holds progress."""
_SYSTEM_NAMES = ("__macosx", "icon\r", "icon_", "thumbs.db", "desktop.ini")
_IS_ENCRYPTED = 0x1
_HAS_UTF_8_NAME = 0x800
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError)


@dataclass(frozen=True)
class FoundFile:
    """A file that was handed in."""

    path: PurePosixPath
    """Where it is in the hand-in. A zip stands in it as a folder does."""
    short_path: PurePosixPath
    """The same without the folders that only wrap all that a zip holds."""
    data: bytes = b""
    """All of a file that may hold progress, and the start of any other."""
    error: str = ""
    """Why it cannot be opened."""

    @property
    def may_hold_progress(self) -> bool:
        """Say whether it is named as a progress file, begins as one, or was wiped by a crash."""
        sample = self.data[:_SAMPLE_BYTES]
        is_wiped = 0 < len(sample) < _SAMPLE_BYTES and not any(sample)
        return self.path.suffix.lower() == ".json" or resembles_progress(sample) or is_wiped


def files_in(source: Path) -> Iterator[FoundFile]:
    """Yield the files of a folder or a zip, but not hidden ones, such as Jupyter's checkpoints."""
    top = FoundFile(PurePosixPath(), PurePosixPath())
    if source.is_dir():
        yield from _in_folder(source, top)
    elif not source.is_file():
        raise FileNotFoundError(f"There is no folder or zip {source}.")
    else:
        try:
            yield from _ZipReader(MAX_UNPACKED_BYTES).files(source, top)
        except NotationError as error:
            raise NotationError(f"{source.name} cannot be opened: {error}") from None


def _in_folder(folder: Path, place: FoundFile) -> Iterator[FoundFile]:
    for path in sorted(folder.iterdir()):
        if _is_hidden(path.name):
            continue
        file = _inside(place, [path.name], [path.name])
        try:
            if path.is_dir():
                yield from () if path.is_symlink() else _in_folder(path, file)
            elif path.exists() and not path.is_file():
                yield file  # Reading a pipe would wait for ever.
            elif _is_zip(file):
                yield from _ZipReader(MAX_UNPACKED_BYTES).files(path, file)
            else:
                with path.open("rb") as stream:
                    file = replace(file, data=stream.read(_SAMPLE_BYTES))
                    rest = stream.read(MAX_FILE_BYTES) if file.may_hold_progress else b""
                yield replace(file, data=file.data + rest)
        except OSError as error:
            yield replace(file, error=f"{error.strerror}.")
        except NotationError as error:
            yield replace(file, error=str(error))


class _ZipReader:
    """Reads one zip and those inside it, within one allowance of bytes."""

    def __init__(self, allowance: int, depth: int = 1) -> None:
        self._allowance = allowance
        self._depth = depth
        self._spent = 0

    def files(self, source: Path | bytes, place: FoundFile) -> Iterator[FoundFile]:
        """Yield the files in a zip, or raise the reason why it is refused as a whole."""
        with _reporting_damage("it is damaged, or is not a zip."):
            archive = zipfile.ZipFile(source if isinstance(source, Path) else io.BytesIO(source))
        with archive:
            if len(archive.filelist) > MAX_FILES:
                raise NotationError(f"it has more than {MAX_FILES:,} files.")
            members = _members(archive, place)
            if members and all(member.flag_bits & _IS_ENCRYPTED for member, _ in members):
                raise NotationError("it has a password.")
            self._spend(sum(_cost(member, file) for member, file in members))
            for member, file in members:
                try:
                    yield from self._opened(archive, member, file)
                except NotationError as error:
                    yield replace(file, error=str(error))

    def _opened(
        self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, file: FoundFile
    ) -> Iterator[FoundFile]:
        is_wanted = _is_zip(file) or file.may_hold_progress
        if not is_wanted:
            file = replace(file, data=_unpacked(archive, member, _SAMPLE_BYTES))
            if not file.may_hold_progress:
                yield file
                return
        if member.file_size > _most_bytes(file):
            raise NotationError(f"a file is over the limit of {_megabytes(_most_bytes(file))}.")
        if not is_wanted:
            self._spend(member.file_size)
        if not _is_zip(file):
            yield replace(file, data=_unpacked(archive, member, member.file_size + 1))
        elif self._depth < MAX_DEPTH:
            yield from self._in_inner_zip(_unpacked(archive, member, member.file_size + 1), file)
        else:
            raise NotationError(f"zips are nested more than {MAX_DEPTH} deep.")

    def _in_inner_zip(self, data: bytes, place: FoundFile) -> list[FoundFile]:
        """Read a zip with half of what is left, so that one student's cannot starve the rest."""
        reader = _ZipReader((self._allowance - self._spent) // 2, self._depth + 1)
        files = list(reader.files(data, place))
        self._spent += reader._spent
        if files and all(file.error for file in files):
            raise NotationError(files[0].error)
        return files

    def _spend(self, size: int) -> None:
        if self._spent + size > self._allowance:
            limit = _megabytes(self._allowance)
            raise NotationError(f"more than {limit} would have to be unpacked.")
        self._spent += size


def _members(archive: zipfile.ZipFile, place: FoundFile) -> list[tuple[zipfile.ZipInfo, FoundFile]]:
    """Pair each file in a zip with its place in the hand-in."""
    paths = {}
    for member in archive.filelist:
        parts = _parts(member)
        if parts and not any(map(_is_hidden, parts)):
            paths[member] = parts
    folders = ["/".join(parts[:-1]) for parts in paths.values()]
    wrapper = PurePosixPath(posixpath.commonpath(folders or [""]))
    start = 0 if account_of(wrapper) else len(wrapper.parts)
    return [(member, _inside(place, parts, parts[start:])) for member, parts in paths.items()]


def _parts(member: zipfile.ZipInfo) -> list[str]:
    """Split the path of a file in a zip. A folder has no parts."""
    name = member.filename.replace("\\", "/")
    if not member.flag_bits & _HAS_UTF_8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            name = name.encode("cp437").decode()
    parts = [part for part in name.split("/") if part not in ("", ".", "..")]
    return [] if name.endswith("/") else parts


def _cost(member: zipfile.ZipInfo, file: FoundFile) -> int:
    """Count the bytes that a file is sure to take from the allowance."""
    is_read_whole = _is_zip(file) or file.may_hold_progress
    if is_read_whole and member.file_size <= _most_bytes(file):
        return max(member.file_size, _SAMPLE_BYTES)
    return _SAMPLE_BYTES


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo, most: int) -> bytes:
    if member.flag_bits & _IS_ENCRYPTED:
        raise NotationError("the zip has a password.")
    # With any other method, `zipfile` sets no bound on what one read unpacks.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise NotationError("the zip is not compressed in the usual way, with Deflate.")
    with _reporting_damage("the zip is damaged."), archive.open(member) as stream:
        return stream.read(most)


@contextmanager
def _reporting_damage(cause: str) -> Iterator[None]:
    try:
        yield
    except PermissionError:
        raise
    except _ZIP_ERRORS:
        raise NotationError(cause) from None


def _inside(place: FoundFile, parts: Sequence[str], short: Sequence[str]) -> FoundFile:
    def composed(names: Sequence[str]) -> str:
        return unicodedata.normalize("NFC", "/".join(names))

    return FoundFile(place.path / composed(parts), place.short_path / composed(short))


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_NAMES


def _is_zip(file: FoundFile) -> bool:
    return file.path.suffix.lower() == ".zip"


def _most_bytes(file: FoundFile) -> int:
    return MAX_INNER_ZIP_BYTES if _is_zip(file) else MAX_FILE_BYTES


def _megabytes(size: int) -> str:
    return f"{size / 1_000_000:.3g} MB"

"""A progress file that several lessons and kernels change by turns."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from pathlib import Path

from ...base import storage
from ...base.errors import NotationError
from ...base.files import exclusively, write_atomically
from ...base.locks import Lock, locked
from .progressfile import ProgressFile, progress_text, read_progress

FileChange = Callable[[ProgressFile], ProgressFile]


class StoredFile:
    """What a progress file holds, with the changes that are waiting to be written.

    If the file vanishes or is emptied, the next write puts back what it last held. With no path,
    the content lasts until the kernel stops.
    """

    lock = Lock()

    def __init__(self, path: Path | None, *, is_in_the_data_folder: bool = False) -> None:
        self.path = path
        self._is_in_the_data_folder = is_in_the_data_folder
        self._stored = ProgressFile()
        self._file_state: object = None
        self._unsaved: list[FileChange] = []
        self.content = self._stored
        """What the file will hold after `flush`."""

    @locked
    def change(self, change: FileChange) -> None:
        self._unsaved.append(change)
        self.content = change(self.content)

    def read(self) -> None:
        """Read the file if something has changed it, or raise the reason why it cannot be."""
        if not (self.path and self.path.exists()):
            self._file_state = "absent"
            return
        status = self.path.stat()
        state = (status.st_ino, status.st_size, status.st_mtime_ns)
        if state != self._file_state:
            content = read_progress(self.path)
            if content != ProgressFile():
                self._note_stored(content)
            self._file_state = state

    def refresh(self) -> None:
        """Take in what others have written, where it is quick to look."""
        is_too_slow = self._file_state and storage.drive()
        if not is_too_slow:
            with suppress(NotationError, OSError):  # The next `flush` reports it.
                self.read()

    def reload(self) -> None:
        """Take in what others have written, even if a coarse clock hides that they did."""
        self._file_state = None
        self.refresh()

    def flush(self) -> None:
        """Write the changes that are waiting, on top of any that another kernel has made."""
        if not self._unsaved:
            return
        self.reload()
        changes = self._unsaved.copy()
        content = self._after(changes)
        if not self.path or content == self._stored:
            self._note_stored(content, changes)
            return
        if self._is_in_the_data_folder:
            self.path.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.parent.mkdir(exist_ok=True)
        with exclusively(self.path):
            self._file_state = None
            self.read()
            changes = self._unsaved.copy()
            content = self._after(changes)
            write_atomically(self.path, progress_text(content))
            self._note_stored(content, changes)

    def _after(self, changes: Iterable[FileChange]) -> ProgressFile:
        content = self._stored
        for change in changes:
            content = change(content)
        return content

    @locked
    def _note_stored(self, content: ProgressFile, saved: Collection[FileChange] = ()) -> None:
        self._stored = content
        self._unsaved = [change for change in self._unsaved if change not in saved]
        self.content = self._after(self._unsaved)

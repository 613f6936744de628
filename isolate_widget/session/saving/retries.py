"""Trying a save again until it succeeds, and remembering meanwhile what went wrong."""

import atexit
import threading
from pathlib import Path
from typing import Protocol
from weakref import WeakSet

from ...base import scheduler
from ...base.errors import IsolateError
from ...base.locks import Lock, defer, locked
from ..guests.actors import Actor

_SECONDS_BETWEEN_TRIES = 2


class Store(Protocol):
    contents: str
    """What it keeps, as the subject of a sentence."""

    def flush(self) -> None:
        """Write all that is not yet written, or raise the reason why not."""


class Retries:
    def __init__(self) -> None:
        self.lock = Lock()
        self._viewers: WeakSet[Actor] = WeakSet()
        self._warnings: dict[Store, str] = {}
        self._is_scheduled = False

    @locked
    def add_viewer(self, viewer: Actor) -> None:
        """Redraw a person's board whenever a warning comes or goes."""
        self._viewers.add(viewer)

    def save(self, store: Store) -> None:
        """Flush a store now, and again later for as long as that fails."""
        try:
            store.flush()
        except (OSError, IsolateError) as error:
            lead = f"{store.contents} could not be saved yet"
            self._warn(store, f"{lead}: {_cause(error)} Trying again.")
        else:
            self._warn(store, None)

    def warning(self, *stores: Store | None) -> str | None:
        """Give the warning of the first of these stores that has work which is not saved."""
        warnings = (self._warnings.get(store) for store in stores if store)
        return next(filter(None, warnings), None)

    def try_again(self) -> None:
        for store in self._warnings.copy():
            self.save(store)

    @locked
    def _warn(self, store: Store, warning: str | None) -> None:
        if warning != self._warnings.get(store):
            defer(*(viewer.redraw for viewer in self._viewers))
        if not warning:
            self._warnings.pop(store, None)
            return
        self._warnings[store] = warning
        if not self._is_scheduled:
            self._is_scheduled = True
            due = scheduler.shared().clock() + _SECONDS_BETWEEN_TRIES
            scheduler.shared().add(scheduler.Timer(due, self._time_is_up, threading.Event()))

    def _time_is_up(self) -> None:
        self._is_scheduled = False
        self.try_again()


def _cause(error: Exception) -> str:
    if isinstance(error, FileExistsError):
        return f"{error.filename} should be a folder, and is a file."
    if isinstance(error, OSError) and error.filename:
        return f"{error.strerror}, in {Path(error.filename).parent}."
    return str(error)


shared = Retries()
atexit.register(lambda: shared.try_again())

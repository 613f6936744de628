"""What one link leads to: a guest of a session, and the screens that have the link open."""

from __future__ import annotations

import asyncio
import json
import secrets
import threading
from collections.abc import Callable
from typing import Protocol

from ..base import scheduler
from ..session.guests.actors import Guest
from ..session.session import Session


class Screen(Protocol):
    def show(self, view: str) -> None: ...
    def end(self) -> None: ...


class Room:
    """All but `redraw` run on the server's thread."""

    def __init__(
        self,
        session: Session,
        guest: Guest,
        loop: asyncio.AbstractEventLoop,
        closed: Callable[[Room], None],
    ) -> None:
        self.token, self.guest = secrets.token_hex(16), guest
        self.screens: set[Screen] = set()
        self._session, self._loop, self._closed = session, loop, closed
        self._is_due = False

    def redraw(self) -> None:
        """Any thread may call it, and none waits. Changes in quick succession make one view."""
        if not self._is_due:
            self._is_due = True
            self._loop.call_soon_threadsafe(self._publish)

    def _publish(self) -> None:
        self._is_due = False
        if self.guest.has_left:
            for screen in list(self.screens):
                screen.end()
            self._closed(self)
        elif self.screens:
            view = json.dumps(self._session.view(self.guest), separators=(",", ":"))
            for screen in list(self.screens):
                screen.show(view)

    def enter(self, screen: Screen) -> None:
        self.screens.add(screen)
        self._count()
        self.redraw()

    def leave(self, screen: Screen) -> None:
        self.screens.discard(screen)
        self._count()

    def _count(self) -> None:
        self.guest.screens = len(self.screens)
        _in_the_background(self._session.changed)

    async def handle(self, text: str | bytes) -> None:
        if not self.guest.seat:
            return  # The session would ignore it, so it is not worth a job.
        try:
            content = json.loads(text)
        except (ValueError, RecursionError):
            content = text
        done = asyncio.Event()

        def work() -> None:
            try:
                self._session.handle(content, self.guest)
            finally:
                self._loop.call_soon_threadsafe(done.set)

        _in_the_background(work)
        await done.wait()


def _in_the_background(task: Callable[[], None]) -> None:
    """A change saves the game and calls the owner's observers, which must hold up no screen."""
    scheduler.shared().add(scheduler.Timer(0, task, threading.Event()))

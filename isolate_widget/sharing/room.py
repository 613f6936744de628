"""What one link leads to: a guest of a session, and the screens that have the link open.

One thread serves the guests of every board, so it must never wait for a session. Whatever takes a
session's lock is done in the background.
"""

from __future__ import annotations

import asyncio
import json
import secrets
import threading
from collections.abc import Callable
from typing import Protocol

from ..base import scheduler
from ..base.locks import Callback
from ..session.guests.actors import Guest
from ..session.session import Session


class Screen(Protocol):
    def show(self, view: str) -> None: ...
    def end(self) -> None: ...


class Room:
    """One link's screens. Its methods run on the server's thread, unless they say otherwise."""

    def __init__(self, session: Session, guest: Guest, closed: Callable[[Room], None]) -> None:
        self.token = secrets.token_hex(16)
        self.guest = guest
        self.screens: set[Screen] = set()
        self._session = session
        self._closed = closed
        self._loop = asyncio.get_running_loop()
        self._is_due = False
        self._new_view = _CoalescedJob(self._build_view)
        self._new_count = _CoalescedJob(session.changed)

    def redraw(self) -> None:
        """Send the screens a new view soon. Any thread may call this, and none waits."""
        if not self._is_due:
            self._is_due = True
            self._loop.call_soon_threadsafe(self._refresh)

    def enter(self, screen: Screen) -> None:
        self.screens.add(screen)
        self._count_screens()
        self.redraw()

    def leave(self, screen: Screen) -> None:
        self.screens.discard(screen)
        self._count_screens()

    async def handle(self, text: str | bytes) -> None:
        """Pass a screen's message to the session, and return once it has been dealt with."""
        if not self.guest.seat:
            return  # The session would ignore it, so it is not worth a job.
        try:
            content = json.loads(text)
        except (ValueError, RecursionError):
            content = text
        done = asyncio.Event()
        _in_the_background(lambda: self._session.handle(content, self.guest), then=done.set)
        await done.wait()

    def _count_screens(self) -> None:
        self.guest.screens = len(self.screens)
        self._new_count.request()

    def _refresh(self) -> None:
        self._is_due = False
        if self.guest.has_left:
            for screen in list(self.screens):
                screen.end()
            self._closed(self)
        elif self.screens:
            self._new_view.request()

    def _build_view(self) -> None:
        """Build the guest's view, in the background. A screen that comes later gets the next."""
        screens = self.screens.copy()
        view = json.dumps(self._session.view(self.guest), separators=(",", ":"))
        self._loop.call_soon_threadsafe(self._show, view, screens)

    def _show(self, view: str, screens: set[Screen]) -> None:
        if not self.guest.has_left:
            for screen in screens & self.screens:
                screen.show(view)


class _CoalescedJob:
    """Background work that runs once at a time. All requests during a run lead to one more."""

    def __init__(self, work: Callback) -> None:
        self._work = work
        self._is_running = False
        self._is_requested = False

    def request(self) -> None:
        self._is_requested = self._is_running
        if not self._is_running:
            self._is_running = True
            _in_the_background(self._work, then=self._finish)

    def _finish(self) -> None:
        self._is_running = False
        if self._is_requested:
            self.request()


def _in_the_background(work: Callback, then: Callback) -> None:
    """Do the work on another thread, and call `then` on the server's thread however it ends."""
    loop = asyncio.get_running_loop()

    def task() -> None:
        try:
            work()
        finally:
            loop.call_soon_threadsafe(then)

    scheduler.shared().add(scheduler.Timer(0, task, threading.Event()))

"""Talking to a widget as its browser would."""

import errno
import itertools
import json
import os
import threading
import time
from dataclasses import asdict

from isolate_widget import Rules
from isolate_widget.base import scheduler
from isolate_widget.session.guests.actors import Guest
from isolate_widget.session.saving import recent, retries
from isolate_widget.widget import reruns

SETUP = {
    "seats": ["G", "R", "B"],
    "names": ["North", "", "South"],
    "players": ["person"] * 3,
    "size": [7, 5],
    "rules": asdict(Rules(contact="push", extra_turn="own", max_slide=2, quiet_limit=None)),
    "placed": False,
}
_numbers = itertools.count(1)


def view(widget):
    return json.loads(widget.get_state("_view")["_view"])


def message(widget, kind, **fields):
    """An intent made on the current view."""
    return message_on(view(widget), kind, **fields)


def message_on(now, kind, **fields):
    intent, place = {"type": kind, **fields}, {"game": now["game"], "node": now["node"]}
    return {"intent": intent, "sender": "test", "number": next(_numbers), **place}


def send(widget, kind, **fields):
    """Send an intent, and give back the board's notice, if any."""
    return deliver(widget, message(widget, kind, **fields))


def deliver(widget, content):
    widget._handle_custom_msg(content, [])
    return notice(widget)


def notice(widget):
    return (view(widget)["notice"] or {}).get("text")


def click(widget, moves):
    """Make moves on the board, none of which may be refused."""
    for move in moves.split():
        assert send(widget, "move", text=move) is None


def visit(widget, text):
    """Click a move in the list."""
    node = next(move[0] for move in view(widget)["history"]["moves"] if move[2] == text)
    return send(widget, "visit", number=node)


def comment(widget, text, on=None):
    on = on or view(widget)
    return send(widget, "comment", game=on["game"], node=on["node"], text=text)


def page(widget, named="", before=""):
    return widget._session.handle(message(widget, "recent", named=named, before=before))


def listed(widget, named=""):
    """The first page of the recent games."""
    return page(widget, named)["games"]


def resume(widget):
    assert send(widget, "resume", text=view(widget)["offer"]["key"]) is None


def first_move(position):
    return position.legal_moves()[0]


def until(condition, seconds=120):
    """Wait for background work, which may include compiling the engine."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"It had not happened after {seconds} s."
        time.sleep(0.005)
    return value


def in_a_thread(work):
    """Do the work on another thread, and say whether it came to an end."""
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    thread.join(30)
    return not thread.is_alive()


class Clock(scheduler.Scheduler):
    """Time moves, and jobs run, only when a test says so."""

    def __init__(self):
        super().__init__(lambda: self.now)
        self.now = 0.0

    def advance(self, seconds):
        self.now += seconds
        self.run_due()

    def idle(self):
        self.advance(0.1)


class Disk:
    """While it is full, every save fails."""

    def __init__(self, monkeypatch):
        self.is_full = False
        monkeypatch.setattr(os, "fsync", self._sync)

    def _sync(self, _):
        if self.is_full:
            raise OSError(errno.ENOSPC, "No space left on device")


class FakeKernel:
    """Runs cells as far as widgets can tell, and forgets all but the disk when it is restarted."""

    def __init__(self, monkeypatch):
        self.monkeypatch, self.widgets = monkeypatch, []

    def run(self, make, cell="one", code="code", metadata=None):
        request = {
            "metadata": metadata or {"cellId": cell},
            "content": {"code": code},
            "header": {"msg_id": next(_numbers)},
        }
        with self.monkeypatch.context() as patch:
            patch.setattr(reruns, "_running_request", lambda: request)
            made = make()
        self.widgets += made if isinstance(made, tuple) else [made]
        return made

    def restart(self):
        while self.widgets:
            self.widgets.pop().close()
        reruns._widgets.clear()
        self.monkeypatch.setattr(recent, "shared", recent.RecentGames())
        self.monkeypatch.setattr(retries, "shared", retries.Retries())
        self.monkeypatch.setattr("isolate_widget.teaching.progress.store._in_kernel", {})


class Visitor:
    """A guest's browser, with no server between it and the session."""

    def __init__(self, widget, seat):
        self.session, self.guest = widget._session, Guest(seat)
        self.guest.redraw = self._redraw
        self.session.admit(self.guest)

    def _redraw(self):
        self.screen = self.view()

    def view(self):
        return json.loads(json.dumps(self.session.view(self.guest)))

    def send(self, kind, **fields):
        """Send an intent, and give back the notice, if any. A guest never gets a reply."""
        assert self.session.handle(message_on(self.view(), kind, **fields), self.guest) is None
        return (self.view()["notice"] or {}).get("text")

"""What a link answers: the page, its scripts and the socket. Anything else is not found."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from tornado import ioloop, web, websocket

from ..session import bundles
from . import limits
from .room import Room

ENDED = 4000
"""The code with which a socket closes when its link has ended. `guest.ts` knows it too."""
_TOO_FAST = 1008
_USUAL_PORTS = {"http": 80, "https": 443}

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_REFUSALS = {
    404: "This link has ended, or was not copied whole. Ask your host for a new one.",
    503: "Too many people have this link open. Try again in a moment.",
}
# Its addresses are relative, so that it works under any path that a tunnel gives it.
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Isolate</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{token}/board.css">
<script type="module" src="{token}/guest.js"></script>
<body class="iso-page"><noscript>The board needs JavaScript.</noscript></body>
</html>
"""
_FILES = {
    "board.css": ("text/css", bundles.STYLE),
    "board.js": ("text/javascript", bundles.WHOLE),
    "guest.js": ("text/javascript", bundles.GUEST),
}


def application(
    find: Callable[[str], Room | None], is_full: Callable[[Room], bool]
) -> web.Application:
    return web.Application(
        [(r"/([^/]*)/socket", _Socket), (r"/([^/]*)(?:/(.*))?", _Page)],
        find=find,
        is_full=is_full,
        default_handler_class=_Guarded,
        log_function=lambda _: None,  # A log would hold the tokens, and appear in the notebook.
        websocket_max_message_size=limits.MESSAGE_BYTES,
        # The timeout is left to Tornado, since none suits both 6.4 and 6.5.
        websocket_ping_interval=limits.PING_SECONDS,
    )


class _Guarded(web.RequestHandler):
    def set_default_headers(self) -> None:
        self.clear_header("Server")
        for name, value in _HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        if not (room := self.path_args and self.settings["find"](self.path_args[0])):
            raise web.HTTPError(404)
        self.room: Room = room

    def refuse_if_full(self) -> None:
        if self.settings["is_full"](self.room):
            raise web.HTTPError(503)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(_REFUSALS.get(status_code, f"Refused ({status_code})."))

    def log_exception(self, *error: Any) -> None:
        if not isinstance(error[1], web.HTTPError):
            super().log_exception(*error)


class _Page(_Guarded):
    def get(self, _token: str, name: str | None) -> None:
        if name is None:
            self.refuse_if_full()
            self.finish(_PAGE.format(token=self.room.token))
        elif name == "":
            self.redirect(f"../{self.room.token}")
        elif name in _FILES:
            self.set_header("Content-Type", f"{_FILES[name][0]}; charset=utf-8")
            self.finish(_FILES[name][1])
        else:
            raise web.HTTPError(404)

    head = get


class _Socket(_Guarded, websocket.WebSocketHandler):
    """One screen. It is sent one view at a time, and one that falls behind skips to the latest."""

    _beat: ioloop.PeriodicCallback | None = None

    def prepare(self) -> None:
        super().prepare()
        if not self.check_origin(self.request.headers.get("Origin", "")):
            raise web.HTTPError(403)
        self.refuse_if_full()
        self._view = self._sent = ""
        self._is_writing = False
        self._allowance, self._counted_at = float(limits.BURST), time.monotonic()

    def check_origin(self, origin: str) -> bool:
        """Say whether the page came from this server, directly or through proxies.

        Each proxy adds the host that it was asked for to a header which no page can set.
        """
        forwarded = self.request.headers.get("X-Forwarded-Host", "").split(",")
        return any(_is_served_by(origin, host.strip()) for host in [self.request.host, *forwarded])

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        self._beat = ioloop.PeriodicCallback(partial(self._write, ""), limits.BEAT_SECONDS * 1000)
        self._beat.start()
        self.room.enter(self)

    def on_close(self) -> None:
        if self._beat:
            self._beat.stop()
            self.room.leave(self)

    async def on_message(self, message: str | bytes) -> None:
        now = time.monotonic()
        earned = (now - self._counted_at) * limits.MESSAGES_A_SECOND
        self._allowance, self._counted_at = min(self._allowance + earned, limits.BURST) - 1, now
        if self._allowance < 0:
            self.close(_TOO_FAST, "Too many messages.")
        else:
            await self.room.handle(message)

    def show(self, view: str) -> None:
        self._view = view
        if view != self._sent:
            self._write(view)

    def end(self) -> None:
        self.close(ENDED, "The link has ended.")

    def _write(self, text: str) -> None:
        """Unless the last message has not gone out yet. An empty one is a heartbeat."""
        if self._is_writing:
            return
        self._is_writing, self._sent = True, text or self._sent
        with contextlib.suppress(websocket.WebSocketClosedError):
            self.write_message(text).add_done_callback(self._written)

    def _written(self, outcome: asyncio.Future[None]) -> None:
        if not (outcome.cancelled() or outcome.exception()):
            self._is_writing = False
            self.show(self._view)


def _is_served_by(origin: str, host: str) -> bool:
    """Say whether an origin is at this host. Either may leave out the scheme's usual port."""
    try:
        page, server = urlsplit(origin), urlsplit(f"//{host}")
        usual = _USUAL_PORTS.get(page.scheme)
        has_its_port = (server.port or usual) == (page.port or usual)
    except ValueError:
        return False
    return page.hostname is not None and page.hostname == server.hostname and has_its_port

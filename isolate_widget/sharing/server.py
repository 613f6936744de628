"""The server behind invitations: a link's page, its scripts and its socket, and nothing else.

It has a thread of its own, so that a busy cell does not stall guests. Start at `open_link`.
"""

from __future__ import annotations

import asyncio
import contextlib
import hmac
import os
import threading
import time
from collections.abc import Callable
from functools import cache, partial
from typing import Any
from urllib.parse import urlsplit

from tornado import httpserver, ioloop, iostream, netutil, web, websocket

from ..base.errors import IsolateError
from ..session import bundles
from ..session.guests.actors import Guest
from ..session.session import Session
from .room import Room

# What a server takes before it refuses, as docs/sharing.md states it.
SCREENS_FOR_A_SEAT = 8
SCREENS_FOR_WATCHING = 200
SCREENS = 250
"""The most screens on all of a server's links together."""
REQUESTS = 500
"""The most connections that are not, or not yet, a screen's socket."""
REQUEST_SECONDS = 5
"""How long a request's headers may take to arrive, and then any body that they promise."""
HEADER_BYTES = 16_384
"""A browser sends the cookies of every other server on this computer too."""
MESSAGE_BYTES = 2048
MESSAGES_A_SECOND = 20
BURST = 40
BEAT_SECONDS = 5
"""A page cannot see pings, so it is sent something this often, to know that its host is there."""
PING_SECONDS = 15
"""A page is pinged this often, and its socket is closed if it stops answering."""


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
        websocket_max_message_size=MESSAGE_BYTES,
        # The timeout is left to Tornado, since none suits both 6.4 and 6.5.
        websocket_ping_interval=PING_SECONDS,
    )


class _Guarded(web.RequestHandler):
    """A handler that sets strict headers, and answers only for a link that is open."""

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        for name, value in _HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        room = self.settings["find"](self.path_args[0]) if self.path_args else None
        if not room:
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
            kind, text = _FILES[name]
            self.set_header("Content-Type", f"{kind}; charset=utf-8")
            self.finish(text)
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
        self._allowance = float(BURST)
        self._counted_at = time.monotonic()

    def check_origin(self, origin: str) -> bool:
        """Say whether the page came from this server, directly or through proxies.

        Each proxy adds the host that it was asked for to a header which no page can set.
        """
        forwarded = self.request.headers.get("X-Forwarded-Host", "").split(",")
        return any(_is_served_by(origin, host.strip()) for host in [self.request.host, *forwarded])

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        self._beat = ioloop.PeriodicCallback(partial(self._write, ""), BEAT_SECONDS * 1000)
        self._beat.start()
        self.room.enter(self)

    def on_close(self) -> None:
        if self._beat:
            self._beat.stop()
            self.room.leave(self)

    async def on_message(self, message: str | bytes) -> None:
        now = time.monotonic()
        earned = (now - self._counted_at) * MESSAGES_A_SECOND
        self._allowance = min(self._allowance + earned, BURST) - 1
        self._counted_at = now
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
        """Send a view, or "" as a heartbeat, unless the last message is still going out."""
        if self._is_writing:
            return
        self._is_writing = True
        if text:
            self._sent = text
        with contextlib.suppress(websocket.WebSocketClosedError):
            self.write_message(text).add_done_callback(self._written)

    def _written(self, outcome: asyncio.Future[None]) -> None:
        if not (outcome.cancelled() or outcome.exception()):
            self._is_writing = False
            self.show(self._view)


def _is_served_by(origin: str, host: str) -> bool:
    """Say whether an origin is at this host. Either may leave out the scheme's usual port."""
    try:
        page = urlsplit(origin)
        server = urlsplit(f"//{host}")
        usual = _USUAL_PORTS.get(page.scheme)
        has_its_port = (server.port or usual) == (page.port or usual)
    except ValueError:
        return False
    return page.hostname is not None and page.hostname == server.hostname and has_its_port


class _Server(httpserver.HTTPServer):
    """The HTTP server at one address and port, with the links that it serves."""

    def initialize(self, address: str, port: int) -> None:  # type: ignore[override]
        super().initialize(
            application(self._find, self._is_full),
            idle_connection_timeout=REQUEST_SECONDS,
            body_timeout=REQUEST_SECONDS,
            max_header_size=HEADER_BYTES,
            max_body_size=1,
        )
        try:
            sockets = netutil.bind_sockets(port, address, backlog=REQUESTS)
        except OSError as error:
            where = f"{address}, port {port}" if port else address
            raise IsolateError(f"Cannot listen on {where}: {error.strerror}.") from None
        self.add_sockets(sockets)
        self.address = address
        self.port: int = sockets[0].getsockname()[1]
        self.rooms: list[Room] = []
        self._requests = 0

    def _find(self, token: str) -> Room | None:
        given = token.encode(errors="replace")
        found = [room for room in self.rooms if hmac.compare_digest(given, room.token.encode())]
        return found[0] if found and not found[0].guest.has_left else None

    def _is_full(self, room: Room) -> bool:
        most = SCREENS_FOR_A_SEAT if room.guest.seat else SCREENS_FOR_WATCHING
        in_all = sum(len(other.screens) for other in self.rooms)
        return len(room.screens) >= most or in_all >= SCREENS

    def handle_stream(self, stream: iostream.IOStream, address: tuple[Any, ...]) -> None:
        if self._requests >= REQUESTS:
            stream.close()
        else:
            self._requests += 1
            super().handle_stream(stream, address)

    def on_close(self, server_conn: object) -> None:
        self._requests -= 1
        super().on_close(server_conn)


class _Servers:
    """A process's servers, each of which listens for as long as it has a link.

    Only their own thread touches them, so they need no lock.
    """

    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        self._servers: list[_Server] = []
        threading.Thread(target=self.loop.run_forever, name="isolate-guests", daemon=True).start()

    async def open(
        self, session: Session, guest: Guest, address: str, port: int
    ) -> tuple[int, str]:
        server = self._listening_on(address, port)
        room = Room(session, guest, self._forget)
        server.rooms.append(room)
        guest.redraw = room.redraw
        return server.port, room.token

    def _listening_on(self, address: str, port: int) -> _Server:
        """Find the server at this address and port, or start one. Port 0 means any."""
        for server in self._servers:
            if server.address == address and port in (0, server.port):
                return server
        server = _Server(address, port)
        self._servers.append(server)
        return server

    def _forget(self, room: Room) -> None:
        for server in list(self._servers):
            server.rooms = [other for other in server.rooms if other is not room]
            if not server.rooms:
                server.stop()
                self._servers.remove(server)


@cache
def _servers() -> _Servers:
    return _Servers()


def open_link(session: Session, guest: Guest, address: str, port: int) -> tuple[int, str]:
    """Open a link that lasts until its guest leaves, and return its port and its token."""
    servers = _servers()
    opening = servers.open(session, guest, address, port)
    return asyncio.run_coroutine_threadsafe(opening, servers.loop).result()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_servers.cache_clear)

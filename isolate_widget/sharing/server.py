"""Listening for guests, on a thread of its own so that a busy cell does not stall them."""

from __future__ import annotations

import asyncio
import hmac
import os
import threading
from functools import cache
from typing import Any

from tornado import httpserver, iostream, netutil

from ..base.errors import IsolateError
from ..base.locks import Lock, locked
from ..session.guests.actors import Guest
from ..session.session import Session
from . import handlers, limits
from .room import Room


class _Server(httpserver.HTTPServer):
    """The links of one address and port."""

    def initialize(self, address: str, port: int) -> None:  # type: ignore[override]
        super().initialize(
            handlers.application(self._find, self._is_full),
            idle_connection_timeout=limits.REQUEST_SECONDS,
            body_timeout=limits.REQUEST_SECONDS,
            max_header_size=limits.HEADER_BYTES,
            max_body_size=1,
        )
        try:
            self.sockets = netutil.bind_sockets(port, address, backlog=limits.REQUESTS)
        except OSError as error:
            where = f"{address}, port {port}" if port else address
            raise IsolateError(f"Cannot listen on {where}: {error.strerror}.") from None
        self.address, self.port = address, self.sockets[0].getsockname()[1]
        self.rooms: list[Room] = []
        self._requests = 0

    def _find(self, token: str) -> Room | None:
        given = token.encode(errors="replace")
        found = [room for room in self.rooms if hmac.compare_digest(given, room.token.encode())]
        return found[0] if found and not found[0].guest.has_left else None

    def _is_full(self, room: Room) -> bool:
        most = limits.SCREENS_FOR_A_SEAT if room.guest.seat else limits.SCREENS_FOR_WATCHING
        in_all = sum(len(other.screens) for other in self.rooms)
        return len(room.screens) >= most or in_all >= limits.SCREENS

    def handle_stream(self, stream: iostream.IOStream, address: tuple[Any, ...]) -> None:
        if self._requests >= limits.REQUESTS:
            stream.close()
        else:
            self._requests += 1
            super().handle_stream(stream, address)

    def on_close(self, server_conn: object) -> None:
        self._requests -= 1
        super().on_close(server_conn)


class Hub:
    """A process's servers and their thread. A server listens for as long as it has a link."""

    def __init__(self) -> None:
        self.lock, self._loop = Lock(), asyncio.new_event_loop()
        self._servers: list[_Server] = []
        threading.Thread(target=self._loop.run_forever, name="isolate-guests", daemon=True).start()

    @locked
    def open(self, session: Session, guest: Guest, address: str, port: int) -> tuple[int, str]:
        """The port and the token of a new link, which lasts until the guest leaves."""
        fitting = (s for s in self._servers if s.address == address and port in (0, s.port))
        if not (server := next(fitting, None)):
            self._servers.append(server := _Server(address, port))
            self._loop.call_soon_threadsafe(server.add_sockets, server.sockets)
        room = Room(session, guest, self._loop, self._forget)
        server.rooms, guest.redraw = [*server.rooms, room], room.redraw
        return server.port, room.token

    @locked
    def _forget(self, room: Room) -> None:
        for server in list(self._servers):
            server.rooms = [other for other in server.rooms if other is not room]
            if not server.rooms:
                server.stop()
                self._servers.remove(server)


@cache
def hub() -> Hub:
    return Hub()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=hub.cache_clear)

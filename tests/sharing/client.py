"""A guest's page, as far as the server can tell."""

import http.client
import json
from urllib.parse import urlsplit

import websocket

from tests.browserless import message_on


def fetch(url):
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc, timeout=30)
    connection.request("GET", parts.path)
    answer = connection.getresponse()
    return answer.status, answer.headers, answer.read().decode()


class Screen:
    opened = set()  # noqa: RUF012

    def __init__(self, url, waits=True, **options):
        address = f"ws{url.removeprefix('http')}/socket"
        self.socket = websocket.create_connection(address, timeout=60, **options)
        self.view = None
        self.opened.add(self)
        if waits:
            self.until(bool)

    def until(self, condition):
        while not (self.view and condition(self.view)):
            if text := self.socket.recv():
                self.view = json.loads(text)
        return self.view

    def send(self, kind, **fields):
        """Send an intent, and give back the view that answers it."""
        content = message_on(self.view, kind, **fields)
        self.socket.send(json.dumps(content))
        return self.until(lambda view: view["answered"].get("test") == content["number"])

    def closing_code(self):
        while (frame := self.socket.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
            pass
        return int.from_bytes(frame.data[:2], "big")

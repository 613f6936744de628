"""Talking to a widget as its browser would."""

import time


def send(widget, kind, **fields):
    """Send an intent made on the current view, and give back the board's notice, if any."""
    return deliver(widget, {"type": kind, "revision": widget._view["revision"], **fields})


def deliver(widget, content):
    widget._handle_custom_msg(content, [])
    notice = widget._view["notice"]
    return notice and notice["text"]


def until(condition):
    """Wait for background work. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return value

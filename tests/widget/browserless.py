"""Talking to a widget as its browser would."""


def send(widget, kind, **fields):
    """Send an intent made on the current view, and give back the board's notice, if any."""
    return deliver(widget, {"type": kind, "revision": widget._view["revision"], **fields})


def deliver(widget, content):
    widget._handle_custom_msg(content, [])
    notice = widget._view["notice"]
    return notice and notice["text"]

"""What a server takes before it refuses. docs/sharing.md states these."""

SCREENS_FOR_A_SEAT = 8
SCREENS_FOR_WATCHING = 200
SCREENS = 250
"""For all of a server's links together."""
REQUESTS = 500
"""Connections that are not, or not yet, a screen's socket."""
REQUEST_SECONDS = 5
"""For a request's headers to arrive, and again for any body that they promise."""
HEADER_BYTES = 16_384
"""A browser sends the cookies of every other server on this computer too."""
MESSAGE_BYTES = 2048
MESSAGES_A_SECOND, BURST = 20, 40
BEAT_SECONDS = 5
"""A page cannot see pings, so it is sent something this often, to know that its host is there."""
PING_SECONDS = 15
"""A page is pinged this often, and its socket is closed if it stops answering."""

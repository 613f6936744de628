"""What a server takes before it refuses. docs/sharing.md states these."""

SCREENS_FOR_A_SEAT = 8
SCREENS_FOR_WATCHING = 200
SCREENS = 250
"""For all of a server's links together."""
REQUESTS = 500
"""Connections that are not, or not yet, a screen's socket."""
REQUEST_SECONDS = 5
HEADER_BYTES = 16_384
"""A browser sends the cookies of every other server on this computer too."""
MESSAGE_BYTES = 2048
MESSAGES_A_SECOND, BURST = 20, 40
BEAT_SECONDS = 5
"""A page cannot see pings, so it is sent something this often, to know that its host is there."""
SILENT_SECONDS = 15
"""Between pings, and for the answer to one."""

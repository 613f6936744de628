"""Reaching people who have only a browser: by an invitation's link, or by a static site.

For invitations, start at `server.py`, which listens, and `room.py`, which joins a link to a board.
"""

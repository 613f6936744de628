"""Matches, tournaments and grades for bots. Start with `matches`.

`gymnasium`, `pettingzoo` and `openspiel` are the public adapters for learning libraries, and
`encoding` holds what they share.
"""

"""Positions and moves as text, in the forms that the package writes and that people paste.

Each reader opens with its grammar. Start with `positions`, which asks `diagrams` for a drawn board
and `movers` for who is to move. `moves` reads lists and tables of moves. `lines` serves them all.
"""

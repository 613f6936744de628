"""Positions and games as pictures, text, pages and tables.

Start at `picture.py`, which lays a position out as the `shapes` that SVG and `raster` both draw.
`overlay` reads what a person asks to have drawn on a board, and `layers` makes shapes of it.
`media` and `pages` are what people get: pictures and pages that show and save themselves.
"""

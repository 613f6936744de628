"""Making, keeping and reading the endgame tables, whose layout `core.endgames` describes.

Start with `lookup`, which reads a position's result, or `building`, which makes tables by solving
`patterns` in `retrograde`. `files` finds and stores them.
"""

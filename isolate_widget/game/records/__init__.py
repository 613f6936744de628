"""Writing and reading records. docs/records.md describes the format.

Start with `writing`. To read, `scanning` cuts a text into each game's tokens, and `reading`
plays them.
"""

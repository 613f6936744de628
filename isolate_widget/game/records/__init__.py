"""Writing and reading records. docs/records.md describes the format.

Start with `writing`. To read, `lines` cuts a text or a file into each game's tokens, and `reading`
plays them.
"""

"""Keeping what people do at a board. Start with `keeper`, which is one board's way to the rest.

`recent` keeps every game of a person's, in the files of `folder`. `autosave` keeps one in a file
that a script names. `stored` is what both write, and `retries` repeats a save that failed.
"""

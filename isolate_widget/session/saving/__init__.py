"""Keeping what people do. Start with `board` for a game, or with `course` for a lesson.

`recent` keeps every game of a person's, in the files of `folder`. `autosave` keeps one in a file
that a script names, and `resume` checks it against the script's arguments. `stored` is what both
write, and `retries` repeats a save that failed.
"""

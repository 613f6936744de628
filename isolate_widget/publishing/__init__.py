"""Galleries and game trees, made of whatever a script has: positions, games, puzzles and answers.

`gallery.py` and `trees.py` are the two functions.
`studies.py` makes a game of a puzzle or an answer.
"""

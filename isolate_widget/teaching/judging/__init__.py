"""Judging moves for lessons, puzzles and `grade_bot`. Start with `referee`.

Every question for the engine goes through `oracle`, and `budget` limits how long a search goes on.
"""

"""Lessons and puzzles, with no board or Jupyter in them. Start with `step`.

A `Step` has one of the `goals`, `judging` rules on the learner's moves, and `progress` records the
results. `courses` chooses the next step, and `puzzles` supplies ready-made ones.
"""

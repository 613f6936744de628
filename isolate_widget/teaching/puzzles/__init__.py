"""Puzzles, and how they are found and graded. Start with `puzzle`."""
